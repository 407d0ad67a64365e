// NumPy's advanced indexing, with an index tensor for each of several axes.
#include <algorithm>
#include <numeric>
#include <vector>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// What stands for a whole axis of an integer tensor is the same as an index without elements.
bool is_ambiguous(const Value& index, const Value& x) {
  return index.shape == dims_of({0}) && index.dtype == x.dtype && kIndices.contains(x.dtype);
}

// The indices of a call, as one index on one axis of a view.
class Selection {
 public:
  // An axis that is taken whole has a tensor of shape [0], of x's dtype or of one that no index
  // has.
  Selection(const Value& x, const List& indices, bool ends_with_index = false)
      : name_(indices.name) {
    if (indices.value.size() > x.rank()) {
      refuse("{} has {} tensors; it may have one for each axis of {} {} at most", name_,
             indices.value.size(), x.name, to_string(x.shape));
    }
    for (int64_t axis = -1; const Value& index : indices.value) {
      ++axis;
      const bool is_index = kIndices.contains(index.dtype);
      const bool may_be_whole = !ends_with_index || &index != &indices.value.back();
      if (may_be_whole && index.shape == dims_of({0}) && (!is_index || index.dtype == x.dtype))
        continue;
      if (!is_index) {
        refuse("{}[{}] is {}; it must be INT32 or INT64, or have shape [0] to take the whole axis",
               name_, axis, name_of(index.dtype));
      }
      axes_.push_back(axis);
      indices_.push_back(index);
      common_ = checked_broadcast(common_, index);
    }
    // The indices' axes come first, unless those that they replace are adjacent.
    const bool are_adjacent = !axes_.empty() && axes_.back() - axes_[0] + 1 == std::ssize(axes_);
    place_ = are_adjacent ? static_cast<size_t>(axes_[0]) : 0;
    const Dims rest = without_axes(x).shape;
    shape_ = joined(joined(part_of(rest, 0, place_), common_), std::span(rest).subspan(place_));
    if (shape_.size() > kMaxOperatorRank) {
      refuse("{} selects a tensor of shape {}; its rank may be {} at most", name_,
             to_string(shape_), kMaxOperatorRank);
    }
  }

  // Of the elements that are selected.
  [[nodiscard]] const Dims& shape() const { return shape_; }

  [[nodiscard]] Value take(const Value& x) const {
    if (axes_.empty()) return x;
    const auto [view, index] = folded(x);
    return index_select(view, place_, index);
  }

  void put(const Value& to, const Value& values, Combiner combiner) const {
    const auto [view, index] = folded(to);
    index_copy(view, place_, index, values, combiner);
  }

 private:
  [[nodiscard]] Value without_axes(Value x) const {
    for (size_t i = axes_.size(); i-- > 0;) {
      x = x.moved_last(static_cast<size_t>(axes_[i]));
      x.shape.pop_back();
      x.strides.pop_back();
    }
    return x;
  }

  // The new axis steps by the greatest common divisor of the old ones' strides, so it has all their
  // elements. Each index is checked against its own axis first.
  [[nodiscard]] std::pair<Value, Value> folded(const Value& x) const {
    int64_t unit = 0;
    for (const int64_t axis : axes_) unit = std::gcd(unit, x.strides[static_cast<size_t>(axis)]);
    int64_t last = 0;
    Value index = axes_.empty() ? x.formula->full({}, Scalar::zero(DType::kInt64)) : Value();
    for (size_t i = 0; i < axes_.size(); ++i) {
      const auto axis = static_cast<size_t>(axes_[i]);
      const int64_t steps = x.strides[axis] / std::max<int64_t>(unit, 1);
      last += std::max<int64_t>(x.shape[axis] - 1, 0) * steps;
      const Value position = checked_positions(indices_[i], x.shape[axis]);
      index = index ? map(kAdd, {index, position, steps}) : position * steps;
    }
    Value view = without_axes(x).with_axis(place_, last + 1);
    view.strides[place_] = unit;
    view.refresh();
    return {view, named(index, name_)};
  }

  const char* name_;
  Dims axes_;
  std::vector<Value> indices_;
  Dims common_;
  size_t place_;
  Dims shape_;
};

// Whether a member that could stand for a whole axis is better read as an empty index. One member
// at least is an index, and Python's indexing never ends with a whole axis.
bool assigns_nothing(const Value& x, const List& indices, const Value& values) {
  const auto may_be_index = [&](const Value& index) { return is_ambiguous(index, x); };
  if (std::ranges::all_of(indices.value, may_be_index)) return true;
  const auto stretches = [](const Value& index) {
    return index.rank() == 0 || index.from_end(0) <= 1;
  };
  if (!may_be_index(indices.value.back()) || !std::ranges::all_of(indices.value, stretches))
    return false;
  const Dims shape = Selection(x, indices, true).shape();
  return values.rank() <= shape.size() &&
         std::ranges::equal(values.shape, std::span(shape).last(values.rank()),
                            [](int64_t own, int64_t wanted) { return own == 1 || own == wanted; });
}

}  // namespace

FOOTHILL_OPERATOR(
    Index, "?index",
    "self[indices], as in NumPy; a member of shape [0] with the dtype of self takes its whole axis",
    exact(kNumeric - DTypeSet{DType::kComplex64}).with_indices(kNumeric), IN(self),
    INDEX_LIST(indices), OUT(out)) {
  check_same_dtype(a.out, a.self);
  const auto may_be_index = [&](const Value& index) { return is_ambiguous(index, a.self); };
  if (a.out.count == 0 && std::ranges::any_of(a.indices.value, may_be_index)) return;
  const Selection selection(a.self, a.indices);
  check_shape(a.out, selection.shape(), "that of the selection");
  store(a.out, selection.take(a.self));
}

FOOTHILL_OPERATOR(IndexPutImpl, "?index_put_impl",
                  "self, with self[indices] replaced by values, or with accumulate increased by "
                  "them; the indices are as for Index, and are always checked",
                  summed(kOrdinary).with_indices(kNumeric), IN_OUT(selfRef), INDEX_LIST(indices),
                  IN(values), NUMBER(bool, accumulate), NUMBER(bool, unsafe)) {
  check_same_dtype(a.values, a.selfRef);
  if (assigns_nothing(a.selfRef, a.indices, a.values)) return;
  const Selection selection(a.selfRef, a.indices);
  check_broadcasts_to(a.values, selection.shape(), "the shape of the selection");
  const Value to =
      a.accumulate ? f.written_in(a.selfRef, working_dtype({a.selfRef.dtype})) : a.selfRef;
  if (to.source != a.selfRef.source) fill(to, a.selfRef);
  selection.put(to, a.values, a.accumulate ? Combiner::kAdd : Combiner::kReplace);
}

}  // namespace foothill::ops
