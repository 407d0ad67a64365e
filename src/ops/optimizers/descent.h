// What the fused optimisers share.
#pragma once

#include "ops/functions.h"

namespace foothill::ops {

// `skips` may be absent, and so may `state`.
inline void store_unless(const Value& skips, const Value& state, const Value& updated) {
  if (state) store(state, skips ? where(skips, state, updated) : updated);
}

// The gradient that a step goes against. As in PyTorch, `given` is left divided by any `scale`.
inline Value descent_gradient(const Value& parameter, const Value& given, const Value& scale,
                              bool maximizes, double weight_decay, const Value& skips = {}) {
  check_same_shape(given, parameter);
  Value g = scale ? given / checked_reshape(scale, {}) : given;
  if (scale) store_unless(skips, given, g);
  if (maximizes) g = -g;
  return weight_decay != 0 ? add_multiple(g, parameter, weight_decay) : g;
}

}  // namespace foothill::ops
