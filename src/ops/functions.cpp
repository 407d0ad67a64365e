#include "ops/functions.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace foothill::ops {
namespace {

Formula& formula_of(std::initializer_list<Term> terms) {
  for (const Term& term : terms) {
    if (term.value != nullptr && term.value->formula != nullptr) return *term.value->formula;
  }
  fail(Status::kInternal, "its formula calls a function with no value among its terms");
}

DType compute_dtype(const Formula& formula, MapFunction function, std::span<const Term> terms) {
  const DTypeSet dtypes = signature_of(function).dtypes;
  Kind kind = Kind::kBool;
  for (const Term& term : terms) kind = std::max(kind, kind_of(term.dtype()));
  if (kind == Kind::kBool && dtypes.contains(DType::kBool)) return DType::kBool;
  if (kind <= Kind::kInteger && dtypes.contains(DType::kInt64)) return DType::kInt64;
  return kind == Kind::kComplex ? DType::kComplex128 : formula.working();
}

bool works_in_float(const Value& x) { return x.formula->working() == DType::kFloat; }

Value copy_of(const Value& x, DType dtype) {
  return x.formula->map(kCopy, dtype, std::array{Term(x)});
}

// `data` with the axes of `index` in place of one of its own, which comes last instead; and `index`
// over the same axes, less that last.
std::pair<Value, Value> lined_up(const Value& data, size_t axis, const Value& index) {
  Value indexed = data.moved_last(axis);
  for (size_t i = index.rank(); i-- > 0;) indexed = indexed.with_axis(axis, index.shape[i]);
  const Dims batch = part_of(indexed.shape, 0, indexed.rank() - 1);
  return {indexed, index.padded_to_rank(batch.size() - axis).broadcast_to(batch)};
}

// The primitive takes no narrower index than INT32.
Value widened_index(const Value& index) {
  return kIndices.contains(index.dtype) ? index : cast(index, DType::kInt64);
}

// `indexed` has the axes of `index`, and then the one that is indexed.
void add_scatter(const Value& indexed, const Value& index, const Value& elements,
                 Combiner combiner) {
  indexed.formula->add(
      Indexing{.scatters = true, .wraps = false, .index_name = index.name, .combiner = combiner},
      index.rank(), {cast(elements, indexed.dtype).broadcast_to(index.shape), widened_index(index)},
      {indexed});
}

// The part of `data` that `index` covers, with its axes and then the one that is indexed.
Value under_index(Value data, size_t axis, const Value& index) {
  for (size_t i = 0; i < index.rank(); ++i) {
    if (i != axis) data = data.sliced(i, 0, index.shape[i]);
  }
  return data.moved_last(axis).with_axis(axis, index.shape[axis]);
}

Value add_gather(const Indexing& indexing, const Value& indexed, const Value& index) {
  Value result = indexed.formula->new_result(indexed.dtype, index.shape, {.any_dtype = false});
  indexed.formula->add(indexing, index.rank(), {indexed, widened_index(index)}, {result});
  return result;
}

// A gather that is there only for its fault. It reads one byte, however large the extent.
void check_range(const Indexing& indexing, const Value& index, int64_t extent) {
  Formula& f = *index.formula;
  const Value nothing = f.full({}, Scalar::zero(DType::kBool));
  f.add(indexing, index.rank(),
        {nothing.broadcast_to(joined(index.shape, std::array{extent})), index},
        {f.new_buffer(DType::kBool, index.shape)});
}

}  // namespace

Value map(MapFunction function, std::initializer_list<Term> terms) {
  Formula& formula = formula_of(terms);
  const size_t masks = signature_of(function).result == MapResult::kChoice ? 1 : 0;
  return formula.map(function, compute_dtype(formula, function, std::span(terms).subspan(masks)),
                     terms);
}

Value where(const Value& condition, const Term& a, const Term& b) {
  if (a.dtype() != b.dtype()) return map(kWhere, {condition, a, b});
  return condition.formula->map(kWhere, a.dtype(), std::array{Term(condition), a, b});
}

Value cast(const Value& x, DType dtype) { return !x || x.dtype == dtype ? x : copy_of(x, dtype); }

Value dense(const Value& x, DType dtype) {
  return !x || (x.contiguous && x.dtype == dtype) ? x : copy_of(x, dtype);
}

Value reshape(const Value& x, const Dims& shape) {
  const std::optional<Value> view = x.reshaped(shape);
  return view ? *view : copy_of(x, x.dtype).reshaped(shape).value();
}

Value checked_reshape(const Value& x, const Dims& shape) {
  check_count(x, shape);
  return reshape(x, shape);
}

int64_t terms_along(const Value& x, const Dims& axes) {
  int64_t terms = 1;
  for (const int64_t axis : axes)
    terms = saturated_product(terms, x.shape[static_cast<size_t>(axis)]);
  return terms;
}

Value reduce(Reduction reduction, const Value& x, const Dims& axes) {
  Dims shape = x.shape;
  for (const int64_t axis : axes) shape[static_cast<size_t>(axis)] = 1;
  if (x.count == 0) {
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    const Scalar total = Scalar::of(reduction.divisor == 0 ? Complex128(kNan, kNan) : Complex128());
    return x.formula->full(shape, total.cast(reduction.compute));
  }
  Value result = x.formula->new_result(reduction.compute, shape);
  x.formula->add(reduction, 0, {x}, {result});
  return result;
}

