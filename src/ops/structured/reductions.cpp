// Sums, means and norms over axes, and running sums.
#include <algorithm>
#include <cmath>

#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

using enum MapFunction;
using Fold = Reduction::Function;

// The input with the axes that stay before those that are reduced, and the output over the former.
struct Reduced {
  Reduced(const Operand& self, Dims axes, bool keeps_axes, const Operand& out) {
    Dims order;
    Dims kept;
    Dims shape;
    const bool all = axes.empty() || self.rank() == 0;
    axes = all ? Dims() : axes;
    for (size_t axis = 0; axis < self.rank(); ++axis) {
      const auto number = static_cast<int64_t>(axis);
      if (all) axes.push_back(number);
      if (std::ranges::count(axes, number) > 0) {
        terms = saturated_product(terms, self.shape[axis]);
        if (keeps_axes) shape.push_back(1);
      } else {
        order.push_back(number);
        kept.push_back(self.shape[axis]);
        shape.push_back(self.shape[axis]);
      }
    }
    check_shape(out, shape, "what the reduction leaves");
    input = self.permuted(joined(order, axes));
    output = out.reshaped(kept).value();
  }

  Operand input;
  Operand output;
  int64_t terms = 1;  // of each result
};

// As in PyTorch, the terms are first converted to `dtype`, where that does more than round them.
Operand terms_in(Builder& builder, const Operand& self, Integer dtype, const Operand& out) {
  const DTypeInfo& wanted = kDTypes[index_of(out.dtype)];
  if (dtype.value != wanted.acl_value) {
    refuse("{} is {}, but {} is {} ({}); they must agree", dtype.name, dtype.value, out.name,
           wanted.name, wanted.acl_value);
  }
  return can_cast(self.dtype, out.dtype) ? self : builder.dense(self, out.dtype);
}

// The magnitudes, or some power of them, as a new tensor.
Operand powers_of(Builder& builder, const Operand& input, double power) {
  const DType compute = accumulator_dtype(input.dtype);
  Operand result = builder.temporary(DType::kDouble, input.shape);
  if (power == 0) {
    builder.map(kNotEqual, compute, result, {input, Scalar::zero(compute)});
    return result;
  }
  builder.map(kAbs, compute, result, {input});
  if (power != 1) builder.map(kPow, DType::kDouble, result, {result, Scalar::of(power)});
  return result;
}

}  // namespace

void lower_sum(Builder& builder, const Operand& self, Integers dims, bool keep_dims, Integer dtype,
               const Operand& out) {
  const Reduced reduced(terms_in(builder, self, dtype, out), checked_axes(self, dims), keep_dims,
                        out);
  builder.reduce({Fold::kSum, accumulator_dtype(out.dtype)}, reduced.output, reduced.input);
}

void lower_mean(Builder& builder, const Operand& self, Integers dim, bool keep_dim, Integer dtype,
                const Operand& out) {
  const Reduced reduced(terms_in(builder, self, dtype, out), checked_axes(self, dim), keep_dim,
                        out);
  const DType compute = accumulator_dtype(out.dtype);
  const Operand sums = builder.temporary(compute, reduced.output.shape);
  builder.reduce({Fold::kSum, compute}, sums, reduced.input);
  builder.map(kDivideByScalar, compute, reduced.output, {sums}, {Scalar::of(reduced.terms)});
}

void lower_norm(Builder& builder, const Operand& self, const Value& p, Integers dim, bool keep_dim,
                const Operand& out) {
  const auto power = static_cast<double>(p.value.real());
  if (std::isnan(power) || kind_of(p.value.dtype) == Kind::kComplex) {
    refuse("{} is {}; it must be a real number or an infinity", p.name, to_string(p.value));
  }
  const Reduced reduced(self, checked_axes(self, dim), keep_dim, out);
  if (reduced.terms == 0 && (power < 0 || std::isinf(power))) {
    refuse(
        "{} is {}, but {} {} has no element on those axes; only a finite p of 0 or more has "
        "such a norm",
        p.name, power, self.name, to_string(self.shape));
  }
  constexpr DType kDouble = DType::kDouble;
  if (std::isinf(power)) {
    return builder.reduce({power > 0 ? Fold::kMaximum : Fold::kMinimum, kDouble}, reduced.output,
                          powers_of(builder, reduced.input, 1));
  }
  const Operand sums = builder.temporary(kDouble, reduced.output.shape);
  if (power == 2) {
    const bool is_real = kFloats.contains(self.dtype);
    builder.reduce({Fold::kSumOfSquares, kDouble}, sums,
                   is_real ? reduced.input : powers_of(builder, reduced.input, 1));
    return builder.map(kSqrt, kDouble, reduced.output, {sums});
  }
  builder.reduce({Fold::kSum, kDouble}, sums, powers_of(builder, reduced.input, power));
  if (power == 0 || power == 1) return builder.copy(reduced.output, sums);
  builder.map(kPow, kDouble, reduced.output, {sums, Scalar::of(1 / power)});
}

void lower_cumsum(Builder& builder, const Operand& self, Integer dim, Integer dtype,
                  const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  check_same_shape(out, self);
  const Operand rows = terms_in(builder, self, dtype, out).as_vector_at_least().moved_last(axis);
  builder.add(RowFunction{RowFunction::Kind::kRunningSum, accumulator_dtype(out.dtype)},
              rows.rank() - 1, {rows}, {out.as_vector_at_least().moved_last(axis)});
}

void lower_prelu_backward(Builder& builder, const Operand& grad_output, const Operand& self,
                          const Operand& weight, const Operand& grad_input,
                          const Operand& grad_weight) {
  const int64_t channels = self.rank() > 1 ? self.shape[1] : 1;
  if (weight.count != 1) {
    check_shape(weight, dims_of({channels}), "the channels of self, or have one element");
  }
  check_same_shape(grad_output, self);
  check_same_shape(grad_input, self);
  check_same_shape(grad_weight, weight);
  const DType compute = working_dtype(
      {grad_output.dtype, self.dtype, weight.dtype, grad_input.dtype, grad_weight.dtype});
  const Scalar zero = Scalar::zero(compute);
  const Operand positive = builder.temporary(DType::kBool, self.shape);
  const Operand products = builder.temporary(compute, self.shape);
  builder.map(kLess, compute, positive, {zero, self});
  builder.map(kMultiply, compute, products, {self, grad_output});
  builder.map(kWhere, compute, products, {positive, zero, products});

  const bool shared = weight.count == 1;
  builder.reduce({Fold::kSum, DType::kDouble}, shared ? grad_weight.merged_from(0) : grad_weight,
                 shared ? products : products.moved(1, 0));
  Operand slopes = weight.merged_from(0);
  while (!shared && slopes.rank() + 1 < self.rank()) slopes = slopes.with_axis(1);
  builder.map(kMultiply, compute, products, {slopes, grad_output});
  builder.map(kWhere, compute, grad_input.reshaped(self.shape).value(),
              {positive, grad_output, products});
}

}  // namespace foothill::structured
