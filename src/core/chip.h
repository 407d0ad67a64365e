// The chips that Foothill stands in for. Operators differ by product line, not by chip.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace foothill {

enum class ProductLine : uint8_t { kInference, kTraining, kA2 };
inline constexpr size_t kProductLineCount = 3;

struct Chip {
  const char* name;
  ProductLine line;
  bool stands_for_line = false;  // the one that messages suggest
};

inline constexpr std::array<Chip, 9> kChips = {{
    {"Ascend310P", ProductLine::kInference},
    {"Ascend310P1", ProductLine::kInference},
    {"Ascend310P3", ProductLine::kInference, true},
    {"Ascend910", ProductLine::kTraining},
    {"Ascend910A", ProductLine::kTraining, true},
    {"Ascend910B1", ProductLine::kA2},
    {"Ascend910B2", ProductLine::kA2},
    {"Ascend910B3", ProductLine::kA2, true},
    {"Ascend910B4", ProductLine::kA2},
}};

}  // namespace foothill
