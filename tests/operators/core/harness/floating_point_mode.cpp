#include "operators/core/harness/floating_point_mode.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace foothill::test {
namespace {

#if defined(__x86_64__)
constexpr uint64_t kFlushBits = 0x8040;  // FTZ and DAZ in MXCSR.
uint64_t control_bits() { return _mm_getcsr() & ~_MM_EXCEPT_MASK; }
void set_control_bits(uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__)
constexpr uint64_t kFlushBits = 1 << 24;  // FZ in FPCR.
uint64_t control_bits() {
  uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void set_control_bits(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
#error "Add this processor's floating-point control register."
#endif

}  // namespace

ScopedFloatingPointMode::ScopedFloatingPointMode(const FloatingPointMode& mode) {
  std::fegetenv(&previous_);
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(mode.rounding);
  if (mode.flushes_subnormals) set_control_bits(control_bits() | kFlushBits);
  if (mode.traps) feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW);
  control_bits_ = control_bits();
  rounding_ = std::fegetround();
  traps_ = fegetexcept();
}

ScopedFloatingPointMode::~ScopedFloatingPointMode() { std::fesetenv(&previous_); }

bool ScopedFloatingPointMode::still_holds() const {
  return control_bits() == control_bits_ && std::fegetround() == rounding_ &&
         fegetexcept() == traps_;
}

}  // namespace foothill::test
