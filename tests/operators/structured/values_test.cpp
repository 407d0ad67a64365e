// Every operator gives its reference's results on random cases, and writes nothing else.
#include "operators/structured/harness/case.h"
#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"

namespace foothill::test::structured {
namespace {

using HarnessCheck = StructuredTest;

TEST_F(HarnessCheck, SeesAWrongValueAndAStrayWrite) {
  Call call = parse_call("Mv self=FLOAT16[1,1]:3 vec=FLOAT16[1]:1 out=FLOAT16[1]>3");
  Operand& out = call["out"].tensors[0];
  out.scale = 9;
  EXPECT_TRUE(computes(call));
  out.expected = {3.0011L};  // nearer to the next FLOAT16
  EXPECT_FALSE(computes(call));
  out.stays_unwritten = true;
  EXPECT_FALSE(computes(call));
}

class Values : public RowTest {
 protected:
  // The cases take the row's dtypes in turn. A row with many large cases has many arguments too.
  void expect_cases(int count, Recipe recipe) const {
    const std::vector<aclDataType> dtypes = op().row.dtypes.list();
    const int end = recipe.turn + count * (op().row.large_cases > 5 ? 3 : 1);
    for (; recipe.turn < end; ++recipe.turn) {
      recipe.dtype = dtypes[recipe.turn % dtypes.size()];
      ASSERT_TRUE(computes(draw_call(op(), recipe))) << "\n  in turn " << recipe.turn;
    }
  }
};
INSTANTIATE_FOR_STRUCTURED(Values);

TEST_P(Values, Dense) { expect_cases(45, {.turn = 0}); }

TEST_P(Values, Strided) { expect_cases(60, {.turn = 1000, .is_strided = true}); }

TEST_P(Values, MixedDtypes) {
  expect_cases(45, {.turn = 2000, .is_mixed = true, .is_strided = true});
}

TEST_P(Values, Empty) {
  expect_cases(30, {.turn = 3000, .is_strided = true, .size = Size::kEmpty});
}

TEST_P(Values, LargeOnThreads) {
  restart({{"FOOTHILL_THREADS", "3"}});
  constexpr aclDataType kDtypes[] = {ACL_FLOAT, ACL_FLOAT16, ACL_DOUBLE, ACL_BF16,
                                     ACL_FLOAT, ACL_INT32,   ACL_FLOAT};
  for (int turn = 0; turn < op().row.large_cases; ++turn) {
    const aclDataType dtype = kDtypes[turn % std::size(kDtypes)];
    const Recipe recipe{turn, op().row.dtypes.contains(dtype) ? dtype : ACL_FLOAT, false,
                        turn % 3 == 1, Size::kLarge};
    ASSERT_TRUE(computes(draw_call(op(), recipe))) << "\n  in turn " << turn;
  }
}

}  // namespace
}  // namespace foothill::test::structured
