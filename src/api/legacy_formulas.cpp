#include "api/legacy_formulas.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <vector>

#include "api/guard.h"
#include "api/plan_cache.h"
#include "api/runtime_handles.h"
#include "core/quote.h"
#include "ops/legacy/type.h"
#include "runtime/work.h"

namespace foothill::api {
namespace {

constexpr Status kBadAttribute{ACL_ERROR_OP_ATTR_NOT_MATCH};

bool is_legacy_output(Role role) { return role.access == Access::kWrite; }

void check_tensor_count(const Operator& op, const LegacySide& side, bool is_output) {
  int least = 0;
  int most = 0;
  for (const auto& [type, name, role] : op.parameters) {
    if (!role.is_tensor() || is_legacy_output(role) != is_output) continue;
    ++most;
    if (!role.is_optional) least = most;
  }
  side.check_count(op.name, least, most);
}

// For an attribute that is no parameter of the formula.
void check_fixed_attribute(const ops::LegacyType& type, const std::string& name,
                           const std::string& shown) {
  const auto fixed = std::ranges::find(type.fixed, name, &ops::FixedAttribute::name);
  if (fixed == type.fixed.end()) {
    fail(kBadAttribute, "attr has {} = {}; {} has no such attribute", quote(name), shown,
         type.op.name);
  }
  if (fixed->values[0].empty() || std::ranges::count(fixed->values, shown) > 0) return;
  fail(kBadAttribute, "attr has {} = {}; for {}, Foothill implements only {}", quote(name), shown,
       type.op.name, fixed->values[0]);
}

// A legacy call's arguments, as those of an aclnn call.
class LegacyBinding {
 public:
  LegacyBinding(const ops::LegacyType& type, const LegacyCall& call)
      : op_(type.op),
        attributes_(call.attributes != nullptr ? &resolve_legacy(call.attributes, "attr")
                                               : nullptr) {
    check_tensor_count(op_, call.inputs, false);
    check_tensor_count(op_, call.outputs, true);
    if (attributes_ != nullptr) check_other_attributes(type);
    int inputs = 0;
    int outputs = 0;
    for (const auto& [c_type, name, role] : op_.parameters) {
      Argument& argument = arguments.emplace_back(Argument{name, role, DType::kUndefined});
      if (!role.is_tensor()) {
        bind_attribute(argument, c_type);
      } else if (is_legacy_output(role)) {
        bind_tensor(argument, call.outputs, outputs++);
      } else {
        bind_tensor(argument, call.inputs, inputs++);
      }
    }
  }

  std::vector<Argument> arguments;
  std::vector<std::byte*> addresses;  // by slot

 private:
  void check_other_attributes(const ops::LegacyType& type) const {
    for (const auto& entry : attributes_->values) {
      const auto takes_it = [&](const Parameter& parameter) {
        return parameter.role.is_plain() && parameter.name == entry.first;
      };
      if (!is_compiler_hint(entry.first) && std::ranges::none_of(op_.parameters, takes_it))
        check_fixed_attribute(type, entry.first, entry.second.shown);
    }
  }

  void bind_tensor(Argument& argument, const LegacySide& side, int index) {
    argument.slot = static_cast<SlotId>(addresses.size());
    addresses.push_back(nullptr);
    if (argument.role.use == Role::Use::kUnused) return;
    if (side.lacks(index)) {
      if (argument.role.is_optional) return;
      fail(side.mismatch, "{}Desc[{}] has no dtype; it must describe {}, which {} needs", side.side,
           index, argument.name, op_.name);
    }
    const auto [description, given, data] = side.operand(index);
    if (!given.is_row_major()) {
      fail(Status{ACL_ERROR_FORMAT_NOT_MATCH},
           "{} is {}; {} takes only ND, NC, NCL, NCHW and NCDHW. In PyTorch, set {}", argument.name,
           description, op_.name, kPrivateFormatsOff);
    }
    Tensor& tensor = tensors_.emplace_back();
    tensor.describe({given.shape.begin(), given.shape.size(),
                     kDTypes[index_of(given.dtype)].acl_value, nullptr, 0,
                     static_cast<int>(given.format), nullptr, 0, data});
    argument.tensor = &tensor;
    argument.dtype = tensor.dtype;
    addresses.back() = tensor.data;
  }

  void bind_attribute(Argument& argument, std::string_view c_type) {
    const bool is_text = argument.role.kind == Role::Kind::kText;
    const bool is_float = c_type == "float";
    if (!is_text) {
      argument.scalar = &unset_.emplace_back(is_float ? scalar_of(0.0F) : scalar_of(0));
      argument.dtype = argument.scalar->dtype;
    }
    if (attributes_ == nullptr || !attributes_->values.contains(argument.name)) return;
    const auto& [shown, value] = attributes_->values.at(argument.name);
    const auto* text = std::get_if<std::string>(&value);
    const auto* number = std::get_if<Scalar>(&value);
    if (is_text && text != nullptr) {
      argument.entries = text->c_str();
    } else if (number != nullptr && number->dtype == argument.dtype) {
      argument.scalar = number;
    } else {
      fail(kBadAttribute, "attr has {} = {}; {} takes a {} there", quote(argument.name), shown,
           op_.name, is_text ? "string" : c_type);
    }
  }

  const Operator& op_;
  const LegacyAttributes* attributes_;
  // The arguments point to these.
  std::deque<Tensor> tensors_;
  std::deque<Scalar> unset_;
};

struct LegacyPlans {
  PlanCache cache;
};

void launch_legacy(StreamUse use, const SharedPlan& plan, const LegacyBinding& binding) {
  const LaunchRequest request = {*plan, plan, binding.addresses, ExtentReceiver()};
  if (!Observers::any()) return launch(use, request);
  std::vector<MemoryUse> uses;
  for (const Argument& argument : binding.arguments) {
    if (argument.role.is_tensor())
      uses.push_back(MemoryUse::of(plan->slots[argument.slot], argument.tensor));
  }
  launch_observed(use, request,
                  describe_launch(use.stream.device().backend(), *plan, binding.addresses, uses,
                                  Workspace{nullptr, 0, 0}));
}

}  // namespace

const ops::LegacyType* find_legacy_formula(std::string_view type) {
  const ops::LegacyType* it = ops::LegacyType::first;
  while (it != nullptr && it->op.name != type) it = it->next;
  return it;
}

std::string legacy_formula_names() {
  std::vector<std::string_view> names;
  for (const ops::LegacyType* it = ops::LegacyType::first; it != nullptr; it = it->next)
    names.emplace_back(it->op.name);
  std::ranges::sort(names);
  return fmt::format("{}", fmt::join(names, ", "));
}

void run_legacy_formula(const ops::LegacyType& type, const LegacyCall& call) {
  try {
    const LegacyBinding binding(type, call);
    const SharedPlan plan =
        PerThread<LegacyPlans>::get().cache.plan_for(type.op, binding.arguments);
    launch_legacy(stream_for_work(call.stream), plan, binding);
  } catch (const Error& error) {
    // A formula refuses with an aclnn status, and does not know its own name.
    if (error.status() != Status::kInvalidArgument) throw;
    fail(Status::kInvalidParam, "{}: {}", type.op.name, error.what());
  }
}

}  // namespace foothill::api
