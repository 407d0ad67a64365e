// Sigmoid's error against MPFR and MPC.
#pragma once

#include <complex>

#include "support/float_format.h"

namespace foothill::test {

// In ULP of the exact result in `format`. `x` is not NaN.
double sigmoid_error(FloatFormat format, double x, double result);

// The distance from the exact result, in ULP of that result's magnitude.
double sigmoid_error(FloatFormat format, std::complex<double> z, std::complex<double> result);

}  // namespace foothill::test
