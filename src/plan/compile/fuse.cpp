// Gathers consecutive maps and reductions over one shape into groups.
#include <algorithm>
#include <optional>
#include <utility>

#include "plan/compile/passes.h"

namespace foothill::compiler {
namespace {

using Extent = Fusion::Extent;

// A shorter row costs more in calls than fusing saves, and a longer one leaves the cache.
constexpr int64_t kShortestRow = 16;
constexpr int64_t kLongestRow = 1 << 16;
// Each thread keeps totals of its own, which must be few beside the terms.
constexpr int64_t kLeastTermsPerTotal = 8;

bool is_fusable(const Node& node) {
  const auto* reduction = node.primitive<Reduction>();
  // A norm may have to read its terms again, and a fused reduction has only one operand.
  return node.map() != nullptr ||
         (reduction != nullptr && reduction->function != Reduction::Function::kNorm &&
          node.inputs.size() == 1);
}

// The elements that a map writes, or that a reduction reads.
const TensorView& domain_of(const Node& node) {
  return node.map() != nullptr ? node.outputs[0] : node.inputs[0];
}

// How many last axes of `shape` were made 1 to give `reduced`; 0 if it differs otherwise too.
size_t row_rank_of(const Dims& reduced, const Dims& shape) {
  if (reduced.size() != shape.size()) return 0;
  size_t kept = shape.size();
  while (kept > 0 && reduced[kept - 1] == 1) --kept;
  return std::equal(shape.begin(), shape.begin() + kept, reduced.begin()) ? shape.size() - kept : 0;
}

// Whether each view of the node has one stride along all the last axes of that shape.
bool has_plain_rows(const Node& node, const Dims& shape, size_t row_rank) {
  const auto is_plain = [&](const TensorView& view) {
    std::optional<int64_t> next;
    for (size_t axis = shape.size(); axis-- > shape.size() - row_rank;) {
      if (shape[axis] == 1) continue;
      const int64_t stride = view.stride_in(shape.size(), axis);
      if (next && stride != *next) return false;
      next = saturated_product(stride, shape[axis]);
    }
    return true;
  };
  return std::ranges::all_of(node.inputs, is_plain) && std::ranges::all_of(node.outputs, is_plain);
}

class Grouper {
 public:
  explicit Grouper(const Dataflow& flow) : flow_(flow), uses_(flow.source_count()) {}

  void add(const Node& node) {
    const auto is_stored = [&](const auto& view) {
      return is_shared(view) && uses_[view.source].is_stored_to;
    };
    if (std::ranges::any_of(node.inputs, is_stored)) close();
    if (is_fusable(node) && !open_.members.empty() && try_join(node)) return;
    if (can_run_before_open_group(node)) return add_alone(node);
    close();
    if (!is_fusable(node)) return add_alone(node);
    open_.shape = domain_of(node).shape;
    if (!try_join(node)) add_alone(node);
  }

  void add_alone(const Node& node) { groups_.push_back({{{&node, Extent::kElements}}}); }

  std::vector<Group> finish() {
    close();
    return std::move(groups_);
  }

 private:
  // What the open group does with a source. It is out of date if `group` is another's number.
  struct Use {
    size_t group = 0;
    const TensorView* written = nullptr;
    Extent extent = Extent::kElements;
    bool is_stored_to = false;  // an assembled result, which only a later step may read
  };

  void close() {
    if (!open_.members.empty()) groups_.push_back(std::move(open_));
    open_ = {};
    inputs_ = 0;
    ++number_;
  }

  [[nodiscard]] bool is_shared(const TensorView& view) const {
    return view && uses_[view.source].group == number_;
  }
  [[nodiscard]] bool is_made_here(const TensorView& view) const {
    return is_shared(view) && uses_[view.source].written != nullptr;
  }

  // Small work on the side, such as an optimiser's step size, need not end the group.
  [[nodiscard]] bool can_run_before_open_group(const Node& node) const {
    return !open_.members.empty() && !flow_.has_effect(node) &&
           std::ranges::none_of(node.inputs,
                                [&](const auto& view) { return is_made_here(view); }) &&
           (!is_fusable(node) || domain_of(node).count < count_of(open_.shape));
  }

