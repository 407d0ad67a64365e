#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>

#include "core/settings.h"
#include "plan/backend.h"
#include "runtime/device.h"
#include "runtime/stream.h"

namespace foothill {

// The process's life cycle, its settings, and which context each thread has chosen. There is one.
// It is never destroyed, so programs may call in from their static destructors.
class Runtime {
 public:
  // Applies the settings to the process's one back end, and returns it. That may add the devices.
  using ConfigureBackend = Backend& (*)(Settings&);

  explicit constexpr Runtime(ConfigureBackend configure) : configure_(configure) {}

  // False if the runtime was initialised already. A thread that needs a device, and has set none,
  // gets the default one.
  bool initialize(std::optional<int32_t> default_device);
  void finalize();

  static bool is_forked() { return forked.load(std::memory_order_relaxed); }
  static void require_same_process() {
    if (is_forked()) refuse_fork();
  }

  // Starts the runtime for a program that skipped aclInit.
  void require_running() {
    if (phase_.load(std::memory_order_acquire) < Phase::kStarted) start_implicitly();
  }

  const Chip& chip() {
    require_running();
    return *chip_.load(std::memory_order_relaxed);
  }
  [[nodiscard]] PlanSettings plan_settings() const {
    return plan_settings_.load(std::memory_order_relaxed);
  }
  // These two tell what holds, or would if the runtime started now. They start nothing, but
  // counting GPUs starts CUDA.
  [[nodiscard]] const Chip& expected_chip() const;
  [[nodiscard]] int expected_device_count();

  // Fails unless the device exists. `name` is the argument's.
  Context& default_context(int64_t id, const char* name = "deviceId");
  Device& device(int64_t id, const char* name = "deviceId") {
    return default_context(id, name).device();
  }
  static bool is_default_context(const void* handle);
  Context& default_context_of(const void* handle);

  void set_context(Context& context);
  Context& set_device(int32_t id, const char* name = "deviceId");
  // Whether it has been set more often than reset.
  bool is_device_active(int32_t id);

  // Null if the calling thread has none.
  [[nodiscard]] Context* context_if_set() const {
    const bool holds = choice.run == run_.load(std::memory_order_relaxed) &&
                       choice.context->default_stream.handle() == choice.handle;
    return holds ? choice.context : nullptr;
  }

  Context& current_context() {
    Context* context = context_if_set();
    return context != nullptr ? *context : take_default_device();
  }
  Device& current_device() { return current_context().device(); }

  // For frees and destroys, which need no thread's device and outlive aclFinalize.
  Backend& backend() { return owning_device(0).backend(); }
  Device& owning_device(Owner id);
  enum class Reset : uint8_t { kOnce, kForGood };
  void reset_device(int32_t id, Reset reset);

 private:
  enum class Phase : uint8_t { kFresh, kFinalized, kStarted, kInitialized };

  struct Choice {
    Context* context;
    const void* handle;  // which changes when the context is destroyed
    uint64_t run;
  };

  struct Installed {
    Installed(Backend& backend, Owner id);

    Device device;
    Context context;
  };

  [[noreturn]] static void refuse_fork();
  [[gnu::cold]] Context& take_default_device();
  [[gnu::cold]] void start_implicitly();
  void watch_for_fork();
  void start(Phase phase);

  static inline constinit std::atomic<bool> forked = false;
  static inline constinit thread_local Choice choice = {};

  ConfigureBackend configure_;
  bool watches_for_fork_ = false;
  std::mutex mutex_;  // for changes of phase
  std::atomic<Phase> phase_ = Phase::kFresh;
  std::atomic<uint64_t> run_ = 1;  // aclFinalize ends a run, and with it every thread's choice
  std::atomic<const Chip*> chip_ = nullptr;
  std::atomic<PlanSettings> plan_settings_ = PlanSettings{};
  std::atomic<int> device_count_ = 0;
  std::atomic<int32_t> default_device_ = -1;                 // negative for none
  std::array<std::atomic<int64_t>, kMaxDevices> sets_ = {};  // of each device, less its resets
  std::atomic<std::deque<Installed>*> devices_ = nullptr;    // one for each Owner
};

}  // namespace foothill