Value sum(const Value& x, const Dims& axes) {
  return reduce({Reduction::Function::kSum, accumulator_dtype(x.dtype), 1, works_in_float(x)}, x,
                axes);
}

Value sum_to(const Value& x, const Dims& shape) {
  Dims axes;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) axes.push_back(static_cast<int64_t>(axis));
  }
  return sum(x, axes);
}

Value mean(const Value& x, const Dims& axes) {
  const DType compute = working_dtype({x.dtype, DType::kDouble});
  return reduce({Reduction::Function::kSum, compute, static_cast<double>(terms_along(x, axes)),
                 works_in_float(x)},
                x, axes);
}

Value spread_about(const Value& center, const Value& x, const Dims& axes, double divisor) {
  using enum Reduction::Function;
  if (x.count > 0 && (x.dtype == DType::kFloat || kHalves.contains(x.dtype))) {
    Value result = x.formula->new_result(DType::kDouble, center.shape);
    x.formula->add(Reduction{kSpread, DType::kDouble, divisor}, 0, {x, center}, {result});
    return result;
  }
  Value distance = x - center;
  if (kComplexes.contains(x.dtype)) distance = cast(abs(distance), DType::kDouble);
  return reduce({kSum, DType::kDouble, divisor}, map(kSquare, {distance}), axes);
}

Value amax(const Value& x, const Dims& axes) {
  return reduce({Reduction::Function::kMaximum, accumulator_dtype(x.dtype)}, x, axes);
}

Value amin(const Value& x, const Dims& axes) {
  return reduce({Reduction::Function::kMinimum, accumulator_dtype(x.dtype)}, x, axes);
}

Dims reduced_axes(const Value& x, const Integers& dims) {
  const Dims axes = checked_axes(x, dims);
  return axes.empty() || x.rank() == 0 ? axes_between(0, x.rank()) : axes;
}

Value along(size_t axis, const Primitive& primitive, DType dtype, const Value& x) {
  const Value rows = x.as_vector_at_least().moved_last(axis);
  Value result = x.formula->new_result(dtype, x.shape);
  x.formula->add(primitive, rows.rank() - 1, {rows},
                 {result.as_vector_at_least().moved_last(axis)});
  return result;
}

Sorted first_in_order(const Value& x, size_t axis, int64_t count, bool descending,
                      bool puts_nan_first) {
  const auto as_rows = [&](const Value& value) {
    return value.as_vector_at_least().moved_last(axis);
  };
  Dims shape = x.shape;
  if (!shape.empty()) shape[axis] = count;
  const DType compute = working_dtype({x.dtype});
  Sorted result = {x.formula->new_result(compute, shape, {.is_optional = true}),
                   x.formula->new_result(DType::kInt64, shape)};
  x.formula->add(Sort{compute, descending, puts_nan_first}, as_rows(x).rank() - 1, {as_rows(x)},
                 {as_rows(result.values), as_rows(result.indices)});
  return result;
}

Value index_select(const Value& data, size_t axis, const Value& index, bool wraps) {
  const auto [indexed, indices] = lined_up(data, axis, index);
  return add_gather({.scatters = false, .wraps = wraps, .index_name = index.name}, indexed,
                    indices);
}

Value gather(const Value& data, size_t axis, const Value& index) {
  return add_gather({.scatters = false, .wraps = false, .index_name = index.name},
                    under_index(data, axis, index), index);
}

void index_copy(const Value& to, size_t axis, const Value& index, const Value& slices,
                Combiner combiner) {
  const auto [indexed, indices] = lined_up(to, axis, index);
  add_scatter(indexed, indices, slices, combiner);
}

void scatter(const Value& to, size_t axis, const Value& index, const Value& elements,
             Combiner combiner) {
  add_scatter(to.moved_last(axis), index, elements, combiner);
}

void scatter_along(const Value& to, size_t axis, const Value& index, const Value& elements,
                   Combiner combiner) {
  add_scatter(under_index(to, axis, index), index, elements, combiner);
}

Value checked_positions(const Value& index, int64_t extent) {
  check_range({.scatters = false, .wraps = true, .index_name = index.name}, index, extent);
  return named(map(kWhere, {index < 0, index + extent, index}), index.name);
}

void fault_if(const Value& is_bad, const char* name, const char* complaint) {
  check_range({.scatters = false, .wraps = false, .index_name = name, .complaint = complaint},
              sum(is_bad, all_axes(is_bad)), 1);
}

void store(const Value& to, const Value& from, std::string_view why) {
  check_shape(to, from.shape, why);
  if (to) fill(to.reshaped(from.shape).value(), from);
}

void store_flat(const Value& to, const Value& from) {
  check_count(to, from.shape);
  if (to) fill(to, reshape(from, to.shape));
}

void store_reduced(const Value& to, const Value& from, const Dims& axes, bool keeps_axes) {
  Dims shape;
  for (size_t axis = 0; axis < from.rank(); ++axis) {
    if (keeps_axes || std::ranges::count(axes, static_cast<int64_t>(axis)) == 0)
      shape.push_back(from.shape[axis]);
  }
  store(to, reshape(from, shape), "what the reduction leaves");
}

void fill(const Value& to, const Term& from) {
  if (to) to.formula->write(to, from);
}

}  // namespace foothill::ops
