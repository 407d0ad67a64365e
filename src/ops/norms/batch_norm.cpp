// Batch normalisation and its gradient, whole or in the stages that several devices share.
#include "ops/norms/planes.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

Dims axes_but_channels(const Value& x) {
  check_rank(x, 2);
  return joined(dims_of({0}), axes_between(2, x.rank()));
}

// It then broadcasts to x. It may be absent.
Value per_channel(const Value& vector, const Value& x) {
  check_shape(vector, dims_of({x.shape[1]}), "one for each channel");
  return vector ? vector.with_axis(0).padded_to_rank(x.rank()) : vector;
}

Value inverse_deviation(const Value& variance, double epsilon) {
  return map(kRsqrt, {variance + epsilon});
}

// The formula must compute in DOUBLE, and is left so. Only the elements are in `working`.
void store_batch_norm(const Value& out, const Value& x, const Value& center, const Value& invstd,
                      const Value& weight, const Value& bias, DType working) {
  const Value scale = weight ? invstd * per_channel(weight, x) : invstd;
  // What rounding the mean to the working dtype loses goes into the shift.
  const Value rough = cast(center, working);
  const Value shift =
      add_product(bias ? Term(per_channel(bias, x)) : Term(0), center - rough, scale, -1);
  x.formula->compute_in(working);
  store(out, affine_by_plane(x, 2, {rough, scale, shift}), "the shape of input");
  x.formula->compute_in(DType::kDouble);
}

// `offset` and `slope` are what the batch's statistics take from each element's gradient.
void store_batch_norm_gradient(const Value& out, const Value& dy, const Value& x,
                               const Value& center, const Value& scale, const Value& offset,
                               const Value& slope) {
  store(out, affine_by_plane(x, 2, {center, -slope, -offset, dy, {}, scale}), "the shape of input");
}

Value mean_square_about(const Value& center, const Value& x, const Dims& axes) {
  return spread_about(center, x, axes, static_cast<double>(terms_along(x, axes)));
}

// From `rows`, which is [devices, channels], as [devices, 1].
Value counts_by_device(const Value& counts, const Value& rows) {
  check_rank(rows, 2, 2);
  return cast(per_row(counts, rows, 1), DType::kDouble);
}

// The statistics of all devices' batches together, each [1, channels].
struct PooledStatistics {
  void store_to(const Value& mean_out, const Value& invstd_out, double epsilon) const {
    store_flat(mean_out, center);
    store_flat(invstd_out, inverse_deviation(variance, epsilon));
  }

  void update(const Value& running_mean, const Value& running_variance, double momentum) const {
    const auto move = [&](const Value& running, const Value& latest) {
      if (const Value old = per_channel(running, center))
        fill(old, where(count > 0, add_multiple(old * (1 - momentum), latest, momentum), old));
    };
    move(running_mean, center);
    move(running_variance, variance * count / (count - 1));
  }

  Value count;
  Value center;
  Value variance;
};

constexpr Contract kBatchNormStage =
    summed(kFloats).channels_first().with_indices(kIndices | kFloats);

}  // namespace

FOOTHILL_OPERATOR(
    BatchNorm, "batch_norm",
    "(input - mean) * invstd * weight + bias for each channel; in training, with the batch's "
    "statistics, towards which the running ones move by momentum; otherwise with the running ones",
    summed(kFloats).channels_first(), IN(input), OPTIONAL(IN(weight)), OPTIONAL(IN(bias)),
    OPTIONAL(IN_OUT(runningMean)), OPTIONAL(IN_OUT(runningVar)), NUMBER(bool, training),
    NUMBER(double, momentum), NUMBER(double, eps), OUT(output), OPTIONAL(OUT(saveMean)),
    OPTIONAL(OUT(saveInvstd))) {
  const Value& x = a.input;
  const Dims axes = axes_but_channels(x);
  const auto terms = static_cast<double>(terms_along(x, axes));
  const DType working = f.working();
  // In double, the mean of equal floats is exact, and no square of a float overflows.
  f.compute_in(DType::kDouble);
  const Value center =
      a.training ? mean(x, axes) : per_channel(required(a.runningMean, "training off"), x);
  const Value variance = a.training ? mean_square_about(center, x, axes)
                                    : per_channel(required(a.runningVar, "training off"), x);
  const Value invstd = inverse_deviation(variance, a.eps);
  store_batch_norm(a.output, x, center, invstd, a.weight, a.bias, working);
  // Outside training, older versions of torch_npu give these no elements.
  if (a.training || a.saveMean.count > 0) store_flat(a.saveMean, center);
  if (a.training || a.saveInvstd.count > 0) store_flat(a.saveInvstd, invstd);
  const auto update = [&](const Value& running, const Value& latest, double factor) {
    const Value old = per_channel(running, x);
    if (old && a.training && terms > 0)
      fill(old, add_multiple(old * (1 - a.momentum), latest, a.momentum * factor));
  };
  update(a.runningMean, center, 1);
  update(a.runningVar, variance, terms / (terms - 1));
}

