// The launches and time of each operator, which FOOTHILL_STATS prints as the process exits.
#pragma once

#include <atomic>
#include <chrono>

namespace foothill {

class Statistics {
 public:
  static void set_enabled(bool wanted) { enabled = wanted; }

  // Counts one launch, which lasts as long as this does. The name must outlive the process's end.
  class Timer {
   public:
    explicit Timer(const char* name) {
      if (!enabled.load(std::memory_order_relaxed)) return;
      name_ = name;
      start_ = std::chrono::steady_clock::now();
    }
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
      if (name_ != nullptr) add(name_, std::chrono::steady_clock::now() - start_);
    }

   private:
    const char* name_ = nullptr;
    std::chrono::steady_clock::time_point start_;
  };

 private:
  static void add(const char* name, std::chrono::nanoseconds time) noexcept;

  static inline constinit std::atomic<bool> enabled = false;
};

}  // namespace foothill
