// Allocating and freeing while streams have work queued.
#pragma once

#include <cstddef>

#include "core/error.h"
#include "runtime/runtime.h"
#include "runtime/scheduler.h"

namespace foothill {

// Queued commands may hold copies of inputs, so an action that finds no memory is tried after a
// wait.
template <class Action>
auto making_room(Action action) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.status() != Status::kOutOfDeviceMemory) throw;
  }
  Schedule()->advance_unheld();
  return action();
}

// For the program.
void* allocate_on(Device& device, size_t size);

// Clients free memory that queued work or a graph still uses, so these run the queued work first.
// What a callback holds back, and a graph, find the bytes as they were.
void free_on_device(Runtime& runtime, void* address);
void free_pinned(Runtime& runtime, void* address);

// Waits for all queued work.
void unmap(Backend& backend, void* address);

}  // namespace foothill
