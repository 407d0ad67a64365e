// Random values, as functions of a seed, an offset and the element's number.
#pragma once

#include "ops/functions.h"

namespace foothill::ops {

// Each offset picks a sequence of its own, since torch_npu adds 12 to it for a call of any size.
class Generator {
 public:
  Generator(Formula& formula, Integer seed, Integer offset)
      : formula_(formula),
        seed_(static_cast<uint64_t>(seed.value)),
        offset_(static_cast<uint64_t>(offset.value)) {}
  // For a graph, whose seed and offset lie in device memory.
  Generator(Formula& formula, const Value& seed, const Value& offset, Integer more_offset)
      : formula_(formula),
        seed_(0),
        offset_(static_cast<uint64_t>(more_offset.value)),
        seed_tensor_(checked_reshape(seed, {})),
        offset_tensor_(checked_reshape(offset, {})) {}

  // In [0, 1), and of the working dtype.
  [[nodiscard]] Value uniform(const Dims& shape) const {
    return draw({Random::Distribution::kUniform, seed_, offset_}, formula_.working(), shape);
  }

  // From `lowest` to below `limit`.
  [[nodiscard]] Value integers(const Dims& shape, int64_t lowest, int64_t limit) const {
    const uint64_t range = static_cast<uint64_t>(limit) - static_cast<uint64_t>(lowest);
    return draw({Random::Distribution::kIntegers, seed_, offset_, lowest, range}, DType::kInt64,
                shape);
  }

  // Bytes whose first `count` bits are 1 with that chance.
  [[nodiscard]] Value bits(int64_t bytes, int64_t count, double chance) const {
    return draw({Random::Distribution::kBits, seed_, offset_, 0, 0, count, chance}, DType::kUInt8,
                dims_of({bytes}));
  }

 private:
  [[nodiscard]] Value draw(const Random& random, DType dtype, const Dims& shape) const {
    Value result = formula_.new_result(dtype, shape, {.any_dtype = false, .any_strides = false});
    formula_.add(random, 0, {seed_tensor_, offset_tensor_},
                 {reshape(result, dims_of({result.count}))});
    return result;
  }

  Formula& formula_;
  uint64_t seed_;
  uint64_t offset_;
  Value seed_tensor_;
  Value offset_tensor_;
};

inline double checked_chance(const char* name, double chance) {
  if (chance >= 0 && chance <= 1) return chance;
  refuse("{} is {}; it must be from 0 to 1", name, chance);
}

}  // namespace foothill::ops

// The last parameters of a random operator, and those of its form for graphs.
#define SEED_AND_OFFSET NUMBER(int64_t, seed), NUMBER(int64_t, offset)
#define SEED_AND_OFFSET_TENSORS INDEX(seedTensor), INDEX(offsetTensor), NUMBER(uint64_t, offset)
