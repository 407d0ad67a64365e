// The elementary functions that have code of their own in float, against the C library in double.
#include <aclnnop/aclnn_ops.h>
#include <fmt/format.h>

#include <numbers>

#include "accuracy/bit_patterns.h"
#include "accuracy/sweep.h"

namespace foothill::test {
namespace {

constexpr uint64_t kElementarySample = 4;

// One step of Newton's method from the result doubles its digits, if it has any.
double erfinv_near(double x, double result) {
  if (std::isnan(x) || std::abs(x) > 1) return std::numeric_limits<double>::quiet_NaN();
  if (std::abs(x) == 1) return x * std::numeric_limits<double>::infinity();
  const double a = std::abs(x);
  const double y = std::abs(result);
  const double excess = a < 0.5 ? std::erf(y) - a : (1 - a) - std::erfc(y);
  const double root = y - excess * std::exp(y * y) / (2 * std::numbers::inv_sqrtpi);
  return std::isfinite(root) ? std::copysign(root, x) : 0;
}

// `exact` is given the input and the result.
template <class Exact>
void measure_floats(Batch& batch, const EntryPoint& entry, const std::vector<float>& x,
                    Exact exact) {
  const std::vector<float> y = batch.bench.run<float>(entry, ACL_FLOAT, {ACL_FLOAT, x});
  batch.tally.measure(
      x.size(), [&](size_t i) { return float_error(y[i], exact(x[i], y[i])); },
      [&](size_t i) { return fmt::format("{} -> {}", x[i], y[i]); });
}

template <class Exact>
Sweep elementary_sweep(const char* name, const EntryPoint& entry, Exact exact) {
  const auto run = [=](Batch& batch) {
    measure_floats(batch, entry, patterns_with_low_half<float>(batch.index), exact);
  };
  return {fmt::format("{}/float", name), kPatterns16, kElementarySample, run, 2};
}

// Reducing an angle cancels beside each multiple of π/2, and a sample would miss those few inputs.
Sweep right_angle_sweep(const char* name, const EntryPoint& entry, double (*exact)(double)) {
  const auto run = [=](Batch& batch) {
    std::vector<float> x(kPatterns16);
    for (size_t i = 0; i < x.size(); ++i)
      x[i] = static_cast<float>(static_cast<double>(i) * (std::numbers::pi / 2));
    measure_floats(batch, entry, x, [=](double angle, double /*result*/) { return exact(angle); });
  };
  return {fmt::format("{}/float/right-angles", name), 1, 1, run, 2};
}

void sweep_square_root(Batch& batch) {
  const std::vector<float> x = patterns_with_low_half<float>(batch.index);
  // Sorted by sign and exponent, so most vectors take the kernel's path for ordinary numbers.
  const auto y = batch.bench.run<float>(ENTRY_POINT(aclnnSqrt), ACL_FLOAT, {ACL_FLOAT, x});
  batch.tally.require(
      x.size(), [&](size_t i) { return identical(y[i], x[i] < 0 ? NAN : std::sqrt(x[i])); },
      [&](size_t i) { return fmt::format("{} -> {}", x[i], y[i]); });
}

}  // namespace

std::vector<Sweep> elementary_sweeps() {
#define SWEEP(name, entry, exact)            \
  elementary_sweep(name, ENTRY_POINT(entry), \
                   [](double x, [[maybe_unused]] double y) { return exact; })
  return {SWEEP("acos", aclnnAcos, std::acos(x)),
          SWEEP("acosh", aclnnAcosh, std::acosh(x)),
          SWEEP("asin", aclnnAsin, std::asin(x)),
          SWEEP("asinh", aclnnAsinh, std::asinh(x)),
          SWEEP("atan", aclnnAtan, std::atan(x)),
          SWEEP("atanh", aclnnAtanh, std::atanh(x)),
          SWEEP("cos", aclnnCos, std::cos(x)),
          SWEEP("cosh", aclnnCosh, std::cosh(x)),
          SWEEP("erf", aclnnErf, std::erf(x)),
          SWEEP("erfc", aclnnErfc, std::erfc(x)),
          SWEEP("erfinv", aclnnErfinv, erfinv_near(x, y)),
          SWEEP("exp", aclnnExp, std::exp(x)),
          SWEEP("exp2", aclnnExp2, std::exp2(x)),
          SWEEP("expm1", aclnnExpm1, std::expm1(x)),
          SWEEP("log", aclnnLog, std::log(x)),
          SWEEP("log10", aclnnLog10, std::log10(x)),
          SWEEP("log1p", aclnnLog1p, std::log1p(x)),
          SWEEP("log2", aclnnLog2, std::log2(x)),
          SWEEP("rsqrt", aclnnRsqrt, 1 / std::sqrt(x)),
          SWEEP("sin", aclnnSin, std::sin(x)),
          SWEEP("sinh", aclnnSinh, std::sinh(x)),
          SWEEP("tan", aclnnTan, std::tan(x)),
          SWEEP("tanh", aclnnTanh, std::tanh(x)),
          right_angle_sweep("cos", ENTRY_POINT(aclnnCos), std::cos),
          right_angle_sweep("sin", ENTRY_POINT(aclnnSin), std::sin),
          right_angle_sweep("tan", ENTRY_POINT(aclnnTan), std::tan),
          {"sqrt/float", kPatterns16, kElementarySample, sweep_square_root}};
#undef SWEEP
}

}  // namespace foothill::test
