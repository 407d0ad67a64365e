// Tables whose rows are looked up by index.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "ops/indexing/scattering.h"
#include "ops/operator.h"
#include "ops/reductions/vector_norms.h"

namespace foothill::ops {
namespace {

enum BagMode : uint8_t { kSumOfBag, kMeanOfBag, kMaximumOfBag };

// The bag of each index.
Value checked_bags(const Value& offsets, int64_t indices) {
  if (offsets.count == 0) return runs_of_places(offsets, indices);
  const Value starts = offsets.sliced(0, 0, offsets.count - 1);
  const Value ends = offsets.sliced(0, 1, offsets.count - 1);
  fault_if(map(kNotEqual, {offsets.sliced(0, 0, 1), 0}), offsets.name, "does not start with 0");
  fault_if(map(kLogicalOr, {(ends < starts), (ends > indices)}), offsets.name,
           "holds a number that is below the one before it, or above the number of indices");
  return runs_of_places(ends, indices);
}

// The rows that are looked up may far outgrow every operand, so they come a part at a time. Results
// have one more bag than the operator's, for the rows that are in none.
class BagParts {
 public:
  BagParts(const Value& weight, const Value& indices, Value bag_of_index, int64_t bags)
      : weight_(weight),
        indices_(indices),
        bags_(std::move(bag_of_index)),
        shape_(dims_of({bags + 1, weight.shape[1]})),
        part_(std::max({count_of(shape_), indices.count, int64_t{1} << 20}) / weight.shape[1]) {}

  // `factors` may be absent.
  [[nodiscard]] Value combined(Combiner combiner, double start, const Value& factors) const {
    Formula& f = *weight_.formula;
    Value result = filled_buffer(f, f.working(), shape_, start);
    for (int64_t first = 0; first < indices_.count; first += part_) {
      const Value rows = index_select(weight_, 0, part_of_vector(indices_, first));
      index_copy(result, 0, part_of_vector(bags_, first),
                 factors ? rows * part_of_vector(factors, first).with_axis(1) : rows, combiner);
    }
    return result;
  }

  // For each bag and column, the first place in the indices whose row has that maximum.
  [[nodiscard]] Value first_places_of(const Value& maxima) const {
    Formula& f = *weight_.formula;
    const int64_t last = indices_.count - 1;
    Value places = filled_buffer(f, DType::kInt64, shape_, last);
    for (int64_t first = 0; first < indices_.count; first += part_) {
      const Value bags = part_of_vector(bags_, first);
      const Value rows = index_select(weight_, 0, part_of_vector(indices_, first));
      const Value wins = map(
          kLogicalOr, {equal(rows, index_select(maxima, 0, bags)), map(kNotEqual, {rows, rows})});
      index_copy(places, 0, bags, where(wins, f.arange(bags.count, first).with_axis(1), last),
                 Combiner::kMinimum);
    }
    return places;
  }

 private:
  [[nodiscard]] Value part_of_vector(const Value& vector, int64_t first) const {
    return vector.sliced(0, first, std::min(part_, vector.count - first));
  }

