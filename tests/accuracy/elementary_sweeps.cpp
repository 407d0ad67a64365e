// The elementary functions that have code of their own in float, against the C library in double.
#include <aclnnop/aclnn_ops.h>
#include <fmt/core.h>

#include <numbers>

#include "accuracy/bit_patterns.h"
#include "accuracy/sweep.h"

namespace foothill::test {
namespace {

// The references are slow, so a full sweep takes one input in this many. The seed says which.
constexpr uint64_t kSpacing = 16;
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
Sweep elementary_sweep(const char* name, const EntryPoint& entry, Exact exact) {
  const auto run = [=](Batch& batch) {
    const uint64_t offset = batch.index == 0 ? 0 : batch.random.bits() % kSpacing;
    const std::vector<float> x = patterns_with_low_half<float>(batch.index * kSpacing + offset);
    const std::vector<float> y = batch.bench.run<float>(entry, ACL_FLOAT, {ACL_FLOAT, x});
    batch.tally.measure(
        x.size(), [&](size_t i) { return float_error(y[i], exact(x[i], y[i])); },
        [&](size_t i) { return fmt::format("{} -> {}", x[i], y[i]); });
  };
  return {fmt::format("{}/float", name), kPatterns16 / kSpacing, kElementarySample, run, 2};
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
          {"sqrt/float", kPatterns16, kElementarySample, sweep_square_root}};
#undef SWEEP
}

}  // namespace foothill::test
