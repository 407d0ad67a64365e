// The kernels for FOOTHILL_ACTIVATION_FUNCTIONS, on each SIMD target.
#include "backend/cpu/kernels/prelude.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/map/activation_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/map/step.inl"
#include "backend/cpu/map/stepper.inl"
#include "backend/cpu/kernels/library.inl"
#include "math/elementary.inl"
#include "math/activations.inl"
// clang-format on

FOOTHILL_DEFINE_STEPPERS(FOOTHILL_ACTIVATION_FUNCTIONS)

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::span<const foothill::cpu::FunctionKernels> foothill::cpu::activation_kernels(
    SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}
#endif
