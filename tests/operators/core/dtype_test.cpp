// Every core operator with every combination of dtypes, on every product line.
#include <aclnn/opdev/op_errno.h>

#include <set>

#include "operators/core/harness/evaluation.h"
#include "operators/core/harness/operator_fixture.h"
#include "operators/core/harness/refusal.h"
#include "operators/core/harness/samples.h"
#include "support/random.h"
#include "support/recent_error.h"

namespace foothill::test {
namespace {

// A message about something that the chip lacks must also name a chip that has it, if any does.
template <class Predicate>
void add_fault(std::vector<Words>& faults, const Words& words, const Chip& chip, Predicate has_it) {
  if (has_it(chip)) return;
  const size_t earlier = faults.size();
  for (const Chip& candidate : kChips) {
    if (!has_it(candidate)) continue;
    faults.push_back(words);
    faults.back().insert(faults.back().end(), {chip.name, candidate.name});
  }
  if (faults.size() == earlier) faults.push_back(words);
}

std::vector<Words> faults_in(const Row& row, const Signature& signature, const Chip& chip) {
  std::vector<Words> faults;
  add_fault(faults, {}, chip, [&](const Chip& c) { return !(row.rules.inputs.*c.line).empty(); });
  if (!faults.empty()) return faults;

  const auto naming = [](std::string_view argument, aclDataType dtype) {
    return Words{std::string(argument), std::string(traits(dtype).name)};
  };
  const auto check = [&](std::string_view argument, aclDataType dtype,
                         const DtypesByLine& allowed) {
    add_fault(faults, naming(argument, dtype), chip,
              [&](const Chip& c) { return (allowed.*c.line).contains(dtype); });
  };
  check(row.entry.self_name(), signature.self, row.rules.inputs);
  if (row.entry.has_other()) check("other", signature.other, row.rules.inputs);
  if (!row.entry.in_place()) check("out", signature.out, row.rules.out);
  if (!row.typing(signature)) faults.push_back(naming(row.entry.out_name(), signature.out));
  return faults;
}

Elements shuffled_samples(aclDataType dtype, size_t count, Random& random) {
  const Elements& source = samples(dtype);
  Elements elements(dtype);
  while (elements.size() < count)
    elements.append_bytes(source.address(random.bits() % source.size()));
  return elements;
}

class Dtypes : public OperatorTest {
 protected:
  testing::AssertionResult computes_some_samples(const Signature& signature, Random& random) const {
    constexpr size_t kCount = 37;
    const Elements self = shuffled_samples(signature.self, kCount, random);
    Elements other =
        shuffled_samples(signature.other, entry().other_is_tensor() ? kCount : 0, random);
    if (entry().other_is_scalar()) other.append(1);
    return matches_reference(row(), self, other,
                             evaluate(row(), self, other, signature.out, stream()));
  }

  static testing::AssertionResult refuses_dtypes(const Signature& signature,
                                                 const std::vector<Words>& faults) {
    const Tensor self = make_tensor(nullptr, signature.self, {4});
    const Tensor other = make_tensor(nullptr, signature.other, {4});
    const Tensor out = make_tensor(nullptr, signature.out, {4});
    const std::complex<double> zero;
    const Scalar scalar = entry().other_is_scalar() ? make_scalar(&zero, signature.other) : nullptr;
    return refuses(entry(), {self.get(), other.get(), scalar.get(), out.get()},
                   ACLNN_ERR_PARAM_INVALID, faults);
  }
};
INSTANTIATE_FOR_ROWS(Dtypes, rows());

TEST_P(Dtypes, EachChipComputesThoseItHas) {
  Random random(1);
  for (const Chip& chip : kChips) {
    restart({{"FOOTHILL_SOC", chip.name}});
    for (const Signature& signature : row().accepted_signatures(chip)) {
      ASSERT_TRUE(computes_some_samples(signature, random)) << chip.name;
    }
  }
}

TEST_P(Dtypes, EachChipRefusesTheRest) {
  for (const Chip& chip : kChips) {
    restart({{"FOOTHILL_SOC", chip.name}});
    for (const Signature& signature : row().all_signatures()) {
      if (row().accepts(signature, chip)) continue;
      ASSERT_TRUE(refuses_dtypes(signature, faults_in(row(), signature, chip)))
          << row().describe(signature) << " on " << chip.name;
    }
  }
}

TEST_P(Dtypes, ThoseThatNoOperatorTakesAreRefused) {
  const std::pair<aclDataType, std::string> unusual[] = {{ACL_STRING, "STRING"},
                                                         {ACL_INT4, "INT4"},
                                                         {ACL_UINT1, "UINT1"},
                                                         {ACL_COMPLEX32, "COMPLEX32"}};
  const auto [self, other, out] = row().plain_signatures().front();
  for (const auto& [dtype, name] : unusual) {
    EXPECT_TRUE(refuses_dtypes({dtype, other, out}, {{std::string(entry().self_name()), name}}));
    if (entry().other_is_tensor()) {
      EXPECT_TRUE(refuses_dtypes({self, dtype, out}, {{"other", name}}));
    }
    if (!entry().in_place()) {
      EXPECT_TRUE(refuses_dtypes({self, other, dtype}, {{"out", name}}));
    }
  }
}

// Every pair of samples, for each pair of input dtypes and for each cast of a plain result.
TEST_P(Dtypes, EverySampleMatchesTheReference) {
  std::set<std::string> done;
  for (const Chip& chip : kChips) {
    restart({{"FOOTHILL_SOC", chip.name}});
    for (const Signature& signature : row().accepted_signatures(chip)) {
      const aclDataType result = row().typing(signature).value().result;
      const bool is_cast = !entry().in_place() && signature.out != result;
      if (is_cast && entry().has_other() &&
          (signature.other != signature.self || result == ACL_BOOL)) {
        continue;
      }
      if (!done.insert(row().describe(signature)).second) continue;
      EXPECT_TRUE(ResultTable(row(), signature, stream()).matches_reference());
    }
  }
}

using DtypeMessage = RuntimeTest;

TEST_F(DtypeMessage, ReadsAsInTheDocs) {
  restart({{"FOOTHILL_SOC", "Ascend310P3"}});
  const Tensor tensor = make_tensor(nullptr, ACL_BF16, {4});
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(
      row_named("aclnnCeil")
          .entry.phase_one({.self = tensor.get(), .out = tensor.get()}, &workspace_size, &executor),
      ACLNN_ERR_PARAM_INVALID);
  EXPECT_EQ(recent_error(),
            "aclnnCeil: self is BFLOAT16, which Ascend310P3 does not support (it takes FLOAT16, "
            "FLOAT, DOUBLE; Ascend910B3 takes BFLOAT16)");
}

}  // namespace
}  // namespace foothill::test
