// The passes that remove nodes.
#include <algorithm>
#include <optional>

#include "plan/compile/passes.h"

namespace foothill::compiler {
namespace {

void remove_nodes_without_outputs(Dataflow& flow) {
  std::erase_if(flow.nodes, [](const Node& node) { return node.outputs.empty(); });
}

// Turns a view of a dense tensor into the same view of `home`, which has that tensor's elements in
// the same order. Nothing if strides cannot describe that.
std::optional<TensorView> rebased(const TensorView& view, TensorView home) {
  home.merge_axes_from(0);
  TensorView result = view;
  result.dtype = home.dtype;
  result.offset = home.offset;
  int64_t unit = 1;  // the dense stride of this axis of `home`
  for (size_t run = home.rank(); run-- > 0; unit *= home.shape[run]) {
    const int64_t extent = home.shape[run];
    int64_t position = view.offset / unit % extent;
    result.offset += position * home.strides[run];
    for (size_t axis = 0; axis < view.rank(); ++axis) {
      const int64_t steps = view.strides[axis] / unit;
      if (steps == 0 || steps >= extent) continue;  // it moves along another axis of `home`
      position += steps * (view.shape[axis] - 1);
      if (view.strides[axis] % unit != 0 || position >= extent) return std::nullopt;
      result.strides[axis] = steps * home.strides[run];
    }
  }
  result.refresh();
  return result;
}

class StoreForwarder {
 public:
  explicit StoreForwarder(Dataflow& flow)
      : flow_(flow),
        views_(flow.source_count()),
        stays_dense_(flow.source_count()),
        is_scattered_to_(flow.source_count()) {
    for (Node& node : flow.nodes) {
      for (auto* views : {&node.outputs, &node.inputs}) {
        for (TensorView& view : *views) {
          if (flow.is_result(view.source)) views_[view.source].push_back(&view);
        }
      }
      for (const TensorView& input : node.inputs) {
        if (input && node.needs_dense_inputs()) stays_dense_[input.source] = true;
      }
      const auto* primitive = std::get_if<Primitive>(&node.work);
      if (primitive != nullptr && scatters(*primitive))
        is_scattered_to_[node.outputs[0].source] = true;
    }
  }

  bool try_forward(const Node& store) {
    if (store.map() == nullptr || store.map()->function != MapFunction::kCopy) return false;
    const TensorView& from = store.inputs[0];
    const TensorView& to = store.outputs[0];
    const bool is_store = !flow_.is_result(to.source) || flow_.result(to.source).is_assembled;
    if (!is_store || !flow_.is_result(from.source) || flow_.is_destination(from.source)) {
      return false;
    }
    Result& result = flow_.result(from.source);
    const std::vector<TensorView*>& views = views_[from.source];
    const bool is_whole =
        from.contiguous && from.count == count_of(result.shape) && from.count == to.count;
    // Other readers will read the output, so no conversion or scatter may change it there.
    const bool is_read_again = views.size() > 2;
    if (!is_whole ||
        ((!result.freedom.any_strides || stays_dense_[from.source]) && !to.contiguous) ||
        (result.dtype != to.dtype && (!result.freedom.any_dtype || is_read_again)) ||
        (is_read_again && is_scattered_to_[to.source])) {
      return false;
    }
    const auto fits = [&](const TensorView* view) {
      return view == &from || rebased(*view, to).has_value();
    };
    if (!std::ranges::all_of(views, fits)) return false;
    for (TensorView* view : views) {
      if (view != &from) *view = *rebased(*view, to);
    }
    result.home = to.source;
    return true;
  }

 private:
  Dataflow& flow_;
  std::vector<std::vector<TensorView*>> views_;  // by result: where it is written, and all reads
  std::vector<bool> stays_dense_;
  std::vector<bool> is_scattered_to_;
};

}  // namespace

void drop_dead_values(Dataflow& flow) {
  std::vector<bool> is_read(flow.source_count());
  for (auto node = flow.nodes.rbegin(); node != flow.nodes.rend(); ++node) {
    bool is_live = false;
    for (TensorView& output : node->outputs) {
      if (!output) continue;
      if (flow.is_destination(output.source) || is_read[output.source]) {
        is_live = true;
      } else if (flow.result(output.source).freedom.is_optional) {
        output.source = kNoSource;
      }
    }
    if (!is_live) node->outputs.clear();
    for (const TensorView& input : node->inputs) {
      if (is_live && input) is_read[input.source] = true;
    }
  }
  remove_nodes_without_outputs(flow);
}

void forward_stores(Dataflow& flow) {
  StoreForwarder forwarder(flow);
  for (Node& node : flow.nodes) {
    if (forwarder.try_forward(node)) node.outputs.clear();
  }
  remove_nodes_without_outputs(flow);
}

}  // namespace foothill::compiler
