#include "runtime/site.h"

#include <unwind.h>

#include <cstddef>

#include "core/per_thread.h"

// The linker's names for the ends of this library's code.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start, __etext;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace foothill {
namespace {

// Fills a site with the frames that are not Foothill's own.
class FrameCollector {
 public:
  explicit FrameCollector(const char* function) : site{function} {}

  [[nodiscard]] bool is_full() const { return count_ == site.frames.size(); }

  void add(uintptr_t return_address) {
    const uintptr_t call = return_address - 1;
    if (return_address == 0 || (call >= reinterpret_cast<uintptr_t>(&__ehdr_start) &&
                                call < reinterpret_cast<uintptr_t>(&__etext))) {
      return;
    }
    site.frames[count_++] = call;
  }

  Site site;

 private:
  size_t count_ = 0;
};

// Calls visit(context) for each frame, until that returns false. True if it saw the last frame.
template <class Visit>
bool unwind(Visit visit) {
  const auto trace = [](_Unwind_Context* context, void* argument) {
    return (*static_cast<Visit*>(argument))(context) ? _URC_NO_REASON : _URC_NORMAL_STOP;
  };
  return _Unwind_Backtrace(trace, &visit) == _URC_END_OF_STACK;
}

#ifdef __x86_64__
constexpr bool kReturnAddressEndsFrame = true;
#else
constexpr bool kReturnAddressEndsFrame = false;
#endif

// Unwinding takes longer than a small operator. But while a stack slot holds a return address that
// it held before, the next one is where it was then too, so a thread remembers those steps.
class StackSteps {
 public:
  using Slot = const uintptr_t*;

  // False if a step is unknown.
  [[gnu::no_sanitize_address]] bool follow(Slot slot, FrameCollector& frames) {
    while (!frames.is_full()) {
      const Step& step = find(slot, *slot);
      if (step.address == 0) return false;
      frames.add(*slot);
      if (step.length == 0) break;
      slot += step.length;
    }
    return true;
  }

  void learn(FrameCollector& frames) {
    Slot last_slot = nullptr;
    uintptr_t last_address = 0;
    const bool ended = unwind([&](_Unwind_Context* context) {
      const uintptr_t address = _Unwind_GetIP(context);
      if (address == 0) return true;
      const Slot slot = reinterpret_cast<Slot>(_Unwind_GetCFA(context)) - 1;
      if (last_slot != nullptr && slot != last_slot) add(last_slot, last_address, slot - last_slot);
      last_slot = slot;
      last_address = address;
      if (frames.is_full()) return false;
      frames.add(address);
      return true;
    });
    if (ended) add(last_slot, last_address, 0);
  }

 private:
  // A flat table of small entries, since operators push it out of the cache between calls.
  static constexpr int kTableBits = 12;

  struct Step {
    uintptr_t address;  // 0 in an empty entry
    uint32_t slot;      // its low bits
    uint32_t length;    // to the next slot; 0 from the last
  };

  static uint32_t low_bits(Slot slot) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(slot));
  }

  Step& find(Slot slot, uintptr_t address) {
    const uint64_t hash = (address ^ uint64_t{low_bits(slot)} << 24) * 0x9E3779B97F4A7C15;
    for (size_t i = hash >> (64 - kTableBits);; i = (i + 1) % steps_.size()) {
      Step& step = steps_[i];
      if (step.address == 0 || (step.address == address && step.slot == low_bits(slot)))
        return step;
    }
  }

  void add(Slot slot, uintptr_t address, ptrdiff_t length) {
    // A longer step leads to another stack, which may not last.
    if (!kReturnAddressEndsFrame || length < 0 || length > 1 << 20) return;
    if (count_ == steps_.size() * 3 / 4) {
      steps_.fill({});
      count_ = 0;
    }
    Step& step = find(slot, address);
    if (step.address == 0) ++count_;
    step = {address, low_bits(slot), static_cast<uint32_t>(length)};
  }

  std::array<Step, size_t{1} << kTableBits> steps_ = {};
  size_t count_ = 0;
};

}  // namespace

[[gnu::noinline]] Site Site::here() {
  StackSteps& steps = PerThread<StackSteps>::get();
  FrameCollector frames(current_function);
  if (!kReturnAddressEndsFrame ||
      !steps.follow(static_cast<StackSteps::Slot>(__builtin_frame_address(0)) + 1, frames)) {
    frames = FrameCollector(current_function);
    steps.learn(frames);
  }
  frames.site.python = python_stack();
  return frames.site;
}

Site Site::of_fault() {
  FrameCollector frames("host code");
  bool is_past_handler = false;
  unwind([&](_Unwind_Context* context) {
    int is_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    is_past_handler = is_past_handler || is_interrupted != 0;
    if (is_past_handler) frames.add(is_interrupted != 0 ? address + 1 : address);
    return !frames.is_full();
  });
  frames.site.python = python_stack();
  return frames.site;
}

}  // namespace foothill
