#include "core/tensor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.h"

namespace foothill {
namespace {

std::span<const int64_t> checked_extents(const char* name, const int64_t* extents, uint64_t rank) {
  if (rank > kMaxDescriptorRank) {
    fail(Status::kInvalidArgument, "{}Num is {}; a descriptor has at most {} axes", name, rank,
         kMaxDescriptorRank);
  }
  if (extents == nullptr && rank > 0) {
    fail(Status::kNullArgument, "{0} is null, but {0}Num is {1}; only rank 0 needs no array", name,
         rank);
  }
  for (size_t axis = 0; axis < rank; ++axis) {
    if (extents[axis] < 0) {
      fail(Status::kInvalidArgument, "{}[{}] is {}; an extent may not be negative", name, axis,
           extents[axis]);
    }
  }
  return {extents, rank};
}

// Arithmetic that remembers whether any of it overflowed.
class CheckedArithmetic {
 public:
  int64_t add(int64_t a, int64_t b) {
    overflowed_ |= __builtin_add_overflow(a, b, &a);
    return a;
  }
  int64_t multiply(int64_t a, int64_t b) {
    overflowed_ |= __builtin_mul_overflow(a, b, &a);
    return a;
  }
  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  bool overflowed_ = false;
};

}  // namespace

void Tensor::describe(const TensorSpec& spec) {
  const auto extents = checked_extents("viewDims", spec.shape, spec.rank);
  checked_extents("storageDims", spec.storage_shape, spec.storage_rank);
  const std::optional<DType> new_dtype = dtype_from_acl(spec.acl_dtype);
  if (!new_dtype) {
    fail(Status::kInvalidArgument, "dataType is {}, which is not an aclDataType value",
         spec.acl_dtype);
  }
  if (spec.offset < 0) {
    fail(Status::kInvalidArgument, "offset is {}; it may not be negative", spec.offset);
  }

  CheckedArithmetic checked;
  std::array<int64_t, kMaxDescriptorRank> new_strides;
  int64_t new_count = 1;
  int64_t new_reach = 1;
  bool dense = true;
  for (size_t axis = extents.size(); axis-- > 0;) {
    const int64_t stride =
        spec.strides != nullptr ? spec.strides[axis] : std::max<int64_t>(new_count, 0);
    new_strides[axis] = stride;
    if (extents[axis] == 1) continue;  // clients leave anything in such a stride
    if (stride < 0) {
      fail(Status::kInvalidArgument, "stride[{}] is {}; a stride may not be negative", axis,
           stride);
    }
    dense = dense && stride == new_count;
    new_count = checked.multiply(new_count, extents[axis]);
    new_reach = checked.add(new_reach, checked.multiply(extents[axis] - 1, stride));
  }
  if (checked.overflowed() && std::ranges::count(extents, 0) > 0) {
    checked = {};  // an empty view has no size to overflow, whatever its other extents
    new_count = 0;
  }
  if (new_count == 0) new_reach = 0;
  checked.multiply(std::max(new_count, checked.add(spec.offset, new_reach)), size_of(*new_dtype));
  if (checked.overflowed()) {
    fail(Status::kInvalidArgument,
         "viewDims {} with stride {} and offset {} overflows: a view of {} must stay under 2^63 "
         "bytes",
         to_string(extents), to_string({new_strides.data(), extents.size()}), spec.offset,
         name_of(*new_dtype));
  }

  data = static_cast<std::byte*>(spec.data);
  dtype = *new_dtype;
  contiguous = dense;
  format = static_cast<Format>(spec.acl_format);
  count = new_count;
  offset = spec.offset;
  reach = new_reach;
  shape.assign(spec.shape, spec.rank);
  strides.assign(new_strides.data(), spec.rank);
  storage_shape.assign(spec.storage_shape, spec.storage_rank);
}

bool Tensor::certainly_overlaps_itself() const {
  if (contiguous || count == 0) return false;
  if (count > reach) return true;
  for (size_t a = 0; a < shape.size(); ++a) {
    if (shape[a] == 1) continue;
    if (strides[a] == 0) return true;
    for (size_t b = 0; b < a; ++b) {
      if (shape[b] == 1) continue;
      // Steps along the two axes first meet at the least common multiple of their strides.
      const int64_t common = std::gcd(strides[a], strides[b]);
      if (strides[b] / common < shape[a] && strides[a] / common < shape[b]) return true;
    }
  }
  return false;
}

std::string to_string(std::span<const int64_t> dims) {
  return fmt::format("[{}]", fmt::join(dims, ", "));
}

std::string to_string(Format format) {
  static constexpr std::pair<int, const char*> kNames[] = {
      {-1, "UNDEFINED"},    {0, "NCHW"},        {1, "NHWC"},         {2, "ND"},
      {3, "NC1HWC0"},       {4, "FRACTAL_Z"},   {12, "NC1HWC0_C04"}, {16, "HWCN"},
      {27, "NDHWC"},        {29, "FRACTAL_NZ"}, {30, "NCDHW"},       {32, "NDC1HWC0"},
      {33, "FRACTAL_Z_3D"}, {35, "NC"},         {47, "NCL"}};
  for (const auto& [value, name] : kNames) {
    if (value == static_cast<int>(format)) return name;
  }
  return std::to_string(static_cast<int>(format));
}

}  // namespace foothill
