// The objects behind the arguments of aclopCompileAndExecute.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "api/handles.h"
#include "core/tensor.h"

namespace foothill::api {

struct LegacyTensor {
  // Whether the format is only a label on elements in row-major order.
  [[nodiscard]] bool is_row_major() const {
    return format == Format::kNd || format == Format::kNc || format == Format::kNcl ||
           format == Format::kNchw || format == Format::kNcdhw;
  }
  // Fails for a dtype whose elements are not whole bytes.
  [[nodiscard]] size_t size_in_bytes() const;

  DType dtype;
  Format format;
  Dims shape;
  std::string name;
};

struct LegacyBuffer {
  void* data;
  size_t size;
};

struct LegacyAttribute {
  std::string shown;  // in a message
  // No type reads a list or a dtype, so those are only shown.
  std::variant<std::monostate, Scalar, std::string> value = {};
};

struct LegacyAttributes {
  std::map<std::string, LegacyAttribute> values;
};

struct LegacyOperand {
  std::string description;  // such as: inputDesc[0] "x" (FLOAT [2, 3] in ND)
  const LegacyTensor& tensor;
  void* data;
};

// The inputs of a call, or its outputs.
struct LegacySide {
  void check_count(const char* type, int least, int most) const;
  // Whether the call has no tensor there, or one of ACL_DT_UNDEFINED.
  [[nodiscard]] bool lacks(int index) const;
  // Checks that its buffer holds it.
  [[nodiscard]] LegacyOperand operand(int index) const;

  const char* side;  // "input" or "output", from which the parameters have their names
  const char* count_name;
  Status mismatch;
  int count;
  const aclTensorDesc* const* descriptors;
  const aclDataBuffer* const* buffers;
};

struct LegacyCall {
  LegacySide inputs;
  LegacySide outputs;
  const aclopAttr* attributes;  // may be null
  aclrtStream stream;
};

// Such names are hints to the vendor's compiler.
inline bool is_compiler_hint(std::string_view attribute) { return attribute.starts_with('_'); }

inline constexpr const char* kPrivateFormatsOff = "torch.npu.config.allow_internal_format = False";

// As resolve, but with the status that the calls of acl/ give.
template <class Handle>
auto& resolve_legacy(const Handle* handle, std::string_view name) {
  auto* object = Table<Handle>::find(handle);
  if (object == nullptr) refuse_handle(handle, name, Status::kInvalidParam);
  return *object;
}

}  // namespace foothill::api
