#include "ops/windows/tap_tables.h"

#include <algorithm>

#include "ops/functions.h"

namespace foothill::ops {
namespace {

// `terms` has the table's two axes in place of the one that it resamples.
Value weighted_by_table(const Value& terms, const TapTable& table) {
  const size_t rank = terms.rank() - table.axis;
  if (!table.weights) return terms;
  const Value products = terms * table.weights.padded_to_rank(rank);
  // A weight of 0 would not keep out an infinity.
  return table.is_used ? where(table.is_used.padded_to_rank(rank), products, 0) : products;
}

Value resampled_along(const Value& x, const TapTable& table) {
  constexpr int64_t kFewTaps = 4;  // which one pass adds faster than a reduction does
  const int64_t taps = table.positions.shape[0];
  Dims shape = x.shape;
  shape[table.axis] = table.places();
  if (taps > kFewTaps) {
    const Value terms = weighted_by_table(index_select(x, table.axis, table.positions), table);
    const Value sums = sum(terms, axes_between(table.axis, table.axis + 1));
    return reshape(cast(sums, x.formula->working()), shape);
  }
  Value total;
  for (int64_t tap = 0; tap < taps; ++tap) {
    const auto row = [&](const Value& column) {
      return column.broadcast_to(table.positions.shape).sliced(0, tap, 1);
    };
    const TapTable one = {table.axis, table.extent, row(table.positions), row(table.weights),
                          row(table.is_used)};
    const Value term = weighted_by_table(index_select(x, table.axis, one.positions), one);
    total = total ? total + term : term;
  }
  return reshape(total, shape);
}

}  // namespace

TapTables shrinking_first(TapTables tables) {
  // Whole rows move faster than elements, so the last axis is done where the tensor is smallest.
  const auto turn = [](const TapTable& table) {
    const auto axis = static_cast<int64_t>(table.axis);
    return table.places() < table.extent ? axis : INT64_MAX - axis;
  };
  for (auto next = tables.begin(); next != tables.end(); ++next)
    std::iter_swap(next, std::ranges::min_element(next, tables.end(), {}, turn));
  return tables;
}

Value resampled(Value x, const TapTables& tables) {
  for (const TapTable& table : shrinking_first(tables)) x = resampled_along(x, table);
  return x;
}

Value resampling_gradient(Value slopes, const TapTables& tables) {
  Formula& f = *slopes.formula;
  const TapTables ordered = shrinking_first(tables);
  for (size_t i = ordered.size(); i-- > 0;) {
    const TapTable& table = ordered[i];
    Dims shape = slopes.shape;
    shape[table.axis] = table.extent;
    const Value sums = f.new_buffer(f.working(), shape);
    fill(sums, 0);
    index_copy(sums, table.axis, table.positions,
               weighted_by_table(slopes.with_axis(table.axis), table), Combiner::kAdd);
    slopes = sums;
  }
  return slopes;
}

Value cubic_weight(const Value& distance, double sharpness) {
  const Value& d = distance;
  return where(d <= 1, (d * (sharpness + 2) - (sharpness + 3)) * d * d + 1,
               (d - 1) * (d - 2) * (d - 2) * sharpness);
}

Value cubic_slope(const Value& distance, double sharpness) {
  const Value& d = distance;
  return where(d <= 1, (d * (3 * (sharpness + 2)) - 2 * (sharpness + 3)) * d,
               (d - 2) * (d * 3 - 4) * sharpness);
}

}  // namespace foothill::ops
