// Turns each group of nodes into a step, with its axes as few and as long as they can be.
#include <algorithm>
#include <utility>

#include "core/error.h"
#include "plan/compile/passes.h"
#include "plan/map_builder.h"

namespace foothill::compiler {
namespace {

// The views of a step that is being written, each beside the one that it is made from.
class AxisWriter {
 public:
  // The step has all its views, with their own axes. One of less than `rank` axes broadcasts.
  AxisWriter(PrimitiveStep& step, std::span<const TensorView> inputs,
             std::span<const TensorView> outputs, size_t rank)
      : step_(step), rank_(rank) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i]) pairs_.emplace_back(&inputs[i], &step.inputs[i]);
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (outputs[i]) pairs_.emplace_back(&outputs[i], &step.outputs[i]);
    }
  }

  // Adds those axes to the batch, from the last. Each joins the one before it where every view
  // allows that.
  void add(const Dims& shape, const Dims& axes) {
    const size_t earlier = step_.batch.size();
    for (size_t i = axes.size(); i-- > 0;) {
      const auto axis = static_cast<size_t>(axes[i]);
      if (shape[axis] == 1) continue;
      const auto continues = [&](const Pair& pair) {
        return stride_of(*pair.from, axis) ==
               saturated_product(pair.to->strides.back(), pair.to->shape.back());
      };
      if (step_.batch.size() == earlier || !std::ranges::all_of(pairs_, continues))
        start_axis(axis);
      step_.batch.back() *= shape[axis];
      for (const Pair& pair : pairs_) pair.to->shape.back() = step_.batch.back();
    }
  }

  // Takes the first axis out of the batch, so that it becomes the row of each view.
  void make_rows() {
    if (step_.batch.empty()) start_axis(SIZE_MAX);
    const Axes all = step_.batch;
    step_.batch.assign(all.begin() + 1, all.size() - 1);
  }

 private:
  struct Pair {
    const TensorView* from;
    ShapedView* to;
  };

  [[nodiscard]] int64_t stride_of(const TensorView& view, size_t axis) const {
    if (axis == SIZE_MAX) return 0;
    return view.stride_in(std::max(rank_, view.rank()), axis) * size_of(view.dtype);
  }

  void start_axis(size_t axis) {
    step_.batch.push_back(1);
    for (const Pair& pair : pairs_) {
      pair.to->shape.push_back(1);
      pair.to->strides.push_back(stride_of(*pair.from, axis));
    }
  }

  PrimitiveStep& step_;
  size_t rank_;
  InlineVector<Pair, kMaxStepViews> pairs_;
};

// From the longest stride to the shortest.
Dims sorted_by_stride(Dims axes, const TensorView& view, size_t rank) {
  const auto key = [&](int64_t axis) {
    return std::pair(-view.stride_in(rank, static_cast<size_t>(axis)), axis);
  };
  std::ranges::sort(axes, {}, key);
  return axes;
}

TensorView with_axes(const TensorView& view, const Dims& axes) {
  TensorView result = view;
  result.shape = result.strides = axes;
  for (size_t i = 0; i < axes.size(); ++i) {
    result.shape[i] = view.shape[static_cast<size_t>(axes[i])];
    result.strides[i] = view.strides[static_cast<size_t>(axes[i])];
  }
  return result;
}

// How many different elements a view has, at most.
int64_t distinct_count(const TensorView& view) {
  int64_t count = 1;
  for (size_t axis = 0; axis < view.rank(); ++axis) {
    if (view.strides[axis] != 0) count *= view.shape[axis];
  }
  return count;
}

class Emitter {
 public:
  Emitter(const Dataflow& flow, Plan& plan)
      : flow_(flow),
        plan_(plan),
        temporaries_(flow.source_count(), View::kNoSlot),
        reads_(flow.source_count()) {
    for (const Node& node : flow.nodes) {
      for (const TensorView& input : node.inputs) {
        if (input) ++reads_[input.source];
      }
    }
  }

