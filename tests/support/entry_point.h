#pragma once

#include <aclnn/acl_meta.h>

#include <functional>
#include <string_view>

namespace foothill::test {

// What any element-wise operator may take. An in-place one takes `self` as its selfRef.
struct Arguments {
  aclTensor* self = nullptr;
  const aclTensor* other = nullptr;
  const aclScalar* scalar = nullptr;
  aclTensor* out = nullptr;
};

// The two phases of an element-wise operator, called alike whatever its parameters.
class EntryPoint {
 public:
  template <class... Parameters>
  using PhaseOne = aclnnStatus (*)(Parameters..., uint64_t*, aclOpExecutor**);
  using PhaseTwo = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

  using Unary = PhaseOne<const aclTensor*, aclTensor*>;
  using UnaryInPlace = PhaseOne<aclTensor*>;
  using Binary = PhaseOne<const aclTensor*, const aclTensor*, aclTensor*>;
  using BinaryInPlace = PhaseOne<aclTensor*, const aclTensor*>;
  using WithScalar = PhaseOne<const aclTensor*, const aclScalar*, aclTensor*>;
  using WithScalarInPlace = PhaseOne<const aclTensor*, const aclScalar*>;

  EntryPoint(std::string_view name, Unary first, PhaseTwo second);
  EntryPoint(std::string_view name, UnaryInPlace first, PhaseTwo second);
  EntryPoint(std::string_view name, Binary first, PhaseTwo second);
  EntryPoint(std::string_view name, BinaryInPlace first, PhaseTwo second);
  EntryPoint(std::string_view name, WithScalar first, PhaseTwo second);
  EntryPoint(std::string_view name, WithScalarInPlace first, PhaseTwo second);

  std::string_view name() const { return name_; }
  bool in_place() const { return in_place_; }
  bool other_is_tensor() const { return other_is_tensor_; }
  bool other_is_scalar() const { return other_is_scalar_; }
  bool has_other() const { return other_is_tensor_ || other_is_scalar_; }
  bool has_several_tensors() const { return !in_place_ || other_is_tensor_; }

  // The parameters' names in the prototype.
  std::string_view self_name() const { return in_place_ ? "selfRef" : "self"; }
  std::string_view out_name() const { return in_place_ ? "selfRef" : "out"; }

  aclnnStatus phase_one(const Arguments& arguments, uint64_t* workspace_size,
                        aclOpExecutor** executor) const;
  aclnnStatus phase_two(aclOpExecutor* executor, aclrtStream stream) const;

  // These throw std::runtime_error if a call fails or asks for a workspace.
  aclOpExecutor* make_executor(const Arguments& arguments) const;
  void launch(const Arguments& arguments, aclrtStream stream) const;
  void launch_and_wait(const Arguments& arguments, aclrtStream stream) const;

 private:
  std::string_view name_;
  bool in_place_ = false;
  bool other_is_tensor_ = false;
  bool other_is_scalar_ = false;
  std::function<aclnnStatus(const Arguments&, uint64_t*, aclOpExecutor**)> phase_one_;
  PhaseTwo phase_two_;
};

#define ENTRY_POINT(name) ::foothill::test::EntryPoint(#name, name##GetWorkspaceSize, name)

}  // namespace foothill::test
