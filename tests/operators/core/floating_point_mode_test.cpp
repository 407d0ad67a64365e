// The caller's floating-point mode changes no result, and no call changes the mode.
#include "operators/core/harness/floating_point_mode.h"

#include "operators/core/harness/operator_fixture.h"
#include "operators/core/harness/samples.h"
#include "operators/core/harness/trial.h"

namespace foothill::test {
namespace {

constexpr FloatingPointMode kModes[] = {
    {.name = "round up", .rounding = FE_UPWARD},
    {.name = "round down", .rounding = FE_DOWNWARD},
    {.name = "round towards zero", .rounding = FE_TOWARDZERO},
    kFlushToZero,
    {.name = "trap", .traps = true},
};

class CallersMode : public OperatorTest {
 protected:
  testing::AssertionResult computes_in(const FloatingPointMode& mode, const Signature& signature,
                                       int64_t length, size_t scalar = 0) const {
    const Trial trial(table(signature), all_alike(dense({length})), scalar);
    {
      const ScopedFloatingPointMode scoped(mode);
      entry().launch_and_wait(trial.arguments(), stream());
      if (!scoped.still_holds()) return testing::AssertionFailure() << mode.name << " was lost";
    }
    return trial.verify() << "\n  in the mode " << mode.name;
  }
};
INSTANTIATE_FOR_ROWS(CallersMode, rows());

TEST_P(CallersMode, ChangesNoResult) {
  for (const Signature& signature : row().varied_signatures()) {
    for (const FloatingPointMode& mode : kModes) EXPECT_TRUE(computes_in(mode, signature, 4099));
  }
}

TEST_P(CallersMode, ChangesNoResultOnOtherThreads) {
  restart({{"FOOTHILL_THREADS", "3"}});
  constexpr FloatingPointMode kAllAtOnce{"round up, flush and trap", FE_UPWARD, true, true};
  EXPECT_TRUE(computes_in(kAllAtOnce, row().plain_signatures().front(), 300007));
}

class CallersModeWithScalar : public CallersMode {};
INSTANTIATE_FOR_ROWS(CallersModeWithScalar, rows_where(&EntryPoint::other_is_scalar));

TEST_P(CallersModeWithScalar, ChangesNoConversionOfTheScalar) {
  for (const Signature& signature : row().accepted_signatures()) {
    const bool is_cast = !entry().in_place() && signature.out != row().typing(signature)->result;
    if (is_cast || !DtypeSet{ACL_FLOAT, ACL_DOUBLE, ACL_INT64}.contains(signature.other)) continue;
    for (size_t scalar = kOrdinarySamples; scalar < samples(signature.other).size(); ++scalar) {
      for (const FloatingPointMode& mode : kModes) {
        ASSERT_TRUE(computes_in(mode, signature, 33, scalar));
      }
    }
  }
}

}  // namespace
}  // namespace foothill::test
