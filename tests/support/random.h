#pragma once

#include <cstdint>

namespace foothill::test {

// Spreads every bit of `value` over the result: the output step of SplitMix64.
constexpr uint64_t scramble(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// Unlike the standard distributions, gives the same numbers with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(scramble(seed)) {}

  uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }

  // Both ends are included.
  int integer(int low, int high) {
    const uint64_t count = high - low + 1;
    return low + static_cast<int>(((bits() >> 32) * count) >> 32);
  }

  double real(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }

  int sign() { return 2 * integer(0, 1) - 1; }

 private:
  uint64_t state_;
};

}  // namespace foothill::test
