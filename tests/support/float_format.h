// The binary floating-point formats, for references that share no code with the library.
#pragma once

#include <cstdint>

namespace foothill::test {

struct FloatFormat {
  int precision;     // Significant bits, the hidden one included.
  int max_exponent;  // Also the bias.

  constexpr int min_exponent() const { return 1 - max_exponent; }
  constexpr bool is_half() const { return precision < 16; }

  long double largest() const;

  // The spacing of the format's values around a finite `value`.
  long double ulp(long double value) const;

  // Rounds once, to nearest even.
  long double round(long double value) const;

  // For the two 16-bit formats only. Encoding rounds to nearest even.
  double decode_half(uint16_t bits) const;
  uint16_t encode_half(double value) const;
};

inline constexpr FloatFormat kFloat16Format{11, 15};
inline constexpr FloatFormat kBfloat16Format{8, 127};
inline constexpr FloatFormat kFloatFormat{24, 127};
inline constexpr FloatFormat kDoubleFormat{53, 1023};

}  // namespace foothill::test
