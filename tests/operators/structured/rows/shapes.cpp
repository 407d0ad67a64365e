// Operators that lay elements out anew.
#include <aclnnop/aclnn_ops.h>

#include <algorithm>
#include <cmath>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

void draw_arange(Case& c) {
  const bool is_whole = is_integral(c.dtype());
  const int64_t count = c.is_large() ? 140001 : c.extent(20);
  const Real start =
      c.set_scalar("start", is_whole ? c.integer(60, 65) : c.integer(-20, 20) / 4.0L);
  const Real step =
      c.set_scalar("step", is_whole ? c.pick_real({1, 2, -3}) : c.pick_real({1, 0.25, -1.5}));
  const Real short_by = is_whole ? std::trunc(step / 2) : step / 2;
  c.set_scalar("end", start + count * step - (count > 0 && c.one_in(2) ? short_by : 0));
  c.output("out", tabulate({count}, [&](Shape& i) { return start + i[0] * step; }), 1);
}

void draw_cat(Case& c) {
  Shape shape = c.shape(1, 8);
  const int64_t axis = c.set_axis("dim", std::ssize(shape));
  const int64_t most = shape[axis];
  std::vector<Array> parts;
  int64_t total = 0;
  for (int64_t left = c.is_large() ? 2 : c.integer(1, 5); left > 0; --left) {
    total += shape[axis] = c.integer(c.is_large() ? most / 2 : 0, most);
    // In a mix, the values are exact in any type that they pass through.
    const aclDataType dtype = c.is_mixed() ? c.pick_dtype(kOrdinary) : c.dtype();
    parts.push_back(c.input("tensors", c.next_view(shape), dtype,
                            c.is_mixed() ? Range{-100, 100, 1} : kAnything));
  }
  shape[axis] = total;
  const auto element = [&](Shape& i) {
    const Array* part = parts.data();
    for (; i[axis] >= part->shape[axis]; ++part) i[axis] -= part->shape[axis];
    return part->at(i);
  };
  c.output("out", tabulate(shape, element), c.is_mixed() ? 1 : 0);
}

void draw_constant_pad(Case& c) {
  const Array self = c.input("self", c.shape(1, 5), kAnything);
  Shape shape = self.shape;
  Shape before(shape.size());
  Shape pad;
  for (int64_t axis = self.rank(), first = c.integer(0, axis - 1); axis-- > first;) {
    for (int side = 0; side < 2; ++side) {
      pad.push_back(c.integer(-std::min<int64_t>(self.shape[axis] / 2, 3), 2));
      shape[axis] += pad.back();
    }
    before[axis] = pad.end()[-2];
  }
  c.set_array("pad", pad);
  const Real given =
      is_integral(c.dtype()) ? c.pick_real({0, 1, 77}) : c.pick_real({0, 0.1, -kInfinity});
  const Value value = cast_to(c.dtype(), c.set_scalar("value", given));
  const auto element = [&](Shape& i) {
    for (size_t axis = 0; axis < i.size(); ++axis) {
      i[axis] -= before[axis];
      if (i[axis] < 0 || i[axis] >= self.shape[axis]) return value;
    }
    return self.at(i);
  };
  c.output("out", tabulate(shape, element));
}

void draw_permute(Case& c) {
  const Array self = c.input("self", c.shape(0, 8), kAnything);
  const Shape order = c.permutation(self.rank());
  Shape shape;
  Shape spelled;
  for (const int64_t axis : order) {
    shape.push_back(self.shape[axis]);
    spelled.push_back(c.spell_axis(axis, self.rank()));
  }
  c.set_array("dims", spelled);
  Shape source(order.size());
  const auto element = [&](Shape& i) {
    for (size_t axis = 0; axis < i.size(); ++axis) source[order[axis]] = i[axis];
    return self.at(source);
  };
  c.output("out", tabulate(shape, element));
}

// Position i along `axis` gets the element at source(i).
Array rearranged(const Array& self, int64_t axis, int64_t length,
                 const std::function<int64_t(int64_t)>& source) {
  return map_lines(self, axis, length, [&](const Line& line) {
    Line result(length);
    for (int64_t i = 0; i < length; ++i) result[i] = line[source(i)];
    return result;
  });
}

void draw_reflection_pad(Case& c) {
  Shape shape = c.shape(2, 3);
  std::replace(shape.end() - 2, shape.end(), 0, 2);
  const Array self = c.input("self", shape, kAnything);
  const int64_t last = shape.back() - 1;
  const Shape pad = c.set_array("padding", {c.integer(0, last), c.integer(0, last)});
  c.output("out", rearranged(self, self.rank() - 1, pad[0] + last + 1 + pad[1], [&](int64_t i) {
             return last - std::abs(last - std::abs(i - pad[0]));
           }));
}