  Value weight_;
  Value indices_;
  Value bags_;
  Dims shape_;
  int64_t part_;
};

Value unless_left_empty(const Value& output) {
  return output.shape == dims_of({0}) ? Value() : output;
}

// As in PyTorch, the divisor leaves a row just short of the limit.
Value shortened_rows(const Value& rows, double limit, double p) {
  const Value norms = p_norm(rows, axes_between(1, 2), p);
  return rows * where(norms > limit, limit / (norms + 1e-7), 1);
}

}  // namespace

FOOTHILL_OPERATOR(Embedding, "embedding", "the rows of weight that indices names", exact(kNumeric),
                  IN(weight), INDEX(indices), OUT(out)) {
  check_rank(a.weight, 2, 2);
  check_same_dtype(a.out, a.weight);
  store(a.out, index_select(a.weight, 0, a.indices), "with a row for each index");
}

FOOTHILL_OPERATOR(
    EmbeddingDenseBackward, "?embedding_dense_backward",
    "for each of numWeights rows, the sum of the rows of grad whose index names it, or with "
    "scaleGradByFreq their mean; 0 for row paddingIdx",
    summed(kFloats), IN(grad), INDEX(indices), NUMBER(uint64_t, numWeights),
    NUMBER(uint64_t, paddingIdx), NUMBER(bool, scaleGradByFreq), OUT(out)) {
  check_rank(a.grad, 1);
  const int64_t rows = checked_between(a.numWeights, 0);
  const int64_t padding = checked_between(a.paddingIdx, -1, rows - 1);
  const Value index = named(checked_reshape(a.indices, part_of(a.grad.shape, 0, a.grad.rank() - 1)),
                            a.indices.name);
  check_shape(a.out, dims_of({rows, a.grad.from_end(0)}),
              "with numWeights rows like those of grad");
  Value terms = a.grad;
  if (a.scaleGradByFreq) {
    terms =
        terms / index_select(uses_of_places(index, rows), 0, index).padded_to_rank(terms.rank());
  }
  const Value sums = zeroed_sums(a.out, f.working());
  index_copy(sums, 0, index, terms, Combiner::kAdd);
  if (padding >= 0 && index.count > 0) fill(sums.sliced(0, padding, 1), 0);
}

FOOTHILL_OPERATOR(
    EmbeddingBag, "?embedding_bag",
    "for each run of indices that starts at an offset, the rows of weight but paddingIdx: their "
    "sum for mode 0, mean for 1 or maximum for 2; offset2bag has the bag of each index, bagSize "
    "the rows in each bag, and maxIndices the row of each maximum",
    summed(kFloats), IN(weight), INDEX(indices), INDEX(offsets), NUMBER(bool, scaleGradByFreq),
    NUMBER(int64_t, mode), NUMBER(bool, sparse), OPTIONAL(IN(perSampleWeights)),
    NUMBER(bool, includeLastOffset), NUMBER(int64_t, paddingIdx), OUT(output),
    INDEX_OUT(offset2bag), INDEX_OUT(bagSize), INDEX_OUT(maxIndices)) {
  check_rank(a.weight, 2, 2);
  check_rank(a.indices, 1, 1);
  check_rank(a.offsets, 1, 1);
  const int64_t mode = checked_between(a.mode, kSumOfBag, kMaximumOfBag);
  const int64_t padding = checked_between(a.paddingIdx, -1, a.weight.shape[0] - 1);
  if (a.perSampleWeights && mode != kSumOfBag)
    refuse("mode is {}; with perSampleWeights it must be 0, the sum", mode);
  check_same_shape(a.perSampleWeights, a.indices);
  const int64_t bags = a.offsets.count - (a.includeLastOffset ? 1 : 0);
  if (bags < 0) refuse("offsets is empty; with includeLastOffset it must have an element");
  check_shape(a.output, dims_of({bags, a.weight.shape[1]}), "with a row of weight for each bag");
  check_shape(a.bagSize, dims_of({bags}), "with an element for each bag");
  const Value winners = mode == kMaximumOfBag ? a.maxIndices : unless_left_empty(a.maxIndices);
  check_same_shape(winners, mode == kMaximumOfBag ? a.output : a.bagSize);

  Value bag_of_index = checked_bags(a.offsets, a.indices.count);
  store(unless_left_empty(a.offset2bag), bag_of_index, "the shape of indices, or [0]");
  if (padding >= 0) bag_of_index = where(equal(a.indices, padding), bags, bag_of_index);
  const Value sizes = uses_of_places(bag_of_index, bags + 1).sliced(0, 0, bags);
  store(a.bagSize, sizes);
  if (mode != kMaximumOfBag) store(winners, sizes);
  if (a.output.count == 0) return;

  const BagParts parts(a.weight, a.indices, bag_of_index, bags);
  if (mode != kMaximumOfBag) {
    const Value sums = parts.combined(Combiner::kAdd, 0, a.perSampleWeights).sliced(0, 0, bags);
    return store(a.output,
                 mode == kSumOfBag ? sums : sums / map(kMaximum, {sizes, 1}).with_axis(1));
  }
  const Value is_filled = (sizes > 0).with_axis(1);
  const Value maxima =
      parts.combined(Combiner::kMaximum, -std::numeric_limits<double>::infinity(), {});
  store(a.output, where(is_filled, maxima.sliced(0, 0, bags), 0));
  if (a.indices.count == 0) return fill(winners, 0);
  const Value places = parts.first_places_of(maxima).sliced(0, 0, bags);
  store(winners, where(is_filled, index_select(a.indices, 0, places), 0));
}

FOOTHILL_OPERATOR(EmbeddingRenorm, "?embedding_renorm",
                  "self, with each row that indices names scaled down to a norm of maxNorm, if its "
                  "norm of order normType is above that",
                  summed(kFloats), IN_OUT(selfRef), INDEX(indices), NUMBER(double, maxNorm),
                  NUMBER(double, normType)) {
  check_rank(a.selfRef, 2, 2);
  if (std::isnan(a.normType)) refuse("normType is nan; it must be a number or an infinity");
  const int64_t rows = a.selfRef.shape[0];
  const Value index = checked_positions(as_one_vector(a.indices), rows);
  if (a.selfRef.count == 0 || index.count == 0) return;
  // It works on the rows that are named or on the whole table, whichever is smaller.
  if (index.count < rows) {
    return index_copy(a.selfRef, 0, index,
                      shortened_rows(index_select(a.selfRef, 0, index), a.maxNorm, a.normType));
  }
  const Value is_named = (uses_of_places(index, rows) > 0).with_axis(1);
  store(a.selfRef, where(is_named, shortened_rows(a.selfRef, a.maxNorm, a.normType), a.selfRef));
}

FOOTHILL_OPERATOR(OneHot, "?one_hot",
                  "along a new axis of numClasses, onValue at the place that each element of self "
                  "names and offValue elsewhere; a class out of range has no such place",
                  exact(kReals).with_indices(kIntegers), INDEX(self), NUMBER(int64_t, numClasses),
                  IN(onValue), IN(offValue), NUMBER(int64_t, axis), OUT(out)) {
  const int64_t rank = std::ssize(a.self.shape) + 1;
  const auto axis = static_cast<size_t>((checked_between(a.axis, -rank, rank - 1) + rank) % rank);
  const Value classes = f.arange(checked_between(a.numClasses, 0));
  check_same_dtype(a.onValue, a.out);
  check_same_dtype(a.offValue, a.out);
  const Value is_on =
      equal(a.self.with_axis(axis), classes.padded_to_rank(a.self.rank() + 1 - axis));
  store(a.out, where(is_on, checked_reshape(a.onValue, {}), checked_reshape(a.offValue, {})),
        "that of self with numClasses at axis");
}

}  // namespace foothill::ops
