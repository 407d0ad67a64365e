// Distances between all pairs of points, and their gradient.
#include "ops/reductions/distances.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "ops/operator.h"
#include "ops/reductions/vector_norms.h"

namespace foothill::ops {
namespace {

double checked_distance_order(Named<double> p) {
  if (p.value >= 0) return p.value;
  refuse("{} is {}; it must be 0 or more, or infinity", p.name, p.value);
}

// [batch..., N, M, D], the shape of all the differences.
Dims checked_pairs_shape(const Value& x1, const Value& x2) {
  check_rank(x1, 2);
  check_rank(x2, 2);
  check_depths(x1, x1.from_end(0), x2, x2.from_end(0));
  const Dims shape =
      joined(checked_batch(x1, x2), dims_of({x1.from_end(1), x2.from_end(1), x1.from_end(0)}));
  if (count_of(shape) < INT64_MAX) return shape;
  refuse("{} {} and {} {} have 2^63 differences or more; they must have fewer", x1.name,
         to_string(x1.shape), x2.name, to_string(x2.shape));
}

// Views in the rank of the differences, each with all of their batch and N.
using PairViews = std::vector<Value>;

PairViews point_pairs(const Value& x1, const Value& x2, const Dims& shape) {
  return {x1.with_axis(x1.rank() - 1).broadcast_to(shape),
          x2.with_axis(x2.rank() - 2).broadcast_to(shape)};
}

// All the differences at once would dwarf the operands, so this cuts the views into blocks of whole
// rows of x1. The number of blocks is bounded too, since each takes steps of its own.
std::vector<PairViews> blocks_of_pairs(const PairViews& whole) {
  constexpr int64_t kUsualSize = 1 << 20;
  constexpr int64_t kUsualMostBlocks = 1 << 12;
  const int64_t size = std::max(kUsualSize, whole[0].count / kUsualMostBlocks);
  std::vector<PairViews> blocks = {whole};
  for (size_t axis = 0; axis + 2 < whole[0].rank() && blocks[0][0].count > size; ++axis) {
    const int64_t extent = whole[0].shape[axis];
    const int64_t length = std::max<int64_t>(size / (blocks[0][0].count / extent), 1);
    std::vector<PairViews> smaller;
    for (const PairViews& block : blocks) {
      for (int64_t start = 0; start < extent; start += std::min(length, extent - start)) {
        for (Value& view : smaller.emplace_back(block))
          view = view.sliced(axis, start, std::min(length, extent - start));
      }
    }
    blocks = std::move(smaller);
  }
  return blocks;
}

// The points lie along the last axis, on which `out` has an extent of 1.
void store_distances(const Value& out, const Value& x, const Value& y, double p) {
  if (p != 2) out.formula->compute_in(DType::kDouble);
  const Value differences = x - y;
  fill(out, p_norm(differences, axes_between(out.rank() - 1, out.rank()), p));
}

// The gradient for x1 [..., N, D] of `distances` [..., N, M], the p-norms of its rows less those of
// x2 [..., M, D]. `grad` is the gradient for those. A p of -1 stands for infinity. The batches
// broadcast, and the result is summed over the axes on which `out` does.
void store_cdist_gradient(const Value& out, const Value& grad, const Value& x1, const Value& x2,
                          const Value& distances, Named<double> p) {
  const double order =
      p.value == -1 ? std::numeric_limits<double>::infinity() : checked_distance_order(p);
  const Dims shape = checked_pairs_shape(x1, x2);
  const size_t rank = shape.size() - 1;
  check_shape(grad, part_of(shape, 0, rank), "one element for each pair of points");
  check_same_shape(distances, grad);
  const Dims points = dims_of({x1.from_end(1), x1.from_end(0)});
  const Dims full = joined(part_of(shape, 0, rank - 2), points);
  check_rank(out, 2);
  check_shape(out, joined(part_of(out.shape, 0, out.rank() - 2), points), "a row for each point");
  check_broadcasts_to(out, full, "the shape of the points over the whole batch");
  if (order == 0 || count_of(shape) == 0) return fill(out, 0);

  Formula& f = *out.formula;
  const Value totals = out.shape == full ? out : f.new_buffer(f.working(), full);
  const Value coincide = equal(distances, 0);
  PairViews whole = point_pairs(x1, x2, shape);
  whole.push_back(where(coincide, 0, grad).with_axis(rank));
  whole.push_back(
      where(coincide, Scalar::of(1.0).cast(distances.dtype), distances).with_axis(rank));
  whole.push_back(totals.with_axis(rank - 1));
  for (const PairViews& block : blocks_of_pairs(whole)) {
    const Value terms = distance_slopes(block[0] - block[1], block[3], order) * block[2];
    fill(block[4], sum(terms, axes_between(rank - 1, rank)));
  }
  if (out.shape == full) return;
  Value widened = out;
  while (widened.rank() < rank) widened = widened.with_axis(0);
  fill(widened, sum_to(totals, widened.shape));
}

}  // namespace

Value distance_slopes(const Value& differences, const Value& distances, double p) {
  if (p == 2) return differences / distances;
  Value signs = map(kSign, {differences});
  if (p == 1 || differences.count == 0) return signs;
  if (std::isinf(p)) {
    // In a half type, differences just short of the largest would round to the distance too.
    const Value sizes = abs(differences);
    return signs * equal(sizes, amax(sizes, axes_between(sizes.rank() - 1, sizes.rank())));
  }
  return where(equal(differences, 0), 0, signs * pow(abs(differences) / distances, p - 1));
}

FOOTHILL_OPERATOR(Cdist, "?cdist",
                  "the p-norm of each row of x1 less each row of x2; batch axes broadcast, and "
                  "computeMode changes nothing",
                  summed(kFloats), IN(x1), IN(x2), NUMBER(float, p), NUMBER(int64_t, computeMode),
                  OUT(out)) {
  const double p = checked_distance_order({"p", a.p});
  checked_between(a.computeMode, 0, 2);
  const Dims shape = checked_pairs_shape(a.x1, a.x2);
  check_shape(a.out, part_of(shape, 0, shape.size() - 1), "one element for each pair of points");
  if (count_of(shape) == 0) return fill(a.out, 0);
  PairViews whole = point_pairs(a.x1, a.x2, shape);
  whole.push_back(a.out.padded_to_rank(shape.size()));
  for (const PairViews& block : blocks_of_pairs(whole))
    store_distances(block[2], block[0], block[1], p);
}

FOOTHILL_OPERATOR(CdistBackward, "?cdist_backward",
                  "the gradient of Cdist for x1, from its result cdist; a p of -1 means infinity",
                  summed(kFloats), IN(grad), IN(x1), IN(x2), IN(cdist), NUMBER(float, p),
                  OUT(out)) {
  store_cdist_gradient(a.out, a.grad, a.x1, a.x2, a.cdist, {"p", a.p});
}

FOOTHILL_OPERATOR(Pdist, "?pdist", "the p-norm of each row of self less each later row",
                  summed(kFloats), IN(self), NUMBER(float, p), OUT(out)) {
  const double p = checked_distance_order({"p", a.p});
  check_rank(a.self, 2, 2);
  const int64_t rows = a.self.shape[0];
  // Each row takes steps of its own. At this limit the result would fill terabytes.
  constexpr int64_t kMostRows = 1 << 20;
  if (rows > kMostRows) {
    refuse("{} has shape {}; it may have {} rows at most", a.self.name, to_string(a.self.shape),
           kMostRows);
  }
  check_shape(a.out, dims_of({rows * (rows - 1) / 2}), "one element for each pair of rows");
  if (a.self.count == 0) return fill(a.out, 0);
  for (int64_t row = 0, start = 0; row + 1 < rows; ++row) {
    const int64_t later = rows - 1 - row;
    store_distances(a.out.sliced(0, start, later).with_axis(1), a.self.sliced(0, row, 1),
                    a.self.sliced(0, row + 1, later), p);
    start += later;
  }
}

}  // namespace foothill::ops
