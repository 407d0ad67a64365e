// Norms over the last axes, or over groups of channels.
#include <limits>

#include "ops/norms/planes.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

using RowKind = RowFunction::Kind;

struct Normalized {
  Value y;
  Value rstd;
  Value mean;
};

// Over the axes of x from `batch_rank` on. Gamma and beta broadcast to x, and may be absent.
Normalized normalize(RowKind kind, const Value& x, size_t batch_rank, const Value& gamma,
                     const Value& beta, double epsilon) {
  Formula& f = *x.formula;
  const Dims batch = part_of(x.shape, 0, batch_rank);
  const Value y = f.new_result(f.working(), x.shape);
  if (x.count == 0) {
    const Value undefined = f.full(batch, Scalar::of(std::numeric_limits<float>::quiet_NaN()));
    return {y, undefined, undefined};
  }
  const auto statistic = [&] { return f.new_result(f.working(), batch, {.is_optional = true}); };
  Normalized result = {y, statistic(), statistic()};
  f.add(RowFunction{kind, f.working(), epsilon}, batch_rank,
        {x, gamma.broadcast_to(x.shape), beta.broadcast_to(x.shape)},
        {y, result.rstd, result.mean});
  return result;
}

// How many axes of x come before the given last ones.
size_t axes_before(const Value& x, const Integers& last, const char* verb = "is") {
  const size_t count = last.value.size();
  if (count == 0 || count > x.rank() ||
      !std::ranges::equal(last.value, std::span(x.shape).last(count))) {
    refuse("{} {} {}; it must be one or more of the last axes of {} {}", last.name, verb,
           text_of(last), x.name, to_string(x.shape));
  }
  return x.rank() - count;
}

void store_rms_norm(const Value& y, const Value& rstd, const Value& x, const Value& gamma,
                    double epsilon) {
  const size_t batch_rank = axes_before(x, {gamma.name, gamma.shape}, "has shape");
  check_same_shape(y, x);
  const Normalized result = normalize(RowKind::kRmsNorm, x, batch_rank, gamma, {}, epsilon);
  store(y, result.y);
  store_flat(rstd, result.rstd);
}

void check_normalized_shape(const Integers& shape, std::initializer_list<Value> tensors) {
  for (const Value& tensor : tensors)
    check_shape(tensor, dims_of(shape.value), "which is normalizedShape");
}

void store_layer_norm(const auto& a) {
  const size_t batch_rank = axes_before(a.input, a.normalizedShape);
  check_normalized_shape(a.normalizedShape, {a.weightOptional, a.biasOptional});
  check_same_shape(a.out, a.input);
  const auto [y, rstd, mean] =
      normalize(RowKind::kLayerNorm, a.input, batch_rank, a.weightOptional, a.biasOptional, a.eps);
  store(a.out, y);
  store_flat(a.rstdOutOptional, rstd);
  store_flat(a.meanOutOptional, mean);
}

// How the channels of x are divided.
class ChannelGroups {
 public:
  ChannelGroups(const Value& x, Integer batch, Integer channels, Integer pixels, Integer groups)
      : rank_(x.rank()), channels_(channels.value), groups_(groups.value) {
    check_rank(x, 2);
    const auto check_extent = [&](Integer given, int64_t extent) {
      if (given.value == extent) return;
      refuse("{} is {}; since {} has shape {}, it must be {}", given.name, given.value, x.name,
             to_string(x.shape), extent);
    };
    check_extent(batch, x.shape[0]);
    check_extent(channels, x.shape[1]);
    check_extent(pixels, count_of(part_of(x.shape, 2, x.rank())));
    if (groups_ < 1 || channels_ % groups_ != 0) {
      refuse("{} is {}; it must be a positive divisor of {}, which is {}", groups.name, groups_,
             channels.name, channels_);
    }
  }

  // As [batch, groups, members, ...].
  [[nodiscard]] Value apart(const Value& x) const {
    return x.split(1, groups_, channels_ / groups_);
  }

  // It then broadcasts to that.
  [[nodiscard]] Value by_channel(const Value& vector) const {
    check_shape(vector, dims_of({channels_}), "one for each channel");
    return vector.split(0, groups_, channels_ / groups_).padded_to_rank(rank_);
  }

