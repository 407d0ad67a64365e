// Joining a list of tensors, and splitting a tensor into one.
#include <algorithm>
#include <vector>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The sizes add up to the extent, and there is one for each output.
void store_split_parts(const List& outputs, const Value& x, size_t axis,
                       std::span<const int64_t> sizes) {
  int64_t start = 0;
  for (size_t i = 0; i < sizes.size(); start += sizes[i++]) {
    const Value& to = outputs.value[i];
    const Value part = x.sliced(axis, start, sizes[i]);
    if (to.shape != part.shape || to.dtype != x.dtype) {
      refuse("{}[{}] is {} {}; it must be {} {}, as that part of {} is", outputs.name, i,
             name_of(to.dtype), to_string(to.shape), name_of(x.dtype), to_string(part.shape),
             x.name);
    }
    fill(to, part);
  }
}

// The rows of each chunk, if there are that many chunks or fewer.
int64_t rows_per_chunk(int64_t rows, int64_t chunks) {
  return rows == 0 ? 0 : (rows - 1) / chunks + 1;
}

// Copies [..., rows, width] to [..., chunks, rows of a chunk, width], and fills the rest with 0.
void store_padded_chunks(const Value& to, const Value& from, size_t axis) {
  const int64_t height = to.shape[axis + 1];
  const int64_t whole = from.shape[axis] / height;
  const int64_t rest = from.shape[axis] % height;
  fill(to.sliced(axis, 0, whole), from.sliced(axis, 0, whole * height).split(axis, whole, height));
  if (whole == to.shape[axis]) return;
  const Value partial = to.sliced(axis, whole, 1);
  fill(partial.sliced(axis + 1, 0, rest), from.sliced(axis, whole * height, rest).with_axis(axis));
  fill(partial.sliced(axis + 1, rest, height - rest), 0);
  fill(to.sliced(axis, whole + 1, to.shape[axis] - whole - 1), 0);
}

}  // namespace

FOOTHILL_OPERATOR(Cat, "cat", "tensors, joined along dim", exact(kNumeric), LIST(tensors),
                  NUMBER(int64_t, dim), OUT(out)) {
  check_castable(a.tensors.value, a.out);
  // As in PyTorch, a tensor of shape [0] goes with any others.
  const auto counts = [](const Value& x) { return x.rank() != 1 || x.count > 0; };
  const auto found = std::ranges::find_if(a.tensors.value, counts);
  const Value& first = found != a.tensors.value.end() ? *found : a.tensors.value[0];
  check_rank(first, 1);
  const size_t axis = checked_axis(first, a.dim);
  Dims shape = first.shape;
  int64_t total = 0;
  for (size_t i = 0; i < a.tensors.value.size(); ++i) {
    const Value& part = a.tensors.value[i];
    if (!counts(part)) continue;
    if (part.rank() == first.rank()) shape[axis] = part.shape[axis];
    if (part.shape != shape) {
      refuse("{}[{}] has shape {}; apart from axis {}, it must be {}, as the first is",
             a.tensors.name, i, to_string(part.shape), axis, to_string(first.shape));
    }
    total = saturated_sum(total, shape[axis]);
  }
  shape[axis] = total;
  check_shape(a.out, shape, "that of the joined tensors");
  int64_t start = 0;
  for (const Value& part : a.tensors.value) {
    if (part.count == 0) continue;
    fill(a.out.sliced(axis, start, part.shape[axis]), part);
    start += part.shape[axis];
  }
}

FOOTHILL_OPERATOR(Stack, "?stack", "tensors, joined along a new axis at dim", exact(kNumeric),
                  LIST(tensors), NUMBER(int64_t, dim), OUT(out)) {
  check_castable(a.tensors.value, a.out);
  const Value& first = a.tensors.value[0];
  const int64_t rank = std::ssize(first.shape) + 1;
  const auto axis = static_cast<size_t>((checked_between(a.dim, -rank, rank - 1) + rank) % rank);
  check_shape(a.out, first.with_axis(axis, std::ssize(a.tensors.value)).shape,
              "that of the stacked tensors");
  for (int64_t i = 0; const Value& part : a.tensors.value) {
    if (part.shape != first.shape) {
      refuse("{}[{}] has shape {}; it must be {}, as the first is", a.tensors.name, i,
             to_string(part.shape), to_string(first.shape));
    }
    fill(a.out.sliced(axis, i++, 1), part.with_axis(axis));
  }
}

