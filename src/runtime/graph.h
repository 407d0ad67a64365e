#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/error.h"
#include "runtime/command.h"

namespace foothill {

// The values of aclmdlRICaptureMode.
enum class CaptureMode : uint8_t { kGlobal, kThreadLocal, kRelaxed };

// Captured commands, in the order of their submission, which satisfies every wait among them.
struct Graph {
  static constexpr size_t kMaxTasks = size_t{1} << 20;
  enum class State : uint8_t { kCapturing, kComplete, kAbandoned };

  void append(std::span<const Task> more) {
    if (tasks.size() + more.size() > kMaxTasks) {
      fail(Status::kOutOfHostMemory, "the captured graph has {} commands; the limit is {}",
           tasks.size(), kMaxTasks);
    }
    tasks.insert(tasks.end(), more.begin(), more.end());
  }

  void* handle = nullptr;
  const Device* device = nullptr;
  CaptureMode mode = CaptureMode::kGlobal;
  ThreadId thread = 0;
  State state = State::kCapturing;
  std::vector<Stream*> streams;  // while capturing: the one that began, then those that joined it
  std::vector<Task> tasks;
};

}  // namespace foothill
