// A result is the same wherever its operands lie, and nothing else is written. tests/operators/core
// tries many more layouts on the core operators, whose way through the library the rest share.
#include <set>

#include "operators/core/harness/floating_point_mode.h"
#include "operators/elementwise/harness/placement.h"

namespace foothill::test::family {
namespace {

View stepped(const Shape& shape) { return sliced(shape, 2, 1); }
View padded(const Shape& shape) { return sliced(shape, 1, 3).at_offset(1); }
View unaligned(const Shape& shape) { return dense(shape).misaligned(1); }
View one_row(const Shape& shape) { return dense({shape[1]}); }
View one_column(const Shape& shape) { return dense({shape[0], 1}); }
View one_element(const Shape& /*shape*/) { return dense({}).at_offset(2); }
View shifted(const Shape& shape) { return dense(shape).at_offset(5); }

class Views : public FamilyTest {
 protected:
  // The first form for each of these dtypes.
  static std::vector<Form> forms(DtypeSet dtypes) {
    std::vector<Form> chosen = plain_forms(op());
    std::set<Dtypes> seen;
    std::erase_if(chosen, [&](const Form& form) {
      const aclDataType dtype = form.dtypes[op().parameters[0].use == "mask" ? 1 : 0];
      return !dtypes.contains(dtype) || !seen.insert(form.dtypes).second;
    });
    return chosen;
  }

  void expect_agreement(const std::vector<Placement>& placements, DtypeSet dtypes) const {
    for (const Form& form : forms(dtypes)) {
      for (const Placement& placement : placements) {
        ASSERT_TRUE(agrees_with_arrays(form, placement, stream()))
            << ", placement " << &placement - placements.data();
      }
    }
  }

  static constexpr DtypeSet kFew{ACL_FLOAT, ACL_BF16, ACL_INT8};
};
INSTANTIATE_FOR_OPERATORS(Views);

TEST_P(Views, EndsOfRunsAndRepeatedInputs) {
  expect_agreement({{{1}},
                    {{257}, {unaligned}, unaligned},
                    {{3, 67}, {dense, one_column, one_row}, padded},
                    {{3, 67}, {one_element, padded, one_element}}},
                   kEveryDtype);
}

TEST_P(Views, StridedAndEmpty) {
  std::vector<Placement> placements = {{{35, 33}, {transposed, dense, stepped}},
                                       {{33, 35}, {dense}, transposed, 0},
                                       {{41, 3}, {padded, one_row, one_column}, stepped},
                                       {{2, 1, 2, 3, 2, 1, 2, 2}, {transposed, stepped}, padded, 3},
                                       {{0, 4}},
                                       {{2, 0}}};
  if (op().row->halved.empty()) placements.push_back({{}});
  expect_agreement(placements, kFew);
}

TEST_P(Views, InputsUnderTheOutputAreReadFirst) {
  restart({{"FOOTHILL_STREAMS", "lazy"}});
  expect_agreement({{{1}, {dense}, dense, 0, true},
                    {{300}, {dense}, dense, 0, true},
                    {{300}, {dense, shifted}, shifted, 0, true},
                    {{18, 18}, {transposed, one_row, one_column}, dense, 0, true}},
                   kFew);
}

// A step that moves a mebibyte then writes around the cache.
TEST_P(Views, ThreadsAndStreamingStores) {
  if (op().is_second_form()) return;
  restart({{"FOOTHILL_THREADS", "3"}, {"FOOTHILL_STORES", "streaming"}});
  const bool is_floating = op().row->inputs.contains(ACL_FLOAT);
  // Every other operator, by the length of its name, takes a half type.
  const bool takes_half = op().name().size() % 2 == 0 && op().row->inputs.contains(ACL_FLOAT16);
  const aclDataType dtype = !is_floating ? ACL_INT32 : takes_half ? ACL_FLOAT16 : ACL_FLOAT;
  expect_agreement({{{3, takes_half ? 120001 : 70001}, {dense}, shifted}}, {dtype});
}

TEST_P(Views, TheCallersFloatingPointModeChangesNothing) {
  constexpr FloatingPointMode kMode{"round up, flush and trap", FE_UPWARD, true, true};
  for (const Form& form : plain_forms(op())) {
    if (!kFew.contains(form.dtypes[0])) continue;
    EXPECT_TRUE(agrees_with_arrays(form, {{211}}, stream(), [&](const auto& call) {
      const ScopedFloatingPointMode scoped(kMode);
      call();
      EXPECT_TRUE(scoped.still_holds());
    }));
  }
}

}  // namespace
}  // namespace foothill::test::family