  void emit(const Group& group) {
    const Node& node = *group.members[0].node;
    if (group.members.size() > 1) return emit_fusion(group);
    if (node.map() != nullptr) return emit_map(node);
    if (node.primitive<Reduction>() != nullptr) return emit_reduction(node);
    emit_primitive(std::get<Primitive>(node.work), node.batch_rank, node.inputs, node.outputs);
  }

  SlotId slot_of(SourceId source) {
    while (flow_.is_result(source) && flow_.result(source).home != kNoSource) {
      source = flow_.result(source).home;
    }
    if (!flow_.is_result(source)) return source;
    SlotId& slot = temporaries_[source];
    if (slot == View::kNoSlot) slot = add_temporary(flow_.result(source));
    return slot;
  }

 private:
  SlotId add_temporary(const Result& result) {
    const int64_t size = saturated_product(count_of(result.shape), size_of(result.dtype));
    if (size == INT64_MAX) {
      fail(Status::kInvalidArgument,
           "the arguments need a temporary {} of shape {}; it must stay under 2^63 bytes",
           name_of(result.dtype), to_string(result.shape));
    }
    plan_.temporaries.push_back({size});
    return static_cast<SlotId>(plan_.slots.size() + plan_.temporaries.size() - 1);
  }

  void emit_map(const Node& node) {
    const MapCall& call = *node.map();
    const TensorView& output = node.outputs[0];
    MapStep& step = plan_.add_map();
    MapBuilder map(step, call.function, call.compute, slot_of(output.source), output);
    for (const TensorView& input : node.inputs) {
      input ? map.add_input(slot_of(input.source), input) : map.add_constant(call.constant);
      step.inputs.back().is_result = flow_.is_result(input.source);
    }
    step.parameters = call.parameters;
    map.finish();
  }

  // The axes that stay are the batch. Both they and the others go in the order of memory.
  void emit_reduction(const Node& node) {
    const TensorView& input = node.inputs[0];
    const TensorView& output = node.outputs[0];
    Dims kept;
    Dims reduced;
    for (const int64_t axis :
         sorted_by_stride(axes_between(0, input.rank()), input, input.rank())) {
      (output.shape[static_cast<size_t>(axis)] == 1 ? reduced : kept).push_back(axis);
    }
    std::vector inputs = {with_axes(input, joined(kept, reduced))};
    if (node.inputs.size() > 1) inputs.push_back(with_axes(node.inputs[1], kept));
    emit_primitive(std::get<Primitive>(node.work), kept.size(), inputs,
                   std::array{with_axes(output, kept)});
  }

  // With its axes from `first` on, as its own.
  ShapedView view_of(const TensorView& tensor, size_t first) {
    ShapedView view = {{slot_of(tensor.source), tensor.dtype, 0, {}}, {}};
    if (!tensor) return view;
    view.is_result = flow_.is_result(tensor.source);
    view.offset = tensor.offset * size_of(tensor.dtype);
    for (size_t axis = tensor.rank(); axis-- > first;) {
      view.shape.push_back(tensor.shape[axis]);
      view.strides.push_back(tensor.strides[axis] * size_of(tensor.dtype));
    }
    return view;
  }

  PrimitiveStep& add_step(Primitive primitive, size_t own_from, std::span<const TensorView> inputs,
                          std::span<const TensorView> outputs) {
    auto& step =
        std::get<PrimitiveStep>(plan_.steps.emplace_back(std::in_place_type<PrimitiveStep>));
    const bool merges = works_on_rows(primitive) || std::holds_alternative<Reduction>(primitive);
    step.primitive = std::move(primitive);
    const auto add = [&](std::span<const TensorView> tensors, std::vector<ShapedView>& views) {
      views.reserve(tensors.size());
      for (TensorView tensor : tensors) {
        if (merges && tensor) tensor.merge_axes_from(own_from);
        views.push_back(view_of(tensor, own_from));
      }
    };
    add(inputs, step.inputs);
    add(outputs, step.outputs);
    return step;
  }

