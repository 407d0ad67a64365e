#include "operators/structured/harness/case.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace foothill::test::structured {

Case::Case(const Operator& op, const Recipe& recipe)
    : call(op),
      recipe_(recipe),
      random_(recipe.turn * 64 + recipe.dtype + (op.name().size() << 32)) {
  recipe_.is_mixed &= op.row.mixing != Mixing::kSame;
}

int64_t Case::integer(int64_t low, int64_t high) {
  return low + static_cast<int64_t>(random_.bits() % (high - low + 1));
}

int64_t Case::pick(std::initializer_list<int64_t> choices) {
  return choices.begin()[random_.bits() % choices.size()];
}

Real Case::pick_real(std::initializer_list<Real> choices) {
  return choices.begin()[random_.bits() % choices.size()];
}

aclDataType Case::pick_dtype(DtypeSet choices) {
  const std::vector<aclDataType> list = choices.list();
  return list[random_.bits() % list.size()];
}

Shape Case::permutation(int64_t count) {
  Shape order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int64_t i = 1; i < count; ++i) std::swap(order[i], order[integer(0, i)]);
  return order;
}

int64_t Case::extent(int64_t most) {
  return recipe_.size == Size::kEmpty && one_in(3) ? 0 : integer(1, most);
}

Shape Case::shape(int64_t least_rank, int64_t most_rank) {
  if (is_large() && turn() == 3) return {2, 3, 20011};
  if (is_large()) return most_rank == 2 ? Shape{471, 293} : Shape{3, 157, 293};
  Shape result(integer(least_rank, one_in(6) ? most_rank : std::min<int64_t>(most_rank, 4)));
  for (int64_t& size : result) size = extent(result.size() > 4 ? 2 : 4);
  if (!result.empty() && one_in(2)) {
    result[integer(0, std::ssize(result) - 1)] = extent(result.size() > 2 ? 40 : 200);
  }
  return result;
}

Shape Case::narrowed(Shape shape) {
  for (int64_t& size : shape) size = one_in(3) ? 1 : size;
  return shape;
}

int64_t Case::spell_axis(int64_t axis, int64_t rank) {
  return one_in(2) ? axis : axis - std::max<int64_t>(rank, 1);
}

aclDataType Case::next_dtype() { return is_mixed() ? pick_dtype(call.op->row.dtypes) : dtype(); }

View Case::next_view(const Shape& shape) {
  if (!recipe_.is_strided || one_in(4)) return dense(shape);
  const Shape order = permutation(std::ssize(shape));
  View view = one_in(2) ? permuted(shape, {order.begin(), order.end()})
                        : sliced(shape, pick({1, 1, 2}), integer(0, 3));
  return view.at_offset(pick({0, 1, 5})).misaligned(pick({0, 0, 0, 1, 3}));
}

int64_t Case::set(std::string_view name, int64_t value) {
  call[name].number = value;
  return value;
}

int64_t Case::set_axis(std::string_view name, int64_t rank) {
  const int64_t count = std::max<int64_t>(rank, 1);
  const int64_t axis = is_large() ? count - 1 - turn() % count : integer(0, count - 1);
  set(name, spell_axis(axis, rank));
  return axis;
}

Real Case::set_real(std::string_view name, Real value) { return call[name].number = value; }

Real Case::set_scalar(std::string_view name, Real value) {
  const bool is_whole = std::isfinite(value) && value == std::trunc(value);
  const aclDataType type =
      pick_dtype(is_whole ? kIndices | DtypeSet{ACL_DOUBLE} : DtypeSet{ACL_FLOAT, ACL_DOUBLE});
  return call[name].scalar.emplace(type, Line{value})[0].real();
}

Shape Case::set_array(std::string_view name, const Shape& values) {
  return call[name].array.emplace(values);
}

