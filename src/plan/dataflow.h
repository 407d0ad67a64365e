// What a formula leaves for the compiler: nodes that make values, with no memory assigned to them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/dims.h"
#include "plan/plan.h"

namespace foothill {

// An argument's slot or, numbered after those, one of the results of a Dataflow.
using SourceId = uint32_t;
inline constexpr SourceId kNoSource = View::kNoSlot;

// Elements of a source. Axes count from the outermost, as in the API, and the stride of an axis of
// extent 1 is 0. A view with no source is absent, or in a map stands for the constant.
struct TensorView : Tensor {
  explicit operator bool() const { return source != kNoSource; }
  [[nodiscard]] size_t rank() const { return shape.size(); }

  // Along an axis of a shape of `of_rank` axes, to which this view broadcasts.
  [[nodiscard]] int64_t stride_in(size_t of_rank, size_t axis) const {
    return axis + rank() < of_rank ? 0 : strides[axis + rank() - of_rank];
  }

  // Sets `count` and `contiguous`, after a change to the shape or the strides.
  void refresh();
  // Makes the axes from `first` on as few as they can be, with the elements in the same order.
  void merge_axes_from(size_t first);

  SourceId source;
};

// A tensor that one node makes. Its views treat it as dense, in row-major order.
struct Result {
  // What that node can do when it writes it.
  struct Freedom {
    bool any_dtype = true;
    bool any_strides = true;
    bool is_optional = false;
  };

  DType dtype;
  Dims shape;
  Freedom freedom = {};
  bool is_assembled = false;  // by stores and scatters, which all come before its readers
  SourceId home = kNoSource;  // where the compiler has put it, if not in a temporary
};

// A map's inputs broadcast to its output. A reduction's output has the rank of its input, with an
// extent of 1 on each axis that is reduced. A store is a map that copies to an argument.
struct Node {  // NOLINT(bugprone-exception-escape): no alternative's move throws
  [[nodiscard]] const MapCall* map() const { return std::get_if<MapCall>(&work); }
  template <class Wanted>
  [[nodiscard]] const Wanted* primitive() const {
    return std::get_if<Wanted>(std::get_if<Primitive>(&work));
  }
  [[nodiscard]] bool needs_dense_inputs() const {
    return map() == nullptr &&
           std::visit([]<class Any>(const Any&) { return NeedsDenseInputs<Any>; },
                      std::get<Primitive>(work));
  }

  std::variant<MapCall, Primitive> work;
  size_t batch_rank = 0;  // of any other primitive: how many first axes its views share
  std::vector<TensorView> inputs = {};
  std::vector<TensorView> outputs = {};
};

struct Dataflow {
  [[nodiscard]] size_t source_count() const { return slot_count + results.size(); }
  [[nodiscard]] bool is_result(SourceId source) const {
    return source >= slot_count && source != kNoSource;
  }
  [[nodiscard]] Result& result(SourceId source) { return results[source - slot_count]; }
  [[nodiscard]] const Result& result(SourceId source) const { return results[source - slot_count]; }

  // Whether writing to the source matters even if no node reads it.
  [[nodiscard]] bool is_destination(SourceId source) const {
    if (!is_result(source)) return source != kNoSource;
    return result(source).is_assembled || result(source).home != kNoSource ||
           std::ranges::count(data_extents, source, &DataExtent::count) > 0;
  }
  [[nodiscard]] bool has_effect(const Node& node) const {
    return std::ranges::any_of(node.outputs,
                               [&](const TensorView& view) { return is_destination(view.source); });
  }

  size_t slot_count;
  std::vector<Result> results = {};
  std::vector<Node> nodes = {};   // each after those that it reads from
  DataExtents data_extents = {};  // their counts are still sources
};

}  // namespace foothill
