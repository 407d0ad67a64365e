// Indexing and sorting.
#include <aclnnop/aclnn_ops.h>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

constexpr Range kWithTies{-9, 9, 0.5, true};

int64_t position_in(int64_t extent, Value index) {
  const auto position = static_cast<int64_t>(index.real());
  return position < 0 ? position + extent : position;
}

Line picked(const Line& line, const Line& indices) {
  Line result(indices.size());
  for (size_t i = 0; i < result.size(); ++i)
    result[i] = line[position_in(std::ssize(line), indices[i])];
  return result;
}

// How many slices to name along an axis.
int64_t draw_index_count(Case& c, int64_t extent) {
  if (extent == 0) return 0;
  return c.is_large() ? extent + 2 : c.extent(7);
}

void expect_taken(Case& c, const Array& self, int64_t axis, const Array& index) {
  Array result = map_lines(self, axis, count_of(index.shape),
                           [&](const Line& line) { return picked(line, index.values); });
  result.shape.erase(result.shape.begin() + axis);
  result.shape.insert(result.shape.begin() + axis, index.shape.begin(), index.shape.end());
  c.output("out", std::move(result));
}

Shape draw_index_shape(Case& c, int64_t extent) {
  const int64_t count = draw_index_count(c, extent);
  if (count == 0 || c.is_large() || c.one_in(2)) return {count};
  return c.one_in(3) ? Shape{} : Shape{c.extent(3), count};
}

void draw_embedding(Case& c) {
  const Array weight = c.input("weight", c.shape(2, 2), kAnything);
  const int64_t rows = weight.extent(0);
  expect_taken(c, weight, 0, c.indices("indices", draw_index_shape(c, rows), 0, rows - 1));
}

void draw_gather(Case& c) {
  const Array self = c.input("self", c.shape(1, 7), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t extent = self.extent(axis);
  expect_taken(c, self, axis, c.indices("index", draw_index_shape(c, extent), -extent, extent - 1));
}

void draw_index_select(Case& c) {
  const Array self = c.input("self", c.shape(1, 8), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t extent = self.extent(axis);
  expect_taken(c, self, axis, c.indices("index", {draw_index_count(c, extent)}, 0, extent - 1));
}

void draw_index_copy(Case& c) {
  Array self = c.input("selfRef", c.shape(1, 8), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  Shape shape = self.shape;
  shape[axis] = draw_index_count(c, self.extent(axis));
  const Array index = c.indices("index", {shape[axis]}, 0, self.extent(axis) - 1);
  const Array source = c.input("source", shape, kAnything);
  const Value* next = source.values.data();
  Shape target;
  for_each_index(shape, [&](const Shape& i) {
    target = i;
    target[axis] = position_in(0, index.values[i[axis]]);
    self.values[self.position(target)] = *next++;
  });
  c.output("selfRef", std::move(self));
}

void draw_index_fill(Case& c) {
  const Array self = c.input("selfRef", c.shape(1, 8), kAnything);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t extent = self.extent(axis);
  Shape index(draw_index_count(c, extent));
  for (int64_t& entry : index) entry = c.integer(-extent, extent - 1);
  c.set_array("index", index);
  const Real value =
      c.set_scalar("value", is_integral(c.dtype()) ? c.pick_real({0, 1, 77})
                                                   : c.pick_real({3, -0.1, -kInfinity}));
  const auto filled = [&](const Line& line) {
    Line result = line;
    for (const int64_t entry : index)
      result[position_in(extent, entry)] = cast_to(c.dtype(), value);
    return result;
  };
  c.output("selfRef", map_lines(self, axis, extent, filled));
}

void draw_argsort(Case& c) {
  const Array self = c.input("self", c.shape(0, 8), kWithTies);
  const int64_t axis = c.set_axis("dim", self.rank());
  const bool descending = c.set_flag("descending");
  const auto order = [&](const Line& line) { return sorting_order(line, descending); };
  c.output("out", map_lines(self, axis, self.extent(axis), order), 0, c.pick_dtype(kIndices));
}

void draw_topk(Case& c) {
  const Array self = c.input("self", c.shape(0, 8), kWithTies);
  const int64_t axis = c.set_axis("dim", self.rank());
  const int64_t most =
      c.is_large() && c.turn() > 0 ? std::min<int64_t>(self.extent(axis), 50) : self.extent(axis);
  const int64_t k = c.set("k", most == 0 || self.rank() == 0 ? most : c.extent(most));
  const bool largest = c.set_flag("largest");
  c.set_flag("sorted");
  const Array order =
      map_lines(self, axis, k, [&](const Line& line) { return sorting_order(line, largest); });
  const auto chosen = [&](Shape& i) {
    if (!i.empty()) i[axis] = position_in(0, order.at(i));
    return self.at(i);
  };
  c.output("valuesOut", tabulate(order.shape, chosen));
  c.output("indicesOut", order, 0, c.pick_dtype(kIndices));
}

}  // namespace

std::vector<Row> indexing_rows() {
  return {
      {STRUCTURED(Argsort), draw_argsort, kReals, Mixing::kSame, 2, kIndices},
      {STRUCTURED(Embedding), draw_embedding, kEveryDtype},
      {STRUCTURED(GatherV2), draw_gather, kEveryDtype},
      {STRUCTURED(IndexSelect), draw_index_select, kEveryDtype, Mixing::kSame, 3},
      {STRUCTURED(InplaceIndexCopy), draw_index_copy, kEveryDtype, Mixing::kSame, 3},
      {STRUCTURED(InplaceIndexFillTensor), draw_index_fill, kEveryDtype},
      {STRUCTURED(Topk), draw_topk, kReals, Mixing::kSame, 4},
  };
}

}  // namespace foothill::test::structured
