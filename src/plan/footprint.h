// The views that a step reads and writes.
#pragma once

#include <cstddef>

#include "plan/plan.h"
#include "plan/region.h"

namespace foothill {

// It points into its step.
struct Footprint {
  // `address` is the slot's.
  [[nodiscard]] Region region(const std::byte* address) const;

  const View* view;
  const Axes* shape;
  bool writes;
  bool is_exact;        // otherwise the step may touch only some of these elements
  bool may_be_ignored;  // it is read, but a mask chooses which elements count
};

// The inputs come first. Constants, and views that are absent or empty, are left out.
InlineVector<Footprint, kMaxStepViews> footprints_of(const Step& step);

}  // namespace foothill
