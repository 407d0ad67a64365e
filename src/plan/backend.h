// What the runtime needs from the machine that computes. A back end knows no operator.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/settings.h"
#include "plan/plan.h"

namespace foothill {

// A device's id, or kPinnedHost.
using Owner = uint8_t;
inline constexpr Owner kPinnedHost = kMaxDevices;

// What an address points into.
struct Location {
  enum class Kind : uint8_t {
    kHost,  // the program's own memory, of which nothing is known
    kAllocation,
    kMapping,      // virtual memory; adjacent mappings count as one
    kUnallocated,  // memory that was freed, unmapped or never handed out
  };

  [[nodiscard]] bool on_host() const { return kind == Kind::kHost || owner == kPinnedHost; }

  Kind kind;
  Owner owner = 0;
  size_t before = 0;  // bytes of the allocation before the address
  size_t after = 0;   // and from the address on
};

// Memory with no address. Its mappings keep it alive.
struct PhysicalMemory {
  PhysicalMemory(size_t bytes, Owner device) : size(bytes), owner(device) {}
  virtual ~PhysicalMemory() = default;

  size_t size;
  Owner owner;
};

// Sizes and offsets are multiples of kGranularity. Each function fails with a message for the user.
class VirtualMemory {
 public:
  static constexpr size_t kGranularity = size_t{2} << 20;

  virtual ~VirtualMemory() = default;

  virtual std::byte* reserve(size_t size, size_t alignment) = 0;
  virtual void release(std::byte* address) = 0;
  virtual std::unique_ptr<PhysicalMemory> allocate_physical(size_t size, Owner device) = 0;
  virtual void map(std::byte* address, size_t size, std::shared_ptr<const PhysicalMemory> memory,
                   size_t offset) = 0;
  // Returns the mapping's size.
  virtual size_t unmap(std::byte* address) = 0;
};

// Does the work of commands.
class Worker {
 public:
  virtual ~Worker() = default;

  // Any range may be host or device memory, and two may overlap.
  virtual void copy(void* destination, const void* source, size_t size) = 0;
  virtual void copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                         size_t source_pitch, size_t width, size_t height) {
    for (size_t row = 0; row < height; ++row) {
      copy(destination + row * destination_pitch, source + row * source_pitch, width);
    }
  }
  virtual void fill(void* destination, uint8_t value, size_t size) = 0;
  // Fails with kDeviceFault on an index that is out of range.
  virtual void run(std::span<const Step> steps, Addresses addresses) = 0;
};

using Clock = std::chrono::steady_clock;
using Deadline = std::optional<Clock::time_point>;

// A point in a Queue's work.
class Mark {
 public:
  virtual ~Mark() = default;

  // False if the deadline came first.
  [[nodiscard]] virtual bool reach(Deadline deadline) const = 0;
  // Both have been reached.
  [[nodiscard]] virtual float milliseconds_since(const Mark& start) const = 0;
};

// A device's own stream: its functions only start their work, which then runs in order. They are
// done with the program's own memory when they return.
class Queue : public Worker {
 public:
  virtual std::shared_ptr<const Mark> mark(bool is_timed) = 0;
  virtual void wait_for(const Mark& mark) = 0;
  // False if the deadline came first.
  virtual bool finish(Deadline deadline) = 0;
};

// What a dry run tells those who move data without the back end. A guess is a value that skipped
// work would have written, or that was computed from one.
class DryRun {
 public:
  enum class Written : uint8_t { kValue, kGuess, kSkipped };

  virtual ~DryRun() = default;

  // Work is skipped if one of its tensors has more bytes than this.
  [[nodiscard]] virtual size_t limit() const = 0;
  [[nodiscard]] virtual bool has_guess(const std::byte* address, size_t size) const = 0;
  // Bytes that were skipped then read as zeros.
  virtual void note(std::byte* address, size_t size, Written written, bool are_integers) = 0;
};

// Every function may be called from any thread. As a Worker, it returns when the work is done.
class Backend : public Worker {
 public:
  struct Traits {
    const char* name;              // as in FOOTHILL_BACKEND
    bool reaches_ordinary_memory;  // in its kernels
  };

  [[nodiscard]] virtual Traits traits() const = 0;
  [[nodiscard]] virtual bool supports(const Step& step) const = 0;
  // Shown by `foothill info`.
  [[nodiscard]] virtual const char* description() const = 0;

  // What there is for all devices to share.
  [[nodiscard]] virtual size_t memory_size() const = 0;
  // What others have left of the hardware under a device, where that is known.
  [[nodiscard]] virtual size_t free_memory(Owner /*device*/) const { return SIZE_MAX; }
  // Null if there is no room.
  virtual std::byte* allocate(size_t size, Owner owner) = 0;
  // Freeing takes two steps. The first ends an allocation, and returns its size; its bytes stay as
  // they are, for work that was launched before. The second lets them be used again.
  virtual size_t retire(std::byte* address) = 0;
  virtual void reclaim(std::byte* address, size_t size) = 0;
  [[nodiscard]] virtual Location locate(const void* address) const = 0;
  // Where the host can read and write those bytes, as a socket must. Null if it cannot.
  [[nodiscard]] virtual std::byte* host_address(std::byte* /*address*/) const { return nullptr; }
  virtual VirtualMemory& virtual_memory() = 0;
  // A quick look through adjacent integers of that size. It need not be sure of a yes.
  [[nodiscard]] virtual bool may_hold_zero(const std::byte* /*data*/, int64_t /*count*/,
                                           int64_t /*size*/) const {
    return true;
  }

  [[nodiscard]] virtual bool can_connect(Owner /*device*/, Owner /*peer*/) const { return true; }
  // Lets a device's kernels use another's memory.
  virtual void connect(Owner /*device*/, Owner /*peer*/) {}

  // Null in a real run.
  virtual DryRun* dry_run() { return nullptr; }

  // Null where the host and the device are the same cores. A queue is never destroyed, but once it
  // is closed it may be given out again.
  virtual Queue* open_queue(Owner /*device*/) { return nullptr; }
  // It waits for the work first.
  virtual void close_queue(Queue& /*queue*/) noexcept {}
  // Waits for those of one device, or of all.
  virtual void finish_queues(std::optional<Owner> /*device*/) {}
};

}  // namespace foothill
