// The chips that Foothill stands in for. Operators differ by product line, not by chip.
#pragma once

#include <algorithm>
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
  bool borrows_rules = false;    // its own line has no table, so `line` is the nearest that has
  size_t memory = 0;             // of its card, where that is known
};

inline constexpr auto kChips = std::to_array<Chip>({
    {"Ascend310B1", ProductLine::kInference, false, true},
    {"Ascend310B4", ProductLine::kInference, false, true},
    {"Ascend310P", ProductLine::kInference},
    {"Ascend310P1", ProductLine::kInference},
    {"Ascend310P3", ProductLine::kInference, true},
    {"Ascend310P3Vir01", ProductLine::kInference},
    {"Ascend310P3Vir02", ProductLine::kInference},
    {"Ascend310P3Vir04", ProductLine::kInference},
    {"Ascend310P3Vir08", ProductLine::kInference},
    {"Ascend910", ProductLine::kTraining},
    {"Ascend910A", ProductLine::kTraining, true},
    {"Ascend910ProA", ProductLine::kTraining},
    {"Ascend910ProB", ProductLine::kTraining},
    {"Ascend910PremiumA", ProductLine::kTraining},
    {"Ascend910B1", ProductLine::kA2},
    {"Ascend910B2", ProductLine::kA2},
    {"Ascend910B2C", ProductLine::kA2},
    {"Ascend910B3", ProductLine::kA2, true, false, size_t{64} << 30},
    {"Ascend910B4", ProductLine::kA2},
    {"Ascend910B4-1", ProductLine::kA2},
    {"Ascend910_9382", ProductLine::kA2, false, true},
    {"Ascend910_9391", ProductLine::kA2, false, true},
});

inline const Chip& chip_named_for(ProductLine line) {
  return *std::find_if(kChips.begin(), kChips.end(),
                       [&](const Chip& chip) { return chip.line == line && chip.stands_for_line; });
}

}  // namespace foothill