 private:
  size_t rank_;
  int64_t channels_;
  int64_t groups_;
};

}  // namespace

FOOTHILL_OPERATOR(RmsNorm, "rms_norm",
                  "x * rstd * gamma, where rstd = 1 / sqrt(mean(x^2) + epsilon) over the last "
                  "axes, which gamma covers",
                  summed(kFloats), IN(x), IN(gamma), NUMBER(double, epsilon), OUT(yOut),
                  OPTIONAL(OUT(rstdOut))) {
  store_rms_norm(a.yOut, a.rstdOut, a.x, a.gamma, a.epsilon);
}

FOOTHILL_OPERATOR(RmsNormGrad, "?rms_norm_grad",
                  "the gradient of RmsNorm with respect to x; dgammaOut is for gamma",
                  summed(kFloats), IN(dy), IN(x), IN(rstd), IN(gamma), OUT(dxOut), OUT(dgammaOut)) {
  const size_t rank = axes_before(a.x, {a.gamma.name, a.gamma.shape}, "has shape");
  check_same_shape(a.dy, a.x);
  check_same_shape(a.dgammaOut, a.gamma);
  const Value rstd = per_row(a.rstd, a.x, rank);
  const Value h = a.x * rstd;
  const Value terms = a.dy * h;
  store_flat(a.dgammaOut, sum(terms, axes_between(0, rank)));
  const Value slope = mean(terms * a.gamma, axes_between(rank, a.x.rank()));
  store(a.dxOut, add_product(a.dy * a.gamma, h, slope, -1) * rstd, "the shape of x");
}

FOOTHILL_OPERATOR(AddRmsNorm, "add_rms_norm", "RmsNorm of xOut, which is x1 + x2", summed(kFloats),
                  IN(x1), IN(x2), IN(gamma), NUMBER(double, epsilon), OUT(yOut),
                  OPTIONAL(OUT(rstdOut)), OUT(xOut)) {
  check_rank(a.x1, 1);
  for (const Value* other : {&a.x2, &a.yOut, &a.xOut}) check_same_shape(*other, a.x1);
  const DType compute = working_dtype({a.x1.dtype, a.x2.dtype, a.xOut.dtype});
  const Value x = named(
      cast(f.map(kAdd, compute, std::array<Term, 3>{a.x1, a.x2, 1}), a.xOut.dtype), a.xOut.name);
  store(a.xOut, x);
  store_rms_norm(a.yOut, a.rstdOut, x, a.gamma, a.epsilon);
}

FOOTHILL_OPERATOR(LayerNorm, "layer_norm",
                  "(input - mean) * rstd * weight + bias, where mean and rstd are over the last "
                  "axes, of shape normalizedShape",
                  summed(kFloats), IN(input), ARRAY(normalizedShape), OPTIONAL(IN(weightOptional)),
                  OPTIONAL(IN(biasOptional)), NUMBER(double, eps), OUT(out),
                  OPTIONAL(OUT(meanOutOptional)), OPTIONAL(OUT(rstdOutOptional))) {
  store_layer_norm(a);
}

FOOTHILL_OPERATOR(FastLayerNorm, "?fast_layer_norm", "the same as LayerNorm", summed(kFloats),
                  IN(input), ARRAY(normalizedShape), OPTIONAL(IN(weightOptional)),
                  OPTIONAL(IN(biasOptional)), NUMBER(double, eps), OUT(out),
                  OPTIONAL(OUT(meanOutOptional)), OPTIONAL(OUT(rstdOutOptional))) {
  store_layer_norm(a);
}

