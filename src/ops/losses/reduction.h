// How the losses of elements or rows become a result.
#pragma once

#include <cstdint>

#include "ops/functions.h"

namespace foothill::ops {

// The values of `reduction`.
enum Reduced : int64_t { kNotAtAll, kToMean, kToSum };

inline void store_loss(const Value& out, const Value& losses, Integer reduction) {
  if (checked_between(reduction, kNotAtAll, kToSum) == kNotAtAll)
    return store(out, losses, "one for each element");
  const Dims axes = all_axes(losses);
  store_reduced(out, reduction.value == kToMean ? mean(losses, axes) : sum(losses, axes), axes,
                false);
}

}  // namespace foothill::ops
