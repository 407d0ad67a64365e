// Capturing a stream's work into a graph, replaying it, and what is illegal meanwhile.
#pragma once

#include <memory>

#include "runtime/graph.h"
#include "runtime/scheduler.h"

namespace foothill {

void begin_capture(StreamUse use, const std::shared_ptr<Graph>& graph);
// Both return the graph's handle. The second gives null if the stream is not being captured.
void* end_capture(StreamUse use);
void* capture_in_progress(StreamUse use);

void replay(const Graph& graph, StreamUse use);
void require_capture_over(const Graph& graph);

// Returns the thread's previous mode.
CaptureMode exchange_capture_mode(CaptureMode mode);

void check_default_stream_allowed();
void check_immediate_transfer_allowed();

// These three need the scheduler's lock, for which the argument stands.
void join_capture(const Schedule& locked, Stream& stream, const std::shared_ptr<Graph>& graph);
// If the stream began the capture, that abandons it.
void leave_capture(const Schedule& locked, Stream& stream);
void abandon_captures(const Schedule& locked);

}  // namespace foothill
