#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>

#include "core/dtype.h"

namespace foothill {

// One value of a numeric dtype.
struct Scalar {
  template <class T>
  static constexpr Scalar of(T value) {
    Scalar scalar = zero(kDTypeOf<T>);
    std::ranges::copy(std::bit_cast<std::array<std::byte, sizeof(T)>>(value), scalar.bytes.begin());
    return scalar;
  }
  static Scalar from_bytes(DType dtype, const void* value);
  static constexpr Scalar zero(DType dtype) { return {{}, dtype}; }

  // Converted as a tensor's element would be.
  [[nodiscard]] Scalar cast(DType target) const;

  // What an element of dtype `target` must be to equal this scalar, or nothing if none can.
  // Floating types take the rounded value; integers and bool need the exact one.
  [[nodiscard]] std::optional<Scalar> equal_in(DType target) const;

  std::array<std::byte, sizeof(Complex128)> bytes;
  DType dtype;
};

}  // namespace foothill
