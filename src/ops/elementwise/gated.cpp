// Element-wise operators that take their inputs apart along an axis: the gated units.
#include "ops/elementwise/rules.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

constexpr Contract like_row(MapFunction function, Accuracy accuracy) {
  return elementwise::plain(function, accuracy).contract;
}

// The axis that is split, which counts from the end if it is negative.
size_t split_axis(const Value& x, int64_t dim) {
  const auto rank = static_cast<int64_t>(x.rank());
  if (rank == 0) refuse("{} has rank 0; it needs an axis to split", x.name);
  if (dim < -rank || dim >= rank) {
    refuse("dim is {}; since {} has shape {}, it must be from {} to {}", dim, x.name,
           to_string(x.shape), -rank, rank - 1);
  }
  const auto axis = static_cast<size_t>(dim < 0 ? dim + rank : dim);
  if (x.shape[axis] % 2 != 0) {
    refuse("{} has shape {}; axis {} is split in two, and must be even", x.name, to_string(x.shape),
           axis);
  }
  return axis;
}

// The two halves of an axis, or its even and odd elements.
struct Halves {
  Halves(const Value& x, int64_t dim, bool gate_first, bool interleaved = false) {
    const size_t axis = split_axis(x, dim);
    const int64_t extent = x.shape[axis] / 2;
    gate = x.sliced(axis, 0, extent, interleaved ? 2 : 1);
    value = x.sliced(axis, interleaved ? 1 : extent, extent, interleaved ? 2 : 1);
    if (!gate_first) std::swap(gate, value);
  }

  // Fails unless it has the shape of a half.
  [[nodiscard]] const Value& checked(const Value& other) const {
    if (other.shape != gate.shape) {
      refuse("{} has shape {}; it must be {}, the shape of each half of {}", other.name,
             to_string(other.shape), to_string(gate.shape), gate.name);
    }
    return other;
  }

  Value gate;
  Value value;
};

void store_gated(const Value& out, MapFunction function, const Halves& x) {
  store(x.checked(out), map(function, {x.gate, x.value}));
}

// `of_value` is the unit itself, whose slope along its value is its activation.
void store_gated_gradient(const Value& out, MapFunction of_gate, MapFunction of_value,
                          const Value& dy, const Value& self, int64_t dim, bool gate_first) {
  const Halves x(self, dim, gate_first);
  check_same_shape(out, self);
  const Halves dx(out, dim, gate_first);
  store(dx.gate, map(of_gate, {x.checked(dy), x.gate, x.value}));
  store(dx.value, map(of_value, {x.gate, dy}));
}

}  // namespace

FOOTHILL_OPERATOR(ClippedSwiglu, "?clipped_swiglu",
                  "g * sigmoid(alpha * g) * (clamp(b, -limit, limit) + bias), where g = min(a, "
                  "limit), and a and b are the halves of x along dim, or its even and odd columns "
                  "if interleaved; groupIndexOptional must be null",
                  like_row(kClippedSwiglu, near(4)).with_indices({DType::kInt64}), IN(x),
                  OPTIONAL(INDEX(groupIndexOptional)), NUMBER(int64_t, dim), NUMBER(double, alpha),
                  NUMBER(double, limit), NUMBER(double, bias), NUMBER(bool, interleaved),
                  OUT(out)) {
  if (a.groupIndexOptional) {
    refuse("{} is a tensor; Foothill computes every row, so it must be null",
           a.groupIndexOptional.name);
  }
  if (split_axis(a.x, a.dim.value) + 1 != a.x.rank() && a.interleaved) {
    refuse("dim is {}; Foothill interleaves along the last axis only, -1", a.dim.value);
  }
  const Halves x(a.x, a.dim.value, true, a.interleaved);
  store(x.checked(a.out), map(kClippedSwiglu, {x.gate, x.value, a.alpha, a.limit, a.bias}));
}

