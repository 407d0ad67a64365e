#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_isneginf.h>
#include <aclnnop/aclnn_remainder.h>
#include <aclnnop/aclnn_sigmoid.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "support/descriptors.h"
#include "support/device_buffer.h"
#include "support/entry_point.h"
#include "support/random.h"
#include "support/recent_error.h"
#include "walk/walk.h"

namespace foothill::test {
namespace {

constexpr size_t kSize = 16 << 10;

// Mostly small.
int64_t wild_number(Choices& choices, size_t usually_below) {
  if (choices.below(32) != 31) return static_cast<int64_t>(choices.below(usually_below));
  return choices.one_of<int64_t>(
      {-1, 255, kSize, INT32_MAX, int64_t{1} << 32, int64_t{1} << 61, INT64_MAX, INT64_MIN});
}

aclDataType wild_dtype(Choices& choices) {
  return choices.flip()
             ? static_cast<aclDataType>(choices.below(35))
             : choices.one_of({ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_DOUBLE, ACL_INT64, ACL_BOOL});
}

Shape wild_shape(Choices& choices) {
  Shape shape(choices.below(8) == 7 ? choices.below(35) : choices.below(4));
  for (int64_t& extent : shape) extent = wild_number(choices, shape.size() > 2 ? 6 : 70);
  return shape;
}

// Null if it was refused.
Tensor wild_tensor(Choices& choices, std::byte* memory, Shape shape, aclDataType dtype) {
  if (choices.below(8) == 7) shape = wild_shape(choices);
  if (choices.below(4) == 3) dtype = wild_dtype(choices);
  if (!shape.empty() && choices.below(4) == 3) shape[choices.below(shape.size())] = 1;
  const bool is_strided = choices.flip();
  Shape strides(is_strided ? shape.size() : 0);
  for (int64_t& stride : strides) stride = wild_number(choices, choices.flip() ? 80 : 3);
  const int64_t offset = wild_number(choices, 8);
  const auto format =
      choices.below(16) == 15 ? static_cast<aclFormat>(choices.below(48)) : ACL_FORMAT_ND;
  const auto start = choices.one_of<size_t>({0, 0, 1, 64, kSize / 2, kSize / 2, kSize - 64, kSize});
  return Tensor(aclCreateTensor(shape.data(), shape.size(), dtype,
                                is_strided ? strides.data() : nullptr, offset, format, shape.data(),
                                shape.size(), memory + start));
}

// A refusal must be one of the two that the pages list, and say why.
bool is_accepted(aclnnStatus status) {
  if (status != 0) expect_status(status, status == 161001 ? 161001 : 161002, "a wild operator");
  return status == 0;
}

const std::vector<uint64_t>& noise() {
  static const std::vector<uint64_t> words = [] {
    std::vector<uint64_t> result(kSize / sizeof(uint64_t));
    Random random(1);
    for (uint64_t& word : result) word = random.bits() >> random.integer(0, 63);
    return result;
  }();
  return words;
}

}  // namespace

void call_wild_operator(Choices& choices) {
  static const std::array entries = {ENTRY_POINT(aclnnCeil),
                                     ENTRY_POINT(aclnnInplaceCeil),
                                     ENTRY_POINT(aclnnSigmoid),
                                     ENTRY_POINT(aclnnInplaceSigmoid),
                                     ENTRY_POINT(aclnnEqScalar),
                                     ENTRY_POINT(aclnnInplaceEqScalar),
                                     ENTRY_POINT(aclnnFmodTensor),
                                     ENTRY_POINT(aclnnInplaceFmodTensor),
                                     ENTRY_POINT(aclnnIsNegInf),
                                     ENTRY_POINT(aclnnRemainderTensorTensor),
                                     ENTRY_POINT(aclnnInplaceRemainderTensorTensor)};
  const EntryPoint& entry = entries[choices.below(entries.size())];
  const DeviceBuffer memory(noise());
  const Shape shape = wild_shape(choices);
  const aclDataType dtype = wild_dtype(choices);
  const Tensor self = wild_tensor(choices, memory.data(), shape, dtype);
  const Tensor other =
      entry.other_is_tensor() ? wild_tensor(choices, memory.data(), shape, dtype) : nullptr;
  const Tensor out = entry.in_place() ? nullptr : wild_tensor(choices, memory.data(), shape, dtype);
  auto* value = const_cast<uint64_t*>(&noise()[choices.below(256)]);
  const Scalar scalar(entry.other_is_scalar() ? aclCreateScalar(value, wild_dtype(choices))
                                              : nullptr);
  recent_error();

  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (!is_accepted(
          entry.phase_one({self.get(), other.get(), scalar.get(), out.get()}, &size, &executor)))
    return;
  aclrtStream stream = nullptr;
  MUST(aclrtCreateStream(&stream));
  const bool has_run = is_accepted(entry.phase_two(executor, stream));
  MUST(aclrtDestroyStream(stream));
  if (has_run) return;
  MUST(aclDestroyAclOpExecutor(executor));
  if (memory.read<uint64_t>() != noise())
    throw std::runtime_error("a refused launch wrote something");
}

}  // namespace foothill::test
