// The arithmetic of a step, as its formula has it, whatever a back end makes of that.
#pragma once

#include "plan/plan.h"

namespace foothill {

struct Operations {
  Operations& operator+=(const Operations& more) {
    in_products += more.in_products;
    others += more.others;
    return *this;
  }

  // The multiplications and additions of matrix products, convolutions and attention, of which a
  // mask saves none.
  double in_products = 0;
  // One for each function that is applied to an element.
  double others = 0;
};

Operations operations_of(const Step& step);

}  // namespace foothill
