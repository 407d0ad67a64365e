// Values for Rule::lower_irregular: operators that take their inputs apart along an axis.
#pragma once

#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

void lower_clipped_swiglu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
void lower_geglu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
void lower_geglu_backward(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
void lower_gelu_mul(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
// Glu and SwiGlu, and their gradients.
void lower_glu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
void lower_glu_backward(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);
void lower_prelu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan);

}  // namespace foothill::elementwise