Value Case::draw_value(aclDataType dtype, const Range& range) {
  if (dtype == ACL_BOOL) return integer(0, 1);
  if (range.has_extremes && one_in(12)) {
    if (is_integral(dtype)) return one_in(2) ? random_.bits() : INT64_MAX - integer(0, 2);
    return pick_real({kNan, kInfinity, -kInfinity, -0.0L, 0});
  }
  const auto part = [&] {
    const double value = random_.real(range.low, range.high);
    return range.step == 0 ? value : range.step * std::rint(value / range.step);
  };
  if (is_complex(dtype)) return {part(), part()};
  return traits(dtype).is_signed ? part() : std::abs(part());
}

Array Case::input(std::string_view name, const Shape& shape, const Range& range) {
  View view = next_view(shape);
  const bool may_repeat = !call.op->parameters[call.op->index_of(name)].writes && !is_large();
  if (recipe_.is_strided && may_repeat && one_in(5)) {
    view = next_view(narrowed(shape)).expanded(shape);
  }
  return input(name, view, next_dtype(), range);
}

// The elements come from a palette, since encoding each would take most of the suite's time.
Array Case::input(std::string_view name, const View& view, aclDataType dtype, const Range& range) {
  Operand& tensor = call[name].tensors.emplace_back(dtype, view);
  const std::vector<int64_t> offsets = offsets_of(view);
  Elements palette(held_as(dtype));
  Line values(std::min<size_t>(2 * offsets.size(), is_large() ? 2048 : 128));
  for (size_t i = 0; i < values.size(); ++i) {
    palette.append(draw_value(palette.dtype(), range));
    values[i] = palette[i];
  }
  Array array{view.shape, {}};
  array.values.reserve(offsets.size());
  const uint64_t seed = random_.bits();
  for (const int64_t offset : offsets) {
    const size_t choice = ((scramble(seed + offset) >> 32) * values.size()) >> 32;
    tensor.before.append_bytes(palette.address(choice));
    array.values.push_back(values[choice]);
  }
  highest_kind_ = std::max(highest_kind_, traits(palette.dtype()).kind);
  return array;
}

Array Case::indices(std::string_view name, const Shape& shape, int64_t low, int64_t high) {
  Array array = tabulate(shape, [&](Shape&) { return integer(low, high); });
  call[name].tensors.emplace_back(pick_dtype(kIndices), next_view(shape));
  Operand& tensor = call[name].tensors.back();
  tensor.before = Elements(tensor.dtype, array.values);
  return array;
}

void Case::given(std::string_view name, Array& array, aclDataType dtype) {
  Operand& tensor = call[name].tensors.emplace_back(dtype, next_view(array.shape));
  tensor.before = Elements(dtype, array.values);
  for (size_t i = 0; i < array.values.size(); ++i) array.values[i] = tensor.before[i];
  highest_kind_ = std::max(highest_kind_, traits(dtype).kind);
}

void Case::output(std::string_view name, Array expected, Real scale, aclDataType dtype) {
  std::vector<Operand>& tensors = call[name].tensors;
  if (tensors.empty()) {
    while (dtype == ACL_DT_UNDEFINED) {
      const aclDataType candidate = next_dtype();
      if (!is_mixed() || traits(candidate).kind >= highest_kind_) dtype = candidate;
    }
    if (expected.shape.empty() && one_in(3)) expected.shape = {1};
    tensors.emplace_back(dtype, next_view(expected.shape));
  }
  tensors[0].expected = std::move(expected.values);
  tensors[0].scale = scale;
}

void Case::statistic(std::string_view name, Array expected, Real scale) {
  if (one_in(4)) return;
  if (one_in(3)) expected.shape = {count_of(expected.shape)};
  if (one_in(3)) expected.shape.push_back(1);
  output(name, std::move(expected), scale, is_mixed() ? next_dtype() : ACL_FLOAT);
}

Call draw_call(const Operator& op, const Recipe& recipe) {
  Case drawn(op, recipe);
  op.row.draw(drawn);
  return std::move(drawn.call);
}

}  // namespace foothill::test::structured
