// Values and windows at the ends of their ranges, where the obvious arithmetic fails.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"
#include "support/random.h"

namespace foothill::test::structured {
namespace {

using Reals = std::vector<Real>;

// The values in the notation of calls, with every bit.
std::string exactly(const Reals& values) {
  std::vector<std::string> words;
  for (const Real value : values) words.push_back(fmt::format("{:a}", static_cast<double>(value)));
  return fmt::format("{}", fmt::join(words, ","));
}

class Extremes : public StructuredTest {
 protected:
  // `scale` is that of Operand.
  testing::AssertionResult gives(const std::string& text, const char* output, const Reals& expected,
                                 Real scale) const {
    Call call = parse_call(text);
    Operand& out = call[output].tensors[0];
    out.expected.assign(expected.begin(), expected.end());
    out.scale = scale;
    return computes(call);
  }

  // The reference works in long double, whose exponent has room for any square.
  void expect_norms(const char* dtype, const Reals& x, double epsilon) const {
    const auto normalized = [&](bool centres) {
      Reals result = x;
      Real mean = 0;
      Real variance = 0;
      for (Real& value : result) value -= centres ? x[0] : 0;
      for (const Real value : result) mean += centres ? value / std::ssize(x) : 0;
      for (const Real value : result) variance += (value - mean) * (value - mean) / std::ssize(x);
      for (Real& value : result) value = (value - mean) / std::sqrt(variance + epsilon);
      return result;
    };
    const size_t n = x.size();
    const std::string row = fmt::format("{}[1,{}]", dtype, n);
    const std::string input = row + ":" + exactly(x);
    const Real scale = 4 + std::sqrt(Real(n));
    EXPECT_TRUE(gives(
        fmt::format("LayerNorm input={} normalizedShape={} eps={} out={}", input, n, epsilon, row),
        "out", normalized(true), scale));
    EXPECT_TRUE(gives(fmt::format("GroupNorm self={} N=1 C={} HxW=1 group=1 eps={} out={}", input,
                                  n, epsilon, row),
                      "out", normalized(true), scale));
    EXPECT_TRUE(gives(fmt::format("RmsNorm x={} gamma={}[{}]:{} epsilon={} yOut={}", input, dtype,
                                  n, exactly(Reals(n, 1)), epsilon, row),
                      "yOut", normalized(false), scale));
  }

  // Rows around a centre of any size, with a spread from nothing to that size.
  template <class T>
  void expect_norms_of_any_size(const char* dtype) const {
    using Limits = std::numeric_limits<T>;
    Random random(sizeof(T));
    for (int turn = 0; turn < 300 && !HasFailure(); ++turn) {
      const int exponent = random.integer(Limits::min_exponent - 8, Limits::max_exponent - 2);
      const Real centre = std::ldexp(Real(random.real(-1, 1)), exponent);
      const Real spread = std::ldexp(Real(1), exponent - random.integer(0, Limits::digits + 4));
      Reals x(random.integer(1, turn % 10 == 0 ? 1500 : 70));
      for (Real& value : x) value = static_cast<T>(centre + spread * random.real(-1, 1));
      SCOPED_TRACE(turn);
      expect_norms(dtype, x, turn % 2 == 0 ? 1e-5 : 0);
    }
  }
};

TEST_F(Extremes, NormsOfAConstantRowAreZero) {
  for (const float value : {1234.567F, -3e38F, 1e-42F, 0.1F}) {
    const std::string call = "LayerNorm normalizedShape=1000 eps=1e-5 out=FLOAT[1000] input=";
    EXPECT_TRUE(
        gives(call + "FLOAT[1000]:" + exactly(Reals(1000, value)), "out", Reals(1000, 0), 0));
    expect_norms("FLOAT", Reals(1000, value), 1e-5);
  }
  expect_norms("DOUBLE", Reals(1000, 1.7e308), 1e-5);
  expect_norms("FLOAT", Reals(40, 0), 1e-100);
}

TEST_F(Extremes, NormsOfValuesWhoseSquaresOverflow) {
  expect_norms("FLOAT", {2e19F, -2e19F, 4e19F, -4e19F}, 1e-5);
  expect_norms("FLOAT", {3e38F, -3e38F, 3e38F, 3e38F}, 1e-5);
  expect_norms("BFLOAT16", {0x1p100, -0x1p100, 0x1p101, -0x1p101}, 1e-5);
  expect_norms("DOUBLE", {1e200, -1e200, 2e200, -2e200}, 1e-5);
  const std::string call =
      "LayerNorm input=FLOAT[2]:0x3p100,0x1p100 normalizedShape=2 out=FLOAT[2] "
      "meanOutOptional=FLOAT[1] rstdOutOptional=FLOAT[1]";
  EXPECT_TRUE(gives(call, "meanOutOptional", {0x2p100}, 0));
  EXPECT_TRUE(gives(call, "rstdOutOptional", {0x1p-100}, 0));
}

TEST_F(Extremes, NormsOfFloatsOfAnySize) { expect_norms_of_any_size<float>("FLOAT"); }

TEST_F(Extremes, NormsOfDoublesOfAnySize) { expect_norms_of_any_size<double>("DOUBLE"); }

TEST_F(Extremes, VectorNormsWhosePowersLeaveTheRange) {
  constexpr Real kInf = std::numeric_limits<Real>::infinity();
  EXPECT_TRUE(
      gives("Norm self=DOUBLE[5,2]:0x5p900,0xcp900,0x3p-1070,0x4p-1070,0,0,inf,1,nan,inf p=2 dim=1 "
            "out=DOUBLE[5]",
            "out", {0xdp900, 0x5p-1070, 0, kInf, std::nan("")}, 0));
  EXPECT_TRUE(gives("Norm self=DOUBLE[3,2]:0,1,inf,inf,inf,2 p=-2 dim=1 out=DOUBLE[3]", "out",
                    {0, kInf, 2}, 0));
  // Down columns, of single terms, and of more terms than are staged at once.
  EXPECT_TRUE(
      gives("Norm self=DOUBLE[2,9]:1,1,1,1,1,1,1,0x3p-600,0x3p600,0,0,0,0,0,0,0,0x4p-600,0x4p600 "
            "p=2 dim=0 out=DOUBLE[9]",
            "out", {1, 1, 1, 1, 1, 1, 1, 0x5p-600, 0x5p600}, 0));
  EXPECT_TRUE(gives("Norm self=DOUBLE[2,1]:-0x1p600,0x1p-600 p=2 dim=1 out=DOUBLE[2]", "out",
                    {0x1p600, 0x1p-600}, 0));
  EXPECT_TRUE(gives(
      "Norm p=2 dim= out=DOUBLE[] self=DOUBLE[2,2048]/5000,2:" + exactly(Reals(4096, 0x1p600)),
      "out", {0x1p606}, 0));
  for (const double p : {-400.0, -3.0, -1.0, 1.5, 3.0, 12.0, 2000.0}) {
    const Real of_ones = std::pow(Real(2), 1 / Real(p));
    for (const auto& [dtype, size] : {std::pair<const char*, Real>{"FLOAT", 0x1p120},
                                      {"FLOAT", 0x1p-120},
                                      {"DOUBLE", 0x1p1000},
                                      {"DOUBLE", 0x1p-1000}}) {
      EXPECT_TRUE(gives(fmt::format("Norm self={0}[2]:{1} p={2} dim= out={0}[]", dtype,
                                    exactly({size, -size}), p),
                        "out", {size * of_ones}, size));
    }
  }
}

// One axis of a convolution with few results, whose numbers may be nearly 2^31.
struct FarAxis {
  explicit FarAxis(Random& random) {
    const auto number = [&](int lowest) -> int64_t {
      constexpr int kFar[] = {63, 64, 65, 1 << 16, 1 << 24, (1 << 30) - 1, 1 << 30, INT32_MAX};
      return random.integer(0, 1) == 0 ? random.integer(lowest, 3) : kFar[random.integer(0, 7)];
    };
    do {
      extent = random.integer(1, 9);
      kernel = random.integer(1, 3);
      stride = number(1);
      padding = number(0);
      dilation = number(1);
      const int64_t room = extent + 2 * padding - dilation * (kernel - 1) - 1;
      places = room < 0 ? 0 : room / stride + 1;
    } while (places < 1 || places > 9);
  }

