// Softmax, its logarithm, and their gradients.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// None for a tensor of rank 0.
Dims softmax_axes(const Value& x, Integer dim) {
  const size_t axis = checked_axis(x, dim);
  return axes_between(axis, std::min(axis + 1, x.rank()));
}

}  // namespace

FOOTHILL_OPERATOR(Softmax, "softmax", "exp(self) / sum(exp(self)) along dim", summed(kFloats),
                  IN(self), NUMBER(int64_t, dim), OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  check_same_shape(a.out, a.self);
  store(a.out,
        along(axis, RowFunction{RowFunction::Kind::kSoftmax, f.working()}, f.working(), a.self));
}

FOOTHILL_OPERATOR(
    ScaledMaskedSoftmax, "?scaled_masked_softmax",
    "Softmax along the last axis of scale * x, which is replaced by -10000 where mask "
    "is set, or with fixedTriuMask above the diagonal",
    summed(kFloats), IN(x), OPTIONAL(MASK(mask)), NUMBER(double, scale),
    NUMBER(bool, fixedTriuMask), OUT(y)) {
  check_rank(a.x, 2);
  check_same_shape(a.y, a.x);
  const Value mask = a.fixedTriuMask
                         ? f.arange(a.x.from_end(0)) > f.arange(a.x.from_end(1)).with_axis(1)
                         : required(a.mask, "fixedTriuMask off");
  check_broadcasts_to(mask, a.x.shape, "the shape of x");
  store(a.y, along(a.x.rank() - 1, RowFunction{RowFunction::Kind::kSoftmax, f.working()},
                   f.working(), where(mask, -10000.0, a.x * a.scale)));
}

FOOTHILL_OPERATOR(SoftmaxBackward, "?softmax_backward",
                  "the gradient of Softmax along dim, whose result was output", summed(kFloats),
                  IN(gradOutput), IN(output), NUMBER(int64_t, dim), OUT(out)) {
  check_same_shape(a.gradOutput, a.output);
  const size_t axis = checked_axis(a.output, a.dim);
  const auto rows = [&](const Value& x) { return x.as_vector_at_least().moved_last(axis); };
  const Value result = f.new_result(f.working(), a.output.shape);
  f.add(RowFunction{RowFunction::Kind::kSoftmaxGradient, f.working()}, rows(result).rank() - 1,
        {rows(a.gradOutput), rows(a.output)}, {rows(result)});
  store(a.out, result, "the shape of output");
}

FOOTHILL_OPERATOR(LogSoftmax, "logsoftmax", "self - log(sum(exp(self))) along dim", summed(kFloats),
                  IN(self), NUMBER(int64_t, dim), OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  const RowFunction function = {RowFunction::Kind::kLogSoftmax, f.working()};
  store(a.out, along(axis, function, f.working(), a.self), "the shape of self");
}

FOOTHILL_OPERATOR(LogSoftmaxBackward, "?logsoftmax_backward",
                  "the gradient of LogSoftmax along dim, whose result was output", summed(kFloats),
                  IN(gradOutput), IN(output), NUMBER(int64_t, dim), OUT(out)) {
  check_same_shape(a.gradOutput, a.output);
  const Value total = sum(a.gradOutput, softmax_axes(a.output, a.dim));
  store(a.out, add_product(a.gradOutput, exp(a.output), total, -1), "the shape of output");
}

}  // namespace foothill::ops
