#include <aclnnop/aclnn_sigmoid.h>
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "accuracy/bit_patterns.h"
#include "accuracy/multiple_precision.h"
#include "accuracy/sweep.h"

namespace foothill::test {
namespace {

constexpr size_t kMultiplePrecisionBatch = 1024;

// Complex inputs keep this far from the poles, which lie at the odd multiples of pi i.
constexpr double kPoleClearance = 0.25;

template <class T>
std::vector<T> sigmoid(Batch& batch, aclDataType dtype, const std::vector<T>& inputs) {
  return batch.bench.run<T>(ENTRY_POINT(aclnnSigmoid), dtype, {dtype, inputs});
}

// What no error bound excuses: a lost or invented NaN, or a result outside [+0, 1].
bool is_plausible(double x, double result) {
  return std::isnan(x) ? std::isnan(result) : !std::signbit(result) && result <= 1;
}

double error_against_mpfr(FloatFormat format, double x, double result) {
  if (!is_plausible(x, result)) return Tally::kWrong;
  return std::isnan(x) ? 0 : sigmoid_error(format, x, result);
}

double error_against_double(float x, float result) {
  if (!is_plausible(x, result)) return Tally::kWrong;
  // Beyond 200 the result is within 1e-41 ULP of its limit, and exp would only be slow.
  return float_error(result, 1 / (1 + std::exp(-std::clamp<double>(x, -200, 200))));
}

void sweep_half(Batch& batch, const HalfType& type) {
  const std::vector<uint16_t> inputs = every_16_bit_pattern();
  const std::vector<uint16_t> results = sigmoid(batch, type.dtype, inputs);
  const auto x = [&](size_t i) { return type.format.decode_half(inputs[i]); };
  const auto y = [&](size_t i) { return type.format.decode_half(results[i]); };
  batch.tally.measure(
      inputs.size(), [&](size_t i) { return error_against_mpfr(type.format, x(i), y(i)); },
      [&](size_t i) { return fmt::format("{} -> {}", x(i), y(i)); });
}

void sweep_float(Batch& batch) {
  const std::vector<float> x = patterns_with_low_half<float>(batch.index);
  const std::vector<float> y = sigmoid(batch, ACL_FLOAT, x);
  batch.tally.measure(
      x.size(), [&](size_t i) { return error_against_double(x[i], y[i]); },
      [&](size_t i) { return fmt::format("{} -> {}", x[i], y[i]); });
}

// Spread evenly over the exponents from `low` to `high`, with either sign.
double any_magnitude(Random& random, int low, int high) {
  const double significand = random.real(1, 2);
  const int exponent = random.integer(low, high);
  return random.sign() * std::ldexp(significand, exponent);
}

double ordinary(Random& random) { return random.real(-40, 40); }
double whole_range(Random& random) { return random.real(-750, 40); }
double any_bits(Random& random) { return std::bit_cast<double>(random.bits()); }
double near_zero(Random& random) { return any_magnitude(random, -60, 0); }
double subnormal_result(Random& random) { return random.real(-746, -707); }

// Where the argument reduction of exp cancels most, or changes its multiple.
double near_multiple_of_half_ln2(Random& random) {
  const int multiple = random.sign() > 0 ? random.integer(-110, 110) : random.integer(-2150, 0);
  return multiple * std::numbers::ln2 / 2 + any_magnitude(random, -55, -5);
}

void sweep_double(Batch& batch, double (*draw)(Random&)) {
  std::vector<double> x(kMultiplePrecisionBatch);
  for (double& value : x) value = draw(batch.random);
  const std::vector<double> y = sigmoid(batch, ACL_DOUBLE, x);
  batch.tally.measure(
      x.size(), [&](size_t i) { return error_against_mpfr(kDoubleFormat, x[i], y[i]); },
      [&](size_t i) { return fmt::format("{} -> {}", x[i], y[i]); });
}

std::complex<double> any_complex(Random& random, FloatFormat format) {
  const double underflow = (format.precision - format.min_exponent() + 2) * std::numbers::ln2;
  switch (random.integer(0, 3)) {
    case 0:
      return {random.real(-8, 8), random.real(-8, 8)};
    case 1:
      return {random.real(-underflow, 50), random.real(-100, 100)};
    case 2:
      return {any_magnitude(random, -40, 5), any_magnitude(random, -40, 60)};
    default:
      return {random.real(-1, 1),
              (2 * random.integer(-9, 9) + 1) * std::numbers::pi + random.real(-1, 1)};
  }
}

bool is_near_a_pole(std::complex<double> z) {
  const double from_pole = std::numbers::pi - std::acos(std::cos(z.imag()));
  return std::hypot(z.real(), from_pole) < kPoleClearance;
}

template <class Part>
void sweep_complex(Batch& batch, aclDataType dtype, FloatFormat format) {
  std::vector<std::complex<Part>> z;
  while (z.size() < kMultiplePrecisionBatch) {
    const std::complex<Part> candidate(any_complex(batch.random, format));
    if (!is_near_a_pole(candidate)) z.push_back(candidate);
  }
  const std::vector<std::complex<Part>> w = sigmoid(batch, dtype, z);
  batch.tally.measure(
      z.size(), [&](size_t i) { return sigmoid_error(format, z[i], w[i]); },
      [&](size_t i) {
        return fmt::format("{}{:+}i -> {}{:+}i", z[i].real(), z[i].imag(), w[i].real(),
                           w[i].imag());
      });
}

}  // namespace

std::vector<Sweep> sigmoid_sweeps() {
  std::vector<Sweep> sweeps;
  for (const HalfType& type : kHalfTypes) {
    sweeps.push_back(
        {fmt::format("sigmoid/{}", type.name), 1, 1, [&](Batch& b) { sweep_half(b, type); }, 0.5});
  }
  sweeps.push_back({"sigmoid/float", kPatterns16, 256, sweep_float, 2});

  const auto add_double = [&](const char* inputs, double (*draw)(Random&)) {
    sweeps.push_back({fmt::format("sigmoid/double/{}", inputs), 2048, 32,
                      [=](Batch& b) { sweep_double(b, draw); }, 2});
  };
  add_double("ordinary", ordinary);
  add_double("whole-range", whole_range);
  add_double("any-bits", any_bits);
  add_double("near-zero", near_zero);
  add_double("near-multiples-of-half-ln2", near_multiple_of_half_ln2);
  add_double("subnormal-results", subnormal_result);

  sweeps.push_back({"sigmoid/complex64", 512, 8,
                    [](Batch& b) { sweep_complex<float>(b, ACL_COMPLEX64, kFloatFormat); }, 4});
  sweeps.push_back({"sigmoid/complex128", 512, 8,
                    [](Batch& b) { sweep_complex<double>(b, ACL_COMPLEX128, kDoubleFormat); }, 4});
  return sweeps;
}

}  // namespace foothill::test
