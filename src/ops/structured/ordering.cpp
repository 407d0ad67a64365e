// Sorting, and finding the largest.
#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

// The outputs have the rank of `self`, or 1. `values` may be absent.
void take_in_order(Builder& builder, const Operand& self, size_t axis, bool largest,
                   const Operand& values, const Operand& indices) {
  const Operand rows = self.as_vector_at_least().moved_last(axis);
  if (indices.dtype == DType::kInt32 && rows.from_end(0) - 1 > INT32_MAX) {
    refuse("{} is INT32; since that axis of {} has {} elements, it must be INT64", indices.name,
           self.name, rows.from_end(0));
  }
  const auto kind = largest ? RowFunction::Kind::kLargest : RowFunction::Kind::kSmallest;
  builder.add(RowFunction{kind, working_dtype({self.dtype})}, rows.rank() - 1, {rows},
              {values.as_vector_at_least().moved_last(axis),
               indices.as_vector_at_least().moved_last(axis)});
}

Dims with_extent(Dims shape, size_t axis, int64_t extent) {
  if (!shape.empty()) shape[axis] = extent;
  return shape;
}

}  // namespace

void lower_arg_max(Builder& builder, const Operand& self, Integer dim, bool keep_dim,
                   const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  if (self.rank() > 0 && self.shape[axis] == 0) {
    refuse("{} has shape {}; axis {} must have an element, to have a largest", self.name,
           to_string(self.shape), axis);
  }
  const Dims kept = with_extent(self.shape, axis, 1);
  const bool drops = !keep_dim && self.rank() > 0;
  check_shape(out, drops ? joined(part_of(kept, 0, axis), std::span(kept).subspan(axis + 1)) : kept,
              "what the reduction leaves");
  take_in_order(builder, self, axis, true, {}, out.reshaped(kept).value());
}

void lower_argsort(Builder& builder, const Operand& self, Integer dim, bool descending,
                   const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  check_same_shape(out, self);
  take_in_order(builder, self, axis, descending, {}, out);
}

void lower_topk(Builder& builder, const Operand& self, Integer k, Integer dim, bool largest,
                bool /*sorted*/, const Operand& values, const Operand& indices) {
  const size_t axis = checked_axis(self, dim);
  checked_between(k, self.rank() == 0 ? 1 : 0, self.as_vector_at_least().shape[axis]);
  check_same_dtype(values, self);
  for (const Operand* output : {&values, &indices}) {
    check_shape(*output, with_extent(self.shape, axis, k.value), "with k along dim");
  }
  take_in_order(builder, self, axis, largest, values, indices);
}

}  // namespace foothill::structured
