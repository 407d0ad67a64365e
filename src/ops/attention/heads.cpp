#include "ops/attention/heads.h"

#include <algorithm>

namespace foothill::ops {
namespace {

// A distance between tokens that no sequence reaches, and no sum with a length overflows.
constexpr int64_t kEndless = int64_t{1} << 61;

}  // namespace

Value by_head(const Value& x, Layout layout, Integer heads) {
  const bool joins_heads = layout == Layout::kBsh || layout == Layout::kSbh;
  const size_t rank = joins_heads ? 3 : 4;
  check_rank(x, rank, rank);
  const bool fits = joins_heads ? x.shape[2] % heads.value == 0
                                : x.shape[layout == Layout::kBnsd ? 1 : 2] == heads.value;
  if (!fits || x.from_end(0) == 0) {
    refuse(
        "{} has shape {}; since {} is {}, it must have that many heads in this layout, and "
        "they may not be empty",
        x.name, to_string(x.shape), heads.name, heads.value);
  }
  if (layout == Layout::kBnsd) return x;
  const Value apart = joins_heads ? x.split(2, heads.value, x.shape[2] / heads.value) : x;
  return (layout == Layout::kSbh ? apart.moved(1, 0) : apart).moved(2, 1);
}

void check_by_head(const Value& x, const Dims& shape, const char* why) {
  if (x.shape == shape) return;
  refuse("{} has {} as its batch, heads, tokens and head size; it must have {}, {}", x.name,
         to_string(x.shape), to_string(shape), why);
}

Sparsity::Sparsity(Integer mode, const Value& mask, Integer before, Integer after)
    : mode_(mode.value),
      is_masked_(mask),
      before_(std::clamp(before.value, -kEndless, kEndless)),
      after_(std::clamp(after.value, -kEndless, kEndless)) {}

Attention Sparsity::window(float scale, int64_t queries, int64_t keys) const {
  const int64_t corner = mode_ >= 3 ? std::min(keys, kEndless) - std::min(queries, kEndless) : 0;
  if (mode_ == 2 || mode_ == 3) return {scale, -kEndless, corner};
  if (mode_ == 4 || (mode_ == 0 && is_masked_)) return {scale, corner - before_, corner + after_};
  return {scale, -kEndless, kEndless};
}

Value checked_mask(const Value& mask, Integer mode, int64_t last_mode) {
  constexpr int64_t kTriangleSide = 2048;
  const bool needs_mask = checked_between(mode, 0, last_mode) == 1 || mode.value == 5;
  if (needs_mask && !mask) {
    refuse("{} is {}, but attenMask is null; that mode needs a mask", mode.name, mode.value);
  }
  if (mode.value == 0 || needs_mask || !mask) return mask;
  if (mask.count != kTriangleSide * kTriangleSide || mask.rank() < 2 ||
      mask.from_end(0) != kTriangleSide || mask.from_end(1) != kTriangleSide) {
    refuse("{0} has shape {1}; since {2} is {3}, it must be null or the triangle of [{4}, {4}]",
           mask.name, to_string(mask.shape), mode.name, mode.value, kTriangleSide);
  }
  return {};
}

}  // namespace foothill::ops
