// One direction of one recurrent layer, over all its time steps.
#pragma once

#include "ops/recurrent/cells.h"

namespace foothill::ops {

// Or their gradients. Either bias may be absent.
struct SweepWeights {
  Value input;   // [features, gates * hidden size]
  Value hidden;  // [hidden size, gates * hidden size]
  Value input_bias;
  Value hidden_bias;
};

// The callers check all shapes. A sequence is [time, batch, ...].
struct Sweep {
  Cell cell;
  Value x;
  SweepWeights weights;
  CellState first;
  // [time, batch, 1], or absent. Where it is false, the state stays as it is and the output is 0.
  Value is_live;
  bool is_reversed;
};

// `x` is a sequence for weights with that many columns.
void check_sweep_size(const Value& x, int64_t columns);

// Stores the sequence `y`, and those of `saved` that are present. Gives the last state.
CellState store_sweep(const Sweep& sweep, const Value& y, const Activations& saved);

struct SweepSlopes {
  Value x;
  SweepWeights weights;
  CellState first;
};

// `dy` may be absent. `last` is the gradient of the last state.
SweepSlopes sweep_backward(const Sweep& sweep, const Activations& saved, const Value& dy,
                           const CellState& last);

// The part of a value at one place on its first axis, without that axis. It may be absent.
Value at_place(const Value& x, int64_t place);

}  // namespace foothill::ops
