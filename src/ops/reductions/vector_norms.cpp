// The p-norms of vectors.
#include "ops/reductions/vector_norms.h"

#include <cmath>
#include <limits>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Whether a power of a finite element can leave the range of double while the norm does not.
bool powers_may_leave_range(DType dtype, double power) {
  const bool is_wide = dtype == DType::kDouble || dtype == DType::kComplex128;
  return std::abs(power) > (is_wide ? 0.5 : 6);
}

void store_norm(const Value& out, const Value& x, const Number& order, const Dims& axes,
                bool keeps_axes) {
  const auto p = static_cast<double>(order.value.real());
  if (std::isnan(p) || kind_of(order.value.dtype) == Kind::kComplex) {
    refuse("{} is {}; it must be a real number or an infinity", order.name, to_string(order.value));
  }
  if (terms_along(x, axes) == 0 && (p < 0 || std::isinf(p))) {
    refuse(
        "{} is {}, but {} {} has no element on those axes; only a finite p of 0 or more has such a "
        "norm",
        order.name, p, x.name, to_string(x.shape));
  }
  x.formula->compute_in(DType::kDouble);
  store_reduced(out, p_norm(x, axes, p), axes, keeps_axes);
}

void store_renormed(const Value& out, const Value& x, const Number& order, Integer dim,
                    const Number& limit) {
  const auto p = static_cast<double>(order.value.real());
  const auto most = static_cast<double>(limit.value.real());
  if (std::isnan(p) || p < 0 || kind_of(order.value.dtype) == Kind::kComplex)
    refuse("{} is {}; it must be a real number, 0 or more", order.name, to_string(order.value));
  if (std::isnan(most) || most < 0 || kind_of(limit.value.dtype) == Kind::kComplex)
    refuse("{} is {}; it must be a real number, 0 or more", limit.name, to_string(limit.value));
  check_rank(x, 2);
  check_castable(std::array{x}, out);
  const size_t axis = checked_axis(x, dim);
  x.formula->compute_in(DType::kDouble);
  const Value norm = p_norm(x, joined(axes_between(0, axis), axes_between(axis + 1, x.rank())), p);
  constexpr double kMargin = 1e-7;  // as in PyTorch
  store(out, x * where(norm > most, most / (norm + kMargin), 1), "the shape of self");
}

}  // namespace

Value p_norm(const Value& x, const Dims& axes, double p) {
  using Limits = std::numeric_limits<double>;
  if (p == 0) return sum(map(kNotEqual, {x, 0}), axes);
  const Value size = p == 2 && kFloats.contains(x.dtype) ? x : cast(abs(x), DType::kDouble);
  if (p == 2) return reduce({Reduction::Function::kNorm, DType::kDouble}, size, axes);
  if (p == 1) return sum(size, axes);
  Value extreme = p > 0 ? amax(size, axes) : amin(size, axes);
  if (std::isinf(p)) return extreme;
  if (x.count == 0 || !powers_may_leave_range(x.dtype, p))
    return pow(sum(pow(size, p), axes), 1 / p);
  // Dividing by the magnitude that has the largest power keeps all the powers in range.
  const Value scale = map(kClampToScalars, {extreme, Limits::denorm_min(), Limits::max()});
  return pow(sum(pow(size / scale, p), axes), 1 / p) * scale;
}

FOOTHILL_OPERATOR(Norm, "norm",
                  "the p-norm of self over the axes in dim, or over all if it is empty",
                  summed(kInexact).with_outputs(kFloats), IN(self), PARAMETER(p), ARRAY(dim),
                  NUMBER(bool, keepDim), OUT(out)) {
  store_norm(a.out, a.self, a.p, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(
    LinalgVectorNorm, "?linalg_vector_norm",
    "the norm of order ord of self over the axes in dims, or over all if it is empty, in dtype",
    summed(kInexact), IN(self), PARAMETER(ord), ARRAY(dims), NUMBER(bool, keepDims),
    NUMBER(aclDataType, dtype), OUT(out)) {
  check_dtype_named(a.out, a.dtype);
  store_norm(a.out, a.self, a.ord, reduced_axes(a.self, a.dims), a.keepDims);
}

FOOTHILL_OPERATOR(ForeachNorm, "?foreach_norm",
                  "the norm of order scalar of all of x, member by member", summed(kFloats),
                  LIST(x), PARAMETER(scalar), LIST_OUT(out)) {
  check_same_size(a.x.name, a.x.value.size(), a.out);
  for (size_t i = 0; const Value& x : a.x.value)
    store_norm(a.out.value[i++], x, a.scalar, all_axes(x), false);
}

FOOTHILL_OPERATOR(Renorm, "?renorm",
                  "self, with each slice along dim scaled down to a p-norm of at most maxNorm",
                  summed(kInexact), IN(self), PARAMETER(p), NUMBER(int64_t, dim),
                  PARAMETER(maxNorm), OUT(out)) {
  store_renormed(a.out, a.self, a.p, a.dim, a.maxNorm);
}

FOOTHILL_OPERATOR(InplaceRenorm, "?renorm",
                  "self, with each slice along dim scaled down to a p-norm of at most maxNorm",
                  summed(kInexact), IN_OUT(selfRef), PARAMETER(p), NUMBER(int64_t, dim),
                  PARAMETER(maxNorm)) {
  store_renormed(a.selfRef, a.selfRef, a.p, a.dim, a.maxNorm);
}

}  // namespace foothill::ops
