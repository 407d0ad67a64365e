// Products, and running products and extremes.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// As in PyTorch, the factors are first converted to `dtype`, where that does more than round them.
Value factors_in(const Value& self, Integer dtype, const Value& out) {
  check_dtype_named(out, dtype);
  return can_cast(self.dtype, out.dtype) ? self : cast(self, out.dtype);
}

// `rows` has the axes of the result, and then those that are multiplied out.
Value product_of_rows(const Value& rows, size_t outer_rank, DType compute) {
  Formula& f = *rows.formula;
  const Dims shape = part_of(rows.shape, 0, outer_rank);
  if (rows.count == 0) return f.full(shape, Scalar::of(1.0).cast(compute));
  Value products = f.new_result(compute, shape);
  f.add(Scan{compute, Scan::Function::kProduct}, outer_rank, {rows}, {products});
  return products;
}

void store_running_extremes(const Value& values, const Value& indices, const Value& self,
                            Integer dim, Scan::Function function) {
  const size_t axis = checked_axis(self, dim);
  check_same_dtype(values, self);
  check_same_shape(values, self);
  check_same_shape(indices, self);
  const Value x = self.as_vector_at_least();
  const DType compute = accumulator_dtype(x.dtype);
  const Value extremes = along(axis, Scan{compute, function}, compute, x);
  const Value places = x.formula->arange(x.shape[axis]).padded_to_rank(x.rank() - axis);
  const Value takes_over = map(kLogicalOr, {equal(x, extremes), map(kNotEqual, {x, x})});
  store_flat(values, extremes);
  store_flat(indices, along(axis, Scan{DType::kInt64, Scan::Function::kMaximum}, DType::kInt64,
                            where(takes_over, places, 0)));
}

}  // namespace

FOOTHILL_OPERATOR(Prod, "?prod", "the product of all elements of self, in dtype", summed(kOrdinary),
                  IN(self), NUMBER(aclDataType, dtype), OUT(out)) {
  const Value factors = factors_in(a.self, a.dtype, a.out);
  store(a.out, product_of_rows(factors, 0, accumulator_dtype(a.out.dtype)),
        "what the reduction leaves");
}

FOOTHILL_OPERATOR(ProdDim, "?prod", "the product of self along dim, in dtype", summed(kOrdinary),
                  IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepDim), NUMBER(aclDataType, dtype),
                  OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  const Value rows = factors_in(a.self, a.dtype, a.out).as_vector_at_least().moved_last(axis);
  const Value products = product_of_rows(rows, rows.rank() - 1, accumulator_dtype(a.out.dtype));
  store(a.out, a.keepDim && a.self.rank() > 0 ? products.with_axis(axis) : products,
        "what the reduction leaves");
}

FOOTHILL_OPERATOR(Cumprod, "?cumprod", "the running product of input along dim, in dtype",
                  summed(kOrdinary), IN(input), PARAMETER(dim), NUMBER(aclDataType, dtype),
                  OUT(out)) {
  if (kind_of(a.dim.value.dtype) != Kind::kInteger) {
    refuse("{} is a {} scalar; it must be an integer", a.dim.name, name_of(a.dim.value.dtype));
  }
  const auto dim = load_element<int64_t>(a.dim.value.cast(DType::kInt64).bytes.data());
  const size_t axis = checked_axis(a.input, {a.dim.name, dim});
  check_same_shape(a.out, a.input);
  const DType compute = accumulator_dtype(a.out.dtype);
  store(a.out, along(axis, Scan{compute, Scan::Function::kProduct}, compute,
                     factors_in(a.input, a.dtype, a.out)));
}

FOOTHILL_OPERATOR(Cummax, "?cummax",
                  "the largest element of self so far along dim, or NaN, and its latest place",
                  exact(kReals), IN(self), NUMBER(int64_t, dim), OUT(valuesOut),
                  INDEX_OUT(indicesOut)) {
  store_running_extremes(a.valuesOut, a.indicesOut, a.self, a.dim, Scan::Function::kMaximum);
}

FOOTHILL_OPERATOR(Cummin, "?cummin",
                  "the smallest element of self so far along dim, or NaN, and its latest place",
                  exact(kReals), IN(self), NUMBER(int64_t, dim), OUT(valuesOut),
                  INDEX_OUT(indicesOut)) {
  store_running_extremes(a.valuesOut, a.indicesOut, a.self, a.dim, Scan::Function::kMinimum);
}

}  // namespace foothill::ops
