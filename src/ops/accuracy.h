#pragma once

#include <cstdint>

namespace foothill {

// What docs/support.md promises of a floating result, and the tests hold it to.
struct Accuracy {
  enum class Kind : uint8_t {
    kExact,    // the exact result, rounded
    kFormula,  // plain arithmetic, with each operation rounded
    kUlp,      // within `ulp` of the exact result
    kNear,     // within `ulp` of the exact result for inputs that are within `ulp` of those given
    kSum,      // the formula, with its terms added in any order
  };

  Kind kind = Kind::kExact;
  uint8_t ulp = 0;
};

}  // namespace foothill