FOOTHILL_OPERATOR(LayerNormBackward, "?layer_norm_backward",
                  "the gradient of LayerNorm with respect to input; outputMask says which of the "
                  "three gradients to write",
                  summed(kFloats), IN(gradOut), IN(input), ARRAY(normalizedShape), IN(mean),
                  IN(rstd), OPTIONAL(IN(weightOptional)), UNUSED_IN(biasOptional),
                  FLAGS(outputMask), OPTIONAL(OUT(gradInputOut)), OPTIONAL(OUT(gradWeightOut)),
                  OPTIONAL(OUT(gradBiasOut))) {
  const size_t rank = axes_before(a.input, a.normalizedShape);
  const auto [dx, dw, db] = wanted(a.outputMask, a.gradInputOut, a.gradWeightOut, a.gradBiasOut);
  check_normalized_shape(a.normalizedShape, {a.weightOptional, dw, db});
  check_same_shape(a.gradOut, a.input);
  const Dims outer = axes_between(0, rank);
  const Dims inner = axes_between(rank, a.input.rank());
  const Value rstd = per_row(a.rstd, a.input, rank);
  const Value h = (a.input - per_row(a.mean, a.input, rank)) * rstd;
  const auto weighted = [&](const Value& x) { return a.weightOptional ? x * a.weightOptional : x; };
  const Value terms = a.gradOut * h;
  store_flat(dw, sum(terms, outer));
  const Value slope = mean(weighted(terms), inner);
  store_flat(db, sum(a.gradOut, outer));
  const Value g = weighted(a.gradOut);
  store(dx, add_product(g - mean(g, inner), h, slope, -1) * rstd, "the shape of input");
}

FOOTHILL_OPERATOR(
    GroupNorm, "group_norm",
    "(self - mean) * rstd * gamma + beta, where mean and rstd are those of each group of channels",
    summed(kFloats).channels_first(), IN(self), OPTIONAL(IN(gammaOptional)),
    OPTIONAL(IN(betaOptional)), NUMBER(int64_t, N), NUMBER(int64_t, C), NUMBER(int64_t, HxW),
    NUMBER(int64_t, group), NUMBER(double, eps), OUT(out), OPTIONAL(OUT(meanOut)),
    OPTIONAL(OUT(rstdOut))) {
  const ChannelGroups groups(a.self, a.N, a.C, a.HxW, a.group);
  check_same_shape(a.out, a.self);
  const Value gamma = groups.by_channel(a.gammaOptional);
  const auto [y, rstd, mean] = normalize(RowKind::kLayerNorm, groups.apart(a.self), 2, gamma,
                                         groups.by_channel(a.betaOptional), a.eps);
  store_flat(a.out, y);
  store_flat(a.rstdOut, rstd);
  store_flat(a.meanOut, mean);
}

FOOTHILL_OPERATOR(GroupNormBackward, "?group_norm_backward",
                  "the gradient of GroupNorm with respect to input; outputMask says which of the "
                  "three gradients to write",
                  summed(kFloats).channels_first(), IN(gradOut), IN(input), IN(mean), IN(rstd),
                  OPTIONAL(IN(gamma)), NUMBER(int64_t, N), NUMBER(int64_t, C), NUMBER(int64_t, HxW),
                  NUMBER(int64_t, group), FLAGS(outputMask), OPTIONAL(OUT(gradInput)),
                  OPTIONAL(OUT(gradGammaOut)), OPTIONAL(OUT(gradBetaOut))) {
  const ChannelGroups groups(a.input, a.N, a.C, a.HxW, a.group);
  const auto [dx, dw, db] = wanted(a.outputMask, a.gradInput, a.gradGammaOut, a.gradBetaOut);
  check_same_shape(a.gradOut, a.input);
  check_same_shape(dx, a.input);
  const Value x = groups.apart(a.input);
  const Value dy = groups.apart(a.gradOut);
  const Value gamma = groups.by_channel(a.gamma);
  const auto weighted = [&](const Value& terms) { return gamma ? terms * gamma : terms; };
  const Value center = per_row(a.mean, x, 2);
  const Value rstd = per_row(a.rstd, x, 2);

  // All the rest comes from two sums over the pixels of each channel.
  const Dims pixels = axes_between(3, x.rank());
  const auto [totals, moments] = moments_by_plane(dy, x, center, rstd, 3, pixels);
  store_flat(dw, sum(moments, dims_of({0})));
  store_flat(db, sum(totals, dims_of({0})));
  const auto mean_of_group = [&](const Value& sums) {
    return mean(weighted(sums), dims_of({2})) / static_cast<double>(a.HxW.value);
  };
  const Value offset = mean_of_group(totals);
  const Value slope = mean_of_group(moments) * rstd;
  store(groups.apart(dx),
        affine_by_plane(x, 3, {center, -slope, -offset, dy, gamma.with_axis(0), rstd}));
}

}  // namespace foothill::ops
