// The two phases that every operator shares.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "aclnn/acl_meta.h"
#include "ops/call.h"
#include "plan/plan.h"

namespace foothill::api {

struct Operator {
  const char* name;
  void (*lower)(const Call& call, Plan& plan);
};

// An argument as the caller passed it.
struct RawArgument {
  RawArgument(const char* argument_name, Access argument_access, const aclTensor* tensor)
      : name(argument_name), handle(tensor), access(argument_access), is_tensor(true) {}
  RawArgument(const char* argument_name, Access argument_access, const aclScalar* scalar)
      : name(argument_name), handle(scalar), access(argument_access), is_tensor(false) {}

  const char* name;
  const void* handle;
  Access access;
  bool is_tensor;
};

aclnnStatus phase_one(const Operator& op, std::initializer_list<RawArgument> arguments,
                      uint64_t* workspace_size, aclOpExecutor** executor) noexcept;

aclnnStatus phase_two(const Operator& op, aclOpExecutor* executor, aclrtStream stream) noexcept;

}  // namespace foothill::api
