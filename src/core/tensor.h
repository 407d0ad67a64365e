// The tensor descriptor: a strided view of memory that it does not own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "core/dtype.h"
#include "core/inline_vector.h"

namespace foothill {

// Descriptors go beyond operators, so that phase one can be the one to refuse a rank.
inline constexpr size_t kMaxOperatorRank = 8;
inline constexpr size_t kMaxDescriptorRank = 32;

using Dims = InlineVector<int64_t, kMaxDescriptorRank>;

// Any aclFormat value; these are the ones that operators accept.
enum class Format : int {
  kNchw = 0,
  kNhwc = 1,
  kNd = 2,
  kHwcn = 16,
  kNdhwc = 27,
  kFractalNz = 29,
  kNcdhw = 30,
  kNc = 35,
  kNcl = 47
};

// The arguments of aclCreateTensor.
struct TensorSpec {
  const int64_t* shape;
  uint64_t rank;
  int acl_dtype;
  const int64_t* strides;  // null means contiguous
  int64_t offset;
  int acl_format;
  const int64_t* storage_shape;
  uint64_t storage_rank;
  void* data;
};

struct Tensor {
  // Changes nothing if the spec is bad.
  void describe(const TensorSpec& spec);

  // True only when two elements provably share an address.
  [[nodiscard]] bool certainly_overlaps_itself() const;

  // Whether the format is only a label on ordinary strided data.
  [[nodiscard]] bool is_strided() const {
    return format == Format::kNd || format == Format::kNchw || format == Format::kNcl ||
           format == Format::kNcdhw || format == Format::kNc || moves_channels() ||
           (format == Format::kFractalNz && storage_shape.size() == 1);
  }

  // Whether the format says that the channels are not axis 1.
  [[nodiscard]] bool moves_channels() const {
    return format == Format::kNhwc || format == Format::kNdhwc || format == Format::kHwcn;
  }

  std::byte* data;
  DType dtype;
  bool contiguous;
  Format format;
  int64_t count;   // of elements
  int64_t offset;  // in elements, like the strides
  int64_t reach;   // elements from the first to one past the last
  Dims shape;
  Dims strides;
  Dims storage_shape;
};

// "[4, 2]"
std::string to_string(std::span<const int64_t> dims);
std::string to_string(Format format);

}  // namespace foothill
