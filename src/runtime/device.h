#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_set>

#include "core/error.h"
#include "plan/backend.h"
#include "runtime/stream.h"

namespace foothill {

// A device's memory and streams.
class Device {
 public:
  explicit Device(Backend& backend) : backend_(backend) {}

  Backend& backend() { return backend_; }
  Stream& default_stream() { return default_stream_; }

  // The device waits for the streams that are attached to it.
  void attach(Stream& stream);
  void detach(Stream& stream);
  void synchronize();

  // Queued commands may hold temporaries, so an action that finds no memory is tried after a wait.
  template <class Action>
  void making_room(Action action) {
    for (bool waited = false;; waited = true) {
      try {
        return action();
      } catch (const Error& error) {
        if (waited || error.status() != Status::kOutOfDeviceMemory) throw;
      }
      synchronize();
    }
  }

  void free(void* address);
  // Waits for no stream.
  void copy(void* destination, const void* source, size_t size);

 private:
  Backend& backend_;
  Stream default_stream_;
  std::mutex mutex_;
  std::unordered_set<Stream*> streams_;
};

}  // namespace foothill
