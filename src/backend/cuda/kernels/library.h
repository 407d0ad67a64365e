// The elementary functions that math/elementary does not write itself. Real ones are CUDA's, in
// double; all kernels share one copy of each.
#pragma once

#include "backend/cuda/kernels/complex_number.h"

// clang-format off
#define FOOTHILL_LIBRARY_OF_BOTH(X)                                                    \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cos) X(cosh) X(exp) X(exp2)     \
  X(expm1) X(log) X(log10) X(log1p) X(log2) X(sin) X(sinh) X(tan) X(tanh)
// clang-format on

namespace foothill::cuda::library {

#define FOOTHILL_ROW(name)                 \
  FOOTHILL_PORTABLE double name(double x); \
  FOOTHILL_PORTABLE Number name(Number z);
FOOTHILL_LIBRARY_OF_BOTH(FOOTHILL_ROW)
#undef FOOTHILL_ROW

FOOTHILL_PORTABLE double erf(double x);
FOOTHILL_PORTABLE double erfc(double x);
FOOTHILL_PORTABLE double atan2(double y, double x);
FOOTHILL_PORTABLE double pow(double x, double y);
FOOTHILL_PORTABLE Number pow(Number z, Number w);
FOOTHILL_PORTABLE double logistic(double x);
FOOTHILL_PORTABLE Number logistic(Number z);

// For the rare arguments that the float code leaves.
FOOTHILL_INLINE float sin(float x) { return static_cast<float>(sin(double{x})); }
FOOTHILL_INLINE float cos(float x) { return static_cast<float>(cos(double{x})); }
FOOTHILL_INLINE float tan(float x) { return static_cast<float>(tan(double{x})); }
FOOTHILL_INLINE float pow(float x, float y) {
  return static_cast<float>(pow(double{x}, double{y}));
}

}  // namespace foothill::cuda::library
