#include "accuracy/multiple_precision.h"

#include <mpc.h>
#include <mpfr.h>

#include <algorithm>

namespace foothill::test {
namespace {

constexpr mpfr_prec_t kBits = 120;

// One thread's variables.
struct Scratch {
  Scratch() {
    mpfr_init2(exact, kBits);
    mpfr_init2(distance, kBits);
    mpc_init2(complex, kBits);
    mpc_init2(complex_result, kBits);
  }
  ~Scratch() {
    mpfr_clear(exact);
    mpfr_clear(distance);
    mpc_clear(complex);
    mpc_clear(complex_result);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  // `distance` in ULP of `exact`.
  double ulps(FloatFormat format) {
    mpfr_exp_t exponent = format.min_exponent();
    if (mpfr_regular_p(exact)) exponent = std::max(exponent, mpfr_get_exp(exact) - 1);
    mpfr_mul_2si(distance, distance, format.precision - 1 - exponent, MPFR_RNDN);
    return std::abs(mpfr_get_d(distance, MPFR_RNDA));
  }

  mpfr_t exact;
  mpfr_t distance;
  mpc_t complex;
  mpc_t complex_result;
};

thread_local Scratch scratch;

}  // namespace

double sigmoid_error(FloatFormat format, double x, double result) {
  mpfr_ptr value = scratch.exact;
  mpfr_set_d(value, -x, MPFR_RNDN);
  mpfr_exp(value, value, MPFR_RNDN);
  mpfr_add_ui(value, value, 1, MPFR_RNDN);
  mpfr_ui_div(value, 1, value, MPFR_RNDN);
  mpfr_sub_d(scratch.distance, value, result, MPFR_RNDN);
  return scratch.ulps(format);
}

double sigmoid_error(FloatFormat format, std::complex<double> z, std::complex<double> result) {
  mpc_ptr value = scratch.complex;
  mpc_set_d_d(value, -z.real(), -z.imag(), MPC_RNDNN);
  mpc_exp(value, value, MPC_RNDNN);
  mpc_add_ui(value, value, 1, MPC_RNDNN);
  mpc_ui_div(value, 1, value, MPC_RNDNN);
  mpc_abs(scratch.exact, value, MPFR_RNDN);
  mpc_set_d_d(scratch.complex_result, result.real(), result.imag(), MPC_RNDNN);
  mpc_sub(value, value, scratch.complex_result, MPC_RNDNN);
  mpc_abs(scratch.distance, value, MPFR_RNDN);
  return scratch.ulps(format);
}

}  // namespace foothill::test
