#include "runtime/capture.h"

#include <atomic>
#include <cstdio>
#include <set>
#include <tuple>
#include <utility>

namespace foothill {
namespace {

constinit thread_local CaptureMode thread_mode = CaptureMode::kGlobal;
constinit std::atomic<size_t> capture_count = 0;  // lets other calls skip the lock

// The graphs that are being captured, in an order that answers each question below by one search.
using Captures = std::set<std::tuple<CaptureMode, ThreadId, Graph*>>;

Captures& captures(const Schedule& /*locked*/) {
  static auto* open = new Captures;
  return *open;
}

void stop(const Schedule& locked, Stream& first, Graph::State state) {
  const std::shared_ptr<Graph> graph = first.capture;
  captures(locked).erase({graph->mode, graph->thread, graph.get()});
  graph->first_stream = nullptr;
  for (Stream* stream : std::exchange(graph->streams, {})) {
    stream->capture = nullptr;
    stream->update_gate();
  }
  graph->state = state;
  if (state == Graph::State::kAbandoned) graph->tasks.clear();
  --capture_count;
  announce<&Observer::capture_ended>(graph.get(),
                                     StreamId{first.id().number, first.id().device, graph.get()});
}

// On that thread or, with none given, on any.
bool is_capturing(CaptureMode mode, std::optional<ThreadId> thread) {
  const Schedule schedule;
  const auto first = captures(schedule).lower_bound({mode, thread.value_or(0), nullptr});
  return first != captures(schedule).end() && std::get<CaptureMode>(*first) == mode &&
         (!thread || std::get<ThreadId>(*first) == *thread);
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
  graph->first_stream = &use.stream;
  Captures& open = captures(schedule);
  Captures entry = {{graph->mode, graph->thread, graph.get()}};  // nothing may fail after joining
  join_capture(schedule, use.stream, graph);
  open.merge(entry);
  ++capture_count;
}

void* end_capture(StreamUse use) {
  const Schedule schedule;
  use.require_open();
  const std::shared_ptr<Graph> graph = use.stream.capture;
  if (graph == nullptr || graph->first_stream != &use.stream) {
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
  graph->stop_keeping();
}

CaptureMode exchange_capture_mode(CaptureMode mode) { return std::exchange(thread_mode, mode); }

void check_default_stream_allowed() {
  if (capture_count.load(std::memory_order_relaxed) == 0) return;
  for (const auto mode : {CaptureMode::kGlobal, CaptureMode::kThreadLocal, CaptureMode::kRelaxed}) {
    if (!is_capturing(mode, this_thread())) continue;
    fail(Status::kIllegalInCapture,
         "stream is null, but a thread may not use the default stream while it captures; pass the "
         "captured stream");
  }
}

void check_immediate_transfer_allowed() {
  if (capture_count.load(std::memory_order_relaxed) == 0 || thread_mode == CaptureMode::kRelaxed)
    return;
  const bool heeds_others = thread_mode == CaptureMode::kGlobal;
  if (is_capturing(CaptureMode::kThreadLocal, this_thread()) ||
      is_capturing(CaptureMode::kGlobal,
                   heeds_others ? std::nullopt : std::optional(this_thread()))) {
    fail(Status::kIllegalInCapture,
         "a stream is being captured, and the graph would lack this call; use its asynchronous "
         "form, or ACL_MODEL_RI_CAPTURE_MODE_RELAXED");
  }
}

void keep_for_graphs(const Schedule& /*locked*/, const std::byte* address, size_t size,
                     const std::shared_ptr<const void>& block) {
  Graph::keep(address, size, block);
}

void join_capture(const Schedule& /*locked*/, Stream& stream, const std::shared_ptr<Graph>& graph) {
  graph->streams.insert(&stream);
  stream.capture = graph;
  stream.update_gate();
}

void leave_capture(const Schedule& locked, Stream& stream) {
  if (stream.capture == nullptr) return;
  if (stream.capture->first_stream == &stream)
    return stop(locked, stream, Graph::State::kAbandoned);
  stream.capture->streams.erase(&stream);
  stream.capture = nullptr;
  stream.update_gate();
}

void abandon_captures(const Schedule& locked) {
  const Captures& open = captures(locked);
  while (!open.empty()) leave_capture(locked, *std::get<Graph*>(*open.begin())->first_stream);
}

}  // namespace foothill
