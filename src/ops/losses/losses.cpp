// Losses that compare each element with its target, and their gradients.
#include "ops/losses/reduction.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// `slopes` has the derivative of each element's loss.
Value loss_gradient(const Value& dy, const Value& slopes, Integer reduction) {
  if (checked_between(reduction, kNotAtAll, kToSum) != kToMean) return slopes * dy;
  return slopes * dy / static_cast<double>(slopes.count);
}

// For an input that was broadcast.
void store_summed_gradient(const Value& out, const Value& input, const Value& gradient) {
  check_same_shape(out, input);
  Value aligned = input;
  while (aligned.rank() < gradient.rank()) aligned = aligned.with_axis(0);
  store_flat(out, input.count == gradient.count ? gradient : sum_to(gradient, aligned.shape));
}

Value weighted_losses(const Value& losses, const Value& weight) {
  if (!weight) return losses;
  check_broadcasts_to(weight, losses.shape, "the shape of self");
  return losses * weight;
}

// PyTorch bounds it, so that a certain and wrong prediction has a finite loss.
Value bounded_logarithm(const Value& logarithm) {
  return map(kMaximumWithScalar, {logarithm, -100});
}

double checked_smooth_width(double beta) {
  if (!(beta >= 0)) refuse("beta is {}; it must be 0 or more", beta);
  return beta;
}

}  // namespace

FOOTHILL_OPERATOR(MseLoss, "?mse_loss",
                  "(self - target)^2; reduction is 0 for none, 1 for the mean or 2 for the sum",
                  summed(kFloats), IN(self), IN(target), NUMBER(int64_t, reduction), OUT(out)) {
  const Value error = a.self - a.target;
  store_loss(a.out, error * error, a.reduction);
}

FOOTHILL_OPERATOR(MseLossBackward, "?mse_loss_backward",
                  "the gradient of MseLoss with respect to self", rounded(kFloats), IN(gradOutput),
                  IN(self), IN(target), NUMBER(int64_t, reduction), OUT(out)) {
  const Value error = a.self - a.target;
  const int64_t terms =
      checked_between(a.reduction, kNotAtAll, kToSum) == kToMean ? error.count : 1;
  store(a.out, error * (2 / static_cast<double>(terms)) * a.gradOutput);
}

FOOTHILL_OPERATOR(L1Loss, "?l1_loss", "|self - target|, with the reductions of MseLoss",
                  summed(kFloats), IN(self), IN(target), NUMBER(int64_t, reduction), OUT(out)) {
  store_loss(a.out, abs(a.self - a.target), a.reduction);
}

FOOTHILL_OPERATOR(L1LossBackward, "?l1_loss_backward",
                  "the gradient of L1Loss with respect to self", rounded(kFloats), IN(gradOutput),
                  IN(self), IN(target), NUMBER(int64_t, reduction), OUT(gradInput)) {
  store(a.gradInput, loss_gradient(a.gradOutput, map(kSign, {a.self - a.target}), a.reduction));
}

FOOTHILL_OPERATOR(SmoothL1Loss, "?smooth_l1_loss",
                  "d^2 / (2 * beta) where d = |self - target| is below beta, and d - beta / 2 "
                  "elsewhere, with the reductions of MseLoss",
                  summed(kFloats), IN(self), IN(target), NUMBER(int64_t, reduction),
                  NUMBER(float, beta), OUT(result)) {
  const double beta = checked_smooth_width(a.beta);
  const Value distance = abs(a.self - a.target);
  store_loss(a.result,
             where(distance < beta, distance * 0.5 * distance / beta, distance - beta / 2),
             a.reduction);
}

FOOTHILL_OPERATOR(SmoothL1LossBackward, "?smooth_l1_loss_backward",
                  "the gradient of SmoothL1Loss with respect to self", rounded(kFloats),
                  IN(gradOut), IN(self), IN(target), NUMBER(int64_t, reduction),
                  NUMBER(float, beta), OUT(gradInput)) {
  const double beta = checked_smooth_width(a.beta);
  const Value error = a.self - a.target;
  const Value slopes = where(abs(error) >= beta, map(kSign, {error}), error / beta);
  store(a.gradInput, loss_gradient(a.gradOut, slopes, a.reduction));
}

FOOTHILL_OPERATOR(SoftMarginLoss, "?soft_margin_loss",
                  "log(1 + exp(-target * self)), with the reductions of MseLoss", summed(kFloats),
                  IN(self), IN(target), NUMBER(int64_t, reduction), OUT(out)) {
  store_loss(a.out, -map(kLogSigmoid, {a.self * a.target}), a.reduction);
}

FOOTHILL_OPERATOR(SoftMarginLossBackward, "?soft_margin_loss_backward",
                  "the gradient of SoftMarginLoss with respect to self", rounded(kFloats),
                  IN(gradOutput), IN(self), IN(target), NUMBER(int64_t, reduction), OUT(out)) {
  const Value slopes = -(a.target * map(kSigmoid, {-(a.self * a.target)}));
  store(a.out, loss_gradient(a.gradOutput, slopes, a.reduction));
}

