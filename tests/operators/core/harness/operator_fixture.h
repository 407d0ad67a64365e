#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "operators/core/harness/layout.h"
#include "operators/core/harness/result_table.h"
#include "operators/core/harness/row.h"
#include "support/runtime_fixture.h"

namespace foothill::test {

// A test that runs once for each row.
class OperatorTest : public RuntimeTest, public testing::WithParamInterface<Row> {
 protected:
  static const Row& row() { return GetParam(); }
  static const EntryPoint& entry() { return row().entry; }

  const ResultTable& table(const Signature& signature) const {
    return ResultTable::checked(row(), signature, stream());
  }

  // Tries every layout with every signature, and reports each signature's first failure.
  void expect_computes(const std::vector<Layout>& layouts,
                       const std::vector<Signature>& signatures = row().varied_signatures()) const;
};

// The rows whose entry point has a property, such as &EntryPoint::other_is_tensor.
std::vector<Row> rows_where(bool (EntryPoint::*property)() const);

#define INSTANTIATE_FOR_ROWS(suite, rows) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(rows), testing::PrintToStringParamName())

}  // namespace foothill::test