FOOTHILL_OPERATOR(ChunkCat, "?chunk_cat",
                  "tensors, each padded with zeros and cut along dim into numChunks flat chunks, "
                  "joined chunk by chunk",
                  exact(kNumeric), LIST(tensors), NUMBER(int64_t, dim), NUMBER(int64_t, numChunks),
                  OUT(out)) {
  check_castable(a.tensors.value, a.out);
  const Value& first = a.tensors.value[0];
  check_rank(first, 1);
  const size_t axis = checked_axis(first, a.dim);
  const int64_t chunks = checked_between(a.numChunks, 1);
  const Dims outer = part_of(first.shape, 0, axis);
  const auto width_of = [&](const Value& x) {
    return count_of(std::span(x.shape).subspan(axis + 1));
  };
  int64_t total = 0;
  for (size_t i = 0; i < a.tensors.value.size(); ++i) {
    const Value& x = a.tensors.value[i];
    if (x.rank() <= axis || part_of(x.shape, 0, axis) != outer) {
      refuse("{}[{}] has shape {}; it must have an axis {}, and before that {}, as the first has",
             a.tensors.name, i, to_string(x.shape), axis, to_string(outer));
    }
    total =
        saturated_sum(total, saturated_product(rows_per_chunk(x.shape[axis], chunks), width_of(x)));
  }
  check_shape(a.out, joined(outer, dims_of({chunks, total})), "that of the joined chunks");
  int64_t start = 0;
  for (const Value& x : a.tensors.value) {
    if (x.count == 0) continue;
    const int64_t height = rows_per_chunk(x.shape[axis], chunks);
    const int64_t width = width_of(x);
    store_padded_chunks(
        a.out.sliced(axis + 1, start, height * width).split(axis + 1, height, width),
        reshape(x, joined(outer, dims_of({x.shape[axis], width}))), axis);
    start += height * width;
  }
}

FOOTHILL_OPERATOR(SplitWithSize, "?split_with_size",
                  "self, cut along dim into parts of the sizes in splitSize", exact(kNumeric),
                  IN(self), ARRAY(splitSize), NUMBER(int64_t, dim), LIST_OUT(out)) {
  check_rank(a.self, 1);
  const size_t axis = checked_axis(a.self, a.dim);
  check_size(a.splitSize, a.out.value.size(), "one for each member of out");
  check_each_between(a.splitSize, 0, a.self.shape[axis]);
  int64_t left = a.self.shape[axis];
  for (const int64_t size : a.splitSize.value) left = left < size ? -1 : left - size;
  if (left != 0) {
    refuse("{} is {}; it must add up to {}, the extent of axis {} of {}", a.splitSize.name,
           text_of(a.splitSize), a.self.shape[axis], axis, a.self.name);
  }
  store_split_parts(a.out, a.self, axis, a.splitSize.value);
}

FOOTHILL_OPERATOR(
    SplitTensor, "split_tensor",
    "self, cut along dim into parts of the size splitSections; the last may be smaller",
    exact(kNumeric), IN(self), NUMBER(uint64_t, splitSections), NUMBER(int64_t, dim),
    (aclTensorList*, out, roles::kListOut)) {
  check_rank(a.self, 1);
  const size_t axis = checked_axis(a.self, a.dim);
  const int64_t extent = a.self.shape[axis];
  const int64_t size = checked_between(a.splitSections, extent > 0 ? 1 : 0);
  const int64_t parts = extent > 0 ? (extent - 1) / size + 1 : 1;
  if (parts != std::ssize(a.out.value)) {
    refuse("{} has {} members; it must have {}, since {} is {} and that axis has {}", a.out.name,
           a.out.value.size(), parts, a.splitSections.name, size, extent);
  }
  std::vector<int64_t> sizes(a.out.value.size(), size);
  sizes.back() = extent - (parts - 1) * size;
  store_split_parts(a.out, a.self, axis, sizes);
}

}  // namespace foothill::ops
