// The structured operators' entry points, made from the rows.
#include <tuple>
#include <type_traits>

#include "aclnnop/aclnn_ops.h"
#include "api/phases.h"
#include "ops/rows.h"
#include "ops/structured/rules.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::structured;

namespace {

template <Role kRole, class Number>
requires(!std::is_pointer_v<Number>) Passed<kRole, Number> passed(const char* name, Number number) {
  return {name, number};
}

// Checks arguments against their contract, and turns them into what a lowering takes.
class Binder {
 public:
  Binder(const Contract& contract, Executor& executor) : contract_(contract), executor_(executor) {}

  // A tuple of one, or of none for an argument that can have only one value.
  template <Role kRole, class C>
  auto operator()(const Passed<kRole, C>& argument) {
    const auto [name, value] = argument;
    if constexpr (kRole == Role::kNullOnly) {
      require_null(name, value);
      return std::tuple();
    } else if constexpr (kRole == Role::kZeroOnly) {
      if (value != 0) refuse("{} is {}; Foothill implements only 0", name, value);
      return std::tuple();
    } else if constexpr (kRole == Role::kList) {
      return std::tuple(list(name, value));
    } else if constexpr (is_tensor(kRole)) {
      return std::tuple(tensor(name, kRole, value));
    } else if constexpr (is_scalar(kRole)) {
      return std::tuple(scalar(name, value));
    } else if constexpr (kRole == Role::kText) {
      return std::tuple(Text{name, value});
    } else if constexpr (std::is_pointer_v<C>) {
      return std::tuple(value != nullptr ? Integers{name, resolve(value, name)}
                                         : Integers{name, {}});
    } else if constexpr (std::is_floating_point_v<C> || std::is_same_v<C, bool>) {
      return std::tuple(value);
    } else {
      return std::tuple(Integer{name, value});
    }
  }

 private:
  [[gnu::noinline]] Operand tensor(const char* name, Role role, const aclTensor* handle,
                                   int32_t member = Slot::kNotInList) {
    Argument argument{name, role, DType::kUndefined};
    if (handle != nullptr) argument.tensor = &resolve(handle, name);
    const SlotId slot = executor_.bind(handle, argument.tensor);
    add_slot(argument, executor_.plan, member);
    if (handle == nullptr) return {};
    argument.dtype = argument.tensor->dtype;
    check_supported(runtime.chip(), argument, contract_.dtypes_for(role));
    if (writes(access_of(role))) check_no_self_overlap(argument);
    return {name, slot, *argument.tensor};
  }

  void require_null(const char* name, const aclTensor* handle) {
    if (handle != nullptr) {
      refuse("{} is a tensor; Foothill does not implement it, so it must be null", name);
    }
    executor_.bind(nullptr, nullptr);
    add_slot({name, Role::kNullOnly, DType::kUndefined}, executor_.plan);
  }

  List list(const char* name, const aclTensorList* handle) {
    const auto& members = resolve(handle, name);
    if (members.empty() || members.size() > kMaxListSize) {
      refuse("{} has {} tensors; it must have from 1 to {}", name, members.size(), kMaxListSize);
    }
    List result = {name, {}};
    result.value.reserve(members.size());
    for (int32_t i = 0; const aclTensor* member : members) {
      if (Table<aclTensor>::find(member) == nullptr) {
        refuse_handle(member, fmt::format("{}[{}]", name, i));
      }
      result.value.push_back(tensor(name, Role::kList, member, i++));
    }
    return result;
  }

  Value scalar(const char* name, const aclScalar* handle) const {
    const Scalar& value = resolve(handle, name);
    check_supported(runtime.chip(), {name, Role::kParameter, value.dtype},
                    contract_.dtypes_for(Role::kParameter));
    return {name, value};
  }

  const Contract& contract_;
  Executor& executor_;
};

void require_primitives() {
  runtime.require_running();
  if (const Backend::Traits backend = runtime.backend().traits(); backend.has_only_maps) {
    refuse(
        "the {} back end lacks this operator, and has only the element-wise ones; set "
        "FOOTHILL_BACKEND=cpu",
        backend.name);
  }
}

template <class Lower, class... Arguments>
aclnnStatus plan_call(const Operator& op, const structured::Rule<Lower>& rule,
                      uint64_t* workspace_size, aclOpExecutor** executor,
                      const Arguments&... arguments) {
  const auto bind_and_lower = [&](Executor& created) {
    require_primitives();
    Binder binder(rule, created);
    Builder builder(created.plan);
    // Braces, since they bind the arguments in order, which numbers the slots.
    const std::tuple<decltype(binder(arguments))...> bound{binder(arguments)...};
    const auto lower = [&](const auto&... values) { rule.lower(builder, values...); };
    std::apply(lower,
               std::apply([](const auto&... parts) { return std::tuple_cat(parts...); }, bound));
    builder.finish();
  };
  return phase_one(op, workspace_size, executor, bind_and_lower, arguments...);
}

}  // namespace

#define OPERATOR FOOTHILL_ENTRY_POINTS
#include "ops/structured/operators.inc"
#undef OPERATOR

aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray* tensorShape, aclDataType dataType,
                                             uint64_t* weightTensorSize) {
  return guard(__func__, [&, acl_dtype = static_cast<int>(dataType)] {
    const Integers shape = {"tensorShape", resolve(tensorShape, "tensorShape")};
    require_result(weightTensorSize, "weightTensorSize");
    *weightTensorSize = padded_weight_count(shape, {"dataType", acl_dtype});
  });
}
