// Host functions that a stream hands to a thread of the program's.
#pragma once

#include <optional>

#include "runtime/stream.h"

namespace foothill {

void subscribe(ThreadId thread, StreamUse use);
// Callbacks that were launched already still go to the thread.
void unsubscribe(ThreadId thread, StreamUse use);

void launch_callback(StreamUse use, void (*function)(void*), void* argument, bool blocks);
// A blocking callback, on a thread that the runtime keeps for these.
void launch_host_function(StreamUse use, void (*function)(void*), void* argument);

// Runs one callback on the calling thread.
void process_report(std::optional<Clock::time_point> deadline);

}  // namespace foothill
