// Sending tokens to the experts that they chose, and bringing the results back.
//
// A choice is one token's choice of one expert. Choices are numbered token by token, and a choice's
// place is its row once they are sorted by expert.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The limit on hardware.
constexpr int64_t kMostExperts = 10240;

void check_not_padded(bool is_padded) {
  if (is_padded) refuse("paddedMode is set; it may not be, since that mode is not implemented");
}

// As a vector.
Value checked_choices(const Value& experts, const Value& tokens) {
  check_rank(tokens, 2, 2);
  if (experts.shape[0] != tokens.shape[0] || experts.count > INT32_MAX) {
    refuse(
        "{} has shape {}; it must have a row for each of the {} tokens, and fewer than 2^31 "
        "elements",
        experts.name, to_string(experts.shape), tokens.shape[0]);
  }
  return reshape(experts, dims_of({experts.count}));
}

// For each number below `extent`, where it is in `order`, or else -1.
Value inverse_order(const Value& order, int64_t extent) {
  Formula& f = *order.formula;
  Value inverse = f.new_buffer(DType::kInt64, dims_of({extent}));
  fill(inverse, -1);
  index_copy(inverse, 0, order, f.arange(order.count));
  return inverse;
}

// The rows of `data` for those choices, of which each row has `width`.
Value rows_of_choices(const Value& data, const Value& choices, int64_t width) {
  return index_select(data, 0, map(kFloorDivide, {choices, std::max<int64_t>(width, 1)}));
}

// The same, with zeros for a choice of -1.
Value rows_or_zeros(const Value& data, const Value& choices, int64_t width) {
  if (data.shape[0] == 0 || width == 0) {
    return data.formula->full(joined(choices.shape, part_of(data.shape, 1, data.rank())),
                              Scalar::zero(data.dtype));
  }
  const Value rows = rows_of_choices(data, map(kMaximum, {choices, 0}), width);
  return where((choices >= 0).padded_to_rank(rows.rank()), rows, Scalar::zero(data.dtype));
}

// As [tokens, width].
Value places_by_token(const Value& places, int64_t width, const char* source) {
  check_rank(places, 1, 1);
  if (width < 1 || places.count % width != 0) {
    refuse(
        "{} gives {} choices for each token; that must be a positive divisor of the {} elements "
        "of {}",
        source, width, places.count, places.name);
  }
  return places.split(0, places.count / width, width);
}

Value places_by_token(const Value& places, const Value& weights) {
  if (!weights) return places_by_token(places, 1, places.name);
  check_rank(weights, 2, 2);
  Value by_token = places_by_token(places, weights.shape[1], weights.name);
  check_shape(weights, by_token.shape, "one for each of sortedIndices");
  return by_token;
}

// As [tokens, width, size]. A place past the last row is that of a choice that was dropped, and
// gives zeros.
Value rows_at_places(const Value& rows, const Value& places) {
  check_rank(rows, 2, 2);
  if (rows.shape[0] >= places.count) return index_select(rows, 0, places);
  const Value checked = index_select(rows.formula->arange(places.count), 0, places);
  return rows_or_zeros(rows, where(checked < rows.shape[0], checked, -1), 1);
}

void store_sum_of_choices(const Value& out, const Value& rows) {
  store_reduced(out, rows.shape[1] == 1 ? rows : sum(rows, dims_of({1})), dims_of({1}), false);
}

// The experts that take tokens.
struct ExpertRange {
  ExpertRange(Integer experts, const Integers& range)
      : end(checked_between(experts, 0, kMostExperts)) {
    if (range.value.empty()) return;
    check_size(range, 2, "the first expert and the one after the last");
    first = checked_between({range.name, range.value[0]}, 0, end);
    end = checked_between({range.name, range.value[1]}, first, end);
  }

  [[nodiscard]] int64_t size() const { return end - first; }

  // The place of each expert's first choice, and then the place after the last.
  [[nodiscard]] Value starts_in(const Value& sorted) const {
    Formula& f = *sorted.formula;
    const Dims shape = dims_of({size() + 1});
    if (sorted.count == 0) return f.full(shape, Scalar::of(int64_t{0}));
    Value starts = f.new_result(DType::kInt64, shape);
    f.add(Search{DType::kInt64, false}, 0, {f.arange(size() + 1, first), sorted}, {starts});
    return starts;
  }

  int64_t first = 0;
  int64_t end;
};

// Rows of (expert, count) for those that have tokens, and then zeros.
void store_busy_experts(const Value& out, const Value& counts, int64_t first, int64_t experts) {
  check_shape(out, dims_of({experts, 2}), "with a pair for each expert");
  const Value order = first_in_order(equal(counts, 0), 0, counts.count, false).indices;
  const Value busy = index_select(counts, 0, order).with_axis(1);
  const Value pairs = out.sliced(0, 0, counts.count);
  fill(pairs.sliced(1, 0, 1), where(busy > 0, order.with_axis(1) + first, 0));
  fill(pairs.sliced(1, 1, 1), busy);
  fill(out.sliced(0, counts.count, experts - counts.count), 0);
}

