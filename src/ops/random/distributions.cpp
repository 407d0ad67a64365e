// Filling a tensor from a distribution.
#include <cmath>
#include <numbers>

#include "ops/operator.h"
#include "ops/random/generator.h"

namespace foothill::ops {
namespace {

constexpr Contract drawn(DTypeSet dtypes) { return summed(dtypes).with_indices({DType::kInt64}); }

// The largest number of a floating dtype that is below this one, which is of that dtype.
Scalar next_below(Scalar number) {
  auto bits = load_element<uint64_t>(number.bytes.data());
  const uint64_t sign = uint64_t{1} << (8 * size_of(number.dtype) - 1);
  bits = number.real() > 0 ? bits - 1 : (bits | sign) + 1;
  store_element(number.bytes.data(), bits);
  return number;
}

void fill_uniform(const Value& out, double from, double to, const Generator& generator) {
  const auto rounded_to_out = [&](double number) { return Scalar::of(number).cast(out.dtype); };
  const auto fits = [&](double number) { return std::isfinite(rounded_to_out(number).real()); };
  if (!(from <= to) || !fits(from) || !fits(to) || !fits(to - from)) {
    refuse(
        "from is {} and to is {}; they must be in order, and they and their distance must be "
        "finite in {}",
        from, to, name_of(out.dtype));
  }
  if (rounded_to_out(from).real() == rounded_to_out(to).real()) return fill(out, from);
  const Value values = add_multiple(from, generator.uniform(out.shape), to - from);
  // Rounding could otherwise reach `to`.
  store(out, map(kMinimumWithScalar, {values, next_below(rounded_to_out(to))}));
}

// Normal numbers with a mean of 0 and a variance of 1/2.
Value narrow_normal(Formula& f, const Dims& shape, const Generator& generator) {
  // This is exact, and lies evenly between -1 and 1 without reaching them.
  const double step = f.working() == DType::kFloat ? 0x1p-24 : 0x1p-53;
  return map(kErfinv, {add_multiple(step - 1, generator.uniform(shape), 2)});
}

void fill_normal(const Value& out, const Term& mean, double deviation, const Generator& generator) {
  if (!(deviation >= 0)) refuse("std is {}; it must be 0 or more", deviation);
  store(out, add_multiple(mean, narrow_normal(*out.formula, out.shape, generator),
                          std::numbers::sqrt2 * deviation));
}

void fill_normal(const Value& out, const Term& mean, const Value& deviation,
                 const Generator& generator) {
  fault_if(map(kLogicalNot, {deviation >= 0}), deviation.name, "holds a negative number or a NaN");
  store(out, add_product(mean, narrow_normal(*out.formula, out.shape, generator), deviation,
                         std::numbers::sqrt2));
}

// `out` may be `x`. `noise` is absent except in training.
void store_random_relu(const Value& out, const Value& noise, const Value& x, const Number& lower,
                       const Number& upper, const Generator& generator) {
  const auto from = static_cast<double>(lower.value.real());
  const auto to = static_cast<double>(upper.value.real());
  if (!(from <= to) || !std::isfinite(to - from)) {
    refuse("{} is {} and {} is {}; they must be in order, and a finite distance apart", lower.name,
           from, upper.name, to);
  }
  check_same_shape(out, x);
  if (!noise) return store(out, map(kLeakyRelu, {x, from + (to - from) / 2}));
  const Value slopes = where(x <= 0, add_multiple(from, generator.uniform(x.shape), to - from), 1);
  store(noise, slopes, "the shape of self");
  store(out, x * slopes);
}

void fill_integers(const Value& out, Integer from, Integer to, const Generator& generator) {
  checked_between(from, INT64_MIN, INT64_MAX - 1);
  checked_between(to, from.value + 1);
  for (const int64_t end : {from.value, to.value - 1}) {
    const std::optional<Scalar> held = Scalar::of(end).equal_in(out.dtype);
    if (held && std::isfinite(held->real())) continue;
    refuse("{} is {} and {} is {}; since {} is {}, the numbers between them must be in its range",
           from.name, from.value, to.name, to.value, out.name, name_of(out.dtype));
  }
  const Value numbers = generator.integers(out.shape, from.value, to.value);
  if (!kFloats.contains(out.dtype)) return store(out, numbers);
  // Rounding could otherwise leave the interval.
  const auto at_most = [&](long double bound) {
    const Scalar nearest = Scalar::of(static_cast<double>(bound)).cast(out.dtype);
    return static_cast<double>((nearest.real() > bound ? next_below(nearest) : nearest).real());
  };
  const double lowest = 0 - at_most(-static_cast<long double>(from.value));
  const double highest = at_most(static_cast<long double>(to.value - 1));
  if (lowest > highest) {
    refuse("{} is {} and {} is {}; since {} is {}, it must hold a number between them", from.name,
           from.value, to.name, to.value, out.name, name_of(out.dtype));
  }
  store(out, map(kClampToScalars, {numbers, lowest, highest}));
}

}  // namespace

FOOTHILL_OPERATOR(InplaceUniform, "?uniform", "uniform random numbers in [from, to)",
                  drawn(kFloats), IN_OUT(selfRef), NUMBER(double, from), NUMBER(double, to),
                  SEED_AND_OFFSET) {
  fill_uniform(a.selfRef, a.from, a.to, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(InplaceUniformTensor, "?uniform",
                  "InplaceUniform, with seedTensor and offsetTensor + offset", drawn(kFloats),
                  IN_OUT(selfRef), NUMBER(double, from), NUMBER(double, to),
                  SEED_AND_OFFSET_TENSORS) {
  fill_uniform(a.selfRef, a.from, a.to, {f, a.seedTensor, a.offsetTensor, a.offset});
}

FOOTHILL_OPERATOR(InplaceNormal, "?normal", "normal random numbers with that mean and std",
                  drawn(kReals), IN_OUT(selfRef), NUMBER(float, mean), NUMBER(float, std),
                  SEED_AND_OFFSET) {
  fill_normal(a.selfRef, a.mean, a.std, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(InplaceNormalTensor, "?normal",
                  "InplaceNormal, with seedTensor and offsetTensor + offset", drawn(kReals),
                  IN_OUT(selfRef), NUMBER(float, mean), NUMBER(float, std),
                  SEED_AND_OFFSET_TENSORS) {
  fill_normal(a.selfRef, a.mean, a.std, {f, a.seedTensor, a.offsetTensor, a.offset});
}

// It is declared in place since, as there, the tensor itself gives the shape.
FOOTHILL_OPERATOR(NormalFloatFloat, "?normal_out", "normal random numbers with that mean and std",
                  drawn(kReals), NUMBER(float, mean), NUMBER(float, std), SEED_AND_OFFSET,
                  IN_OUT(out)) {
  fill_normal(a.out, a.mean, a.std, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(NormalFloatTensor, "?normal_out",
                  "a normal random number with that mean for each element of std", drawn(kReals),
                  NUMBER(float, mean), IN(std), SEED_AND_OFFSET, OUT(out)) {
  check_same_shape(a.out, a.std);
  fill_normal(a.out, a.mean, a.std, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(NormalTensorFloat, "?normal_out",
                  "a normal random number with that std for each element of mean", drawn(kReals),
                  IN(mean), NUMBER(float, std), SEED_AND_OFFSET, OUT(out)) {
  check_same_shape(a.out, a.mean);
  fill_normal(a.out, a.mean, a.std, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(NormalTensorTensor, "?normal_out",
                  "a normal random number for each element of mean and std, which broadcast",
                  drawn(kReals), IN(mean), IN(std), SEED_AND_OFFSET, OUT(out)) {
  check_shape(a.out, checked_broadcast(a.mean.shape, a.std), "to which mean and std broadcast");
  fill_normal(a.out, a.mean, a.std, {f, a.seed, a.offset});
}

#define FOOTHILL_RRELU_MEANING                                                                     \
  "self where it is positive, and elsewhere self times a slope: in training a uniform random one " \
  "from lower to upper, which goes to noise, and otherwise the middle of those"

FOOTHILL_OPERATOR(RReluWithNoise, "?rrelu_with_noise", FOOTHILL_RRELU_MEANING, drawn(kFloats),
                  IN(self), OPTIONAL(CONST_OUT(noise)), PARAMETER(lower), PARAMETER(upper),
                  NUMBER(bool, training), SEED_AND_OFFSET, OUT(out)) {
  store_random_relu(a.out, output_if(a.training, a.noise, "training"), a.self, a.lower, a.upper,
                    {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(InplaceRReluWithNoise, "?rrelu_with_noise", FOOTHILL_RRELU_MEANING,
                  drawn(kFloats), IN_OUT(selfRef), OPTIONAL(CONST_OUT(noise)), PARAMETER(lower),
                  PARAMETER(upper), NUMBER(bool, training), SEED_AND_OFFSET) {
  store_random_relu(a.selfRef, output_if(a.training, a.noise, "training"), a.selfRef, a.lower,
                    a.upper, {f, a.seed, a.offset});
}

#undef FOOTHILL_RRELU_MEANING

FOOTHILL_OPERATOR(InplaceRandom, "?random", "uniform random whole numbers in [from, to)",
                  drawn(kReals), IN_OUT(selfRef), NUMBER(int64_t, from), NUMBER(int64_t, to),
                  SEED_AND_OFFSET) {
  fill_integers(a.selfRef, a.from, a.to, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(InplaceRandomTensor, "?random",
                  "InplaceRandom, with seedTensor and offsetTensor + offset", drawn(kReals),
                  IN_OUT(selfRef), NUMBER(int64_t, from), NUMBER(int64_t, to),
                  SEED_AND_OFFSET_TENSORS) {
  fill_integers(a.selfRef, a.from, a.to, {f, a.seedTensor, a.offsetTensor, a.offset});
}

FOOTHILL_OPERATOR(InplaceBernoulli, "?bernoulli", "1 with the chance prob, and otherwise 0",
                  drawn(kReals), IN_OUT(selfRef), PARAMETER(prob), SEED_AND_OFFSET) {
  const double chance = checked_chance(a.prob.name, static_cast<double>(a.prob.value.real()));
  store(a.selfRef, Generator(f, a.seed, a.offset).uniform(a.selfRef.shape) < chance);
}

FOOTHILL_OPERATOR(InplaceBernoulliTensor, "?bernoulli",
                  "1 with the chance in prob, which broadcasts, and otherwise 0", drawn(kReals),
                  IN_OUT(selfRef), IN(prob), SEED_AND_OFFSET) {
  check_broadcasts_to(a.prob, a.selfRef.shape, "the shape of selfRef");
  fault_if(map(kNotEqual, {a.prob, map(kClampToScalars, {a.prob, 0, 1})}), a.prob.name,
           "holds a number that is not from 0 to 1");
  store(a.selfRef, Generator(f, a.seed, a.offset).uniform(a.selfRef.shape) < a.prob);
}

}  // namespace foothill::ops
