// The checker's sets of bytes, against sets that list each byte.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/byte_set.h"
#include "plan/region.h"

namespace foothill::test {
namespace {

using Bytes = std::set<uintptr_t>;

int64_t between(int64_t first, int64_t last) {
  return *rc::gen::resize(100, rc::gen::inRange(first, last + 1));
}

std::pair<Region, Bytes> any_region() {
  const auto begin = static_cast<uintptr_t>(between(0, 60));
  const int64_t run = between(1, 4);
  std::vector<Region::Axis> axes(between(0, 3));
  Bytes bytes;
  for (int64_t i = 0; i < run; ++i) bytes.insert(begin + i);
  for (Region::Axis& axis : axes) {
    axis = {between(0, 40), between(1, 5)};
    for (const uintptr_t byte : Bytes(bytes)) {
      for (int64_t i = 0; i < axis.extent; ++i) bytes.insert(byte + i * axis.stride);
    }
  }
  return {Region(begin, run, axes), bytes};
}

void expect_always(void (*property)()) {
  setenv("RC_PARAMS", "seed=7 max_success=2000", /*replace=*/0);
  EXPECT_TRUE(rc::check([&] { property(); }));
}

TEST(Regions, HaveExactlyTheBytesOfTheirViews) {
  expect_always([] {
    const auto [region, bytes] = any_region();
    Bytes visited;
    region.for_each_run([&](uintptr_t begin, uintptr_t end) {
      while (begin < end) visited.insert(begin++);
    });
    RC_ASSERT(visited == bytes);
    RC_ASSERT(region.end() == *bytes.rbegin() + 1);
  });
}

TEST(Regions, MeetExactlyWhenTheyShareAByte) {
  expect_always([] {
    const auto a = any_region();
    const auto b = any_region();
    const bool share =
        std::ranges::any_of(a.second, [&](uintptr_t byte) { return b.second.contains(byte); });
    RC_ASSERT(a.first.certainly_meets(b.first) == share);
  });
}

TEST(ByteSets, HoldWhatWasAddedAndNotRemoved) {
  expect_always([] {
    ByteSet set;
    Bytes bytes;
    for (int i = 0; i < 8; ++i) {
      const auto begin = static_cast<uintptr_t>(between(0, 30));
      const uintptr_t end = begin + between(1, 12);
      RC_ASSERT(set.has_any(begin, end) == (bytes.lower_bound(begin) != bytes.lower_bound(end)));
      bytes.erase(bytes.lower_bound(begin), bytes.lower_bound(end));
      if (between(0, 1) == 0) {
        set.remove(begin, end);
        continue;
      }
      set.add(begin, end);
      for (uintptr_t byte = begin; byte < end; ++byte) bytes.insert(byte);
    }
  });
}

}  // namespace
}  // namespace foothill::test
