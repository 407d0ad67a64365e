#include "runtime/capture.h"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

namespace foothill {
namespace {

constinit thread_local CaptureMode thread_mode = CaptureMode::kGlobal;
constinit std::atomic<size_t> capture_count = 0;  // lets other calls skip the lock

std::vector<std::shared_ptr<Graph>>& captures(const Schedule& /*locked*/) {
  static auto* graphs = new std::vector<std::shared_ptr<Graph>>;
  return *graphs;
}

void stop(const Schedule& locked, Stream& first, Graph::State state) {
  const std::shared_ptr<Graph> graph = first.capture;
  for (Stream* stream : std::exchange(graph->streams, {})) {
    stream->capture = nullptr;
    stream->update_gate();
  }
  graph->state = state;
  if (state == Graph::State::kAbandoned) graph->tasks.clear();
  std::erase(captures(locked), graph);
  --capture_count;
}

template <class Predicate>
bool any_capture(Predicate predicate) {
  if (capture_count.load(std::memory_order_relaxed) == 0) return false;
  const Schedule schedule;
  return std::ranges::any_of(captures(schedule),
                             [&](const auto& graph) { return predicate(*graph); });
}

void check_still_valid(const Graph& graph) {
  for (size_t i = 0; i < graph.tasks.size(); ++i) {
    try {
      if (const auto* launch = std::get_if<Launch>(graph.tasks[i].get())) launch->check_again();
      if (const auto* transfer = std::get_if<Transfer>(graph.tasks[i].get())) transfer->check();
    } catch (const Error& error) {
      fail(Status::kInvalidGraph, "modelRI can no longer run: in its command {} of {}, {}", i + 1,
           graph.tasks.size(), error.what());
    }
  }
}

}  // namespace

void begin_capture(StreamUse use, const std::shared_ptr<Graph>& graph) {
  const Schedule schedule;
  use.require_open();
  if (use.stream.capture != nullptr) {
    fail(Status::kCaptureState, "stream is {}, which is being captured already; end that first",
         use.handle);
  }
  graph->device = &use.stream.device();
  graph->thread = this_thread();
  captures(schedule).reserve(captures(schedule).size() + 1);
  join_capture(schedule, use.stream, graph);
  captures(schedule).push_back(graph);
  ++capture_count;
}

void* end_capture(StreamUse use) {
  const Schedule schedule;
  use.require_open();
  const std::shared_ptr<Graph> graph = use.stream.capture;
  if (graph == nullptr || graph->streams.front() != &use.stream) {
    fail(Status::kCaptureState,
         "stream is {}, on which no capture began; it must be one given to aclmdlRICaptureBegin",
         use.handle);
  }
  stop(schedule, use.stream, Graph::State::kComplete);
  return graph->handle;
}

void* capture_in_progress(StreamUse use) {
  const Schedule schedule;
  use.require_open();
  return use.stream.capture != nullptr ? use.stream.capture->handle : nullptr;
}

void replay(const Graph& graph, StreamUse use) {
  require_capture_over(graph);  // after which it never changes
  if (graph.state == Graph::State::kAbandoned) {
    fail(Status::kInvalidGraph,
         "modelRI is {}, whose capture was cut short by aclFinalize or the end of its stream",
         graph.handle);
  }
  if (graph.device != &use.stream.device()) {
    fail(Status::kInvalidGraph, "modelRI was captured on device {}, but stream is on device {}",
         graph.device->id(), use.stream.device().id());
  }
  check_still_valid(graph);
  const Schedule schedule;
  schedule->start(schedule->enqueue(use, graph.tasks));
}

void require_capture_over(const Graph& graph) {
  const Schedule schedule;
  if (graph.state == Graph::State::kCapturing) {
    fail(Status::kCaptureState,
         "modelRI is {}, which is still being captured; call aclmdlRICaptureEnd first",
         graph.handle);
  }
}

CaptureMode exchange_capture_mode(CaptureMode mode) { return std::exchange(thread_mode, mode); }

void check_default_stream_allowed() {
  if (any_capture([](const Graph& graph) { return graph.thread == this_thread(); })) {
    fail(Status::kIllegalInCapture,
         "stream is null, but a thread may not use the default stream while it captures; pass the "
         "captured stream");
  }
}

void check_immediate_transfer_allowed() {
  const auto forbids = [](const Graph& graph) {
    if (thread_mode == CaptureMode::kRelaxed || graph.mode == CaptureMode::kRelaxed) return false;
    return graph.thread == this_thread() ||
           (graph.mode == CaptureMode::kGlobal && thread_mode == CaptureMode::kGlobal);
  };
  if (any_capture(forbids)) {
    fail(Status::kIllegalInCapture,
         "a stream is being captured, and the graph would lack this call; use its asynchronous "
         "form, or ACL_MODEL_RI_CAPTURE_MODE_RELAXED");
  }
}

void join_capture(const Schedule& /*locked*/, Stream& stream, const std::shared_ptr<Graph>& graph) {
  graph->streams.push_back(&stream);
  stream.capture = graph;
  stream.update_gate();
}

void leave_capture(const Schedule& locked, Stream& stream) {
  if (stream.capture == nullptr) return;
  std::vector<Stream*>& streams = stream.capture->streams;
  if (streams.front() == &stream) return stop(locked, stream, Graph::State::kAbandoned);
  std::erase(streams, &stream);
  stream.capture = nullptr;
  stream.update_gate();
}

void abandon_captures(const Schedule& locked) {
  while (!captures(locked).empty())
    leave_capture(locked, *captures(locked).back()->streams.front());
}

}  // namespace foothill
