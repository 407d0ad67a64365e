// The scaling of the loss in mixed-precision training.
#include "ops/operator.h"

namespace foothill::ops {

FOOTHILL_OPERATOR(ForeachNonFiniteCheckAndUnscale, "?foreach_non_finite_check_and_unscale",
                  "itself times invScale, member by member; foundInf becomes 1 if a member had an "
                  "infinity or a NaN",
                  rounded(kFloats), LIST_IN_OUT(scaledGrads), IN_OUT(foundInf), IN(invScale)) {
  const Value factor = checked_reshape(a.invScale, {});
  // A product with 0 is NaN for just those elements.
  Value probe = f.full({}, Scalar::of(0.0));
  for (const Value& x : a.scaledGrads.value) {
    const Value zero_or_nan = sum(x * 0, all_axes(x));
    store(x, x * factor);
    probe = probe + reshape(zero_or_nan, {});
  }
  store_flat(a.foundInf, where(equal(probe, 0), checked_reshape(a.foundInf, {}), 1));
}

FOOTHILL_OPERATOR(
    AmpUpdateScale, "?amp_update_scale",
    "currentScale times backoffFactor if foundInf is not 0, or times growthFactor after "
    "growthInterval steps without that, unless it would overflow; updatedGrowthTracker counts "
    "those steps",
    rounded(kFloats), IN(currentScale), INDEX(growthTracker), IN(foundInf),
    NUMBER(double, growthFactor), NUMBER(double, backoffFactor), NUMBER(int64_t, growthInterval),
    OUT(updatedScale), INDEX_OUT(updatedGrowthTracker)) {
  f.compute_in(DType::kDouble);
  const Value scale = checked_reshape(a.currentScale, {});
  const Value is_clean = equal(checked_reshape(a.foundInf, {}), 0);
  const Value steps = checked_reshape(a.growthTracker, {}) + 1;
  const Value is_due = equal(steps, a.growthInterval.value);
  const Value grown = cast(scale * a.growthFactor, a.updatedScale.dtype);
  const Value if_clean = where(is_due, where(map(kIsFinite, {grown}), grown, scale), scale);
  store_flat(a.updatedScale, where(is_clean, if_clean, scale * a.backoffFactor));
  store_flat(a.updatedGrowthTracker, where(is_clean, where(is_due, 0, steps), 0));
}

}  // namespace foothill::ops