constexpr Contract kTokenMoving = exact(kFloats | DTypeSet{DType::kInt8});

}  // namespace

FOOTHILL_OPERATOR(MoeTokenPermute, "?moe_token_permute",
                  "a row of tokens for each of its indices, in their stable order, up to "
                  "numOutTokens, which counts from the end unless it is positive; sortedIndicesOut "
                  "has the place of each index in that order",
                  kTokenMoving, IN(tokens), INDEX(indices), NUMBER(int64_t, numOutTokens),
                  NUMBER(bool, paddedMode), OUT(permuteTokensOut), INDEX_OUT(sortedIndicesOut)) {
  check_not_padded(a.paddedMode);
  check_rank(a.indices, 1, 2);
  check_same_dtype(a.permuteTokensOut, a.tokens);
  const Value choices = checked_choices(a.indices, a.tokens);
  const int64_t wanted_rows = checked_between(a.numOutTokens, -choices.count);
  const int64_t rows =
      wanted_rows > 0 ? std::min(wanted_rows, choices.count) : choices.count + wanted_rows;
  const Value order = first_in_order(choices, 0, choices.count, false).indices;
  store(a.permuteTokensOut, rows_of_choices(a.tokens, order.sliced(0, 0, rows),
                                            a.indices.rank() == 2 ? a.indices.shape[1] : 1));
  store(a.sortedIndicesOut, inverse_order(order, choices.count), "one for each of indices");
}

FOOTHILL_OPERATOR(MoeTokenPermuteGrad, "?moe_token_permute_grad",
                  "the gradient of MoeTokenPermute with respect to tokens, each of which had "
                  "numTopk indices",
                  summed(kFloats), IN(permutedOutputGrad), INDEX(sortedIndices),
                  NUMBER(int64_t, numTopk), NUMBER(bool, paddedMode), OUT(out)) {
  check_not_padded(a.paddedMode);
  const Value places = places_by_token(a.sortedIndices, a.numTopk.value, a.numTopk.name);
  store_sum_of_choices(a.out, rows_at_places(a.permutedOutputGrad, places));
}

FOOTHILL_OPERATOR(MoeTokenUnpermute, "?moe_token_unpermute",
                  "for each row of probsOptional, the sum of its weights times the rows of "
                  "permutedTokens that sortedIndices names; without weights, those rows",
                  summed(kFloats), IN(permutedTokens), INDEX(sortedIndices),
                  OPTIONAL(IN(probsOptional)), NUMBER(bool, paddedMode),
                  OPTIONAL(ARRAY(restoreShapeOptional)), OUT(out)) {
  check_not_padded(a.paddedMode);
  const Value rows =
      rows_at_places(a.permutedTokens, places_by_token(a.sortedIndices, a.probsOptional));
  store_sum_of_choices(a.out, a.probsOptional ? rows * a.probsOptional.with_axis(2) : rows);
}

FOOTHILL_OPERATOR(MoeTokenUnpermuteGrad, "?moe_token_unpermute_grad",
                  "the gradient of MoeTokenUnpermute with respect to permutedTokens, where "
                  "sortedIndices names no row twice; probsGradOut is written if there are weights",
                  summed(kFloats), OPTIONAL(IN(permutedTokens)), IN(unpermutedTokensGrad),
                  INDEX(sortedIndices), OPTIONAL(IN(probsOptional)), NUMBER(bool, paddedMode),
                  OPTIONAL(ARRAY(restoreShapeOptional)), OUT(permutedTokensGradOut),
                  OPTIONAL(OUT(probsGradOut))) {
  check_not_padded(a.paddedMode);
  const Value& out = a.permutedTokensGradOut;
  const Value& dy = a.unpermutedTokensGrad;
  const Value places = places_by_token(a.sortedIndices, a.probsOptional);
  check_rank(out, 2, 2);
  if (a.permutedTokens) check_same_shape(out, a.permutedTokens);
  check_shape(dy, dims_of({places.shape[0], out.shape[1]}), "with a row for each token");
  const Value choices = inverse_order(a.sortedIndices, std::max(places.count, out.shape[0]))
                            .sliced(0, 0, out.shape[0]);
  const Value rows = rows_or_zeros(dy, choices, places.shape[1]);
  if (!a.probsOptional) return store(out, rows);
  const Value weights = reshape(a.probsOptional, a.sortedIndices.shape);
  store(out, rows * rows_or_zeros(weights, choices, 1).with_axis(1));
  const Value tokens = rows_at_places(required(a.permutedTokens, "probsOptional"), places);
  store_reduced(a.probsGradOut, sum(tokens * dy.with_axis(1), dims_of({2})), dims_of({2}), false);
}

