#pragma once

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

}  // namespace foothill::test