FOOTHILL_OPERATOR(BinaryCrossEntropy, "?binary_cross_entropy",
                  "-weight * (target * log(self) + (1 - target) * log(1 - self)), where no "
                  "logarithm is below -100, with the reductions of MseLoss",
                  summed(kFloats), IN(self), IN(target), OPTIONAL(IN(weight)),
                  NUMBER(int64_t, reduction), OUT(out)) {
  check_broadcasts_to(a.target, a.self.shape, "the shape of self");
  const Value losses = (a.target - 1) * bounded_logarithm(map(kLog1p, {-a.self})) -
                       a.target * bounded_logarithm(log(a.self));
  store_loss(a.out, weighted_losses(losses, a.weight), a.reduction);
}

FOOTHILL_OPERATOR(BinaryCrossEntropyBackward, "?binary_cross_entropy_backward",
                  "the gradient of BinaryCrossEntropy with respect to self, whose divisor self * "
                  "(1 - self) is at least 1e-12",
                  rounded(kFloats), IN(gradOutput), IN(self), IN(target),
                  OPTIONAL(IN(weightOptional)), NUMBER(int64_t, reduction), OUT(out)) {
  check_broadcasts_to(a.target, a.self.shape, "the shape of self");
  const Value slopes =
      (a.self - a.target) / map(kMaximumWithScalar, {(1 - a.self) * a.self, 1e-12});
  store(a.out, loss_gradient(a.gradOutput, weighted_losses(slopes, a.weightOptional), a.reduction));
}

FOOTHILL_OPERATOR(BinaryCrossEntropyWithLogits, "?binary_cross_entropy_with_logits",
                  "BinaryCrossEntropy of sigmoid(self), with no bound on the logarithms; "
                  "posWeightOptional multiplies the first term",
                  summed(kFloats), IN(self), IN(target), OPTIONAL(IN(weightOptional)),
                  OPTIONAL(IN(posWeightOptional)), NUMBER(int64_t, reduction), OUT(out)) {
  check_same_shape(a.target, a.self);
  const Value negative = 1 - a.target;
  const Value log_chance = map(kLogSigmoid, {a.self});
  const Value losses =
      negative * a.self -
      (a.posWeightOptional
           ? (weighted_losses(a.target, a.posWeightOptional) + negative) * log_chance
           : log_chance);
  store_loss(a.out, weighted_losses(losses, a.weightOptional), a.reduction);
}

FOOTHILL_OPERATOR(BinaryCrossEntropyWithLogitsBackward,
                  "?binary_cross_entropy_with_logits_backward",
                  "the gradient of BinaryCrossEntropyWithLogits with respect to self",
                  rounded(kFloats), IN(gradOutput), IN(self), IN(target),
                  OPTIONAL(IN(weightOptional)), OPTIONAL(IN(posWeightOptional)),
                  NUMBER(int64_t, reduction), OUT(out)) {
  check_same_shape(a.target, a.self);
  const Value positive = weighted_losses(a.target, a.posWeightOptional);
  const Value chance = map(kSigmoid, {a.self});
  const Value slopes =
      (a.posWeightOptional ? (positive + (1 - a.target)) * chance : chance) - positive;
  store(a.out, loss_gradient(a.gradOutput, weighted_losses(slopes, a.weightOptional), a.reduction));
}

FOOTHILL_OPERATOR(KlDiv, "?kl_div",
                  "target * (log(target) - self), or with logTarget exp(target) * (target - self), "
                  "with the reductions of MseLoss",
                  summed(kFloats), IN(self), IN(target), NUMBER(int64_t, reduction),
                  NUMBER(bool, logTarget), OUT(out)) {
  store_loss(a.out,
             a.logTarget ? (a.target - a.self) * exp(a.target)
                         : map(kXLogY, {a.target, a.target}) - a.target * a.self,
             a.reduction);
}

FOOTHILL_OPERATOR(KlDivBackward, "?kl_div_backward", "the gradient of KlDiv with respect to self",
                  summed(kFloats), IN(gradOutput), IN(self), IN(target), NUMBER(int64_t, reduction),
                  NUMBER(bool, logTarget), OUT(out)) {
  const Dims shape = checked_broadcast(a.self.shape, a.target);
  const Value slopes = (-(a.logTarget ? exp(a.target) : a.target)).broadcast_to(shape);
  store_summed_gradient(a.out, a.self, loss_gradient(a.gradOutput, slopes, a.reduction));
}

FOOTHILL_OPERATOR(KlDivTargetBackward, "?kl_div_target_backward",
                  "the gradient of KlDiv with respect to target", summed(kFloats), IN(gradOutput),
                  IN(self), IN(target), NUMBER(int64_t, reduction), NUMBER(bool, logTarget),
                  OUT(gradTarget)) {
  const Dims shape = checked_broadcast(a.self.shape, a.target);
  const Value dy =
      loss_gradient(a.gradOutput, f.full({}, Scalar::of(1.0)).broadcast_to(shape), a.reduction);
  // These are PyTorch's terms, whose quotient is NaN at a target of 0.
  store_summed_gradient(a.gradTarget, a.target,
                        a.logTarget
                            ? (a.target - a.self + 1) * exp(a.target) * dy
                            : map(kXLogY, {dy, a.target}) + (a.target / a.target - a.self) * dy);
}

}  // namespace foothill::ops