FOOTHILL_OPERATOR(
    MoeInitRoutingV3, "?moe_init_routing_v3",
    "a row of x for each of its expertIdx, in their stable order, or with dropPadMode 1 "
    "expertCapacity rows for each expert; the other outputs map the rows, count each expert's, and "
    "hold scaleOptional in their order",
    kTokenMoving, IN(x), INDEX(expertIdx), OPTIONAL(IN(scaleOptional)), NULL_ONLY(offsetOptional),
    NUMBER(int64_t, activeNum), NUMBER(int64_t, expertCapacity), NUMBER(int64_t, expertNum),
    NUMBER(int64_t, dropPadMode), NUMBER(int64_t, expertTokensNumType),
    NUMBER(bool, expertTokensNumFlag), NUMBER(int64_t, quantMode),
    OPTIONAL(ARRAY(activeExpertRangeOptional)), NUMBER(int64_t, rowIdxType), OUT(expandedXOut),
    INDEX_OUT(expandedRowIdxOut), OPTIONAL(INDEX_OUT(expertTokensCountOrCumsumOut)),
    OPTIONAL(OUT(expandedScaleOut))) {
  if (a.quantMode.value != -1) {
    refuse("{} is {}; it must be -1, since Foothill implements no quantisation here",
           a.quantMode.name, a.quantMode.value);
  }
  check_rank(a.expertIdx, 2, 2);
  check_same_dtype(a.expandedXOut, a.x);
  const Value experts = checked_choices(a.expertIdx, a.x);
  check_shape(a.scaleOptional, dims_of({a.x.shape[0]}), "one for each row of x");
  const ExpertRange range(a.expertNum, a.activeExpertRangeOptional);
  const bool pads = checked_between(a.dropPadMode, 0, 1) == 1;
  const bool maps_places = checked_between(a.rowIdxType, 0, pads ? 0 : 1) == 1;

  // The choices of experts outside the range come last.
  const Sorted sorted =
      first_in_order(where(experts < range.first, INT64_MAX, experts), 0, experts.count, false);
  const Value starts = range.starts_in(sorted.values);
  const Value firsts = starts.sliced(0, 0, range.size());
  const Value ends = starts.sliced(0, 1, range.size());
  const Value places = inverse_order(sorted.indices, experts.count);
  const Value is_active = places < starts.sliced(0, range.size(), 1);

  const int64_t count_type = checked_between(a.expertTokensNumType, 0, 2);
  if (const Value out =
          output_if(a.expertTokensNumFlag, a.expertTokensCountOrCumsumOut, "expertTokensNumFlag")) {
    if (count_type == 2) {
      store_busy_experts(out, ends - firsts, range.first, a.expertNum.value);
    } else {
      store(out, count_type == 0 && !pads ? ends : ends - firsts, "one for each active expert");
    }
  }

  const int64_t width = a.expertIdx.shape[1];
  if (!pads) {
    const int64_t most = checked_between(a.activeNum, -1);
    const Value choices =
        sorted.indices.sliced(0, 0, most > 0 ? std::min(most, experts.count) : experts.count);
    store(a.expandedXOut, rows_of_choices(a.x, choices, width));
    if (a.scaleOptional)
      store(a.expandedScaleOut, rows_of_choices(a.scaleOptional, choices, width));
    return store(a.expandedRowIdxOut, maps_places ? sorted.indices : where(is_active, places, -1));
  }

  if (checked_between(a.expertNum, 1) != range.size()) {
    refuse("{} is {}; since {} is 1, it must hold all {} experts", a.activeExpertRangeOptional.name,
           text_of(a.activeExpertRangeOptional), a.dropPadMode.name, a.expertNum.value);
  }
  const int64_t capacity = checked_between(a.expertCapacity, 1, INT32_MAX / range.size());
  check_shape(a.expandedXOut, dims_of({range.size(), capacity, a.x.shape[1]}),
              "with expertCapacity rows for each expert");
  const Value slots = firsts.with_axis(1) + f.arange(capacity);
  // Shifting by one makes an empty slot -1.
  const Value choices =
      rows_or_zeros(sorted.indices + 1, where(slots < ends.with_axis(1), slots, -1), 1) - 1;
  store(a.expandedXOut, rows_or_zeros(a.x, choices, width));
  if (a.scaleOptional)
    store_flat(a.expandedScaleOut, rows_or_zeros(a.scaleOptional, choices, width));
  const Value own = where(is_active, experts, 0);
  const Value turn = where(is_active, places - index_select(firsts, 0, own), capacity);
  store(a.expandedRowIdxOut, where(turn < capacity, own * capacity + turn, -1));
}

}  // namespace foothill::ops
