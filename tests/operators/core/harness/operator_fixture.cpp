#include "operators/core/harness/operator_fixture.h"

#include "operators/core/harness/trial.h"

namespace foothill::test {

void OperatorTest::expect_computes(const std::vector<Layout>& layouts,
                                   const std::vector<Signature>& signatures) const {
  ASSERT_FALSE(signatures.empty());
  for (const Signature& signature : signatures) {
    const ResultTable& results = table(signature);
    for (const Layout& layout : layouts) {
      const testing::AssertionResult verdict = computes(results, layout, stream());
      EXPECT_TRUE(verdict);
      if (!verdict) break;
    }
  }
}

std::vector<Row> rows_where(bool (EntryPoint::*property)() const) {
  std::vector<Row> chosen = rows();
  std::erase_if(chosen, [&](const Row& row) { return !(row.entry.*property)(); });
  return chosen;
}

}  // namespace foothill::test
