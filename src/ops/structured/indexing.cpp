// Gathering and scattering by indices.
#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

// `data` with the axes of `index` in place of one of its own, which comes last instead; and `index`
// over the same axes, less that last.
std::pair<Operand, Operand> lined_up(const Operand& data, size_t axis, Operand index) {
  Operand indexed = data.moved_last(axis);
  for (size_t i = index.rank(); i-- > 0;) indexed = indexed.with_axis(axis, index.shape[i]);
  for (size_t i = axis + 1; i < data.rank(); ++i) index = index.with_axis(index.rank());
  return {indexed, index.broadcast_to(part_of(indexed.shape, 0, indexed.rank() - 1))};
}

// The shape of `data`, with other axes in place of one.
Dims shape_with(const Operand& data, size_t axis, const Dims& replacement) {
  return joined(joined(part_of(data.shape, 0, axis), replacement),
                std::span(data.shape).subspan(axis + 1));
}

// The slices that a vector of indices names, in the rank of `data`, even if that is 0.
Operand checked_slices(const Operand& data, size_t axis, const Operand& index,
                       const Operand& slices) {
  check_rank(index, 0, 1);
  check_same_dtype(slices, data);
  if (data.rank() == 0 && index.count != 1) {
    refuse("{} has shape {}; since {} has rank 0, it must have one element", index.name,
           to_string(index.shape), data.name);
  }
  const Dims shape = data.rank() == 0 ? Dims() : shape_with(data, axis, dims_of({index.count}));
  check_shape(slices, shape, "with a slice for each index");
  return slices.as_vector_at_least();
}

void scatter(Builder& builder, const Operand& data, size_t axis, const Operand& index,
             const Operand& slices, const char* index_name) {
  const auto [indexed, indices] = lined_up(data.as_vector_at_least(), axis, index);
  builder.add(Indexing{.scatters = true, .wraps = false, .index_name = index_name}, indices.rank(),
              {slices.broadcast_to(indices.shape), indices}, {indexed});
}

}  // namespace

void gather(Builder& builder, const Operand& data, size_t axis, const Operand& index,
            const Operand& out, bool wraps) {
  const auto [indexed, indices] = lined_up(data, axis, index);
  builder.add(Indexing{.scatters = false, .wraps = wraps, .index_name = index.name}, indices.rank(),
              {indexed, indices}, {out.reshaped(indices.shape).value()});
}

void lower_gather(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                  const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  const Operand data = self.as_vector_at_least();
  check_same_dtype(out, self);
  check_shape(out, shape_with(data, axis, index.shape), "with the axes of index in place of dim");
  gather(builder, data, axis, index, out, true);
}

void lower_embedding(Builder& builder, const Operand& weight, const Operand& indices,
                     const Operand& out) {
  check_rank(weight, 2, 2);
  check_same_dtype(out, weight);
  check_shape(out, shape_with(weight, 0, indices.shape), "with a row for each index");
  gather(builder, weight, 0, indices, out);
}

void lower_index_select(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                        const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  gather(builder, self.as_vector_at_least(), axis, index, checked_slices(self, axis, index, out));
}

void lower_index_copy(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                      const Operand& source) {
  const size_t axis = checked_axis(self, dim);
  scatter(builder, self, axis, index.as_vector_at_least(),
          checked_slices(self, axis, index, source), index.name);
}

void lower_index_fill(Builder& builder, const Operand& self, Integer dim, Integers index,
                      const Value& value) {
  const size_t axis = checked_axis(self, dim);
  const int64_t extent = self.as_vector_at_least().shape[axis];
  check_each_between(index, -extent, extent - 1);
  std::vector<int64_t> positions(index.value.begin(), index.value.end());
  for (int64_t& position : positions) position += position < 0 ? extent : 0;
  if (positions.empty()) return;
  const Operand element = builder.temporary(self.dtype, {});
  builder.fill(element, value.value);
  scatter(builder, self, axis, builder.table(std::move(positions)), element, index.name);
}

}  // namespace foothill::structured
