// Ceil, equality with a scalar and is-negative-infinity, on every 16- and 32-bit input.
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_isneginf.h>
#include <fmt/format.h>

#include <algorithm>

#include "accuracy/bit_patterns.h"
#include "accuracy/sweep.h"

namespace foothill::test {
namespace {

constexpr uint64_t kSampledBatches = 64;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Each of these gives a batch of one dtype's patterns, and the value that a pattern stands for.
struct Halves {
  HalfType type;
  const char* name = type.name;
  aclDataType dtype = type.dtype;
  uint64_t batches = 1;

  static std::vector<uint16_t> patterns(uint64_t /*batch*/) { return every_16_bit_pattern(); }
  double value(uint16_t pattern) const { return type.format.decode_half(pattern); }
};

struct Shorts {
  const char* name = "int16";
  aclDataType dtype = ACL_INT16;
  uint64_t batches = 1;

  static std::vector<uint16_t> patterns(uint64_t /*batch*/) { return every_16_bit_pattern(); }
  static double value(uint16_t pattern) { return static_cast<int16_t>(pattern); }
};

template <class T>
struct Words {
  const char* name;
  aclDataType dtype;
  uint64_t batches = kPatterns16;

  static std::vector<T> patterns(uint64_t batch) { return patterns_with_low_half<T>(batch); }
  static double value(T pattern) { return pattern; }
};

template <class Inputs>
Sweep ceil_sweep(Inputs inputs) {
  const auto run = [=](Batch& batch) {
    const auto x = inputs.patterns(batch.index);
    using Pattern = typename decltype(x)::value_type;
    const auto y =
        batch.bench.run<Pattern>(ENTRY_POINT(aclnnCeil), inputs.dtype, {inputs.dtype, x});
    batch.tally.require(
        x.size(),
        [&](size_t i) { return identical(inputs.value(y[i]), std::ceil(inputs.value(x[i]))); },
        [&](size_t i) { return fmt::format("{} -> {}", inputs.value(x[i]), inputs.value(y[i])); });
  };
  return {fmt::format("ceil/{}", inputs.name), inputs.batches, kSampledBatches, run};
}

template <class Inputs>
Sweep is_neg_inf_sweep(Inputs inputs) {
  const auto run = [=](Batch& batch) {
    const auto x = inputs.patterns(batch.index);
    const auto y =
        batch.bench.run<uint8_t>(ENTRY_POINT(aclnnIsNegInf), ACL_BOOL, {inputs.dtype, x});
    batch.tally.require(
        x.size(), [&](size_t i) { return y[i] == (inputs.value(x[i]) == -kInfinity); },
        [&](size_t i) { return fmt::format("{} -> {}", inputs.value(x[i]), y[i]); });
  };
  return {fmt::format("isneginf/{}", inputs.name), inputs.batches, kSampledBatches, run};
}

// Compares each batch with one of its own members, and every 16th with zero too. The single batch
// of a 16-bit dtype is repeated, to meet many of its members.
template <class Inputs>
Sweep equality_sweep(Inputs inputs) {
  const auto run = [=](Batch& batch) {
    const auto x = inputs.patterns(batch.index);
    using Pattern = typename decltype(x)::value_type;
    std::vector<Pattern> scalars = {x[batch.random.bits() % x.size()]};
    if (batch.index % 16 == 0) scalars.push_back(0);
    for (const Pattern scalar : scalars) {
      const auto y =
          batch.bench.run<uint8_t>(ENTRY_POINT(aclnnEqScalar), ACL_BOOL, {inputs.dtype, x},
                                   {inputs.dtype, std::vector{scalar}});
      const double other = inputs.value(scalar);
      batch.tally.require(
          x.size(), [&](size_t i) { return y[i] == (inputs.value(x[i]) == other); },
          [&](size_t i) { return fmt::format("{} == {} -> {}", inputs.value(x[i]), other, y[i]); });
    }
  };
  return {fmt::format("eq/{}", inputs.name), std::max<uint64_t>(inputs.batches, 1024),
          kSampledBatches, run};
}

}  // namespace

std::vector<Sweep> unary_sweeps() {
  constexpr Words<float> kFloats{"float", ACL_FLOAT};
  constexpr Words<int32_t> kInts{"int32", ACL_INT32};
  std::vector<Sweep> sweeps;
  for (const HalfType& type : kHalfTypes) sweeps.push_back(ceil_sweep(Halves{type}));
  sweeps.push_back(ceil_sweep(kFloats));

  for (const HalfType& type : kHalfTypes) sweeps.push_back(is_neg_inf_sweep(Halves{type}));
  sweeps.insert(sweeps.end(),
                {is_neg_inf_sweep(kFloats), is_neg_inf_sweep(Shorts{}), is_neg_inf_sweep(kInts)});

  for (const HalfType& type : kHalfTypes) sweeps.push_back(equality_sweep(Halves{type}));
  sweeps.insert(sweeps.end(),
                {equality_sweep(kFloats), equality_sweep(Shorts{}), equality_sweep(kInts),
                 equality_sweep(Words<uint32_t>{"uint32", ACL_UINT32})});
  sweeps.back().chip = "Ascend910A";  // The only product line that takes UINT32.
  return sweeps;
}

}  // namespace foothill::test
