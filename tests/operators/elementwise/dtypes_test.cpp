// Which dtypes each operator takes on each chip.
#include <aclnn/opdev/op_errno.h>
#include <foothill/foothill.h>

#include <nlohmann/json.hpp>
#include <set>

#include "operators/elementwise/harness/call.h"
#include "support/recent_error.h"

namespace foothill::test::family {
namespace {

// tests/operators/structured has the rows of that family.
TEST(RowCheck, EveryOtherOperatorOfTheLibraryHasOne) {
  const nlohmann::json registry = nlohmann::json::parse(foothillDescribeOperators());
  std::set<std::string> in_library;
  for (const nlohmann::json& op : registry.at("operators")) {
    if (op.at("family") != "structured") in_library.insert(op.at("name").get<std::string>());
  }
  for (const Operator& op : operators()) {
    EXPECT_EQ(in_library.erase(std::string(op.name())), 1) << op.name();
  }
  EXPECT_EQ(in_library, std::set<std::string>())
      << "these need a row in tests/operators/elementwise/rows.cpp";
}

class DtypeCheck : public FamilyTest {};
INSTANTIATE_FOR_OPERATORS(DtypeCheck);

// tests/operators/core holds the core operators to their pages on the older chips.
TEST_P(DtypeCheck, TheRegistryListsThoseOfTheRow) {
  for (const Parameter& parameter : op().parameters) {
    if (!parameter.is_tensor() || !parameter.is_operand() || parameter.use == "mask") continue;
    EXPECT_EQ(parameter.dtypes.at(kA2).list(), op().row->inputs.list()) << parameter.name;
    for (const char* chip : kOneOfEachLine) {
      if (op().confirmed || chip == std::string_view(kA2)) continue;
      EXPECT_EQ(parameter.dtypes.at(chip).list(), op().row->inputs.without(ACL_BF16).list());
    }
  }
}

TEST_P(DtypeCheck, EachChipTakesThoseListedAndExplainsTheRest) {
  Random random(3);
  for (const char* chip : kOneOfEachLine) {
    if (op().confirmed && chip != std::string_view(kA2)) continue;
    restart({{"FOOTHILL_SOC", chip}});
    for (int attempt = 0; attempt < 300; ++attempt) {
      const Form form = random_form(op(), random, true);
      const bool accepted = is_accepted(form, chip);
      const aclnnStatus status = call_without_memory(form).status();
      const std::string message = recent_error();
      ASSERT_EQ(status, accepted ? OK : ACLNN_ERR_PARAM_INVALID)
          << form.describe() << " on " << chip << ": " << message;
      if (accepted) continue;
      const auto is_named = [&](const Parameter& parameter) {
        return message.starts_with(std::string(op().name()) + ": " + parameter.name + " ");
      };
      ASSERT_TRUE(std::any_of(op().parameters.begin(), op().parameters.end(), is_named)) << message;
    }
  }
}

}  // namespace
}  // namespace foothill::test::family
