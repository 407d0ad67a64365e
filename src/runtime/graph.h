#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "runtime/command.h"

namespace foothill {

// The values of aclmdlRICaptureMode.
enum class CaptureMode : uint8_t { kGlobal, kThreadLocal, kRelaxed };

// Captured commands, in the order of their submission, which satisfies every wait among them.
struct Graph {
  static constexpr size_t kMaxTasks = size_t{1} << 20;
  enum class State : uint8_t { kCapturing, kComplete, kAbandoned };

  void append(std::span<const Task> more);
  [[nodiscard]] bool uses(const std::byte* address, size_t size) const;

  void* handle = nullptr;
  const Device* device = nullptr;
  CaptureMode mode = CaptureMode::kGlobal;
  ThreadId thread = 0;
  State state = State::kCapturing;
  std::vector<Stream*> streams;  // while capturing: the one that began, then those that joined it
  std::vector<Task> tasks;
  std::map<const std::byte*, size_t> allocated;  // the ranges that the tasks touch, by address
  std::map<const std::byte*, size_t> mapped;
  std::set<std::shared_ptr<const void>> freed;  // blocks that it keeps, since it still uses them
  bool has_warned = false;
};

}  // namespace foothill
