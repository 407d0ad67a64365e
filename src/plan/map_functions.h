// The functions that the map primitive applies, with the dtypes that each computes in.
// A row names a functor in src/math, and yields its kernels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

// X(functor, result, dtypes). The result is kValue (of the compute dtype) or kTruth (bool).
#define FOOTHILL_MAP_FUNCTIONS(X)           \
  X(Copy, kValue, kNumeric)                 \
  X(Ceil, kValue, kFloats)                  \
  X(Equal, kTruth, kNumeric)                \
  X(Fmod, kValue, kFloats | kIntegers)      \
  X(Remainder, kValue, kFloats | kIntegers) \
  X(Sigmoid, kValue, kFloats | kComplexes)

namespace foothill {

enum class MapFunction : uint16_t {
#define FOOTHILL_ROW(functor, ...) k##functor,
  FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
};

enum class MapResult : uint8_t { kValue, kTruth };

#define FOOTHILL_ROW(functor, ...) MapFunction::k##functor,
inline constexpr size_t kMapFunctionCount = std::array{FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)}.size();
#undef FOOTHILL_ROW

constexpr size_t index_of(MapFunction function) { return static_cast<size_t>(function); }

}  // namespace foothill
