// From what a caller passed for a parameter to an Argument. Every operator's phase one comes here.
#pragma once

#include "api/handles.h"
#include "ops/argument.h"

namespace foothill::api {

// Calls visit(the pointer as the handle that its kind of parameter takes).
template <class Visit>
void as_handle(Role::Kind kind, const void* pointer, Visit visit) {
  using enum Role::Kind;
  if (kind == kTensor) visit(static_cast<const aclTensor*>(pointer));
  if (kind == kTensorList) visit(static_cast<const aclTensorList*>(pointer));
  if (kind == kScalar) visit(static_cast<const aclScalar*>(pointer));
  if (kind == kScalarList) visit(static_cast<const aclScalarList*>(pointer));
  if (kind == kIntArray) visit(static_cast<const aclIntArray*>(pointer));
  if (kind == kBoolArray) visit(static_cast<const aclBoolArray*>(pointer));
  if (kind == kFloatArray) visit(static_cast<const aclFloatArray*>(pointer));
}

inline void require_present(const char* name, Role role, const void* pointer) {
  if (pointer != nullptr || role.is_optional) return;
  as_handle(role.kind, pointer, [&](const auto* handle) { refuse_handle(handle, name); });
}

// For a number, `pointer` is to a Scalar. A tensor takes the executor's next slot; the members of a
// list are the caller's to bind.
inline Argument bind(const char* name, Role role, const void* pointer, Executor& executor) {
  Argument argument{name, role, DType::kUndefined};
  if (role.kind == Role::Kind::kNumber) argument.scalar = static_cast<const Scalar*>(pointer);
  if (role.kind == Role::Kind::kText) argument.entries = pointer;
  as_handle(role.kind, pointer, [&]<class Handle>(const Handle* handle) {
    if (role.is_optional && handle == nullptr) return;
    const auto& object = resolve(handle, name);
    if constexpr (std::is_same_v<Handle, aclTensor>) {
      argument.tensor = &object;
    } else if constexpr (std::is_same_v<Handle, aclScalar>) {
      argument.scalar = &object;
    } else {
      argument.entries = object.data();
      argument.size = static_cast<uint32_t>(object.size());
    }
  });
  if (argument.scalar != nullptr) argument.dtype = argument.scalar->dtype;
  if (argument.tensor != nullptr) argument.dtype = argument.tensor->dtype;
  if (role.kind == Role::Kind::kTensor) argument.slot = executor.bind(pointer, argument.tensor);
  return argument;
}

}  // namespace foothill::api
