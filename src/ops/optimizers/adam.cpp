// Adam and AdamW, which update a parameter and its state in one pass.
#include "ops/legacy/type.h"
#include "ops/operator.h"
#include "ops/optimizers/descent.h"

namespace foothill::ops {
namespace {

struct AdamState {
  Value parameter;
  Value mean;
  Value mean_square;
  Value peak;  // the largest mean square so far; absent without amsgrad
};

struct AdamSettings {
  double rate;
  double beta1;
  double beta2;
  double epsilon;
  double shrinkage;  // AdamW's factor on the parameter
};

// `step` plus `more_steps` counts this step too. Nothing changes where `skips` is there and true.
void store_adam_step(const AdamState& old, const Value& g, const Value& step, double more_steps,
                     const AdamSettings& it, const Value& skips = {}) {
  Formula& f = *g.formula;
  for (const Value* other : {&old.mean, &old.mean_square, &old.peak})
    check_same_shape(*other, old.parameter);
  // In float, 1 - beta2^step would lose four digits.
  const DType working = f.working();
  f.compute_in(DType::kDouble);
  const Value steps = checked_reshape(step, {}) + more_steps;
  const Value step_size = it.rate / (pow(it.beta1, steps) - 1.0);
  const Value correction = sqrt(1.0 - pow(it.beta2, steps));
  f.compute_in(working);

  const Value m = add_multiple(old.mean * it.beta1, g, 1 - it.beta1);
  const Value v = add_product(old.mean_square * it.beta2, g, g, 1 - it.beta2);
  const Value largest = old.peak ? map(kMaximum, {old.peak, v}) : v;
  const Value divisor = sqrt(largest) + it.epsilon * correction;
  const Value change = m / divisor * (step_size * correction);
  store_unless(skips, old.parameter, add_multiple(change, old.parameter, it.shrinkage));
  store_unless(skips, old.mean, m);
  store_unless(skips, old.mean_square, v);
  store_unless(skips, old.peak, largest);
}

// No output takes the largest mean square, and torch_npu says that the chip has no amsgrad either.
constexpr FixedAttribute kWithoutAmsgrad[] = {{"amsgrad", {"false"}}};

}  // namespace

FOOTHILL_OPERATOR(ApplyAdamWV2, "?apply_adam_w_v2",
                  "itself after a step of AdamW, which updates mRef and vRef too, and with amsgrad "
                  "maxGradNormOptionalRef; step counts the earlier steps",
                  rounded(kFloats).with_indices(kFloats | kIndices), IN_OUT(varRef), IN_OUT(mRef),
                  IN_OUT(vRef), OPTIONAL(IN_OUT(maxGradNormOptionalRef)), IN(grad), INDEX(step),
                  NUMBER(float, lr), NUMBER(float, beta1), NUMBER(float, beta2),
                  NUMBER(float, weightDecay), NUMBER(float, eps), NUMBER(bool, amsgrad),
                  NUMBER(bool, maximize)) {
  check_same_shape(a.grad, a.varRef);
  const Value peak = output_if(a.amsgrad, a.maxGradNormOptionalRef, "amsgrad");
  store_adam_step({a.varRef, a.mRef, a.vRef, peak}, a.maximize ? -a.grad : a.grad, a.step, 1,
                  {a.lr, a.beta1, a.beta2, a.eps, 1 - a.lr * a.weightDecay});
}

// Its settings are tensors, which store_adam_step would have to read in phase one. The powers are
// those of the step before.
FOOTHILL_LEGACY_TYPE(ApplyAdamW, rounded(kFloats), kWithoutAmsgrad, IN(var), IN(m), IN(v),
                     ONE_VALUE(beta1_power), ONE_VALUE(beta2_power), ONE_VALUE(lr),
                     ONE_VALUE(weight_decay), ONE_VALUE(beta1), ONE_VALUE(beta2),
                     ONE_VALUE(epsilon), IN(grad), UNUSED_IN(max_grad_norm), OUT(var_out),
                     OUT(m_out), OUT(v_out), NUMBER(bool, maximize)) {
  for (const Value* other : {&a.m, &a.v, &a.grad}) check_same_shape(*other, a.var);
  const auto number = [](const Value& setting) { return reshape(setting, {}); };
  const DType working = f.working();
  f.compute_in(DType::kDouble);
  const Value beta1 = number(a.beta1);
  const Value beta2 = number(a.beta2);
  const Value correction = sqrt(1.0 - number(a.beta2_power) * beta2);
  const Value step_size = number(a.lr) * correction / (1.0 - number(a.beta1_power) * beta1);
  const Value shrinkage = 1.0 - number(a.lr) * number(a.weight_decay);
  const Value epsilon = number(a.epsilon) * correction;
  const Value weight1 = a.maximize ? beta1 - 1.0 : 1.0 - beta1;
  const Value weight2 = 1.0 - beta2;
  f.compute_in(working);

  const Value m = add_product(a.m * beta1, a.grad, weight1, 1);
  const Value v = add_product(a.v * beta2, a.grad * weight2, a.grad, 1);
  store(a.var_out, add_product(a.var * shrinkage, m / (sqrt(v) + epsilon), step_size, -1));
  store(a.m_out, m);
  store(a.v_out, v);
}

FOOTHILL_OPERATOR(FusedAdam, "?fused_adam",
                  "itself after a step of Adam, member by member, which updates the averages too; "
                  "grads are first divided by gradScale; steps count this one; nothing changes if "
                  "foundInf is 1",
                  rounded(kFloats).with_indices(kFloats | kIndices), LIST_IN_OUT(params),
                  LIST_IN_OUT(grads), LIST_IN_OUT(expAvgs), LIST_IN_OUT(expAvgSqs),
                  OPTIONAL(LIST_IN_OUT(maxExpAvgSqs)), INDEX_LIST(steps), OPTIONAL(IN(gradScale)),
                  OPTIONAL(IN(foundInf)), NUMBER(double, lr), NUMBER(double, beta1),
                  NUMBER(double, beta2), NUMBER(double, weightDecay), NUMBER(double, eps),
                  NUMBER(bool, amsgrad), NUMBER(bool, maximize)) {
  for (const List* list : {&a.grads, &a.expAvgs, &a.expAvgSqs, &a.steps})
    check_same_size(list->name, list->value.size(), a.params);
  if (a.amsgrad) check_same_size(a.maxExpAvgSqs.name, a.maxExpAvgSqs.value.size(), a.params);
  const Value skips = a.foundInf ? equal(checked_reshape(a.foundInf, {}), 1) : Value();
  for (size_t i = 0; i < a.params.value.size(); ++i) {
    const Value& parameter = a.params.value[i];
    const Value g = descent_gradient(parameter, a.grads.value[i], a.gradScale, a.maximize,
                                     a.weightDecay, skips);
    store_adam_step({parameter, a.expAvgs.value[i], a.expAvgSqs.value[i],
                     a.amsgrad ? a.maxExpAvgSqs.value[i] : Value()},
                    g, a.steps.value[i], 0, {a.lr, a.beta1, a.beta2, a.eps, 1}, skips);
  }
}

}  // namespace foothill::ops
