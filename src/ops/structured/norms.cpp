// Norms and softmax: functions of whole rows.
#include <limits>

#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

using RowKind = RowFunction::Kind;

struct Normalization {
  RowKind kind;
  double epsilon;
  size_t batch_rank;  // the axes of x before those that are normalised
  Operand gamma;      // this and beta broadcast to x
  Operand beta;
  Operand rstd;
  Operand mean;
};

void normalize(Builder& builder, const Operand& x, const Operand& y, const Normalization& norm) {
  const Dims batch = part_of(x.shape, 0, norm.batch_rank);
  const Operand rstd = builder.statistic(norm.rstd, batch);
  const Operand mean = builder.statistic(norm.mean, batch);
  if (x.count == 0) {
    const Scalar undefined = Scalar::of(std::numeric_limits<float>::quiet_NaN());
    builder.fill(rstd, undefined);
    return builder.fill(mean, undefined);
  }
  const DType compute =
      working_dtype({x.dtype, y.dtype, norm.gamma.dtype, norm.beta.dtype, rstd.dtype, mean.dtype});
  builder.add(RowFunction{norm.kind, compute, norm.epsilon}, norm.batch_rank,
              {x, norm.gamma.broadcast_to(x.shape), norm.beta.broadcast_to(x.shape)},
              {y, rstd, mean});
}

// How many axes of x come before the given last ones.
size_t axes_before(const Operand& x, const char* name, const char* verb,
                   std::span<const int64_t> last) {
  if (last.empty() || last.size() > x.rank() ||
      !std::equal(last.begin(), last.end(), x.shape.end() - last.size())) {
    refuse("{} {} {}; it must be one or more of the last axes of {} {}", name, verb,
           text_of({name, last}), x.name, to_string(x.shape));
  }
  return x.rank() - last.size();
}

}  // namespace

void lower_rms_norm(Builder& builder, const Operand& x, const Operand& gamma, double epsilon,
                    const Operand& y, const Operand& rstd) {
  const size_t batch_rank = axes_before(x, gamma.name, "has shape", gamma.shape);
  check_same_shape(y, x);
  normalize(builder, x, y, {RowKind::kRmsNorm, epsilon, batch_rank, gamma, {}, rstd, {}});
}

void lower_add_rms_norm(Builder& builder, const Operand& x1, const Operand& x2,
                        const Operand& gamma, double epsilon, const Operand& y, const Operand& rstd,
                        const Operand& sum) {
  check_rank(x1, 1);
  for (const Operand* other : {&x2, &y, &sum}) check_same_shape(*other, x1);
  builder.map(MapFunction::kAdd, working_dtype({x1.dtype, x2.dtype, sum.dtype}), sum, {x1, x2},
              {Scalar::of(1.0F)});
  lower_rms_norm(builder, sum, gamma, epsilon, y, rstd);
}

void lower_layer_norm(Builder& builder, const Operand& input, Integers normalized_shape,
                      const Operand& weight, const Operand& bias, double epsilon,
                      const Operand& out, const Operand& mean, const Operand& rstd) {
  const size_t batch_rank = axes_before(input, normalized_shape.name, "is", normalized_shape.value);
  for (const Operand* affine : {&weight, &bias}) {
    check_shape(*affine, dims_of(normalized_shape.value), "which is normalizedShape");
  }
  check_same_shape(out, input);
  normalize(builder, input, out,
            {RowKind::kLayerNorm, epsilon, batch_rank, weight, bias, rstd, mean});
}

void lower_group_norm(Builder& builder, const Operand& self, const Operand& gamma,
                      const Operand& beta, Integer batch, Integer channels, Integer area,
                      Integer groups, double epsilon, const Operand& out, const Operand& mean,
                      const Operand& rstd) {
  check_rank(self, 2);
  const auto check_extent = [&](Integer given, int64_t extent) {
    if (given.value == extent) return;
    refuse("{} is {}; since {} has shape {}, it must be {}", given.name, given.value, self.name,
           to_string(self.shape), extent);
  };
  check_extent(batch, self.shape[0]);
  check_extent(channels, self.shape[1]);
  check_extent(area, count_of(part_of(self.shape, 2, self.rank())));
  if (groups.value < 1 || channels.value % groups.value != 0) {
    refuse("{} is {}; it must be a positive divisor of {}, which is {}", groups.name, groups.value,
           channels.name, channels.value);
  }
  check_same_shape(out, self);
  const int64_t members = channels.value / groups.value;
  const auto by_channel = [&](const Operand& affine) {
    check_shape(affine, dims_of({channels.value}), "one for each channel");
    Operand view = affine.split(0, groups.value, members);
    for (size_t axis = 2; axis < self.rank(); ++axis) view = view.with_axis(axis);
    return view;
  };
  normalize(builder, self.split(1, groups.value, members), out.split(1, groups.value, members),
            {RowKind::kLayerNorm, epsilon, 2, by_channel(gamma), by_channel(beta), rstd, mean});
}

void lower_softmax(Builder& builder, const Operand& self, Integer dim, const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  check_same_shape(out, self);
  const Operand rows = self.as_vector_at_least().moved_last(axis);
  builder.add(RowFunction{RowKind::kSoftmax, working_dtype({self.dtype, out.dtype})},
              rows.rank() - 1, {rows}, {out.as_vector_at_least().moved_last(axis)});
}

void lower_cross_entropy(Builder& builder, const Operand& features, const Operand& labels,
                         const Operand& loss, const Operand& backprop) {
  check_rank(features, 2, 2);
  check_same_shape(labels, features);
  check_shape(loss, dims_of({features.shape[0]}), "one for each row of features");
  check_same_shape(backprop, features);
  if (features.count == 0) return builder.clear(loss);
  const DType compute = working_dtype({features.dtype, labels.dtype, loss.dtype, backprop.dtype});
  builder.add(RowFunction{RowKind::kCrossEntropy, compute}, 1, {features, labels},
              {backprop, loss});
}

}  // namespace foothill::structured