  int64_t extent, kernel, stride, padding, dilation, places;
};

TEST_F(Extremes, ConvolutionsWithHugeWindowNumbers) {
  Random random(12);
  for (int turn = 0; turn < 300; ++turn) {
    std::vector<FarAxis> axes;
    for (int axis = 0; axis <= turn % 3; ++axis) axes.emplace_back(random);
    const auto all = [&](int64_t FarAxis::*field, Shape numbers = {}) {
      for (const FarAxis& axis : axes) numbers.push_back(axis.*field);
      return numbers;
    };
    const auto draw = [&](const Shape& shape) {
      return tabulate(shape, [&](Shape&) { return Value(random.integer(-4, 4)); });
    };
    const int64_t inputs = random.integer(1, 3);
    const int64_t outputs = turn % 2 == 0 ? 16 : 1;
    const Array input = draw(all(&FarAxis::extent, {1, inputs}));
    const Array weight = draw(all(&FarAxis::kernel, {outputs, inputs}));
    const Array output = tabulate(all(&FarAxis::places, {1, outputs}), [&](Shape& at) {
      Value sum = 0;
      for_each_index(all(&FarAxis::kernel, {1, inputs}), [&](Shape tap) {
        Shape source = tap;
        for (size_t i = 2; i < tap.size(); ++i) {
          const FarAxis& axis = axes[i - 2];
          source[i] = at[i] * axis.stride - axis.padding + tap[i] * axis.dilation;
          if (source[i] < 0 || source[i] >= axis.extent) return;
        }
        tap[0] = at[1];
        sum += input.at(source) * weight.at(tap);
      });
      return sum;
    });
    const auto list = [](const auto& numbers) {
      return fmt::format("{}", fmt::join(numbers, ","));
    };
    const std::vector<double> expected = output.reals();
    ASSERT_TRUE(gives(
        fmt::format("Convolution input=FLOAT[{}]:{} weight=FLOAT[{}]:{} stride={} padding={} "
                    "dilation={} groups=1 output=FLOAT[{}]",
                    list(input.shape), list(input.reals()), list(weight.shape),
                    list(weight.reals()), list(all(&FarAxis::stride)), list(all(&FarAxis::padding)),
                    list(all(&FarAxis::dilation)), list(output.shape)),
        "output", {expected.begin(), expected.end()}, 1))
        << "\n  in turn " << turn;
  }
}

}  // namespace
}  // namespace foothill::test::structured
