// What functors are written with.
//
// A functor is the arithmetic of one map function, written once over a vocabulary: a type `M` whose
// values `Vec<M>` are a SIMD vector or a plain number. Arithmetic and comparisons use operators,
// and everything else is a member of M. A back end defines the vocabulary, then includes the .inl
// files in the namespace of each instruction set, so they have no guards and include no headers.
//
// Most functors are plain functions. One that branches must give a lane the same bits on either
// side of the branch, since a result may not depend on its neighbours.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>
#include <type_traits>
#include <utility>

#include "core/numbers.h"
#include "core/portable.h"
#include "math/complex.h"
#include "math/half_table.h"
#include "math/logistic.h"

namespace foothill::math {

template <class M>
using Vec = typename M::Vec;
template <class M>
using Lane = typename M::Lane;
template <class M>
using LimitsOf = std::numeric_limits<Lane<M>>;

template <class M>
concept FloatLanes = std::is_same_v < Lane<M>,
float > ;
template <class M>
concept IntegerLanes = std::is_integral_v<Lane<M>>;
template <class M>
concept ComplexLanes = Complex<Lane<M>>;

// A complex result from real lanes.
template <class M>
struct Parts {
  Vec<M> real;
  Vec<M> imaginary;
};

template <class T>
using WiderComplex =
    std::complex<std::conditional_t<std::is_same_v<T, Complex64>, double, long double>>;

// Types narrower than 32 bits are widened as they are loaded, and narrowed as they are stored.
template <class T>
using Widened = std::conditional_t<Half<T>, float, std::conditional_t<(sizeof(T) < 4), int32_t, T>>;

template <size_t kSize>
using UnsignedOfSize = std::conditional_t<
    kSize == 1, uint8_t,
    std::conditional_t<kSize == 2, uint16_t, std::conditional_t<kSize == 4, uint32_t, uint64_t>>>;

// The types that share a lane's width.
template <class T>
using UnsignedLike = UnsignedOfSize<sizeof(T)>;
template <class T>
using SignedLike = std::make_signed_t<UnsignedLike<T>>;
template <class T>
using FloatLike = std::conditional_t<sizeof(T) == 4, float, double>;

template <class T>
inline constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
template <class T>
inline constexpr int kExponentBias = std::numeric_limits<T>::max_exponent - 1;

template <class T>
FOOTHILL_PORTABLE constexpr T power_of_two(int exponent) {
  T result = 1;
  for (; exponent > 0; --exponent) result *= 2;
  for (; exponent < 0; ++exponent) result /= 2;
  return result;
}

// A GPU's compiler has no option that makes signed integers wrap.
template <class T>
FOOTHILL_INLINE T wrapping_product(T a, T b) {
  return static_cast<T>(static_cast<UnsignedLike<T>>(a) * static_cast<UnsignedLike<T>>(b));
}

// Adding this rounds a small number to a whole one, which lands in the low bits of the sum.
template <class T>
inline constexpr T kRounder = 3 * power_of_two<T>(kFractionBits<T> - 1);

// A core functor is a class. It derives from this, and overrides the constants that do not fit it.
template <class StoredType, size_t kInputs, class LaneType = Widened<StoredType>>
struct Functor {
  using Stored = StoredType;  // an element in memory
  using Lane = LaneType;      // and in a vector
  static constexpr size_t kArity = kInputs;
  // Rough time for an element, where that is more than it takes to move it. The unit is moving one
  // byte in the second-level cache. It decides when threads pay off.
  static constexpr int kCost = 0;
  // Whether there is also a kernel whose last input is one value.
  static constexpr bool kScalarForm = kInputs > 1;
  // False for work that is faster one element at a time.
  static constexpr bool kVectors = true;
};

}  // namespace foothill::math
