#include "operators/core/harness/result_table.h"

#include <map>
#include <stdexcept>

#include "operators/core/harness/evaluation.h"
#include "operators/core/harness/samples.h"

namespace foothill::test {

ResultTable::ResultTable(const Row& row, const Signature& signature, aclrtStream stream)
    : row_(row), signature_(signature) {
  const size_t count = row.entry.has_other() ? samples(signature.other).size() : 1;
  for (size_t other = 0; other < count; ++other) {
    columns_.push_back(
        evaluate(row, samples(signature.self), other_operand(other), signature.out, stream));
  }
}

const ResultTable& ResultTable::checked(const Row& row, const Signature& signature,
                                        aclrtStream stream) {
  static std::map<std::string, ResultTable> tables;
  const std::string key = row.describe(signature);
  if (!tables.contains(key)) {
    ResultTable table(row, signature, stream);
    const testing::AssertionResult verdict = table.matches_reference();
    if (!verdict) throw std::runtime_error(verdict.message());
    tables.emplace(key, std::move(table));
  }
  return tables.at(key);
}

testing::AssertionResult ResultTable::matches_reference() const {
  for (size_t other = 0; other < columns_.size(); ++other) {
    testing::AssertionResult verdict = test::matches_reference(
        row_, samples(signature_.self), other_operand(other), columns_[other]);
    if (!verdict) return verdict;
  }
  return testing::AssertionSuccess();
}

Elements ResultTable::other_operand(size_t other) const {
  return samples(signature_.other).cycle(row_.entry.has_other() ? 1 : 0, other);
}

}  // namespace foothill::test
