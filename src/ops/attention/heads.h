// What the attention operators share: layouts of heads, and which keys a query sees.
#pragma once

#include <cstdint>

#include "ops/functions.h"

namespace foothill::ops {

// The order of batch, sequence, and the heads' number and size, which H joins.
enum class Layout : uint8_t { kBsh, kSbh, kBsnd, kBnsd };

// As [batch, heads, tokens, head size].
Value by_head(const Value& x, Layout layout, Integer heads);
void check_by_head(const Value& x, const Dims& shape, const char* why);

class Sparsity {
 public:
  Sparsity(Integer mode, const Value& mask, Integer before, Integer after);

  [[nodiscard]] Attention window(float scale, int64_t queries, int64_t keys) const;

 private:
  int64_t mode_;
  bool is_masked_;
  int64_t before_;
  int64_t after_;
};

// The mask that is to be read. Modes 2 to 4 have a fixed triangle, which is not.
Value checked_mask(const Value& mask, Integer mode, int64_t last_mode = 4);

}  // namespace foothill::ops
