// Random and adversarial operands for a division, in float, double, int32_t or int64_t.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <type_traits>

#include "support/random.h"

namespace foothill::test {

enum class Draw { kOrdinary, kNearMultiple, kNearLargeMultiple, kSmall, kHuge, kAnyBits, kLimits };

inline Draw any_draw(Random& random) {
  return static_cast<Draw>(random.integer(0, static_cast<int>(Draw::kLimits)));
}

template <class T>
using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <class T>
T any_bits(Random& random) {
  return std::bit_cast<T>(static_cast<Bits<T>>(random.bits()));
}

// A value at most two steps from `value`.
template <class T>
T any_neighbour(Random& random, T value) {
  return std::bit_cast<T>(
      static_cast<Bits<T>>(std::bit_cast<Bits<T>>(value) + random.integer(-2, 2)));
}

template <class T>
T any_limit(Random& random) {
  using Limits = std::numeric_limits<T>;
  const T limits[] = {0, 1, -1, Limits::min(), Limits::max(), Limits::lowest(), Limits::infinity()};
  return any_neighbour(random, limits[random.bits() % std::size(limits)]);
}

// Of either sign, and with `low` to `high` bits.
inline int64_t any_whole_number(Random& random, int low, int high) {
  const int width = random.integer(low, high);
  const auto magnitude = static_cast<int64_t>((random.bits() | uint64_t{1} << 63) >> (64 - width));
  return random.sign() * magnitude;
}

// Of either sign, and with an exponent from `low` to `high`.
template <class T>
T any_floating(Random& random, int low, int high) {
  constexpr int kDigits = std::numeric_limits<T>::digits;
  const auto significand = static_cast<T>(any_whole_number(random, kDigits, kDigits));
  return std::ldexp(significand, random.integer(low, high) + 1 - kDigits);
}

template <class T>
T draw_divisor(Random& random, Draw draw) {
  using Limits = std::numeric_limits<T>;
  if (draw == Draw::kAnyBits) return any_bits<T>(random);
  if (draw == Draw::kLimits) return any_limit<T>(random);
  if constexpr (std::is_floating_point_v<T>) {
    constexpr int kLow = Limits::min_exponent;
    constexpr int kHigh = Limits::max_exponent - 1;
    if (draw == Draw::kSmall) return any_floating<T>(random, kLow - Limits::digits, kLow + 8);
    if (draw == Draw::kHuge) return any_floating<T>(random, kHigh - 16, kHigh);
    return any_floating<T>(random, -4, 4);
  } else {
    if (draw == Draw::kOrdinary || draw == Draw::kNearLargeMultiple)
      return static_cast<T>(any_whole_number(random, 1, 10));
    const int low = draw == Draw::kHuge ? Limits::digits - 8 : 1;
    return static_cast<T>(
        any_whole_number(random, low, draw == Draw::kSmall ? 24 : Limits::digits));
  }
}

// Just beside a multiple, a quotient that was rounded is one too large or small.
template <class T>
T near_multiple(Random& random, T divisor, bool large) {
  constexpr int kDigits = std::numeric_limits<T>::digits;
  if constexpr (std::is_floating_point_v<T>) {
    const int64_t quotient = large ? any_whole_number(random, kDigits - 4, kDigits + 4)
                                   : any_whole_number(random, 1, kDigits - 4);
    return any_neighbour(random, static_cast<T>(quotient) * divisor);
  } else {
    const auto value = static_cast<T>(any_whole_number(random, large ? kDigits - 12 : 1, kDigits));
    return any_neighbour<T>(random, value / divisor * divisor);
  }
}

template <class T>
T draw_dividend(Random& random, Draw draw, T divisor) {
  if (draw == Draw::kNearMultiple || draw == Draw::kNearLargeMultiple) {
    return near_multiple(random, divisor, draw == Draw::kNearLargeMultiple);
  }
  if (draw == Draw::kOrdinary) return static_cast<T>(random.real(-1e4, 1e4));
  return draw_divisor<T>(random, draw);
}

}  // namespace foothill::test
