// Losses of scores for each class, and their gradients.
#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "core/quote.h"
#include "ops/losses/reduction.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Each row's class, which is 0 where the row is ignored. The classes are the last axis of `scores`.
struct Targets {
  Targets(const Value& scores, const Value& target, const Value& weight, int64_t ignored) {
    const Dims rows = part_of(scores.shape, 0, scores.rank() - 1);
    const Dims each_class = dims_of({scores.from_end(0)});
    check_shape(target, rows, fmt::format("the shape of {} without its classes", scores.name));
    check_shape(weight, each_class, fmt::format("one for each class of {}", scores.name));
    class_weights = weight ? weight : scores.formula->full(each_class, Scalar::of(1.0));
    is_ignored = equal(reshape(target, rows), ignored);
    classes = named(where(is_ignored, 0, reshape(target, rows)), target.name);
    weights = index_select(class_weights, 0, classes);
  }

  [[nodiscard]] Value chosen_from(const Value& scores) const {
    return reshape(gather(scores, classes.rank(), classes.with_axis(classes.rank())),
                   classes.shape);
  }

  [[nodiscard]] Value total_weight() const {
    return reshape(sum(where(is_ignored, 0, weights), all_axes(weights)), {});
  }

  // A mean divides by the total weight, not by the number of rows.
  void store_reduced_loss(const Value& out, const Value& of_each_row, Integer reduction) const {
    const Value losses = where(is_ignored, 0, of_each_row);
    store_loss(out,
               reduction.value == kToMean
                   ? reshape(sum(losses, all_axes(losses)), {}) / total_weight()
                   : losses,
               reduction);
  }

  // The gradient of that, for the rows that are not ignored.
  [[nodiscard]] Value row_gradient(const Value& dy, const Value& total, Integer reduction) const {
    if (checked_between(reduction, kNotAtAll, kToSum) == kNotAtAll)
      return checked_reshape(dy, classes.shape);
    const Value whole = checked_reshape(dy, {});
    return reduction.value == kToMean ? whole / checked_reshape(total, {}) : whole;
  }

  Value class_weights;
  Value is_ignored;
  Value classes;
  Value weights;
};

Value with_classes_last(const Value& x) { return x.rank() > 2 ? x.moved_last(1) : x; }

void store_nll_loss(const auto& a) {
  const Value scores = with_classes_last(a.self);
  const Targets targets(scores, a.target, a.weight, a.ignoreIndex.value);
  targets.store_reduced_loss(a.out, -(targets.chosen_from(scores) * targets.weights), a.reduction);
  // As in PyTorch, a batch that is not reduced has no total.
  store(a.totalWeightOut, a.reduction.value == kNotAtAll && scores.rank() > 1
                              ? scores.formula->full({}, Scalar::of(0.0))
                              : targets.total_weight());
}

void store_nll_gradient(const auto& a) {
  const Targets targets(with_classes_last(a.self), a.target, a.weight, a.ignoreIndex.value);
  check_same_shape(a.out, a.self);
  const Value scale = targets.row_gradient(a.gradOutput, a.totalWeight, a.reduction);
  const Value slopes = where(targets.is_ignored, 0, -(targets.weights * scale));
  fill(a.out, 0);
  scatter(with_classes_last(a.out), targets.classes.rank(), targets.classes, slopes);
}

Integer loss_reduction_named(Text text) {
  constexpr std::array<std::string_view, 3> kNames = {"none", "mean", "sum"};
  const std::string_view name = text.value != nullptr ? text.value : "mean";
  const auto* found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return {text.name, found - kNames.begin()};
  refuse("{} is {}; it must be none, mean or sum", text.name, quote(name.substr(0, 32)));
}

// Gives the share of the label that each class gets.
double checked_smoothing(const Value& scores, double smoothing, double z_loss_scale) {
  check_rank(scores, 2, 2);
  check_has_terms(scores, dims_of({1}));
  if (!(smoothing >= 0 && smoothing <= 1))
    refuse("labelSmoothing is {}; it must be from 0 to 1", smoothing);
  if (z_loss_scale != 0) {
    refuse("lseSquareScaleForZloss is {}; it must be 0, since the z-loss is not implemented",
           z_loss_scale);
  }
  return smoothing / static_cast<double>(scores.shape[1]);
}

