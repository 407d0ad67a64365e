#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::cpu {

// Working memory for one step, with an equal part for each worker. The launching thread owns it, so
// that no worker can fail to allocate, and keeps it for its next step unless it is large.
class Scratch {
 public:
  // Fails if the host has no such memory.
  Scratch(int workers, int64_t size_each);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // It starts on a cache line.
  [[nodiscard]] std::byte* of(int worker) const { return start_ + worker * size_each_; }

  // For a type that needs no initialising.
  template <class T>
  [[nodiscard]] T& as(int worker) const {
    return *reinterpret_cast<T*>(of(worker));
  }

 private:
  std::byte* start_;
  int64_t size_each_;
};

}  // namespace foothill::cpu
