#include <gtest/gtest.h>

#include <limits>
#include <random>

#include "backend/cuda/job.h"

namespace foothill::test {
namespace {

template <class Index>
void expect_exact_division() {
  constexpr Index kMost = std::numeric_limits<Index>::max() / 2;
  std::mt19937_64 random(1);
  const auto any = [&] {
    return static_cast<Index>((random() & kMost) >> random() % (8 * sizeof(Index) - 1));
  };
  for (int i = 0; i < 100'000; ++i) {
    const Index power = Index{1} << i / 3 % (8 * sizeof(Index) - 1);
    const Index divisor = std::max<Index>(1, i < 200    ? power + i % 3 - 1
                                             : i == 200 ? kMost
                                                        : any());
    const auto divider = cuda::Divider::by<Index>(divisor);
    const Index last_multiple = kMost / divisor * divisor;
    for (const Index number :
         {Index{0}, divisor - 1, divisor, any(), last_multiple - 1, last_multiple, kMost}) {
      Index quotient = number;
      ASSERT_EQ(divider.take_from(quotient), number % divisor) << number << " by " << divisor;
      ASSERT_EQ(quotient, number / divisor) << number << " by " << divisor;
    }
  }
}

TEST(Divider, IsExactIn32Bits) { expect_exact_division<uint32_t>(); }
TEST(Divider, IsExactIn64Bits) { expect_exact_division<uint64_t>(); }

}  // namespace
}  // namespace foothill::test
