#include "backend/cpu/kernels/targets.h"

#include <hwy/targets.h>

#include "backend/cpu/kernels/kernels.h"

namespace foothill::cpu {

#if FOOTHILL_VECTORS && (HWY_ARCH_X86_64 || HWY_ARCH_ARM_A64)
static_assert((HWY_TARGETS & (HWY_AVX2 | FOOTHILL_NEON)) != 0,
              "This compiler and this Highway give no SIMD kernels; update one of them, or "
              "configure with -DFOOTHILL_VECTORS=OFF");
#endif

const char* name_of(SimdTarget target) {
  static constexpr const char* kNames[] = {"avx512", "avx2", "neon", "scalar"};
  return kNames[static_cast<size_t>(target)];
}

std::vector<SimdTarget> available_simd_targets() {
  const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<SimdTarget> targets;
  if ((usable & HWY_AVX3) != 0) targets.push_back(SimdTarget::kAvx512);
  if ((usable & HWY_AVX2) != 0) targets.push_back(SimdTarget::kAvx2);
  if ((usable & FOOTHILL_NEON) != 0) targets.push_back(SimdTarget::kNeon);
  targets.push_back(SimdTarget::kScalar);
  return targets;
}

}  // namespace foothill::cpu
