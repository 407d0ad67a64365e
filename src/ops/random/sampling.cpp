// Random choices among places.
#include "ops/operator.h"
#include "ops/random/generator.h"

namespace foothill::ops {
namespace {

void store_samples(const Value& out, const Value& weights, Integer samples, bool replaces,
                   const Generator& generator) {
  Formula& f = *out.formula;
  check_rank(weights, 1, 2);
  const size_t axis = weights.rank() - 1;
  const Dims classes = axes_between(axis, axis + 1);
  check_has_terms(weights, classes);
  Dims shape = weights.shape;
  shape[axis] = checked_between(samples, 1, replaces ? INT64_MAX : shape[axis]);
  check_shape(out, shape, "with numsamples for each row of self");
  if (out.count == 0) return;
  f.compute_in(DType::kDouble);
  const Value shares = weights / amax(weights, classes);
  fault_if(map(kLogicalNot, {map(kLogicalAnd, {weights >= 0, shares >= 0})}), weights.name,
           "has a row with a negative, infinite or NaN weight, or with none above 0");
  if (!replaces && samples.value > 1) {
    // The order in which exponential clocks with those rates ring is that of such a draw.
    const Value waits = -map(kLog1p, {-generator.uniform(weights.shape)});
    return store(
        out,
        first_in_order(where(shares > 0, shares / waits, -1), axis, samples.value, true).indices);
  }
  const Value bounds = along(axis, Scan{DType::kDouble}, DType::kDouble, shares);
  const Value points = generator.uniform(shape) * bounds.sliced(axis, weights.shape[axis] - 1, 1);
  const Value chosen = f.new_result(DType::kInt64, shape);
  f.add(Search{DType::kDouble, true}, axis, {points, bounds}, {chosen});
  store(out, chosen);
}

constexpr Contract kSampling =
    exact(kFloats).with_outputs({DType::kInt64}).with_indices({DType::kInt64}).with_workspace();

}  // namespace

FOOTHILL_OPERATOR(Multinomial, "?multinomial",
                  "numsamples places in each row of self, drawn in proportion to their weights, "
                  "with or without replacement",
                  kSampling, IN(self), NUMBER(int64_t, numsamples), NUMBER(bool, replacement),
                  SEED_AND_OFFSET, OUT(out)) {
  store_samples(a.out, a.self, a.numsamples, a.replacement, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(MultinomialTensor, "?multinomial",
                  "Multinomial, with seedTensor and offsetTensor + offset", kSampling, IN(self),
                  NUMBER(int64_t, numsamples), NUMBER(bool, replacement), SEED_AND_OFFSET_TENSORS,
                  OUT(out)) {
  store_samples(a.out, a.self, a.numsamples, a.replacement,
                {f, a.seedTensor, a.offsetTensor, a.offset});
}

FOOTHILL_OPERATOR(Randperm, "?randperm", "the whole numbers below n, in a random order",
                  exact(kFloats | kIntegers).with_workspace(), NUMBER(int64_t, n), SEED_AND_OFFSET,
                  OUT(out)) {
  const int64_t count = checked_between(a.n, 0);
  // Where a dtype holds two neighbours, it holds all that are nearer to 0.
  for (const int64_t last : {count - 1, count - 2}) {
    if (last <= 0 || Scalar::of(last).cast(a.out.dtype).real() == static_cast<long double>(last))
      continue;
    refuse("{} is {}; since {} is {}, it must hold every whole number below that", a.n.name, count,
           a.out.name, name_of(a.out.dtype));
  }
  check_shape(a.out, dims_of({count}), "with n elements");
  const Value keys = Generator(f, a.seed, a.offset).integers(a.out.shape, INT64_MIN, INT64_MAX);
  store(a.out, first_in_order(keys, 0, count, false).indices);
}

}  // namespace foothill::ops
