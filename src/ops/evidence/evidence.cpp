#include "ops/evidence/evidence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "core/text.h"

namespace foothill::ops {
namespace {

namespace dtype_rows {

constexpr int kInference = kOnInference;
constexpr int kTraining = kOnTraining;
constexpr int kA2 = kOnA2;

constexpr const char* kLikeMatmul =
    "inferred from flagos-ai/Torch-FL#135, and from torch_npu's manual, which lists neither DOUBLE "
    "nor complex for it";

#define MANUAL(page) "Ascend/pytorch: docs/zh/api/native_api/pytorch_2-13-0/" page
#define EXTENSION_MANUAL(page) "Ascend/op-plugin: docs/zh/custom_APIs/torch_npu/" page
#define FACT(op, argument, lines, kind, dtypes, source) \
  {"aclnn" #op, argument, lines, Fact::Kind::kind, dtypes, source},
constexpr Fact kDTypeFacts[] = {
#include "ops/evidence/dtypes.inc"
};
#undef FACT
#undef EXTENSION_MANUAL
#undef MANUAL

}  // namespace dtype_rows

bool lists(const Fact& fact, DType dtype) {
  return std::ranges::count(split(fact.text, " "), name_of(dtype)) > 0;
}

}  // namespace

const Argument& Call::operator[](std::string_view name) const {
  return *std::ranges::find(arguments, name, &Argument::name);
}

std::string Fact::statement() const {
  if (kind == Kind::kLimit) return text;
  const char* verb = kind == Kind::kOnly    ? "takes only"
                     : kind == Kind::kNever ? "does not take"
                                            : "takes";
  return fmt::format("{} {} {}", argument, verb, fmt::join(split(text, " "), ", "));
}

std::span<const Fact* const> facts_about(const Operator& op) {
  static const auto* by_name = [] {
    std::map<std::string_view, std::vector<const Fact*>> facts;
    for (const Fact& fact : dtype_rows::kDTypeFacts) facts[fact.op].push_back(&fact);
    for (const Fact& fact : limits()) facts[fact.op].push_back(&fact);
    return new auto(std::move(facts));
  }();
  const auto found = by_name->find(op.name);
  return found != by_name->end() ? found->second : std::span<const Fact* const>();
}

const char* grade_of(const Operator& op, const Chip& chip) {
  if (chip.borrows_rules) return "assumed";
  if (op.contract.confirmed) return "page";
  // A limit says nothing of the dtypes that the chip takes.
  const auto tells = [&](const Fact* fact) {
    return fact->holds_on(chip) &&
           (fact->kind == Fact::Kind::kOnly || fact->kind == Fact::Kind::kAtLeast);
  };
  return std::ranges::any_of(facts_about(op), tells) ? "reported" : "assumed";
}

std::optional<Objection> objection_to(const Operator& op, const Call& call) {
  for (const Fact* fact : facts_about(op)) {
    if (!fact->holds_on(call.chip) || fact->kind == Fact::Kind::kAtLeast) continue;
    const auto objection = [&](const std::string& given) {
      return Objection{fact->status, fact->argument,
                       fmt::format("{}on {}, {}", given, call.chip.name, fact->statement()),
                       fact->source};
    };
    if (fact->kind == Fact::Kind::kLimit) {
      if (!fact->is_broken_by(call)) continue;
      const Argument& argument = call[fact->argument];
      const bool is_number = argument.role.kind == Role::Kind::kNumber;
      return objection(is_number ? fmt::format("{} is {}; ", argument.name, argument.number())
                                 : "");
    }
    for (const Argument& argument : call.arguments) {
      if (argument.tensor != nullptr && argument.name == std::string_view(fact->argument) &&
          lists(*fact, argument.dtype) == (fact->kind == Fact::Kind::kNever)) {
        return objection(fmt::format("{} is {}; ", argument.name, name_of(argument.dtype)));
      }
    }
  }
  return std::nullopt;
}

}  // namespace foothill::ops
