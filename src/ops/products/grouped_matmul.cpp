// Products of groups, each with a weight of its own, as a mixture of experts has them.
#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

struct GroupedOperands {
  const List& x;
  const List& weight;
  const List& bias;
  const List& out;
};

using GroupSizes = std::vector<int64_t>;

bool joins_outputs(Integer split_item) { return checked_between(split_item, 0, 3) >= 2; }

// A list has a member of that rank for each group, or one tensor of them all, with an axis more.
bool is_stacked(const List& list, size_t rank) {
  return list.value.size() == 1 && list.value[0].rank() == rank + 1;
}

int64_t group_count(const List& list, size_t rank) {
  return is_stacked(list, rank) ? list.value[0].shape[0] : std::ssize(list.value);
}

void check_group_count(const List& list, size_t rank, int64_t groups) {
  if (group_count(list, rank) == groups) return;
  refuse("{} has {} groups; it must have {}", list.name, group_count(list, rank), groups);
}

Value member_for_group(const List& list, size_t rank, int64_t group) {
  if (!is_stacked(list, rank)) {
    check_rank(list.value[static_cast<size_t>(group)], rank, rank);
    return list.value[static_cast<size_t>(group)];
  }
  const Value& all = list.value[0];
  return reshape(all.sliced(0, group, 1), part_of(all.shape, 1, rank + 1));
}

// Where each group begins, and then where the last one ends.
Value bounds_of_groups(const Value& list, bool holds_sizes, int64_t extent) {
  check_rank(list, 1, 1);
  Value bounds = list.formula->new_buffer(DType::kInt64, dims_of({list.count + 1}));
  const Value ends = holds_sizes ? along(0, Scan{DType::kInt64}, DType::kInt64, list) : list;
  fill(bounds.sliced(0, 0, 1), 0);
  fill(bounds.sliced(0, 1, list.count), ends);
  fault_if(ends < bounds.sliced(0, 0, list.count), list.name,
           "gives a group a negative size; each must end at or after the one before it");
  fault_if(ends > extent, list.name, "reaches past the end of x; the groups must fit in it");
  return bounds;
}

void add_grouped_product(const Value& to, const Value& a, const Value& b, const Value& bounds,
                         bool splits_depth) {
  if (a.count == 0 || b.count == 0) return;
  Formula& f = *a.formula;
  f.add(GroupedMatmul{f.working(), splits_depth}, 0, {a, b, bounds}, {to});
}

// The bias of each row's group, or 0 after the last group.
Value bias_of_rows(const List& bias, const Value& bounds, const Dims& shape) {
  Formula& f = *bounds.formula;
  const int64_t groups = bounds.count - 1;
  check_group_count(bias, 1, groups);
  Value table = f.new_buffer(f.working(), dims_of({groups + 1, shape[1]}));
  const bool is_whole = is_stacked(bias, 1);
  for (int64_t i = 0; const Value& member : bias.value) {
    check_shape(member, is_whole ? dims_of({groups, shape[1]}) : dims_of({shape[1]}),
                "with an element for each column");
    fill(table.sliced(0, i++, is_whole ? groups : 1), member);
  }
  fill(table.sliced(0, groups, 1), 0);
  if (groups == 0) return table;
  const Value owners = f.new_result(DType::kInt64, dims_of({shape[0]}));
  f.add(Search{DType::kInt64, true}, 0, {f.arange(shape[0]), bounds.sliced(0, 1, groups)},
        {owners});
  return index_select(table, 0, owners);
}

// One x and one out, whose rows the list shares out as the launch runs.
void store_row_groups(const GroupedOperands& all, const Value& list, bool holds_sizes) {
  const Value& x = all.x.value[0];
  const Value& out = all.out.value[0];
  Formula& f = *x.formula;
  check_rank(x, 2, 2);
  check_shape(list, dims_of({group_count(all.weight, 2)}), "with an entry for each weight");
  const Value bounds = bounds_of_groups(list, holds_sizes, x.shape[0]);
  const bool has_bias = !all.bias.value.empty();
  const Value products = has_bias ? f.new_buffer(f.working(), out.shape) : out;
  fill(products, 0);
  for (int64_t first = 0; const Value& weight : all.weight.value) {
    check_rank(weight, 2, all.weight.value.size() == 1 ? 3 : 2);
    check_depths(x, x.shape[1], weight, weight.from_end(1));
    check_shape(out, dims_of({x.shape[0], weight.from_end(0)}), "that of the products");
    const Value stack = weight.rank() == 2 ? weight.with_axis(0) : weight;
    add_grouped_product(products, x, stack, bounds.sliced(0, first++, stack.shape[0] + 1), false);
  }
  if (has_bias) store(out, products + bias_of_rows(all.bias, bounds, out.shape));
}

