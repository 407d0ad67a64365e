// A part of a formula that is repeated along an axis, with a plan that does not grow with that
// axis.
#pragma once

#include <functional>
#include <vector>

#include "ops/formula.h"

namespace foothill::ops {

// Any of these may be absent.
struct LoopValues {
  std::vector<Value> states;     // which each turn hands to the next
  std::vector<Value> sequences;  // with a place on their first axis for each turn
  std::vector<Value> constants = {};
};

// It gets the states before the turn, the sequences at the turn's place, and the constants. It
// gives the states after the turn, in the same shapes, and its part of any new sequences. It must
// use no value from outside, and take no index from the data.
using LoopBody = std::function<LoopValues(const LoopValues&)>;

// Gives what the body gave at each place, states included, as sequences in the working dtype.
LoopValues loop(Formula& f, int64_t turns, bool is_reversed, const LoopValues& given,
                const LoopBody& body);

}  // namespace foothill::ops