FOOTHILL_OPERATOR(BatchNormBackward, "?batch_norm_backward",
                  "the gradient of BatchNorm with respect to input; outputMask says which of the "
                  "three gradients to write",
                  summed(kFloats).channels_first(), IN(gradOut), IN(input), OPTIONAL(IN(weight)),
                  OPTIONAL(IN(runningMean)), OPTIONAL(IN(runningVar)), OPTIONAL(IN(saveMean)),
                  OPTIONAL(IN(saveInvstd)), NUMBER(bool, training), NUMBER(double, eps),
                  FLAGS(outputMask), OPTIONAL(OUT(gradInput)), OPTIONAL(OUT(gradWeight)),
                  OPTIONAL(OUT(gradBias))) {
  const Value& x = a.input;
  const Dims axes = axes_but_channels(x);
  const auto [dx, dw, db] = wanted(a.outputMask, a.gradInput, a.gradWeight, a.gradBias);
  check_same_shape(a.gradOut, x);
  const auto statistic = [&](const Value& given) {
    return per_channel(required(given, a.training ? "training" : "training off"), x);
  };
  const Value center = statistic(a.training ? a.saveMean : a.runningMean);
  const Value invstd =
      a.training ? statistic(a.saveInvstd) : inverse_deviation(statistic(a.runningVar), a.eps);
  const Value scale = a.weight ? invstd * per_channel(a.weight, x) : invstd;
  const auto [of_bias, of_weight] = moments_by_plane(a.gradOut, x, center, invstd, 2, axes);
  store_flat(dw, of_weight);
  store_flat(db, of_bias);
  if (!a.training) return store(dx, a.gradOut * scale, "the shape of input");
  const double share = 1 / static_cast<double>(terms_along(x, axes));
  store_batch_norm_gradient(dx, a.gradOut, x, center, scale, of_bias * share,
                            of_weight * share * invstd);
}

FOOTHILL_OPERATOR(BatchNormStats, "?batch_norm_stats",
                  "the mean of each channel; invstdOut = 1 / sqrt(variance + eps)", kBatchNormStage,
                  IN(input), NUMBER(double, eps), OUT(meanOut), OUT(invstdOut)) {
  const Dims axes = axes_but_channels(a.input);
  f.compute_in(DType::kDouble);
  const Value center = mean(a.input, axes);
  store_flat(a.meanOut, center);
  store_flat(a.invstdOut, inverse_deviation(mean_square_about(center, a.input, axes), a.eps));
}

FOOTHILL_OPERATOR(BatchNormReduce, "?batch_norm_reduce",
                  "the sum of each channel; squareSum is that of its squares", kBatchNormStage,
                  IN(x), OUT(sum), OUT(squareSum)) {
  const Dims axes = axes_but_channels(a.x);
  f.compute_in(DType::kDouble);
  store_flat(a.sum, sum(a.x, axes));
  store_flat(a.squareSum, sum(a.x * a.x, axes));
}

FOOTHILL_OPERATOR(BatchNormGatherStatsWithCounts, "?batch_norm_gather_stats_with_counts",
                  "what BatchNormStats would give for all batches together, from a row of its "
                  "results and a count for each; the running statistics move as in BatchNorm",
                  kBatchNormStage, IN(input), IN(mean), IN(invstd), OPTIONAL(IN_OUT(runningMean)),
                  OPTIONAL(IN_OUT(runningVar)), NUMBER(double, momentum), NUMBER(double, eps),
                  INDEX(counts), OUT(meanAllOut), OUT(invstdAllOut)) {
  check_rank(a.input, 2);
  const Value counts = counts_by_device(a.counts, a.mean);
  check_shape(a.mean, dims_of({counts.shape[0], a.input.shape[1]}),
              "with a column for each channel of input");
  check_same_shape(a.invstd, a.mean);
  f.compute_in(DType::kDouble);
  const Value count = sum(counts, dims_of({0}));
  // An empty batch has no statistics.
  const auto pooled = [&](const Value& rows) {
    return sum(where(counts > 0, rows * counts, 0), dims_of({0})) / count;
  };
  const Value center = pooled(a.mean);
  const Value offset = a.mean - center;
  const PooledStatistics all = {count, center,
                                pooled(1 / (a.invstd * a.invstd) - a.eps + offset * offset)};
  all.store_to(a.meanAllOut, a.invstdAllOut, a.eps);
  all.update(a.runningMean, a.runningVar, a.momentum);
}

