// One time step of an LSTM or a GRU, and its gradient. Each value is [batch, hidden size], or has
// one such part for each gate along its last axis.
#pragma once

#include <array>
#include <cstdint>

#include "ops/functions.h"

namespace foothill::ops {

enum class Cell : uint8_t { kLstm, kGru };

constexpr int64_t gate_count(Cell cell) { return cell == Cell::kLstm ? 4 : 3; }

// What one step hands to the next, or the gradient of that. A GRU has no `c`.
struct CellState {
  Value h;
  Value c = {};
};

// An LSTM's input, forget, candidate and output gates. A GRU's reset, update and candidate gates,
// and then the state's share of the candidate, before the reset gate scales it.
using Gates = std::array<Value, 4>;

// All that a step computes, which its gradient needs again.
struct Activations {
  Gates gates = {};
  CellState state = {};
  Value tanh_c = {};
};

// `from_input` and `from_hidden` are the two products, with their biases.
Activations cell_step(Cell cell, const Value& from_input, const Value& from_hidden,
                      const CellState& before);

struct CellSlopes {
  Value of_input_product;
  Value of_hidden_product;
  CellState of_before;  // without what flows through the hidden product, so an LSTM's has no `h`
};

// `slopes` is the gradient of the state after the step.
CellSlopes cell_step_backward(Cell cell, const Activations& step, const CellState& before,
                              const CellState& slopes);

// `bias` may be absent.
inline Value with_gate_bias(const Value& x, const Value& bias) { return bias ? x + bias : x; }

// A state or a gradient that the caller may leave out. It may have any shape with that many
// elements.
inline Value given_or_zeros(Formula& f, const Value& given, const Dims& shape) {
  return given ? checked_reshape(given, shape) : f.full(shape, Scalar::zero(f.working()));
}

}  // namespace foothill::ops
