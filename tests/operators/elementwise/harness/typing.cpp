#include "operators/elementwise/harness/typing.h"

#include <cmath>

namespace foothill::test::family {
namespace {

Kind kind_of(aclDataType dtype) { return traits(dtype).kind; }
bool is_wide(aclDataType dtype) { return dtype == ACL_DOUBLE || dtype == ACL_COMPLEX128; }

aclDataType unhalved(aclDataType dtype) {
  return dtype == ACL_FLOAT16 || dtype == ACL_BF16 ? ACL_FLOAT : dtype;
}

aclDataType part_of(aclDataType dtype) {
  if (!is_complex(dtype)) return dtype;
  return is_wide(dtype) ? ACL_DOUBLE : ACL_FLOAT;
}

aclDataType floating_type(aclDataType operands, aclDataType out) {
  const bool wide = is_wide(operands) || is_wide(out);
  if (is_complex(operands)) return wide ? ACL_COMPLEX128 : ACL_COMPLEX64;
  return wide ? ACL_DOUBLE : ACL_FLOAT;
}

std::optional<aclDataType> type_of_tensors(const Form& form) {
  std::optional<aclDataType> common;
  for (size_t i = 0; i < form.dtypes.size(); ++i) {
    const Parameter& parameter = form.op->parameters[i];
    if (!parameter.is_operand() || !parameter.is_tensor() || parameter.use == "mask") continue;
    common = common_type(common.value_or(form.dtypes[i]), form.dtypes[i]);
    if (!common) break;
  }
  return common;
}

aclDataType lifted_by_scalars(aclDataType common, const Form& form) {
  for (size_t i = 0; i < form.dtypes.size(); ++i) {
    const Parameter& parameter = form.op->parameters[i];
    const Kind kind = kind_of(form.dtypes[i]);
    if (!parameter.is_operand() || !parameter.is_scalar() || kind <= kind_of(common)) continue;
    if (kind == Kind::kInteger) common = ACL_INT64;
    if (kind == Kind::kFloating) common = ACL_FLOAT;
    if (kind == Kind::kComplex) common = common == ACL_DOUBLE ? ACL_COMPLEX128 : ACL_COMPLEX64;
  }
  return common;
}

bool drops_fractions(const Operator& op) {
  const std::string_view name = op.name();
  return name.ends_with("Addcmul") || name.ends_with("Hardtanh") || name.ends_with("Threshold") ||
         name.ends_with("ThresholdBackward");
}

// An integer result takes no rounding to decimals, and as a rule no scalar with a fraction.
bool settings_suit(aclDataType result, const Form& form) {
  size_t index = 0;
  for (const Parameter& parameter : form.op->parameters) {
    if (!parameter.is_setting()) continue;
    const Real value = form.settings[index++];
    if (!is_integral(result)) continue;
    if (parameter.is_scalar() && value != std::trunc(value) &&
        (result == ACL_BOOL || !drops_fractions(*form.op)))
      return false;
    if (parameter.name == "decimals" && value != 0) return false;
  }
  return true;
}

Types types_for(Typing typing, aclDataType tensors, aclDataType common, aclDataType out) {
  const aclDataType floating = floating_type(common, out);
  switch (typing) {
    case Typing::kSame:
    case Typing::kStrict:
      return {common, common};
    case Typing::kToFloat:
    case Typing::kCastBack:
      return {floating, floating};
    case Typing::kMagnitude:
      return {unhalved(common), part_of(unhalved(common))};
    case Typing::kPhase:
      return is_complex(common) ? Types{common, part_of(common)} : Types{floating, floating};
    case Typing::kToComplex:
      return {floating, is_wide(floating) ? ACL_COMPLEX128 : ACL_COMPLEX64};
    case Typing::kCompared:
      return {tensors, ACL_BOOL};
    case Typing::kTruths:
      return {ACL_BOOL, ACL_BOOL};
    case Typing::kTolerance:
      return {is_integral(common) ? ACL_DOUBLE : unhalved(common), ACL_BOOL};
    default:
      return {unhalved(common), unhalved(common)};
  }
}

template <class T>
T any_of(const std::vector<T>& choices, Random& random) {
  return choices[random.bits() % choices.size()];
}

std::optional<Form> plain_form(const Operator& op, aclDataType dtype, const Settings& settings) {
  Form form{&op, {}, settings};
  for (const Parameter& parameter : op.parameters) {
    const bool is_number = parameter.is_setting() && op.row->inputs.contains(ACL_FLOAT);
    form.dtypes.push_back(parameter.use == "mask" ? ACL_BOOL : is_number ? ACL_DOUBLE : dtype);
  }
  const Typing typing = op.row->typing;
  aclDataType first = dtype;
  if (typing == Typing::kMagnitude || typing == Typing::kPhase) first = part_of(dtype);
  if (typing >= Typing::kCompared && typing <= Typing::kTolerance) first = ACL_BOOL;
  for (const aclDataType out :
       {first, ACL_FLOAT, is_wide(dtype) ? ACL_COMPLEX128 : ACL_COMPLEX64}) {
    for (size_t i = 0; i < form.dtypes.size(); ++i) {
      if (!op.parameters[i].reads) form.dtypes[i] = out;
    }
    if (is_accepted(form)) return form;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Types> types_of(const Form& form) {
  const aclDataType out = form.dtypes[form.op->first_output()];
  Typing typing = form.op->row->typing;
  if (typing == Typing::kConverted) return Types{ACL_DT_UNDEFINED, out};

  const std::optional<aclDataType> tensors = type_of_tensors(form);
  if (!tensors || (typing == Typing::kSame && out != *tensors)) return std::nullopt;
  const aclDataType common = lifted_by_scalars(*tensors, form);
  if (typing == Typing::kByMode) {
    typing = form.settings[0] == 0 ? Typing::kToFloat : Typing::kNumeric;
    if (form.settings[0] != 0 && is_complex(common)) return std::nullopt;
  }
  const bool needs_number = typing == Typing::kNumeric || typing == Typing::kStrict;
  if (needs_number && common == ACL_BOOL) return std::nullopt;
  const Types types = types_for(typing, *tensors, common, out);
  const bool casts_back = typing == Typing::kCastBack && !is_complex(common);
  if (kind_of(types.result) > kind_of(out) && !casts_back) return std::nullopt;
  if (typing != Typing::kTolerance && !settings_suit(types.result, form)) return std::nullopt;
  return types;
}

bool is_accepted(const Form& form, const char* chip) {
  for (size_t i = 0; i < form.dtypes.size(); ++i) {
    const Parameter& parameter = form.op->parameters[i];
    const bool has_dtype =
        (parameter.is_tensor() || parameter.is_scalar()) && !parameter.is_ignored();
    if (has_dtype && !parameter.dtypes.at(chip).contains(form.dtypes[i])) return false;
  }
  return types_of(form).has_value();
}

std::vector<Form> plain_forms(const Operator& op) {
  std::vector<Form> forms;
  for (const aclDataType dtype : op.row->inputs.list()) {
    for (const Settings& settings : op.row->settings) {
      if (const std::optional<Form> form = plain_form(op, dtype, settings)) forms.push_back(*form);
    }
  }
  return forms;
}

Form random_form(const Operator& op, Random& random, bool any_dtype) {
  Form form{&op, {}, any_of(op.row->settings, random)};
  for (const Parameter& parameter : op.parameters) {
    const bool is_free = any_dtype && random.integer(0, 3) == 0;
    DtypeSet choices = is_free ? kEveryDtype : parameter.dtypes.at(kA2);
    // A setting's value must come through whole.
    if (parameter.is_setting() || parameter.is_ignored()) choices = {ACL_DOUBLE};
    form.dtypes.push_back(any_of(choices.list(), random));
    // The types of several steps follow the same rule, so only whole calls need trying.
    if (!op.row->halved.empty() && parameter.is_tensor() && form.dtypes.size() > 1) {
      form.dtypes.back() = form.dtypes.front();
    }
  }
  return form;
}

}  // namespace foothill::test::family
