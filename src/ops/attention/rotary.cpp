// The rotary embedding of positions, and its gradient.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Gives whether the two of a pair are adjacent.
bool checked_rotation(const Value& x, const Value& cos, const Value& sin, Integer mode) {
  check_rank(x, 1);
  if (x.from_end(0) % 2 != 0) {
    refuse("{} has shape {}; its last axis holds pairs, and must be even", x.name,
           to_string(x.shape));
  }
  for (const Value* factor : {&cos, &sin})
    check_broadcasts_to(*factor, x.shape, fmt::format("the shape of {}", x.name));
  return checked_between(mode, 0, 1) == 1;
}

void store_rotated(const Value& out, const Value& x, const Value& cos, const Value& sin,
                   bool is_adjacent) {
  Formula& f = *x.formula;
  check_same_shape(out, x);
  const auto kind =
      is_adjacent ? RowFunction::Kind::kRotatePairs : RowFunction::Kind::kRotateHalves;
  const Value y = f.new_result(f.working(), x.shape);
  f.add(RowFunction{kind, f.working()}, x.rank() - 1,
        {x, cos.broadcast_to(y.shape), sin.broadcast_to(y.shape)}, {y});
  store(out, y);
}

// Each pair (a, b) as (-b, sign * a).
Value with_pairs_swapped(const Value& x, bool is_adjacent, double sign) {
  const auto members = [&](const Value& pairs, int64_t which) {
    const int64_t half = x.from_end(0) / 2;
    return pairs.sliced(x.rank() - 1, is_adjacent ? which : which * half, half,
                        is_adjacent ? 2 : 1);
  };
  Value swapped = x.formula->new_buffer(x.dtype, x.shape);
  fill(members(swapped, 0), -members(x, 1));
  fill(members(swapped, 1), members(x, 0) * sign);
  return swapped;
}

void store_factor_gradient(const Value& out, Value factor, const Value& terms) {
  check_same_shape(out, factor);
  while (factor.rank() < terms.rank()) factor = factor.with_axis(0);
  store_flat(out, sum_to(terms, factor.shape));
}

}  // namespace

FOOTHILL_OPERATOR(RotaryPositionEmbedding, "?rotary_position_embedding",
                  "x * cos + r * sin, where r turns each pair (a, b) of the last axis into (-b, "
                  "a); a pair is half the axis apart in mode 0, and adjacent in mode 1",
                  rounded(kFloats), IN(x), IN(cos), IN(sin), NUMBER(int64_t, mode),
                  CONST_OUT(yOut)) {
  store_rotated(a.yOut, a.x, a.cos, a.sin, checked_rotation(a.x, a.cos, a.sin, a.mode));
}

FOOTHILL_OPERATOR(
    RotaryPositionEmbeddingGrad, "?rotary_position_embedding_grad",
    "the gradient of RotaryPositionEmbedding with respect to x; those for cos and sin "
    "are written only if xOptional is given",
    summed(kFloats), IN(dy), IN(cos), IN(sin), OPTIONAL(IN(xOptional)), NUMBER(int64_t, mode),
    CONST_OUT(dxOut), OPTIONAL(CONST_OUT(dcosOut)), OPTIONAL(CONST_OUT(dsinOut))) {
  const bool is_adjacent = checked_rotation(a.dy, a.cos, a.sin, a.mode);
  Dims whole_rows = a.sin.as_vector_at_least().shape;
  whole_rows.back() = a.dy.from_end(0);
  // The transpose of a rotation is one too, with each pair's sines swapped and negated.
  store_rotated(a.dxOut, a.dy, a.cos,
                with_pairs_swapped(a.sin.broadcast_to(whole_rows), is_adjacent, -1), is_adjacent);
  if (!a.xOptional) return;
  check_same_shape(a.xOptional, a.dy);
  store_factor_gradient(a.dcosOut, a.cos, a.dy * a.xOptional);
  store_factor_gradient(a.dsinOut, a.sin, a.dy * with_pairs_swapped(a.xOptional, is_adjacent, 1));
}

}  // namespace foothill::ops
