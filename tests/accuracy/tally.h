#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

namespace foothill::test {

// The worst error among some results. `describe(i)` gives the input and result at index i.
struct Tally {
  static constexpr double kWrong = std::numeric_limits<double>::infinity();

  uint64_t count = 0;
  double worst = 0;  // In ULP, or kWrong.
  std::string where;

  template <class Error, class Describe>
  void measure(size_t results, Error error_at, Describe describe) {
    count += results;
    for (size_t i = 0; i < results; ++i) {
      const double error = error_at(i);
      if (error <= worst || worst == kWrong) continue;
      worst = std::fmin(error, kWrong);  // NaN is wrong too
      where = describe(i);
    }
  }

  template <class IsRight, class Describe>
  void require(size_t results, IsRight is_right_at, Describe describe) {
    count += results;
    for (size_t i = 0; i < results && worst != kWrong; ++i) {
      if (is_right_at(i)) continue;
      worst = kWrong;
      where = describe(i);
    }
  }

  void merge(const Tally& other) {
    count += other.count;
    if (other.worst <= worst) return;
    worst = other.worst;
    where = other.where;
  }
};

// In ULP of float. Nothing excuses a wrong sign, or a lost or invented NaN.
inline double float_error(float result, double exact) {
  if (std::isnan(exact) || std::isnan(result)) {
    return std::isnan(exact) == std::isnan(result) ? 0 : Tally::kWrong;
  }
  if (std::signbit(exact) != std::signbit(result)) return Tally::kWrong;
  // Infinity counts as the number after the largest.
  const double wanted = std::min(std::abs(exact), 0x1p128);
  const double got = std::min<double>(std::abs(result), 0x1p128);
  constexpr uint64_t kExponentField = 0x7FF0000000000000;
  const auto binade = std::bit_cast<double>(std::bit_cast<uint64_t>(wanted) & kExponentField);
  return std::abs(got - wanted) / (std::clamp(binade, 0x1p-126, 0x1p127) * 0x1p-23);
}

}  // namespace foothill::test
