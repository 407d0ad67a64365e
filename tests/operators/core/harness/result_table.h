#pragma once

#include <gtest/gtest.h>

#include "operators/core/harness/elements.h"
#include "operators/core/harness/row.h"

namespace foothill::test {

// An operator's results for every sample, or pair of samples, from contiguous calls.
//
// A result depends on the values alone. So once a table matches the reference, any other call on
// samples must repeat its entries bit for bit, which is stricter than a bound and far quicker.
class ResultTable {
 public:
  ResultTable(const Row& row, const Signature& signature, aclrtStream stream);

  // The table for these dtypes, made and checked once. Throws if it misses the reference.
  static const ResultTable& checked(const Row& row, const Signature& signature, aclrtStream stream);

  testing::AssertionResult matches_reference() const;

  const Row& row() const { return row_; }
  const Signature& signature() const { return signature_; }

  // The arguments index the samples. `other` is 0 for a unary operator.
  const std::byte* result(size_t self, size_t other) const { return columns_[other].address(self); }

 private:
  Elements other_operand(size_t other) const;

  Row row_;
  Signature signature_;
  std::vector<Elements> columns_;
};

}  // namespace foothill::test
