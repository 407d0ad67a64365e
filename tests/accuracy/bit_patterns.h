// Enumerating every value of a 16- or 32-bit dtype.
#pragma once

#include <acl/acl_base.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/float_format.h"

namespace foothill::test {

inline constexpr size_t kPatterns16 = 1 << 16;

struct HalfType {
  const char* name;
  aclDataType dtype;
  FloatFormat format;
};

inline constexpr HalfType kHalfTypes[] = {{"float16", ACL_FLOAT16, kFloat16Format},
                                          {"bfloat16", ACL_BF16, kBfloat16Format}};

inline std::vector<uint16_t> every_16_bit_pattern() {
  std::vector<uint16_t> patterns(kPatterns16);
  std::iota(patterns.begin(), patterns.end(), 0);
  return patterns;
}

// One of kPatterns16 batches that together hold every pattern. Each has every sign and exponent
// of float, so a sample of them misses no range; the first has the zeros and infinities.
template <class T>
std::vector<T> patterns_with_low_half(uint64_t low) {
  std::vector<T> values(kPatterns16);
  for (size_t high = 0; high < kPatterns16; ++high) {
    values[high] = std::bit_cast<T>(static_cast<uint32_t>(high << 16 | low));
  }
  return values;
}

// Equal, with the same sign if zero; or both NaN.
inline bool identical(double a, double b) {
  return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

}  // namespace foothill::test