// The same for the depth, which gives a whole matrix for each group.
void store_depth_groups(const GroupedOperands& all, const Value& list, bool holds_sizes) {
  check_same_size(all.weight.name, all.weight.value.size(), all.x);
  if (!all.bias.value.empty())
    refuse("{} is a list; with a groupType of 2 it must be null", all.bias.name);
  const Value& x = all.x.value[0];
  const Value& weight = all.weight.value[0];
  const Value& out = all.out.value[0];
  check_rank(x, 2, 2);
  check_rank(weight, 2, 2);
  check_depths(x, x.shape[1], weight, weight.shape[0]);
  const Value bounds = bounds_of_groups(list, holds_sizes, x.shape[1]);
  check_shape(out, dims_of({list.count, x.shape[0], weight.shape[1]}), "a product for each group");
  fill(out, 0);
  add_grouped_product(out, x, weight, bounds, true);
}

int64_t total_of_groups(const GroupSizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), int64_t{0}, saturated_sum);
}

// The first extent of each group's matrix.
GroupSizes heights_of_groups(const List& list, int64_t groups) {
  check_group_count(list, 2, groups);
  GroupSizes heights;
  for (int64_t i = 0; i < groups; ++i) heights.push_back(member_for_group(list, 2, i).shape[0]);
  return heights;
}

List cut_into_groups(const Value& whole, size_t axis, const GroupSizes& sizes) {
  check_rank(whole, 2, 2);
  if (total_of_groups(sizes) > whole.shape[axis]) {
    refuse("{} has shape {}; the groups need {} entries on axis {}", whole.name,
           to_string(whole.shape), total_of_groups(sizes), axis);
  }
  List parts = {whole.name, {}};
  for (int64_t start = 0; const int64_t size : sizes) {
    parts.value.push_back(whole.sliced(axis, start, size));
    start += size;
  }
  return parts;
}

void store_product_of_group(const Value& out, const Value& x, const Value& weight,
                            const Value& bias) {
  Formula& f = *x.formula;
  check_rank(x, 2);
  check_depths(x, x.from_end(0), weight, weight.shape[0]);
  const Dims batch = part_of(x.shape, 0, x.rank() - 2);
  const Dims shape = joined(batch, dims_of({x.from_end(1), weight.shape[1]}));
  check_shape(bias, dims_of({weight.shape[1]}), "with an element for each column");
  const bool has_terms = weight.shape[0] > 0;
  const Value product =
      has_terms ? f.new_result(f.working(), shape) : f.full(shape, Scalar::of(0.0));
  if (has_terms) {
    f.add(Matmul{f.working()}, batch.size(), {x, weight.broadcast_to(joined(batch, weight.shape))},
          {product});
  }
  store(out, bias ? product + bias : product, "that of the product");
}

// For groups whose sizes phase one knows, each of which takes a step. `x` has a member for each.
void store_known_groups(const GroupedOperands& all, const List& x, bool is_joined, int64_t rows) {
  const int64_t groups = std::ssize(x.value);
  check_group_count(all.weight, 2, groups);
  const bool has_bias = !all.bias.value.empty();
  if (has_bias) check_group_count(all.bias, 1, groups);
  List out = all.out;
  if (is_joined) {
    const Value& whole = all.out.value[0];
    check_rank(whole, 2, 2);
    check_shape(whole, dims_of({rows, whole.shape[1]}), "with the rows of x");
    for (const Value& member : x.value) check_rank(member, 2, 2);
    const GroupSizes heights = heights_of_groups(x, groups);
    out = cut_into_groups(whole, 0, heights);
    fill(whole.sliced(0, total_of_groups(heights), rows - total_of_groups(heights)), 0);
  }
  check_same_size(out.name, out.value.size(), x);
  for (int64_t i = 0; i < groups; ++i) {
    store_product_of_group(out.value[static_cast<size_t>(i)], x.value[static_cast<size_t>(i)],
                           member_for_group(all.weight, 2, i),
                           has_bias ? member_for_group(all.bias, 1, i) : Value());
  }
}

// Checks what all forms share, and returns the number of weights.
int64_t checked_weight_count(const GroupedOperands& all, bool is_joined) {
  if (is_joined && all.out.value.size() != 1) {
    refuse("{} has {} tensors; with a splitItem of 2 or 3 it must have one", all.out.name,
           all.out.value.size());
  }
  const int64_t groups = group_count(all.weight, 2);
  if (std::cmp_greater(groups, kMaxListSize)) {
    refuse("{} has {} groups; it must have at most {}", all.weight.name, groups, kMaxListSize);
  }
  return groups;
}

int64_t rows_of_all(const List& x) {
  int64_t rows = 0;
  for (const Value& member : x.value)
    rows = saturated_sum(rows, member.as_vector_at_least().shape[0]);
  return rows;
}

// A list that the shapes make needless must agree with them.
void fault_unless_sizes(const Value& list, bool holds_sizes, GroupSizes sizes) {
  check_shape(list, dims_of({std::ssize(sizes)}), "with an entry for each weight");
  if (!holds_sizes) std::partial_sum(sizes.begin(), sizes.end(), sizes.begin(), saturated_sum);
  fault_if(map(kNotEqual, {list, list.formula->constants(std::move(sizes))}), list.name,
           "gives other sizes than the tensors of the lists have; they must agree");
}

