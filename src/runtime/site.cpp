#include "runtime/site.h"

#include <unwind.h>

#include <cstddef>
#include <unordered_map>
#include <utility>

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
  [[gnu::no_sanitize_address]] bool follow(Slot slot, FrameCollector& frames) const {
    while (slot != nullptr && !frames.is_full()) {
      const auto step = next_.find({slot, *slot});
      if (step == next_.end()) return false;
      frames.add(*slot);
      slot = step->second;
    }
    return true;
  }

  void learn(FrameCollector& frames) {
    if (next_.size() > kMaxSteps) next_.clear();
    Key last = {};
    const bool ended = unwind([&](_Unwind_Context* context) {
      const uintptr_t address = _Unwind_GetIP(context);
      if (address == 0) return true;
      const Slot slot = reinterpret_cast<Slot>(_Unwind_GetCFA(context)) - 1;
      if (kReturnAddressEndsFrame && last.first != nullptr) next_[last] = slot;
      last = {slot, address};
      if (frames.is_full()) return false;
      frames.add(address);
      return true;
    });
    if (kReturnAddressEndsFrame && ended) next_[last] = nullptr;
  }

 private:
  static constexpr size_t kMaxSteps = 1 << 15;

  using Key = std::pair<Slot, uintptr_t>;
  struct Hash {
    size_t operator()(const Key& key) const noexcept {
      return reinterpret_cast<uintptr_t>(key.first) * 1000003 + key.second;
    }
  };

  std::unordered_map<Key, Slot, Hash> next_;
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
  return frames.site;
}

}  // namespace foothill