  void emit_primitive(const Primitive& primitive, size_t batch_rank,
                      std::span<const TensorView> inputs, std::span<const TensorView> outputs) {
    PrimitiveStep& step = add_step(primitive, batch_rank, inputs, outputs);
    const auto output = std::ranges::find_if(outputs, [](const auto& view) { return bool{view}; });
    AxisWriter(step, inputs, outputs, 0).add(output->shape, axes_between(0, batch_rank));
  }

  // Adds the view to `inputs`, unless the group makes it or reads it already.
  Fusion::Operand operand_for(const TensorView& view, const Group& group, size_t before,
                              std::vector<TensorView>& inputs) const {
    using enum Fusion::Operand::Source;
    if (!view) return {kConstant, 0};
    for (size_t i = 0; i < before && flow_.is_result(view.source); ++i) {
      if (group.members[i].node->outputs[0].source == view.source) {
        return {kOperation, static_cast<uint8_t>(i)};
      }
    }
    const auto same = std::ranges::find_if(inputs, [&](const TensorView& other) {
      return other.source == view.source && other.offset == view.offset &&
             other.shape == view.shape && other.strides == view.strides;
    });
    const auto index = static_cast<uint8_t>(same - inputs.begin());
    if (same == inputs.end()) inputs.push_back(view);
    return {kInput, index};
  }

  [[nodiscard]] bool leaves_group(SourceId source, const Group& group) const {
    ptrdiff_t reads = 0;
    for (const Group::Member& member : group.members) {
      reads += std::ranges::count(member.node->inputs, source, &TensorView::source);
    }
    return flow_.is_destination(source) || reads < reads_[source];
  }

  void emit_fusion(const Group& group) {
    Fusion fusion;
    std::vector<TensorView> inputs;
    std::vector<TensorView> outputs;
    for (const auto& [node, extent] : group.members) {
      Fusion::Operation operation = {{}, extent, {}, std::nullopt};
      if (node->map() != nullptr) {
        operation.work = *node->map();
      } else {
        operation.work = *node->primitive<Reduction>();
      }
      for (const TensorView& input : node->inputs) {
        operation.operands.push_back(operand_for(input, group, fusion.operations.size(), inputs));
      }
      if (leaves_group(node->outputs[0].source, group)) {
        operation.output = outputs.size();
        outputs.push_back(node->outputs[0]);
      }
      fusion.operations.push_back(operation);
    }
    const size_t rank = group.shape.size();
    PrimitiveStep& step = add_step(std::move(fusion), rank, inputs, outputs);

    // The largest view decides the order of the axes.
    const TensorView* largest = outputs.data();
    for (const auto* views : {&outputs, &inputs}) {
      for (const TensorView& view : *views) {
        if (distinct_count(view) > distinct_count(*largest)) largest = &view;
      }
    }
    const size_t outer = rank - group.row_rank;
    AxisWriter axes(step, inputs, outputs, rank);
    axes.add(group.shape, axes_between(outer, rank));
    axes.add(group.shape, sorted_by_stride(axes_between(0, outer), *largest, rank));
    axes.make_rows();
  }

  const Dataflow& flow_;
  Plan& plan_;
  std::vector<SlotId> temporaries_;  // by source
  std::vector<ptrdiff_t> reads_;     // by source
};

}  // namespace

void emit_steps(const Dataflow& flow, const std::vector<Group>& groups, Plan& plan) {
  Emitter emitter(flow, plan);
  plan.steps.reserve(groups.size());
  for (const Group& group : groups) emitter.emit(group);
  plan.data_extents = flow.data_extents;
  for (DataExtent& extent : plan.data_extents) extent.count = emitter.slot_of(extent.count);
}

}  // namespace foothill::compiler