  [[nodiscard]] bool can_have_rows(size_t row_rank) const {
    if (open_.row_rank > 0 || row_rank == 0) return row_rank > 0 && row_rank == open_.row_rank;
    const int64_t length = count_of(std::span(open_.shape).last(row_rank));
    return length >= kShortestRow && length <= kLongestRow &&
           std::ranges::all_of(open_.members, [&](const Group::Member& member) {
             return has_plain_rows(*member.node, open_.shape, row_rank);
           });
  }

  [[nodiscard]] std::optional<Extent> extent_of(const Node& node) const {
    const TensorView& output = node.outputs[0];
    const size_t row_rank = row_rank_of(output.shape, open_.shape);
    if (domain_of(node).shape != open_.shape) {
      const bool is_per_row = node.map() != nullptr && row_rank > 0 && row_rank == open_.row_rank;
      return is_per_row ? std::optional(Extent::kRows) : std::nullopt;
    }
    if (!has_plain_rows(node, open_.shape, open_.row_rank)) return std::nullopt;
    if (node.map() != nullptr) return Extent::kElements;
    if (can_have_rows(row_rank) && has_plain_rows(node, open_.shape, row_rank))
      return Extent::kRows;
    const bool are_few = output.count <= node.inputs[0].count / kLeastTermsPerTotal;
    return are_few ? std::optional(Extent::kTotals) : std::nullopt;
  }

  // Whether each element of the node's domain reads the value that the same block has just made.
  [[nodiscard]] bool is_in_step(const Node& node, const TensorView& input) const {
    const Use& made = uses_[input.source];
    const bool is_per_row = domain_of(node).shape != open_.shape;
    if (made.extent == Extent::kTotals || (is_per_row && made.extent != Extent::kRows))
      return false;
    const size_t rank = open_.shape.size();
    for (size_t axis = 0; axis < rank; ++axis) {
      if (input.stride_in(rank, axis) != made.written->strides[axis]) return false;
    }
    return input.offset == made.written->offset;
  }

  bool try_join(const Node& node) {
    const std::optional<Extent> extent = extent_of(node);
    if (!extent || open_.members.size() == Fusion::kMaxOperations) return false;
    size_t inputs = inputs_;
    bool is_connected = open_.members.empty();
    for (const TensorView& input : node.inputs) {
      if (is_made_here(input) && !is_in_step(node, input)) return false;
      inputs += input && !is_made_here(input) ? 1 : 0;
      is_connected = is_connected || is_shared(input);
    }
    // A store that shares nothing with the group runs faster by itself.
    if (inputs > Fusion::kMaxInputs || (!is_connected && flow_.has_effect(node))) return false;

    const TensorView& output = node.outputs[0];
    if (extent == Extent::kRows) open_.row_rank = row_rank_of(output.shape, open_.shape);
    open_.members.push_back({&node, *extent});
    inputs_ = inputs;
    for (const TensorView& input : node.inputs) {
      if (input && !is_shared(input)) uses_[input.source] = {number_};
    }
    if (flow_.is_result(output.source)) uses_[output.source] = {number_, &output, *extent};
    // A result that was forwarded to a buffer is a store to it too.
    for (SourceId to = output.source; flow_.is_result(to); to = flow_.result(to).home) {
      if (flow_.result(to).is_assembled) uses_[to] = {number_, nullptr, *extent, true};
    }
    return true;
  }

  const Dataflow& flow_;
  std::vector<Use> uses_;  // by source
  std::vector<Group> groups_;
  Group open_;
  size_t number_ = 1;  // of the open group
  size_t inputs_ = 0;  // that it reads from memory, counting repeats
};

}  // namespace

std::vector<Group> group_nodes(const Dataflow& flow, bool fuses) {
  Grouper grouper(flow);
  for (const Node& node : flow.nodes) fuses ? grouper.add(node) : grouper.add_alone(node);
  return grouper.finish();
}

}  // namespace foothill::compiler