GroupSizes sizes_between(const Integers& ends, int64_t groups, int64_t rows) {
  check_size(ends, static_cast<size_t>(groups), "one for each weight");
  check_each_between(ends, 0, rows);
  if (!std::ranges::is_sorted(ends.value)) {
    refuse("{} is {}; no entry may be below the one before it", ends.name, text_of(ends));
  }
  GroupSizes sizes(ends.value.size());
  std::adjacent_difference(ends.value.begin(), ends.value.end(), sizes.begin());
  return sizes;
}

constexpr Contract kGroupedProducts = summed(kUpToFloat).with_workspace();
constexpr Role kNullListIn = {roles::kTensorList, roles::kUnimplemented, roles::kRead, true};

}  // namespace

#define NULL_LIST_ONLY(name) (const aclTensorList*, name, kNullListIn)

FOOTHILL_OPERATOR(GroupedMatmul, "?grouped_matmul",
                  "x[g] @ weight[g] + bias[g] for each group; groupListOptional has the row of a "
                  "single x at which each ends, and a splitItem of 2 or 3 joins the results' rows",
                  kGroupedProducts, LIST(x), LIST(weight), OPTIONAL(LIST(biasOptional)),
                  NULL_LIST_ONLY(scaleOptional), NULL_LIST_ONLY(offsetOptional),
                  NULL_LIST_ONLY(antiquantScaleOptional), NULL_LIST_ONLY(antiquantOffsetOptional),
                  OPTIONAL(ARRAY(groupListOptional)), NUMBER(int64_t, splitItem), LIST_OUT(y)) {
  const GroupedOperands all = {a.x, a.weight, a.biasOptional, a.y};
  const bool is_joined = joins_outputs(a.splitItem);
  const int64_t groups = checked_weight_count(all, is_joined);
  const int64_t rows = rows_of_all(a.x);
  const Integers& ends = a.groupListOptional;
  if (ends.value.empty()) return store_known_groups(all, a.x, is_joined, rows);
  const GroupSizes sizes = sizes_between(ends, groups, rows);
  const bool is_cut = a.x.value.size() == 1;
  if (!is_cut && sizes != heights_of_groups(a.x, groups)) {
    refuse("{} is {}; it must have the running sums of the rows of {}", ends.name, text_of(ends),
           a.x.name);
  }
  store_known_groups(all, is_cut ? cut_into_groups(a.x.value[0], 0, sizes) : a.x, is_joined, rows);
}

FOOTHILL_OPERATOR(
    GroupedMatmulV4, "?grouped_matmul_v4",
    "GroupedMatmul with the list on the device, where a groupListType of 1 means sizes in place of "
    "ends; groupType is -1 for no list, 0 to split the rows of x, or 2 to split the depth",
    kGroupedProducts, LIST(x), LIST(weight), OPTIONAL(LIST(biasOptional)),
    NULL_LIST_ONLY(scaleOptional), NULL_LIST_ONLY(offsetOptional),
    NULL_LIST_ONLY(antiquantScaleOptional), NULL_LIST_ONLY(antiquantOffsetOptional),
    NULL_LIST_ONLY(perTokenScaleOptional), OPTIONAL(INDEX(groupListOptional)),
    NULL_LIST_ONLY(activationInputOptional), NULL_LIST_ONLY(activationQuantScaleOptional),
    NULL_LIST_ONLY(activationQuantOffsetOptional), NUMBER(int64_t, splitItem),
    NUMBER(int64_t, groupType), NUMBER(int64_t, groupListType), ZERO_ONLY(actType), LIST_OUT(out),
    NULL_LIST_ONLY(activationFeatureOutOptional), NULL_LIST_ONLY(dynQuantScaleOutOptional)) {
  constexpr int64_t kDepth = 2;
  if (a.groupType.value < -1 || a.groupType.value == 1 || a.groupType.value > kDepth) {
    refuse("{} is {}; it must be -1, 0 or 2", a.groupType.name, a.groupType.value);
  }
  const GroupedOperands all = {a.x, a.weight, a.biasOptional, a.out};
  const bool is_joined = joins_outputs(a.splitItem);
  const bool splits_depth = a.groupType.value == kDepth;
  const bool holds_sizes = checked_between(a.groupListType, 0, 1) == 1;
  const int64_t groups = checked_weight_count(all, is_joined);
  const Value& list = a.groupListOptional;
  if (!list) return store_known_groups(all, a.x, is_joined, rows_of_all(a.x));
  const bool is_cut = a.x.value.size() == 1;
  if (is_cut && is_joined) {
    return (splits_depth ? store_depth_groups : store_row_groups)(all, list, holds_sizes);
  }
  const List& sized = splits_depth ? a.weight : is_cut ? a.out : a.x;
  const GroupSizes sizes = heights_of_groups(sized, groups);
  fault_unless_sizes(list, holds_sizes, sizes);
  const List x = is_cut ? cut_into_groups(a.x.value[0], splits_depth ? 1 : 0, sizes) : a.x;
  store_known_groups(all, x, is_joined, rows_of_all(a.x));
}

#undef NULL_LIST_ONLY

}  // namespace foothill::ops
