#include "ops/structured/builder.h"

#include <algorithm>
#include <numeric>

#include "ops/structured/arguments.h"
#include "plan/map_builder.h"

namespace foothill::structured {
namespace {

// Sets all but the batch's axes.
void describe_own_axes(const Operand& operand, size_t batch_rank, Block& block) {
  const int64_t size = size_of(operand.dtype);
  block.slot = operand.slot;
  block.dtype = operand.dtype;
  block.offset = operand.offset * size;
  for (size_t axis = operand.rank(); axis-- > batch_rank;) {
    block.shape.push_back(operand.shape[axis]);
    block.strides.push_back(operand.strides[axis] * size);
  }
}

// Calls visit(operand, block) for each that is present.
template <class Visit>
void for_each_block(std::span<const Operand> inputs, std::span<const Operand> outputs,
                    BlockStep& step, Visit visit) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i]) visit(inputs[i], step.inputs[i]);
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i]) visit(outputs[i], step.outputs[i]);
  }
}

// Adds the batch's axes to the step and its blocks, as few as they can be.
void describe_batch(const Dims& batch, std::span<const Operand> inputs,
                    std::span<const Operand> outputs, BlockStep& step) {
  for (size_t axis = batch.size(); axis-- > 0;) {
    if (batch[axis] == 1) continue;
    const auto stride_of = [&](const Operand& operand) {
      return operand.strides[axis] * size_of(operand.dtype);
    };
    bool merges = !step.batch.empty();
    for_each_block(inputs, outputs, step, [&](const Operand& operand, Block& block) {
      merges = merges &&
               stride_of(operand) == saturated_product(block.strides.back(), block.shape.back());
    });
    if (!merges) step.batch.push_back(1);
    step.batch.back() *= batch[axis];
    for_each_block(inputs, outputs, step, [&](const Operand& operand, Block& block) {
      if (!merges) {
        block.shape.push_back(1);
        block.strides.push_back(stride_of(operand));
      }
      block.shape.back() = step.batch.back();
    });
  }
}

// Puts axes [begin, end) of `order` from the longest stride to the shortest.
void sort_by_stride(const Operand& operand, Dims& order, size_t begin, size_t end) {
  std::sort(order.begin() + begin, order.begin() + end, [&](int64_t a, int64_t b) {
    return std::pair(-operand.strides[static_cast<size_t>(a)], a) <
           std::pair(-operand.strides[static_cast<size_t>(b)], b);
  });
}

}  // namespace

Operand Builder::temporary(DType dtype, const Dims& shape) {
  const int64_t size = saturated_product(count_of(shape), size_of(dtype));
  if (size == INT64_MAX) {
    refuse("the arguments need a temporary {} of shape {}; it must stay under 2^63 bytes",
           name_of(dtype), to_string(shape));
  }
  const auto slot = static_cast<SlotId>(plan_.slots.size() + plan_.temporaries.size());
  plan_.temporaries.push_back({size, {}});
  return {"a temporary", slot, dtype, shape};
}

Operand Builder::table(std::vector<int64_t> numbers) {
  Operand result = temporary(DType::kInt64, dims_of({std::ssize(numbers)}));
  plan_.temporaries.back().contents = std::move(numbers);
  return result;
}

Operand Builder::ramp(int64_t count, const Scalar& start, const Scalar& step) {
  Operand result = temporary(start.dtype, dims_of({count}));
  add(Ramp{start, step}, 0, {}, {result});
  return result;
}

Operand Builder::dense(const Operand& input, DType dtype) {
  if (input.contiguous && input.dtype == dtype) return input;
  Operand result = temporary(dtype, input.shape);
  copy(result, input);
  return result;
}

Operand Builder::read_as(const Operand& input, const Dims& shape) {
  const std::optional<Operand> view = input.reshaped(shape);
  return view ? *view : dense(input, input.dtype).reshaped(shape).value();
}

Operand Builder::written_as(const Operand& output, const Dims& shape) {
  if (const std::optional<Operand> view = output.reshaped(shape)) return *view;
  last_copies_.emplace_back(output, temporary(output.dtype, output.shape));
  return last_copies_.back().second.reshaped(shape).value();
}

