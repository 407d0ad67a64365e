#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "core/settings.h"
#include "plan/backend.h"
#include "runtime/device.h"

namespace foothill {

// The process's life cycle, its settings, and which device each thread has chosen. There is one.
// It is never destroyed, so programs may call in from their static destructors.
class Runtime {
 public:
  // Applies the settings to the process's one back end, and returns it.
  using ConfigureBackend = Backend& (*)(const Settings&);

  explicit constexpr Runtime(ConfigureBackend configure) : configure_(configure) {}

  // False if the runtime was initialised already.
  bool initialize();
  void finalize();

  static void require_same_process() {
    if (forked.load(std::memory_order_relaxed)) refuse_fork();
  }

  // Starts the runtime for a program that skipped aclInit.
  void require_running() {
    if (phase_.load(std::memory_order_acquire) < Phase::kStarted) start_implicitly();
  }

  const Chip& chip() {
    require_running();
    return *chip_.load(std::memory_order_relaxed);
  }
  // The chip that runs or would run. It starts nothing.
  [[nodiscard]] const Chip& expected_chip() const;
  [[nodiscard]] StreamPolicy stream_policy() const {
    return stream_policy_.load(std::memory_order_relaxed);
  }

  void set_device(int32_t id);
  void reset_device(int32_t id);

  // The calling thread's device.
  Device& current_device() {
    require_running();
    if (device_set_in_run != run_.load(std::memory_order_relaxed)) refuse_thread();
    return *device_.load(std::memory_order_relaxed);
  }

  // For frees and destroys, which need no thread's device and outlive aclFinalize.
  Device& any_device();

 private:
  enum class Phase : uint8_t { kFresh, kFinalized, kStarted, kInitialized };

  [[noreturn]] static void refuse_fork();
  [[noreturn]] static void refuse_thread();
  [[gnu::cold]] void start_implicitly();
  void start(Phase phase);

  static inline constinit std::atomic<bool> forked = false;
  static inline constinit thread_local uint64_t device_set_in_run = 0;

  ConfigureBackend configure_;
  std::mutex mutex_;  // for changes of phase
  std::atomic<Phase> phase_ = Phase::kFresh;
  std::atomic<uint64_t> run_ = 1;  // aclFinalize ends a run, and with it every thread's choice
  std::atomic<const Chip*> chip_ = nullptr;
  std::atomic<StreamPolicy> stream_policy_ = StreamPolicy::kEager;
  std::atomic<Device*> device_ = nullptr;
};

}  // namespace foothill