FOOTHILL_OPERATOR(GeGluV3, "geglu",
                  "gelu(a) * b, where a is the first half of self along dim if activateLeft, else "
                  "the second, and b is the other; outGelu = gelu(a); approximate is as for GeluV2",
                  like_row(kGeglu, near(8)), IN(self), NUMBER(int64_t, dim),
                  NUMBER(int64_t, approximate), NUMBER(bool, activateLeft), OUT(out),
                  OUT(outGelu)) {
  const Halves x(a.self, a.dim.value, a.activateLeft);
  const bool tanh = elementwise::asks_for_tanh(a.approximate.name, a.approximate.value);
  const Value& out = x.checked(a.out);
  // `out` comes last, in case a caller who discards outGelu puts it in the same place.
  store(x.checked(a.outGelu), map(tanh ? kTanhGelu : kGelu, {x.gate}));
  store_gated(out, tanh ? kTanhGeglu : kGeglu, x);
}

FOOTHILL_OPERATOR(GeGluV3Backward, "?geglu_backward",
                  "the gradient of GeGluV3 with respect to self; gelu is its outGelu",
                  like_row(kGegluBackward, near(8)), IN(gradOutput), IN(self), IN(gelu),
                  NUMBER(int64_t, dim), NUMBER(int64_t, approximate), NUMBER(bool, activateLeft),
                  OUT(gradInput)) {
  const Halves x(a.self, a.dim.value, a.activateLeft);
  const bool tanh = elementwise::asks_for_tanh(a.approximate.name, a.approximate.value);
  const Value& dy = x.checked(a.gradOutput);
  const Value& gelu = x.checked(a.gelu);
  check_same_shape(a.gradInput, a.self);
  const Halves dx(a.gradInput, a.dim.value, a.activateLeft);
  store(dx.gate, map(tanh ? kTanhGegluBackward : kGegluBackward, {dy, x.gate, x.value}));
  store(dx.value, gelu * dy);
}

FOOTHILL_OPERATOR(GeluMul, "?gelu_mul",
                  "gelu(a) * b, where a and b are the halves of input along its last axis; "
                  "approximateOptional is \"none\" (or null) or \"tanh\"",
                  like_row(kGeglu, near(8)), IN(input), TEXT(approximateOptional), CONST_OUT(out)) {
  const bool tanh =
      elementwise::asks_for_tanh(a.approximateOptional.name, a.approximateOptional.value);
  store_gated(a.out, tanh ? kTanhGeglu : kGeglu, Halves(a.input, -1, true));
}

FOOTHILL_OPERATOR(Glu, "?glu", "a * sigmoid(b), where a and b are the halves of self along dim",
                  like_row(kGlu, near(4)), IN(self), NUMBER(int64_t, dim), CONST_OUT(out)) {
  store_gated(a.out, kGlu, Halves(a.self, a.dim.value, false));
}

FOOTHILL_OPERATOR(GluBackward, "?glu_backward", "the gradient of Glu with respect to self",
                  like_row(kGluBackward, near(8)), IN(gradOutput), IN(self), NUMBER(int64_t, dim),
                  OUT(gradInput)) {
  store_gated_gradient(a.gradInput, kGluBackward, kGlu, a.gradOutput, a.self, a.dim.value, false);
}

FOOTHILL_OPERATOR(SwiGlu, "swi_glu", "silu(a) * b, where a and b are the halves of x along dim",
                  like_row(kSwiglu, near(4)), IN(x), NUMBER(int64_t, dim), OUT(out)) {
  store_gated(a.out, kSwiglu, Halves(a.x, a.dim.value, true));
}

FOOTHILL_OPERATOR(SwiGluGrad, "?swi_glu_grad", "the gradient of SwiGlu with respect to x",
                  like_row(kSwigluBackward, near(8)), IN(yGrad), IN(x), NUMBER(int64_t, dim),
                  CONST_OUT(out)) {
  store_gated_gradient(a.out, kSwigluBackward, kSwiglu, a.yGrad, a.x, a.dim.value, true);
}

}  // namespace foothill::ops
