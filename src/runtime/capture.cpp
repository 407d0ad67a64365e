#include "runtime/capture.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <utility>
#include <vector>

namespace foothill {
namespace {

constinit thread_local CaptureMode thread_mode = CaptureMode::kGlobal;
constinit std::atomic<size_t> capture_count = 0;  // lets other calls skip the lock

// From the start of their capture until they are destroyed.
std::vector<std::shared_ptr<Graph>>& graphs(const Schedule& /*locked*/) {
  static auto* alive = new std::vector<std::shared_ptr<Graph>>;
  return *alive;
}

void stop(Stream& first, Graph::State state) {
  const std::shared_ptr<Graph> graph = first.capture;
  for (Stream* stream : std::exchange(graph->streams, {})) {
    stream->capture = nullptr;
    stream->update_gate();
  }
  graph->state = state;
  if (state == Graph::State::kAbandoned) graph->tasks.clear();
  --capture_count;
  announce<&Observer::capture_ended>(graph.get());
}

template <class Predicate>
bool any_capture(Predicate predicate) {
  if (capture_count.load(std::memory_order_relaxed) == 0) return false;
  const Schedule schedule;
  return std::ranges::any_of(graphs(schedule), [&](const auto& graph) {
    return graph->state == Graph::State::kCapturing && predicate(*graph);
  });
}

void require_capture_over(const Graph& graph) {
  if (graph.state == Graph::State::kCapturing) {
    fail(Status::kCaptureState,
         "modelRI is {}, which is still being captured; call aclmdlRICaptureEnd first",
         graph.handle);
  }
}

void announce_replay(const Graph& graph, StreamId stream) {
  for (const Task& task : graph.tasks) {
    if (const SharedDescription work = description_of(*task))
      announce<&Observer::asked_to_replay>(*work, stream);
  }
}

void check_memory(Graph& graph) {
  for (const auto& [address, size] : graph.mapped) {
    const Location location = graph.device->backend().locate(address);
    if (location.kind == Location::Kind::kMapping && location.after >= size) continue;
    fail(Status::kInvalidGraph, "modelRI uses {} bytes at {}, which are no longer all mapped", size,
         static_cast<const void*>(address));
  }
  if (!graph.freed.empty() && !std::exchange(graph.has_warned, true) && logging_enabled()) {
    std::fputs(
        "foothill: aclmdlRIExecuteAsync: the graph uses memory that was freed; Foothill has "
        "kept it, but an NPU may have given it to another tensor\n",
        stderr);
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
  graphs(schedule).reserve(graphs(schedule).size() + 1);
  join_capture(schedule, use.stream, graph);
  graphs(schedule).push_back(graph);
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
  stop(use.stream, Graph::State::kComplete);
  return graph->handle;
}

void* capture_in_progress(StreamUse use) {
  const Schedule schedule;
  use.require_open();
  return use.stream.capture != nullptr ? use.stream.capture->handle : nullptr;
}

void replay(Graph& graph, StreamUse use) {
  const Schedule schedule;
  require_capture_over(graph);  // after which its tasks never change
  use.require_open();
  if (graph.state == Graph::State::kAbandoned) {
    fail(Status::kInvalidGraph,
         "modelRI is {}, whose capture was cut short by aclFinalize or the end of its stream",
         graph.handle);
  }
  if (graph.device != &use.stream.device()) {
    fail(Status::kInvalidGraph, "modelRI was captured on device {}, but stream is on device {}",
         graph.device->id(), use.stream.device().id());
  }
  if (Observers::any()) announce_replay(graph, use.stream.id());
  check_memory(graph);
  if (Graph* outer = use.stream.capture.get()) {
    outer->freed.insert(graph.freed.begin(), graph.freed.end());
  }
  announce<&Observer::replaying>(&graph, use.stream.id_with_capture());
  schedule->start(schedule->enqueue(use, graph.tasks));
}

void destroy_graph(const std::shared_ptr<Graph>& graph) {
  const Schedule schedule;
  require_capture_over(*graph);
  if (!graph->freed.empty()) schedule->keep_for_queued_work(graph);
  std::erase(graphs(schedule), graph);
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

void keep_for_graphs(const Schedule& locked, const std::byte* address, size_t size,
                     const std::shared_ptr<const void>& block) {
  for (const auto& graph : graphs(locked)) {
    if (graph->uses(address, size)) graph->freed.insert(block);
  }
}

void join_capture(const Schedule& /*locked*/, Stream& stream, const std::shared_ptr<Graph>& graph) {
  graph->streams.push_back(&stream);
  stream.capture = graph;
  stream.update_gate();
}

void leave_capture(const Schedule& /*locked*/, Stream& stream) {
  if (stream.capture == nullptr) return;
  std::vector<Stream*>& streams = stream.capture->streams;
  if (streams.front() == &stream) return stop(stream, Graph::State::kAbandoned);
  std::erase(streams, &stream);
  stream.capture = nullptr;
  stream.update_gate();
}

void abandon_captures(const Schedule& locked) {
  for (const auto& graph : graphs(locked)) {
    if (!graph->streams.empty()) leave_capture(locked, *graph->streams.front());
  }
}

}  // namespace foothill