void draw_repeat(Case& c) {
  const Array self = c.input("self", c.shape(0, 6), kAnything);
  const Shape own = joined(Shape(c.is_large() ? 0 : c.pick({0, 0, 1, 2}), 1), self.shape);
  Shape repeats;
  Shape shape;
  for (const int64_t extent : own) {
    const bool is_chosen = std::ssize(shape) == 2 - c.turn();
    repeats.push_back(c.is_large() ? 1 + static_cast<int>(is_chosen)
                                   : c.extent(own.size() > 3 ? 2 : 3));
    shape.push_back(extent * repeats.back());
  }
  c.set_array("repeats", repeats);
  const auto element = [&](Shape& i) {
    for (size_t axis = 0; axis < i.size(); ++axis) i[axis] %= own[axis];
    return self.at(i);
  };
  c.output("out", tabulate(shape, element));
}

void draw_repeat_interleave(Case& c) {
  const Array self = c.input("self", c.shape(1, 8), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t repeats = c.set("repeats", c.is_large() ? 2 : c.extent(4));
  const int64_t length = c.set("outputSize", self.extent(axis) * repeats);
  c.output("out", rearranged(self, axis, length, [&](int64_t i) { return i / repeats; }));
}

void draw_roll(Case& c) {
  Array x = c.input("x", c.shape(1, 8), kAnything);
  const Shape shape = x.shape;
  const bool is_flat = c.one_in(4);
  if (is_flat) x.shape = {count_of(shape)};
  Shape shifts(is_flat ? 1 : c.integer(1, 4));
  Shape dims;
  for (int64_t& shift : shifts) {
    shift = c.one_in(6) ? c.pick({INT64_MIN, INT64_MAX}) : c.integer(-50, 50);
    const int64_t axis = c.integer(0, x.rank() - 1);
    const int64_t n = x.extent(axis);
    if (!is_flat) dims.push_back(c.spell_axis(axis, x.rank()));
    x = rearranged(x, axis, n, [&](int64_t i) { return (i + n - shift % n) % n; });
  }
  c.set_array("shifts", shifts);
  c.set_array("dims", dims);
  c.output("out", {shape, std::move(x.values)});
}

void draw_slice(Case& c) {
  const Array self = c.input("self", c.shape(1, 8), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t n = self.extent(axis);
  const auto bound = [&](std::string_view name, int64_t usual, int64_t extreme) {
    const int64_t any = c.integer(-n - 2, n + 2);
    const int64_t given = c.set(name, c.is_large() ? usual : c.pick({usual, extreme, any, any}));
    return std::clamp<int64_t>(given < 0 ? given + n : given, 0, n);
  };
  const int64_t start = bound("start", n / 8, INT64_MIN);
  const int64_t end = bound("end", n, INT64_MAX);
  const int64_t step = c.set("step", c.is_large() ? 1 + c.turn() : c.pick({1, 1, 2, 3, INT64_MAX}));
  const int64_t length = end > start ? (end - start - 1) / step + 1 : 0;
  c.output("out", rearranged(self, axis, length, [&](int64_t i) { return start + i * step; }));
}

void draw_triangle(Case& c) {
  const bool is_in_place = c.call.op->parameters[0].writes;
  const bool is_lower = c.call.op->name().ends_with("Tril");
  const Array self = c.input(is_in_place ? "selfRef" : "self", c.shape(2, 8), kAnything);
  const int64_t near = c.integer(-self.extent(-2) - 1, self.extent(-1) + 1);
  const int64_t diagonal =
      c.set("diagonal", c.one_in(6) ? c.pick({INT64_MIN, INT64_MAX}) : c.pick({0, near}));
  const auto element = [&](Shape& i) {
    const int64_t above = i.end()[-1] - i.end()[-2];
    return (is_lower ? above <= diagonal : above >= diagonal) ? self.at(i) : 0;
  };
  c.output(is_in_place ? "selfRef" : "out", tabulate(self.shape, element));
}

}  // namespace

std::vector<Row> shape_rows() {
  return {
      {STRUCTURED(Arange), draw_arange, kFloating | kIntegers},
      {STRUCTURED(Cat), draw_cat, kEveryDtype, Mixing::kAny},
      {STRUCTURED(ConstantPadNd), draw_constant_pad, kEveryDtype},
      {STRUCTURED(Permute), draw_permute, kEveryDtype},
      {STRUCTURED(ReflectionPad1d), draw_reflection_pad, kEveryDtype, Mixing::kSame, 1},
      {STRUCTURED(Repeat), draw_repeat, kEveryDtype},
      {STRUCTURED(RepeatInterleaveIntWithDim), draw_repeat_interleave, kEveryDtype},
      {STRUCTURED(Roll), draw_roll, kEveryDtype},
      {STRUCTURED(Slice), draw_slice, kEveryDtype},
      {STRUCTURED(Tril), draw_triangle, kOrdinary, Mixing::kSame, 1},
      {STRUCTURED(InplaceTril), draw_triangle, kOrdinary, Mixing::kSame, 1},
      {STRUCTURED(Triu), draw_triangle, kOrdinary, Mixing::kSame, 1},
      {STRUCTURED(InplaceTriu), draw_triangle, kOrdinary, Mixing::kSame, 1},
  };
}

}  // namespace foothill::test::structured
