// What formulas are written with. Each function gives a new value, and nothing runs until the
// launch.
#pragma once

#include <initializer_list>
#include <string_view>

#include "ops/checks.h"
#include "ops/formula.h"
#include "ops/typing.h"

namespace foothill::ops {

using enum MapFunction;
using Combiner = Indexing::Combiner;

// Element-wise functions.

// Any function of plan/map_functions.h, with at least one value among its terms. It computes in the
// terms' highest kind: BOOL, INT64, the formula's working dtype, or COMPLEX128.
Value map(MapFunction function, std::initializer_list<Term> terms);

inline Value operator+(const Term& a, const Term& b) { return map(kAdd, {a, b, 1}); }
inline Value operator-(const Term& a, const Term& b) { return map(kSubtract, {a, b, 1}); }
inline Value operator*(const Term& a, const Term& b) {
  return map(b.value == nullptr ? kMultiplyByScalar : kMultiply, {a, b});
}
inline Value operator/(const Term& a, const Term& b) { return map(kDivide, {a, b}); }
inline Value operator-(const Value& x) { return map(kNegative, {x}); }
inline Value operator<(const Term& a, const Term& b) { return map(kLess, {a, b}); }
inline Value operator>(const Term& a, const Term& b) { return b < a; }
inline Value operator<=(const Term& a, const Term& b) { return map(kLessEqual, {a, b}); }
inline Value operator>=(const Term& a, const Term& b) { return b <= a; }
inline Value equal(const Term& a, const Term& b) { return map(kEqual, {a, b}); }
inline Value abs(const Value& x) { return map(kAbs, {x}); }
inline Value sqrt(const Value& x) { return map(kSqrt, {x}); }
inline Value exp(const Value& x) { return map(kExp, {x}); }
inline Value log(const Value& x) { return map(kLog, {x}); }
inline Value pow(const Term& x, const Term& exponent) { return map(kPow, {x, exponent}); }
// x + factor * a, and x + factor * a * b, each with one rounding less.
inline Value add_multiple(const Term& x, const Term& a, double factor) {
  return map(kAdd, {x, a, factor});
}
inline Value add_product(const Term& x, const Term& a, const Term& b, double factor) {
  return map(kAddProduct, {x, a, b, factor});
}

// If the two choices have one dtype, so has the result.
Value where(const Value& condition, const Term& a, const Term& b);

Value cast(const Value& x, DType dtype);
// The same, and contiguous.
Value dense(const Value& x, DType dtype);
// The same elements in the same order.
Value reshape(const Value& x, const Dims& shape);

// Reductions. The axes stay, with an extent of 1. They accumulate in DOUBLE, INT64 or COMPLEX128,
// which is the result's dtype too. In a formula that works in FLOAT, `sum` and `mean` may add a few
// terms in that first.

Value reduce(Reduction reduction, const Value& x, const Dims& axes);
// How many elements each result has.
int64_t terms_along(const Value& x, const Dims& axes);
Value sum(const Value& x, const Dims& axes);
Value mean(const Value& x, const Dims& axes);
// The sum of |x - center|^2 over the divisor, where `center` is a result of reducing those axes.
// The formula must compute in DOUBLE.
Value spread_about(const Value& center, const Value& x, const Dims& axes, double divisor);
// Over the axes on which `shape`, of the same rank, has an extent of 1.
Value sum_to(const Value& x, const Dims& shape);
// These need an element.
Value amax(const Value& x, const Dims& axes);
Value amin(const Value& x, const Dims& axes);
// The axes that `dims` names, or all if it is empty.
Dims reduced_axes(const Value& x, const Integers& dims);
inline Dims all_axes(const Value& x) { return axes_between(0, x.rank()); }

// A primitive that turns each row along the axis into one of that dtype.
Value along(size_t axis, const Primitive& primitive, DType dtype, const Value& x);

struct Sorted {
  Value values;
  Value indices;
};
// The first `count` in a stable order along the axis. NaN is the largest, or else comes first.
Sorted first_in_order(const Value& x, size_t axis, int64_t count, bool descending,
                      bool puts_nan_first = false);

// Indexing. An index out of range is a fault of the stream, whose message has the index's name.

// `index` replaces that axis with its own. If it `wraps`, a negative one counts from the end.
Value index_select(const Value& data, size_t axis, const Value& index, bool wraps = false);
// An element for each of `index`, which has the rank of `data` and may be shorter on any axis.
Value gather(const Value& data, size_t axis, const Value& index);
// The inverses, which come after any store to `to`. The index of `scatter` has all other axes of
// `to`, and gives one element each. Equal indices take their turns in order. To combine elements,
// `to` must have a working dtype.
void index_copy(const Value& to, size_t axis, const Value& index, const Value& slices,
                Combiner combiner = Combiner::kReplace);
void scatter(const Value& to, size_t axis, const Value& index, const Value& elements,
             Combiner combiner = Combiner::kReplace);
// The inverse of `gather`.
void scatter_along(const Value& to, size_t axis, const Value& index, const Value& elements,
                   Combiner combiner = Combiner::kReplace);

// These fault before any later store. An index may count from the end, and is given back as INT64
// that does not.
Value checked_positions(const Value& index, int64_t extent);
// The message is the name and then the complaint, if any element of `is_bad` is true.
void fault_if(const Value& is_bad, const char* name, const char* complaint);

// Outputs. These do nothing for one that is absent.

// Checks the shape, and rounds once. `why` follows "it must be [2, 3], " in the message.
void store(const Value& to, const Value& from, std::string_view why = "that of the result");
// For an output that may have any shape with that many elements.
void store_flat(const Value& to, const Value& from);
// For the result of a reduction, whose axes it may have dropped.
void store_reduced(const Value& to, const Value& from, const Dims& axes, bool keeps_axes);
// `from` broadcasts to it.
void fill(const Value& to, const Term& from);

// For an input that may have any shape with that many elements.
Value checked_reshape(const Value& x, const Dims& shape);
// The same, with one element for each entry of the first axes of x, to which it then broadcasts.
inline Value per_row(const Value& statistic, const Value& x, size_t outer_rank) {
  return checked_reshape(statistic, part_of(x.shape, 0, outer_rank)).padded_to_rank(x.rank());
}

// The same value, for messages.
inline Value named(Value x, const char* name) {
  x.name = name;
  return x;
}

}  // namespace foothill::ops
