// Stochastic gradient descent, with momentum.
#include "ops/operator.h"
#include "ops/optimizers/descent.h"

namespace foothill::ops {

FOOTHILL_OPERATOR(
    FusedSgd, "?fused_sgd",
    "itself after a step of SGD, member by member, which updates momentumBuffers too; "
    "grads are first divided by gradScale",
    rounded(kFloats), LIST_IN_OUT(params), LIST_IN_OUT(grads),
    OPTIONAL(LIST_IN_OUT(momentumBuffers)), OPTIONAL(IN(gradScale)), NUMBER(float, weightDecay),
    NUMBER(float, momentum), NUMBER(float, lr), NUMBER(float, dampening), NUMBER(bool, nesterov),
    NUMBER(bool, maximize), NUMBER(bool, isFirstStep)) {
  const List& buffers = a.momentumBuffers;
  check_same_size(a.grads.name, a.grads.value.size(), a.params);
  if (a.momentum != 0) check_same_size(buffers.name, buffers.value.size(), a.params);
  for (size_t i = 0; i < a.params.value.size(); ++i) {
    const Value& parameter = a.params.value[i];
    Value g = descent_gradient(parameter, a.grads.value[i], a.gradScale, a.maximize, a.weightDecay);
    if (a.momentum != 0) {
      const Value& old = buffers.value[i];
      check_same_shape(old, parameter);
      const Value velocity = a.isFirstStep ? g : add_multiple(old * a.momentum, g, 1 - a.dampening);
      store(old, velocity);
      g = a.nesterov ? add_multiple(g, velocity, a.momentum) : velocity;
    }
    store(parameter, add_multiple(parameter, g, -a.lr));
  }
}

}  // namespace foothill::ops
