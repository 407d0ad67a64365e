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

// Captured commands, in the order of their submission, which satisfies every wait among them. The
// scheduler's lock guards all graphs.
struct Graph {
  static constexpr size_t kMaxTasks = size_t{1} << 20;
  enum class State : uint8_t { kCapturing, kComplete, kAbandoned };

  void append(std::span<const Task> more);
  // Hands a freed block to each graph that uses it.
  static void keep(const std::byte* address, size_t size, const std::shared_ptr<const void>& block);
  // After this it is handed no more, and may be destroyed.
  void stop_keeping();

  void* handle = nullptr;
  const Device* device = nullptr;
  CaptureMode mode = CaptureMode::kGlobal;
  ThreadId thread = 0;
  State state = State::kCapturing;
  // While capturing: the stream that began, and all that take part.
  Stream* first_stream = nullptr;
  std::set<Stream*> streams;
  std::vector<Task> tasks;
  // What the tasks touch: addresses in allocations, and ranges of virtual memory.
  std::set<const std::byte*> allocated;
  std::map<const std::byte*, size_t> mapped;
  std::set<std::shared_ptr<const void>> freed;  // blocks that it keeps, since it still uses them
  bool has_warned = false;
};

}  // namespace foothill
