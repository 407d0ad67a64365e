// Variances and standard deviations over axes.
#include <algorithm>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

enum class Dispersion : uint8_t { kVariance, kDeviation };

// `mean_out` may be absent.
void store_dispersion(Dispersion kind, const Value& out, const Value& mean_out, const Value& x,
                      const Integers& dims, Integer correction, bool keeps_axes) {
  if (mean_out) check_castable(std::array{x}, mean_out);
  const Dims axes = reduced_axes(x, dims);
  // A mean that was rounded to float would swamp a spread that is small beside it.
  x.formula->compute_in(DType::kDouble);
  const Value centre = mean(x, axes);
  const auto terms = static_cast<double>(terms_along(x, axes));
  const double freedom =
      terms > 0 ? std::max(terms - static_cast<double>(correction.value), 0.0) : 0;
  const Value variance = spread_about(centre, x, axes, freedom);
  store_reduced(out, kind == Dispersion::kDeviation ? sqrt(variance) : variance, axes, keeps_axes);
  store_reduced(mean_out, centre, axes, keeps_axes);
}

}  // namespace

#define FOOTHILL_DISPERSION_MEANING(what)                       \
  "the " what                                                   \
  " of self over the axes in dim, or over all if it is empty, " \
  "with a divisor of the count less correction"
#define FOOTHILL_DISPERSION_INPUTS \
  IN(self), ARRAY(dim), NUMBER(int64_t, correction), NUMBER(bool, keepdim)

FOOTHILL_OPERATOR(VarCorrection, "?var", FOOTHILL_DISPERSION_MEANING("variance"), summed(kInexact),
                  FOOTHILL_DISPERSION_INPUTS, OUT(out)) {
  store_dispersion(Dispersion::kVariance, a.out, {}, a.self, a.dim, a.correction, a.keepdim);
}

FOOTHILL_OPERATOR(Std, "?std", FOOTHILL_DISPERSION_MEANING("standard deviation"), summed(kInexact),
                  FOOTHILL_DISPERSION_INPUTS, OUT(out)) {
  store_dispersion(Dispersion::kDeviation, a.out, {}, a.self, a.dim, a.correction, a.keepdim);
}

FOOTHILL_OPERATOR(VarMean, "?var_mean",
                  FOOTHILL_DISPERSION_MEANING("variance") "; meanOut has the mean",
                  summed(kInexact), FOOTHILL_DISPERSION_INPUTS, OUT(varOut), OUT(meanOut)) {
  store_dispersion(Dispersion::kVariance, a.varOut, a.meanOut, a.self, a.dim, a.correction,
                   a.keepdim);
}

FOOTHILL_OPERATOR(StdMeanCorrection, "?std_mean_correction",
                  FOOTHILL_DISPERSION_MEANING("standard deviation") "; meanOut has the mean",
                  summed(kInexact), FOOTHILL_DISPERSION_INPUTS, OUT(stdOut), OUT(meanOut)) {
  store_dispersion(Dispersion::kDeviation, a.stdOut, a.meanOut, a.self, a.dim, a.correction,
                   a.keepdim);
}

#undef FOOTHILL_DISPERSION_INPUTS
#undef FOOTHILL_DISPERSION_MEANING

}  // namespace foothill::ops
