#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <string>

#include "core/dtype.h"

namespace foothill {

// One value of a numeric dtype.
struct Scalar {
  template <class T>
  static constexpr Scalar of(T value) {
    static_assert(kDTypeOf<T> != DType::kUndefined, "T must be the type of a dtype");
    Scalar scalar = zero(kDTypeOf<T>);
    std::ranges::copy(std::bit_cast<std::array<std::byte, sizeof(T)>>(value), scalar.bytes.begin());
    return scalar;
  }
  static Scalar from_bytes(DType dtype, const void* value);
  static constexpr Scalar zero(DType dtype) { return {{}, dtype}; }

  // Converted as a tensor's element would be.
  [[nodiscard]] Scalar cast(DType target) const {
    return target == dtype ? *this : converted(target);
  }

  // The real part, exactly.
  [[nodiscard]] long double real() const;

  // A real scalar, rounded up or down to a whole number.
  [[nodiscard]] Scalar to_integer(bool upwards) const;

  // What an element of dtype `target` must be to equal this scalar, or nothing if none can.
  // Floating types take the rounded value; integers and bool need the exact one.
  [[nodiscard]] std::optional<Scalar> equal_in(DType target) const;

  std::array<std::byte, sizeof(Complex128)> bytes;
  DType dtype;

 private:
  [[nodiscard]] Scalar converted(DType target) const;
};

// "0.5" or "1+2i"
std::string to_string(const Scalar& scalar);

}  // namespace foothill
