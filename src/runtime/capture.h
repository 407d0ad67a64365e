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

void replay(Graph& graph, StreamUse use);
void destroy_graph(const std::shared_ptr<Graph>& graph);

// Returns the thread's previous mode.
CaptureMode exchange_capture_mode(CaptureMode mode);

void check_default_stream_allowed();
void check_immediate_transfer_allowed();

// The rest need the scheduler's lock, for which the argument stands.

// Hands a freed block to each graph that uses it. ggml frees caches that its graphs still read.
void keep_for_graphs(const Schedule& locked, const std::byte* address, size_t size,
                     const std::shared_ptr<const void>& block);
void join_capture(const Schedule& locked, Stream& stream, const std::shared_ptr<Graph>& graph);
// If the stream began the capture, that abandons it.
void leave_capture(const Schedule& locked, Stream& stream);
void abandon_captures(const Schedule& locked);

}  // namespace foothill