FOOTHILL_OPERATOR(SyncBatchNormGatherStats, "?sync_batch_norm_gather_stats",
                  "what BatchNormStats would give for all batches together, from a row of "
                  "BatchNormReduce's results and a count for each; mean and variance are running "
                  "statistics, which move as in BatchNorm",
                  kBatchNormStage, IN(totalSum), IN(totalSquareSum), INDEX(sampleCount),
                  IN_OUT(mean), IN_OUT(variance), NUMBER(float, momentum), NUMBER(float, eps),
                  OUT(batchMeanOut), OUT(batchInvstdOut)) {
  const Value counts = counts_by_device(a.sampleCount, a.totalSum);
  check_same_shape(a.totalSquareSum, a.totalSum);
  f.compute_in(DType::kDouble);
  const Dims devices = dims_of({0});
  const Value count = sum(counts, devices);
  const Value center = sum(a.totalSum, devices) / count;
  // The sums were rounded, so the difference may be below 0.
  const Value variance = map(kRelu, {sum(a.totalSquareSum, devices) / count - center * center});
  const PooledStatistics all = {count, center, variance};
  all.store_to(a.batchMeanOut, a.batchInvstdOut, a.eps);
  all.update(a.mean, a.variance, a.momentum);
}

FOOTHILL_OPERATOR(BatchNormElemt, "?batch_norm_elemt",
                  "(input - mean) * invstd * weight + bias for each channel; eps is not used",
                  kBatchNormStage, IN(input), OPTIONAL(IN(weight)), OPTIONAL(IN(bias)), IN(mean),
                  IN(invstd), NUMBER(double, eps), OUT(output)) {
  const Value& x = a.input;
  check_rank(x, 2);
  const DType working = f.working();
  f.compute_in(DType::kDouble);
  store_batch_norm(a.output, x, per_channel(a.mean, x), per_channel(a.invstd, x), a.weight, a.bias,
                   working);
}

FOOTHILL_OPERATOR(
    BatchNormReduceBackward, "?batch_norm_backward_reduce",
    "the sum of gradOut for each channel, and sumDyXmu that of gradOut * (input - "
    "mean), if inputG is set; the other flags ask for the gradients of weight and bias",
    kBatchNormStage, IN(gradOut), IN(input), IN(mean), IN(invstd), UNUSED_IN(weight),
    NUMBER(bool, inputG), NUMBER(bool, weightG), NUMBER(bool, biasG), OPTIONAL(OUT(sumDy)),
    OPTIONAL(OUT(sumDyXmu)), OPTIONAL(OUT(gradWeight)), OPTIONAL(OUT(gradBias))) {
  const Value& x = a.input;
  const Dims axes = axes_but_channels(x);
  check_same_shape(a.gradOut, x);
  const auto [total, moment] = moments_by_plane(a.gradOut, x, per_channel(a.mean, x), {}, 2, axes);
  store_flat(output_if(a.inputG, a.sumDy, "inputG"), total);
  store_flat(output_if(a.inputG, a.sumDyXmu, "inputG"), moment);
  store_flat(output_if(a.weightG, a.gradWeight, "weightG"), moment * per_channel(a.invstd, x));
  store_flat(output_if(a.biasG, a.gradBias, "biasG"), total);
}

FOOTHILL_OPERATOR(BatchNormElemtBackward, "?batch_norm_elemt_backward",
                  "the gradient of BatchNorm in training with respect to input, from the totals of "
                  "BatchNormReduceBackward's sums over batches whose sizes are in counter",
                  kBatchNormStage, IN(gradOut), IN(input), IN(mean), IN(invstd),
                  OPTIONAL(IN(weight)), IN(sumDy), IN(sumDyXmu), INDEX(counter), OUT(gradInput)) {
  const Value& x = a.input;
  check_rank(x, 2);
  check_same_shape(a.gradOut, x);
  const Value count = reshape(sum(a.counter, all_axes(a.counter)), {});
  const Value invstd = per_channel(a.invstd, x);
  const Value scale = a.weight ? invstd * per_channel(a.weight, x) : invstd;
  const Value offset = per_channel(a.sumDy, x) / count;
  const Value slope = per_channel(a.sumDyXmu, x) / count * invstd * invstd;
  store_batch_norm_gradient(a.gradInput, a.gradOut, x, per_channel(a.mean, x), scale, offset,
                            slope);
}

}  // namespace foothill::ops