// For each bound, the sum of bound - x over the x of its row that are below it. Sorting makes that
// n log n for each row.
Value sums_of_shortfalls(const Value& bounds, const Value& x) {
  Formula& f = *x.formula;
  const Value sorted = first_in_order(x, 1, x.shape[1], false).values;
  const Value below = f.new_result(DType::kInt64, bounds.shape);
  f.add(Search{DType::kDouble, false}, 1, {bounds, sorted}, {below});
  const Value totals = gather(along(1, Scan{DType::kDouble}, DType::kDouble, sorted), 1,
                              map(kMaximum, {below - 1, 0}));
  return where(below > 0, below * bounds - totals, 0);
}

constexpr DTypeSet kClassIndices = kIndices | DTypeSet{DType::kUInt8};

}  // namespace

FOOTHILL_OPERATOR(
    SoftmaxCrossEntropyWithLogits, "softmax_cross_entropy_with_logits",
    "-sum(labels * log(softmax(features))) for each row; backprop = softmax(features) - labels",
    summed(kFloats), IN(features), IN(labels), CONST_OUT(loss), CONST_OUT(backprop)) {
  check_rank(a.features, 2, 2);
  check_same_shape(a.labels, a.features);
  check_shape(a.loss, dims_of({a.features.shape[0]}), "one for each row of features");
  check_same_shape(a.backprop, a.features);
  if (a.features.count == 0) return fill(a.loss, 0);
  const Value gradient = f.new_result(f.working(), a.features.shape);
  const Value loss = f.new_result(f.working(), a.loss.shape);
  f.add(RowFunction{RowFunction::Kind::kCrossEntropy, f.working()}, 1, {a.features, a.labels},
        {gradient, loss});
  store(a.backprop, gradient);
  store(a.loss, loss);
}

FOOTHILL_OPERATOR(
    NLLLoss, "?nll_loss",
    "-weight[target] * self[target] for each row, or 0 where target is ignoreIndex; "
    "reduction is 0 for none, 1 for the mean, which divides by totalWeightOut, or 2 for the sum",
    summed(kFloats).with_indices(kClassIndices), IN(self), INDEX(target), IN(weight),
    NUMBER(int64_t, reduction), NUMBER(int64_t, ignoreIndex), OUT(out), OUT(totalWeightOut)) {
  check_rank(a.self, 1, 2);
  store_nll_loss(a);
}

FOOTHILL_OPERATOR(NLLLossBackward, "?nll_loss_backward",
                  "-gradOutput * weight[target] at each row's target, unless that is ignoreIndex, "
                  "and 0 elsewhere; reduction is 0 for none, 1 for the mean, which divides by "
                  "totalWeight, or 2 for the sum",
                  rounded(kFloats).with_indices(kClassIndices), IN(gradOutput), IN(self),
                  INDEX(target), IN(weight), NUMBER(int64_t, reduction),
                  NUMBER(int64_t, ignoreIndex), IN(totalWeight), OUT(out)) {
  check_rank(a.self, 1, 2);
  store_nll_gradient(a);
}

FOOTHILL_OPERATOR(NLLLoss2d, "?nll_loss2d", "NLLLoss for each pixel of self, which is [N, C, H, W]",
                  summed(kFloats).with_indices(kClassIndices).channels_first(), IN(self),
                  INDEX(target), IN(weight), NUMBER(int64_t, reduction),
                  NUMBER(int64_t, ignoreIndex), OUT(out), OUT(totalWeightOut)) {
  check_rank(a.self, 4, 4);
  store_nll_loss(a);
}

FOOTHILL_OPERATOR(NLLLoss2dBackward, "?nll_loss2d_backward",
                  "the gradient of NLLLoss2d with respect to self",
                  rounded(kFloats).with_indices(kClassIndices).channels_first(), IN(gradOutput),
                  IN(self), INDEX(target), IN(weight), NUMBER(int64_t, reduction),
                  NUMBER(int64_t, ignoreIndex), IN(totalWeight), OUT(out)) {
  check_rank(a.self, 4, 4);
  store_nll_gradient(a);
}

