#include "api/objections.h"

#include <vector>

#include "api/guard.h"
#include "ops/evidence/evidence.h"

namespace foothill::api {

void raise_objection(const Objection& objection) {
  announce<&Observer::objected>(objection);
  if (runtime.plan_settings().is_strict) {
    fail(objection.status, "{} (source: {}); FOOTHILL_STRICT refuses such a call", objection.text,
         objection.source);
  }
}

void seek_objection(const Operator& op, std::span<const Argument> arguments) {
  if (const auto objection = ops::objection_to(op, {runtime.chip(), arguments}))
    raise_objection(*objection);
}

void seek_objection(const Executor& executor) {
  std::vector<Argument> arguments;
  for (size_t slot = 0; slot < executor.descriptors.size(); ++slot) {
    const Tensor* tensor = Table<aclTensor>::find(executor.descriptors[slot]);
    if (tensor == nullptr) continue;
    arguments.push_back({.name = executor.plan().slots[slot].name,
                         .role = {Role::Kind::kTensor},
                         .dtype = tensor->dtype,
                         .tensor = tensor});
  }
  seek_objection(*executor.op, arguments);
}

}  // namespace foothill::api
