// The instruction sets that kernels are compiled for. Include this before any Highway header.
#pragma once

// Highway's NEON target needs AES, which some cores lack and which Clang before 17 cannot turn on
// for it. From 1.0.4 there is one without.
#if FOOTHILL_HAS_NEON_WITHOUT_AES
#define FOOTHILL_NEON HWY_NEON_WITHOUT_AES
#define FOOTHILL_CHOOSE_NEON HWY_CHOOSE_NEON_WITHOUT_AES
#else
#define FOOTHILL_NEON HWY_NEON
#define FOOTHILL_CHOOSE_NEON HWY_CHOOSE_NEON
#endif

// Highway's other targets would only add build time and size.
#if FOOTHILL_VECTORS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | FOOTHILL_NEON | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_SCALAR))
#endif
#define HWY_COMPILE_ALL_ATTAINABLE

// Inside a target's namespace: whether it has real vectors. The fallback uses plain C++, because
// Highway's has no fused multiply-add, and its half conversions lose infinities.
#define FOOTHILL_HAS_VECTORS (HWY_TARGET != HWY_EMU128 && HWY_TARGET != HWY_SCALAR)

// Calls a function in the namespace of an available SimdTarget.
#define FOOTHILL_CALL_FOR_TARGET(target, function, ...)                                     \
  std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 4>{                                   \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), FOOTHILL_CHOOSE_NEON(function), \
      HWY_CHOOSE_FALLBACK(function)}[static_cast<size_t>(target)](__VA_ARGS__)