FOOTHILL_OPERATOR(CrossEntropyLoss, "?cross_entropy_loss",
                  "NLLLoss of logProbOut, which is LogSoftmax of each row of x; the part "
                  "labelSmoothing of each label is spread over all classes; reductionOptional is "
                  "none, mean or sum",
                  summed(kFloats), IN(x), INDEX(target), OPTIONAL(IN(weightOptional)),
                  TEXT(reductionOptional), NUMBER(int64_t, ignoreIndex),
                  NUMBER(double, labelSmoothing), NUMBER(double, lseSquareScaleForZloss),
                  NUMBER(bool, returnZloss), OUT(lossOut), OUT(logProbOut), UNUSED_OUT(zlossOut),
                  UNUSED_OUT(lseForZlossOut)) {
  const double share = checked_smoothing(a.x, a.labelSmoothing, a.lseSquareScaleForZloss);
  if (a.returnZloss)
    refuse("returnZloss is set; it may not be, since the z-loss is not implemented");
  const Integer reduction = loss_reduction_named(a.reductionOptional);
  const Targets targets(a.x, a.target, a.weightOptional, a.ignoreIndex.value);
  const Value chosen = targets.chosen_from(a.x).with_axis(1);
  const Dims axes = dims_of({1});
  const Value peak = amax(a.x, axes);
  const Value log_sum = log(sum(exp(a.x - peak), axes));
  const Value log_chances = a.x - peak - log_sum;
  store(a.logProbOut, log_chances, "the shape of x");
  const Value spread = share > 0 ? sum(log_chances * targets.class_weights, axes) : Value();
  const Value losses =
      (chosen - peak - log_sum) * targets.weights.with_axis(1) * (a.labelSmoothing - 1);
  targets.store_reduced_loss(
      a.lossOut, reshape(spread ? add_multiple(losses, spread, -share) : losses, a.target.shape),
      reduction);
}

FOOTHILL_OPERATOR(CrossEntropyLossGrad, "?cross_entropy_loss_grad",
                  "the gradient of CrossEntropyLoss with respect to x", summed(kFloats),
                  IN(gradLoss), IN(logProb), INDEX(target), OPTIONAL(IN(weightOptional)),
                  UNUSED_IN(gradZlossOptional), UNUSED_IN(lseForZlossOptional),
                  TEXT(reductionOptional), NUMBER(int64_t, ignoreIndex),
                  NUMBER(double, labelSmoothing), NUMBER(double, lseSquareScaleForZloss),
                  OUT(xGradOut)) {
  const double share = checked_smoothing(a.logProb, a.labelSmoothing, a.lseSquareScaleForZloss);
  const Targets targets(a.logProb, a.target, a.weightOptional, a.ignoreIndex.value);
  const Value dy = targets.row_gradient(a.gradLoss, targets.total_weight(),
                                        loss_reduction_named(a.reductionOptional));
  const Value scale = where(targets.is_ignored, 0, dy).with_axis(1);
  const Value own = targets.weights.with_axis(1) * (1 - a.labelSmoothing);
  const Value all = add_multiple(own, sum(targets.class_weights, dims_of({0})), share);
  const Value labels =
      where(equal(f.arange(a.logProb.shape[1]), targets.classes.with_axis(1)), own, 0);
  const Value smoothed = share > 0 ? add_multiple(labels, targets.class_weights, share) : labels;
  store(a.xGradOut, (exp(a.logProb) * all - smoothed) * scale, "the shape of logProb");
}

FOOTHILL_OPERATOR(MultilabelMarginLoss, "?multilabel_margin_loss",
                  "for each row, the sum of max(0, 1 - self[t] + self[c]) / classes over its "
                  "targets t before the first -1 and the other classes c, with the reductions of "
                  "MseLoss; isTarget is 1 for the classes that are targets",
                  summed(kFloats), IN(self), INDEX(target), NUMBER(int64_t, reduction), OUT(out),
                  OUT(isTarget)) {
  check_rank(a.self, 0, 2);
  check_same_shape(a.target, a.self);
  const Value vectors = a.self.as_vector_at_least();
  check_has_terms(vectors, axes_between(vectors.rank() - 1, vectors.rank()));
  const Dims rows = part_of(vectors.shape, 0, vectors.rank() - 1);
  const Dims shape = dims_of({count_of(rows), vectors.from_end(0)});
  // The differences of running sums need the precision.
  f.compute_in(DType::kDouble);
  const Value x = reshape(a.self, shape);
  const Value is_end = equal(reshape(a.target, shape), -1);
  const Value classes = named(where(is_end, 0, reshape(a.target, shape)), a.target.name);
  const Value counts = equal(along(1, Scan{DType::kInt64}, DType::kInt64, is_end), 0);
  const Value bounds = 1 - gather(x, 1, classes);
  const Value is_target = f.new_buffer(DType::kInt64, shape);
  fill(is_target, 0);
  scatter_along(is_target, 1, classes, counts, Combiner::kMaximum);
  store_flat(a.isTarget, is_target);
  // As in PyTorch, a margin that is NaN adds nothing.
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Value margins = sums_of_shortfalls(
      where(map(kLogicalAnd, {counts, equal(bounds, bounds)}), bounds, -kInfinity),
      where(is_target > 0, kInfinity, -x));
  store_loss(a.out, reshape(mean(margins, dims_of({1})), rows), a.reduction);
}

}  // namespace foothill::ops
