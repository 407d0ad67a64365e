// SLEEF's vector functions, as pointers: see module.h.
#pragma once

#include <array>

#include "backend/cpu/kernels/kernels.h"

// UNARY(name, type, accuracy, the largest argument for which SLEEF states that accuracy)
// BINARY(name, type, accuracy)
#define FOOTHILL_SLEEF_FUNCTIONS(UNARY, BINARY) \
  UNARY(acos, double, u10, kAnySize)            \
  UNARY(acosh, double, u10, 1e150)              \
  UNARY(asin, double, u10, kAnySize)            \
  UNARY(asinh, double, u10, 1e150)              \
  UNARY(atan, double, u10, kAnySize)            \
  UNARY(atanh, double, u10, kAnySize)           \
  UNARY(cos, double, u10, kAnySize)             \
  UNARY(cosh, double, u10, 709)                 \
  UNARY(erf, double, u10, kAnySize)             \
  UNARY(erfc, double, u15, 26)                  \
  UNARY(exp, double, u10, kAnySize)             \
  UNARY(exp2, double, u10, kAnySize)            \
  UNARY(expm1, double, u10, kAnySize)           \
  UNARY(log, double, u10, kAnySize)             \
  UNARY(log10, double, u10, kAnySize)           \
  UNARY(log1p, double, u10, 1e300)              \
  UNARY(log2, double, u10, kAnySize)            \
  UNARY(sin, double, u10, kAnySize)             \
  UNARY(sinh, double, u10, 709)                 \
  UNARY(tan, double, u10, kAnySize)             \
  UNARY(tanh, double, u10, kAnySize)            \
  BINARY(atan2, double, u10)                    \
  BINARY(pow, double, u10)                      \
  UNARY(cos, float, u10, kAnySize)              \
  UNARY(sin, float, u10, kAnySize)              \
  UNARY(tan, float, u10, kAnySize)              \
  BINARY(pow, float, u10)

namespace foothill::cpu {

// The functions of one SIMD target. They are null where SLEEF could not be loaded.
struct SleefFunctions {
#define FOOTHILL_POINTER(name, T, ...) void* name##_##T;
  FOOTHILL_SLEEF_FUNCTIONS(FOOTHILL_POINTER, FOOTHILL_POINTER)
#undef FOOTHILL_POINTER
};

inline constinit std::array<SleefFunctions, static_cast<size_t>(SimdTarget::kScalar)>
    sleef_by_target = {};

// Fills that table. Call it once, before any kernel runs.
void load_sleef();

}  // namespace foothill::cpu
