#pragma once

#include <cfenv>
#include <cstdint>

namespace foothill::test {

struct FloatingPointMode {
  const char* name;
  int rounding = FE_TONEAREST;
  bool flushes_subnormals = false;  // As inputs and as results.
  bool traps = false;  // No effect on a processor that cannot trap, like most Arm ones.
};

inline constexpr FloatingPointMode kFlushToZero{.name = "flush to zero",
                                                .flushes_subnormals = true};

// Puts the calling thread in a mode for as long as it lives.
class ScopedFloatingPointMode {
 public:
  explicit ScopedFloatingPointMode(const FloatingPointMode& mode);
  ~ScopedFloatingPointMode();
  ScopedFloatingPointMode(const ScopedFloatingPointMode&) = delete;
  ScopedFloatingPointMode& operator=(const ScopedFloatingPointMode&) = delete;

  bool still_holds() const;

 private:
  std::fenv_t previous_{};
  uint64_t control_bits_ = 0;
  int rounding_ = 0;
  int traps_ = 0;
};

}  // namespace foothill::test
