// A test row's entry point, joined with what the library says about it.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "operators/elementwise/harness/row.h"
#include "support/runtime_fixture.h"

namespace foothill::test::family {

struct Parameter {
  bool is_tensor() const { return type.find("aclTensor") != std::string::npos; }
  bool is_scalar() const { return type.find("aclScalar") != std::string::npos; }
  bool is_setting() const { return use == "parameter"; }
  bool is_ignored() const { return use == "unused" || use == "index"; }
  // Whether the suite varies its values.
  bool is_operand() const { return reads && !is_setting() && !is_ignored(); }
  bool is_output() const { return writes && !is_ignored(); }
  bool is_one_value() const { return is_scalar() || use == "one value"; }

  std::string name;
  std::string type;
  std::string use;
  bool reads;
  bool writes;
  bool optional;
  bool halved;
  std::map<std::string, DtypeSet> dtypes;  // by chip
};

inline constexpr const char* kA2 = "Ascend910B3";
inline constexpr const char* kOneOfEachLine[] = {kA2, "Ascend910A", "Ascend310P3"};

// A dtype for each parameter. That of a plain C value means nothing.
using Dtypes = std::vector<aclDataType>;

struct Operator {
  std::string_view name() const { return entry->name; }
  // Whether it has the same kernels as the entry before it.
  bool is_second_form() const { return entry != row->entries.data(); }
  size_t index_of(std::string_view parameter) const;
  size_t first_output() const;
  std::string describe(const Dtypes& dtypes, const Settings& settings) const;

  const Row* row;
  const Entry* entry;
  std::vector<Parameter> parameters;
  std::string accuracy;
  int ulp;
  bool confirmed;
};

const std::vector<Operator>& operators();
const Operator& operator_named(std::string_view name);

// A test that runs once for each operator.
class FamilyTest : public RuntimeTest, public testing::WithParamInterface<const Operator*> {
 protected:
  static const Operator& op() { return *GetParam(); }
};

std::vector<const Operator*> every_operator();

#define INSTANTIATE_FOR_OPERATORS(suite)                                 \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(every_operator()), \
                           [](const auto& test) { return std::string(test.param->name()); })

}  // namespace foothill::test::family
