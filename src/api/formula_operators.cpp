// The two phases of the operators that are formulas.
#include <vector>

#include "aclnnop/aclnn_ops.h"
#include "api/binder.h"
#include "api/phases.h"
#include "api/plan_cache.h"
#include "ops/operator.h"
#include "ops/products/weights.h"

namespace foothill::api {
namespace {

// What Contract::with_workspace asks for. No launch touches it, or needs to be given it.
constexpr uint64_t kUnusedWorkspaceSize = 512;

struct FormulaCalls {
  std::vector<Argument> arguments;  // of the latest
  PlanCache plans;
};

template <class Member>
void bind_members(const Argument& list, Role::Kind kind, Executor& executor,
                  std::vector<Argument>& arguments) {
  if (list.entries == nullptr && list.role.is_optional) return;
  if (list.entries == nullptr || list.size == 0 || list.size > ops::kMaxListSize) {
    ops::refuse("{} has {} {}; it must have from 1 to {}", list.name, list.size,
                kind == Role::Kind::kTensor ? "tensors" : "scalars", ops::kMaxListSize);
  }
  for (uint32_t i = 0; i < list.size; ++i) {
    const Member* member = static_cast<const Member* const*>(list.entries)[i];
    if (Table<Member>::find(member) == nullptr)
      refuse_handle(member, fmt::format("{}[{}]", list.name, i));
    arguments.push_back(bind(list.name, {kind, list.role.use, list.role.access}, member, executor));
  }
}

void bind_all(const Operator& op, const ops::Word* words, Executor& executor,
              std::vector<Argument>& arguments) {
  using enum Role::Kind;
  arguments.clear();
  for (const auto& [type, name, role] : op.parameters) {
    const ops::Word& word = *words++;
    const Argument argument =
        bind(name, role, role.kind == kNumber ? &word.number : word.pointer, executor);
    arguments.push_back(argument);
    if (role.kind == kTensorList) bind_members<aclTensor>(argument, kTensor, executor, arguments);
    if (role.kind == kScalarList) bind_members<aclScalar>(argument, kScalar, executor, arguments);
  }
}

void choose_plan(const Operator& op, const ops::Word* words, Executor& executor) {
  auto& [arguments, plans] = PerThread<FormulaCalls>::get();
  bind_all(op, words, executor, arguments);
  executor.shared_plan = plans.plan_for(op, arguments);
  if (runtime.plan_settings().seeks_objections) seek_objection(op, arguments);
}

}  // namespace
}  // namespace foothill::api

using namespace foothill;
using namespace foothill::api;

aclnnStatus ops::plan_formula(const Operator& op, const Word* words, uint64_t* workspace_size,
                              aclOpExecutor** executor) {
  const auto require_all = [&] {
    for (size_t i = 0; const auto& [type, name, role] : op.parameters) {
      require_present(name, role, words[i++].pointer);
    }
  };
  const aclnnStatus status = phase_one(op, workspace_size, executor, require_all,
                                       [&](Executor& created) { choose_plan(op, words, created); });
  if (status == OK && op.contract.asks_for_workspace && *workspace_size == 0) {
    *workspace_size = kUnusedWorkspaceSize;
  }
  return status;
}

aclnnStatus ops::launch_formula(const Operator& op, void* workspace, uint64_t workspace_size,
                                aclOpExecutor* executor, aclrtStream stream) {
  return phase_two(op, workspace, workspace_size, executor, stream);
}

aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
                                             uint64_t* weightTensorSize) {
  return guard(__func__, [&, acl_dtype = static_cast<int>(dataType)] {
    const ops::Integers shape = {"tensorShape", resolve(tensorShape, "tensorShape")};
    require_result(weightTensorSize, "weightTensorSize");
    *weightTensorSize = ops::padded_weight_count(shape, {"dataType", acl_dtype});
  });
}
