#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/numbers.h"

namespace foothill::math {

// A function's results for every value of a half type, by bit pattern. They are computed in double
// on first use, because even a perfect float result can round wrongly to a half.
template <Half T, double (*kFunction)(double)>
const uint16_t* half_table() {
  struct Table {
    Table() {
      for (size_t bits = 0; bits <= UINT16_MAX; ++bits) {
        results[bits] = convert<T>(kFunction(widen(T{static_cast<uint16_t>(bits)}))).bits;
      }
    }
    alignas(64) std::array<uint16_t, UINT16_MAX + 1> results{};
  };
  static const Table table;
  return table.results.data();
}

}  // namespace foothill::math
