// The C++ types of tensor elements, and the conversion between any two of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/portable.h"

namespace foothill {

struct Float16 {
  static constexpr uint16_t kOne = 0x3C00;
  static constexpr uint16_t kInfinity = 0x7C00;
  uint16_t bits;
};

struct BFloat16 {
  static constexpr uint16_t kOne = 0x3F80;
  static constexpr uint16_t kInfinity = 0x7F80;
  uint16_t bits;
};

// Not `bool`, because device memory may hold any byte.
struct Bool {
  uint8_t byte;
};

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;

template <class T>
concept Half = std::is_same_v<T, Float16> || std::is_same_v<T, BFloat16>;
template <class T>
concept Complex = requires(T number) {
  number.imag();
};  // a GPU has a type of its own

// Tensor data need not be aligned.
template <class T>
FOOTHILL_PORTABLE T load_element(const void* address) {
  T value;
  std::memcpy(static_cast<void*>(&value), address, sizeof value);
  return value;
}

template <class T>
FOOTHILL_PORTABLE void store_element(void* address, T value) {
  std::memcpy(address, &value, sizeof value);
}

FOOTHILL_PORTABLE inline float widen(BFloat16 value) {
  return std::bit_cast<float>(uint32_t{value.bits} << 16);
}

FOOTHILL_PORTABLE inline float widen(Float16 value) {
#ifdef __CUDA_ARCH__
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(value.bits));
  // That instruction drops the sign of a NaN.
  return std::bit_cast<float>(std::bit_cast<uint32_t>(wide) | (value.bits & 0x8000U) << 16);
#else
  const uint32_t sign = (value.bits & 0x8000U) << 16;
  const uint32_t magnitude = value.bits & 0x7FFFU;
  if (magnitude < 0x0400) {
    const float subnormal = static_cast<float>(magnitude) * 0x1p-24F;
    return std::bit_cast<float>(sign | std::bit_cast<uint32_t>(subnormal));
  }
  const uint32_t rebias = magnitude >= Float16::kInfinity ? 255 - 31 : 127 - 15;
  return std::bit_cast<float>(sign | ((magnitude << 13) + (rebias << 23)));
#endif
}

// Shifts right, rounding to nearest even.
FOOTHILL_PORTABLE inline uint32_t shift_rounded(uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + ((bits >> count) & 1)) >> count;
}

template <Half To>
FOOTHILL_PORTABLE To narrow(float value) {
#if __CUDA_ARCH__ >= 800
  To half;
  if constexpr (std::is_same_v<To, BFloat16>) {
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
  } else {
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.bits) : "f"(value));
  }
  return half;
#else
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t magnitude = bits & 0x7FFFFFFFU;
  uint32_t result = 0;
  if (std::isnan(value)) {
    result = 0x7FC0U | To::kInfinity;
  } else if constexpr (std::is_same_v<To, BFloat16>) {
    result = shift_rounded(magnitude, 16);
  } else if (std::abs(value) >= 0x1p16F) {
    result = Float16::kInfinity;
  } else if (std::abs(value) >= 0x1p-14F) {
    result = shift_rounded(magnitude - ((127U - 15) << 23), 13);
  } else {
    // Floats near 0.5 are 2^-24 apart, as subnormal halves are, so the addition does the rounding.
    result = std::bit_cast<uint32_t>(std::abs(value) + 0.5F) - std::bit_cast<uint32_t>(0.5F);
  }
  return {static_cast<uint16_t>(((bits >> 16) & 0x8000U) | result)};
#endif
}

// Rounds to odd: an inexact result keeps its last bit set, so that rounding it again to a half type
// gives what one direct rounding would.
template <class From>
FOOTHILL_PORTABLE float round_to_odd(From value) {
  if constexpr (std::is_same_v<From, Bool>) {
    return std::min<uint8_t>(value.byte, 1);
  } else if constexpr (Complex<From>) {
    return round_to_odd(value.real());
  } else if constexpr (sizeof(From) <= 2 || std::is_same_v<From, float>) {
    return static_cast<float>(value);
  } else if constexpr (std::is_integral_v<From> && sizeof(From) == 8) {
    constexpr From kLowBits = 0x7FF;  // those that a double may have to drop
    const bool fits = std::abs(static_cast<double>(value)) < 0x1p53;
    const From sticky = (value & kLowBits) != 0 ? kLowBits + 1 : 0;
    return round_to_odd(static_cast<double>(fits ? value : (value & ~kLowBits) | sticky));
  } else {
    const auto exact = static_cast<double>(value);
    const auto nearest = static_cast<float>(exact);
    const uint32_t rounded_away = std::abs(nearest) > std::abs(exact) ? 1 : 0;
    const uint32_t inexact = nearest != exact ? 1 : 0;
    return std::bit_cast<float>((std::bit_cast<uint32_t>(nearest) - rounded_away) | inexact);
  }
}

// Towards zero. Out of range it saturates, and NaN gives 0, where a cast would be undefined.
template <class To, class From>
FOOTHILL_PORTABLE To truncate_to_integer(From value) {
  using Limits = std::numeric_limits<To>;
  if (value >= static_cast<From>(Limits::max())) return Limits::max();
  if (value <= static_cast<From>(Limits::min())) return Limits::min();
  return std::isnan(value) ? To{0} : static_cast<To>(value);
}

// Rounds once, to nearest even. Integers wrap, and a complex number loses its imaginary part.
template <class To, class From>
FOOTHILL_PORTABLE To convert(From value) {
  if constexpr (std::is_same_v<From, Bool>) {
    return convert<To>(std::min<uint8_t>(value.byte, 1));  // unlike a comparison, it vectorises
  } else if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (Half<From>) {
    return convert<To>(widen(value));
  } else if constexpr (std::is_same_v<To, Bool>) {
    return {static_cast<uint8_t>(value != From{0})};
  } else if constexpr (Complex<To> && !Complex<From>) {
    return To(convert<typename To::value_type>(value));
  } else if constexpr (Complex<From> && !Complex<To>) {
    return convert<To>(value.real());
  } else if constexpr (Half<To>) {
    return narrow<To>(round_to_odd(value));
  } else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    return truncate_to_integer<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

}  // namespace foothill
