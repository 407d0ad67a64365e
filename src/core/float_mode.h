#pragma once

#include <cfenv>
#include <cstdint>

namespace foothill {

// For its lifetime the thread rounds to nearest, keeps subnormals and traps on nothing, whatever
// the caller had set. Compilers do not order arithmetic against it, so call a function in its
// scope.
class StandardFloatMode {
 public:
  StandardFloatMode() : changed_(!is_standard()) {
    if (changed_) [[unlikely]] {
      std::fegetenv(&saved_);
      std::fesetenv(FE_DFL_ENV);
    }
  }
  ~StandardFloatMode() {
    if (changed_) [[unlikely]] {
      std::fesetenv(&saved_);
    }
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  // Reads the control registers directly: fegetenv alone would cost more than a small operator.
  static bool is_standard() {
#if defined(__x86_64__)
    uint32_t sse = 0;
    uint16_t x87 = 0;
    asm volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    constexpr uint32_t kStickyFlags = 0x3F;
    return (sse & ~kStickyFlags) == 0x1F80 && x87 == 0x037F;
#elif defined(__aarch64__)
    uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control == 0;
#else
    return false;
#endif
  }

  bool changed_;
  std::fenv_t saved_;
};

}  // namespace foothill