Operand Builder::statistic(const Operand& output, const Dims& shape) {
  if (output && output.count != count_of(shape)) {
    refuse("{} has shape {}; it must have {} elements, one for each of {}", output.name,
           to_string(output.shape), count_of(shape), to_string(shape));
  }
  return written_as(output, shape);
}

void Builder::map(MapFunction function, DType compute, const Operand& output,
                  std::initializer_list<Term> inputs, std::initializer_list<Scalar> parameters) {
  if (!output || output.count == 0) return;
  MapBuilder step(plan_.add_map(), function, compute, output.slot, output);
  for (const Term& input : inputs) {
    if (input.tensor != nullptr) {
      step.add_input(input.tensor->slot, *input.tensor);
    } else {
      step.add_constant(input.constant.cast(compute));
    }
  }
  for (const Scalar& value : parameters) step.add_parameter(value.cast(parameter_dtype(compute)));
  step.finish();
}

void Builder::place(Operand to, Operand from, const Dims& corner, const Scalar& background) {
  for (size_t axis = 0; axis < to.rank(); ++axis) {
    const int64_t extent = to.shape[axis];
    const int64_t begin = std::clamp<int64_t>(corner[axis], 0, extent);
    const int64_t skipped = std::clamp<int64_t>(-corner[axis], 0, from.shape[axis]);
    const int64_t length = std::min(extent - begin, from.shape[axis] - skipped);
    fill(to.sliced(axis, 0, begin), background);
    fill(to.sliced(axis, begin + length, extent - begin - length), background);
    to = to.sliced(axis, begin, length);
    from = from.sliced(axis, skipped, length);
  }
  copy(to, from);
}

void Builder::add(const Primitive& primitive, size_t batch_rank,
                  std::initializer_list<Operand> inputs, std::initializer_list<Operand> outputs) {
  const Operand& output = *std::ranges::find_if(outputs, [](const Operand& x) { return bool{x}; });
  const Dims batch = part_of(output.shape, 0, batch_rank);
  const bool is_indexing = std::holds_alternative<Indexing>(primitive);  // it may have to fault
  if (count_of(batch) == 0 || (output.count == 0 && !is_indexing)) return;

  auto& step = std::get<BlockStep>(plan_.steps.emplace_back(std::in_place_type<BlockStep>));
  step.primitive = primitive;
  const bool has_rows = std::holds_alternative<RowFunction>(primitive) ||
                        std::holds_alternative<Reduction>(primitive);
  const auto describe = [&](const Operand& operand, Block& block) {
    if (has_rows) return describe_own_axes(operand.merged_from(batch_rank), batch_rank, block);
    describe_own_axes(operand, batch_rank, block);
  };
  for (const Operand& operand : inputs) describe(operand, step.inputs.append());
  for (const Operand& operand : outputs) describe(operand, step.outputs.append());
  describe_batch(batch, inputs, outputs, step);
}

void Builder::reduce(Reduction reduction, const Operand& output, const Operand& input) {
  if (input.count == 0) return clear(output);
  const size_t kept = output.rank();
  Dims order = input.shape;
  std::iota(order.begin(), order.end(), 0);
  sort_by_stride(input, order, 0, kept);
  sort_by_stride(input, order, kept, input.rank());
  add(reduction, kept, {input.permuted(order)}, {output.permuted(part_of(order, 0, kept))});
}

void Builder::finish() {
  for (const auto& [to, from] : last_copies_) copy(to, from);
  const auto is_used = [&](SlotId slot, const Step& step) {
    const auto names_it = [&](const View& view) { return view.slot == slot; };
    if (const auto* map = std::get_if<MapStep>(&step)) {
      return names_it(map->output) || std::ranges::any_of(map->inputs, names_it);
    }
    const auto& blocks = std::get<BlockStep>(step);
    return std::ranges::any_of(blocks.inputs, names_it) ||
           std::ranges::any_of(blocks.outputs, names_it);
  };
  for (SlotId id = 0; id < plan_.slots.size(); ++id) {
    Slot& slot = plan_.slots[id];
    if (slot.end == 0 || slot.member != Slot::kNotInList) continue;
    if (std::ranges::none_of(plan_.steps, [&](const Step& step) { return is_used(id, step); })) {
      slot.begin = slot.end = 0;
    }
  }
}

}  // namespace foothill::structured
