#include "ops/random/dropout.h"

#include "ops/operator.h"
#include "ops/random/generator.h"

namespace foothill::ops {
namespace {

void store_mask(const Value& out, const Integers& shape, double chance_to_drop,
                const Generator& generator) {
  check_each_between(shape, 0);
  const int64_t count = count_of(shape.value);
  const int64_t bytes = 16 * (count / 128 + (count % 128 != 0 ? 1 : 0));
  check_shape(out, dims_of({bytes}),
              "with a bit for each element of shape, padded to a multiple of 128");
  store(out, generator.bits(bytes, count, 1 - checked_chance("prob", chance_to_drop)));
}

constexpr Contract kMaskMaking = exact({DType::kUInt8}).with_indices({DType::kInt64});

}  // namespace

Value checked_mask_bytes(const Value& mask, int64_t bits) {
  const int64_t bytes = bits / 8 + (bits % 8 != 0 ? 1 : 0);
  if (mask.count < bytes) {
    refuse("{} has shape {}; it must have {} bytes or more, for {} bits", mask.name,
           to_string(mask.shape), bytes, bits);
  }
  return dense(reshape(mask, dims_of({mask.count})).sliced(0, 0, bytes), DType::kUInt8);
}

FOOTHILL_OPERATOR(DropoutGenMaskV2, "?dropout_gen_mask",
                  "a bit for each element of shape, lowest first, which is 0 with the chance prob",
                  kMaskMaking, ARRAY(shape), NUMBER(double, prob), SEED_AND_OFFSET,
                  NUMBER(aclDataType, probDataType), OUT(out)) {
  store_mask(a.out, a.shape, a.prob, {f, a.seed, a.offset});
}

FOOTHILL_OPERATOR(DropoutGenMaskV2Tensor, "?dropout_gen_mask",
                  "DropoutGenMaskV2, with seedTensor and offsetTensor + offset", kMaskMaking,
                  ARRAY(shape), NUMBER(double, prob), SEED_AND_OFFSET_TENSORS,
                  NUMBER(aclDataType, probDataType), OUT(out)) {
  store_mask(a.out, a.shape, a.prob, {f, a.seedTensor, a.offsetTensor, a.offset});
}

FOOTHILL_OPERATOR(DropoutDoMask, "?dropout_do_mask",
                  "self / (1 - prob) where its bit of mask is 1, and 0 elsewhere",
                  rounded(kFloats).with_masks({DType::kUInt8}), IN(self), MASK(mask),
                  NUMBER(double, prob), OUT(out)) {
  check_same_shape(a.out, a.self);
  const Value bytes = checked_mask_bytes(a.mask, a.self.count);
  if (checked_chance("prob", a.prob) == 1 || a.self.count == 0) return fill(a.out, 0);
  const Value bits = f.new_result(DType::kBool, dims_of({8 * bytes.count}),
                                  {.any_dtype = false, .any_strides = false});
  f.add(UnpackBits{}, 0, {bytes}, {bits});
  store(a.out, where(reshape(bits.sliced(0, 0, a.self.count), a.self.shape),
                     a.self * (1 / (1 - a.prob)), 0));
}

}  // namespace foothill::ops
