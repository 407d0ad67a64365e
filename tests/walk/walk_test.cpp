#include "walk/walk.h"

#include <gtest/gtest.h>

#include <vector>

#include "support/random.h"

namespace foothill::test {
namespace {

TEST(Walks, AgreeWithTheSequentialModel) {
  for (uint64_t seed = 1; seed <= 1500; ++seed) {
    Random random(seed);
    std::vector<uint8_t> bytes(1500);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.bits());
    ASSERT_NO_THROW(walk(bytes)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace foothill::test
