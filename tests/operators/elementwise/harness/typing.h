// The rules of docs/operators.md for dtypes, stated again.
#pragma once

#include <optional>

#include "operators/elementwise/harness/operator.h"
#include "support/random.h"

namespace foothill::test::family {

// The dtypes and settings of a call.
struct Form {
  std::string describe() const { return op->describe(dtypes, settings); }

  const Operator* op;
  Dtypes dtypes;
  Settings settings;
};

struct Types {
  aclDataType working;  // The operands are rounded to this.
  aclDataType result;   // The result is rounded to this, then cast to the output.
};

// Gives nothing if the dtypes or settings do not go together.
std::optional<Types> types_of(const Form& form);

bool is_accepted(const Form& form, const char* chip = kA2);

// For each input dtype and each of the row's settings, the form that converts least.
std::vector<Form> plain_forms(const Operator& op);

// Each dtype is one that its parameter allows, or with `any_dtype` now and then one that it may
// not.
Form random_form(const Operator& op, Random& random, bool any_dtype);

}  // namespace foothill::test::family
