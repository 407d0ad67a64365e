// aclrtMalloc, aclrtFree and aclrtMemcpy.
#include <acl/acl.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Bytes = std::vector<uint8_t>;

aclError copy_bytes(void* destination, const void* source, size_t count) {
  return aclrtMemcpy(destination, count, source, count, ACL_MEMCPY_DEFAULT);
}

Bytes counting(size_t count) {
  Bytes bytes(count);
  std::iota(bytes.begin(), bytes.end(), uint8_t{1});
  return bytes;
}

using Malloc = RuntimeTest;

TEST_F(Malloc, TakesEveryPolicyWithEitherBandwidth) {
  for (int policy = ACL_MEM_MALLOC_HUGE_FIRST; policy <= ACL_MEM_MALLOC_NORMAL_ONLY_P2P; ++policy) {
    for (const int bandwidth : {0, +ACL_MEM_TYPE_LOW_BAND_WIDTH, +ACL_MEM_TYPE_HIGH_BAND_WIDTH}) {
      void* data = nullptr;
      EXPECT_OK(aclrtMalloc(&data, 100, static_cast<aclrtMemMallocPolicy>(policy | bandwidth)));
      EXPECT_NE(data, nullptr);
      EXPECT_OK(aclrtFree(data));
    }
  }
}

TEST_F(Malloc, RefusesBadArgumentsAndWritesNothing) {
  int local = 0;
  void* data = &local;
  EXPECT_REFUSED(aclrtMalloc(nullptr, 16, kPolicy), 100000, "aclrtMalloc", "devPtr");
  EXPECT_REFUSED(aclrtMalloc(&data, 0, kPolicy), 100000, "aclrtMalloc", "size");
  for (const int policy : {6, 0x200}) {
    EXPECT_REFUSED(aclrtMalloc(&data, 16, static_cast<aclrtMemMallocPolicy>(policy)), 100000,
                   "aclrtMalloc", "policy");
  }
  for (const size_t size : {size_t{1} << 50, SIZE_MAX / 2 + 1, SIZE_MAX - 127, SIZE_MAX}) {
    EXPECT_REFUSED(aclrtMalloc(&data, size, kPolicy), 207001, "aclrtMalloc", std::to_string(size));
  }
  EXPECT_EQ(data, &local);
}

using Free = RuntimeTest;

TEST_F(Free, TakesNull) { EXPECT_OK(aclrtFree(nullptr)); }

TEST_F(Free, TakesOnlyTheStartOfALiveAllocation) {
  for (const size_t size : {200, 100'000, 5'000'000}) {
    const Bytes bytes = counting(size);
    const DeviceBuffer live(bytes);
    void* freed = nullptr;
    ASSERT_OK(aclrtMalloc(&freed, size, kPolicy));
    ASSERT_OK(aclrtFree(freed));
    int local = 0;
    for (void* address : std::initializer_list<void*>{freed, &local, live.data() + 1,
                                                      live.data() + 128, live.data() + size - 1}) {
      EXPECT_REFUSED(aclrtFree(address), 100000, "aclrtFree") << size;
    }
    EXPECT_EQ(live.read<uint8_t>(), bytes);
  }
}

using Memcpy = RuntimeTest;

TEST_F(Memcpy, GoesByTheAddressesWhateverTheKind) {
  const Bytes bytes = counting(100);
  for (int value = ACL_MEMCPY_HOST_TO_HOST; value <= ACL_MEMCPY_DEFAULT; ++value) {
    const auto kind = static_cast<aclrtMemcpyKind>(value);
    const DeviceBuffer first(Bytes(100));
    const DeviceBuffer second(Bytes(100));
    Bytes third(100);
    Bytes fourth(100);
    EXPECT_OK(aclrtMemcpy(first.data(), 100, bytes.data(), 100, kind));
    EXPECT_OK(aclrtMemcpy(second.data(), 100, first.data(), 100, kind));
    EXPECT_OK(aclrtMemcpy(third.data(), 100, second.data(), 100, kind));
    EXPECT_OK(aclrtMemcpy(fourth.data(), 100, third.data(), 100, kind));
    EXPECT_EQ(fourth, bytes) << value;
  }
}

TEST_F(Memcpy, CopiesCountBytesWhateverDestMaxIs) {
  const DeviceBuffer buffer(Bytes(5));
  const Bytes bytes = counting(5);
  EXPECT_OK(aclrtMemcpy(buffer.data() + 1, SIZE_MAX, bytes.data(), 3, ACL_MEMCPY_DEFAULT));
  EXPECT_OK(aclrtMemcpy(buffer.data(), 5, bytes.data(), 0, ACL_MEMCPY_DEFAULT));
  EXPECT_OK(aclrtMemcpy(nullptr, 0, nullptr, 0, ACL_MEMCPY_DEFAULT));
  EXPECT_EQ(buffer.read<uint8_t>(), (Bytes{0, 1, 2, 3, 0}));
}

TEST_F(Memcpy, RangesMayOverlap) {
  for (const size_t count : {100, 20'000'000}) {
    for (const auto& [to, from] : {std::pair{0, 3}, {3, 0}, {1, 1}}) {
      Bytes expected = counting(count + 3);
      const DeviceBuffer buffer(expected);
      EXPECT_OK(copy_bytes(buffer.data() + to, buffer.data() + from, count));
      std::memmove(&expected[to], &expected[from], count);
      EXPECT_TRUE(buffer.read<uint8_t>() == expected) << count << " bytes to " << to;
    }
  }
}

TEST_F(Memcpy, RefusesBadArgumentsAndWritesNothing) {
  const DeviceBuffer device(Bytes(100));
  Bytes host = counting(101);
  void* freed = freed_address();

  EXPECT_REFUSED(copy_bytes(nullptr, host.data(), 1), 100000, "aclrtMemcpy", "dst", "null");
  EXPECT_REFUSED(copy_bytes(device.data(), nullptr, 1), 100000, "aclrtMemcpy", "src", "null");
  EXPECT_REFUSED(aclrtMemcpy(device.data(), 1, host.data(), 1, static_cast<aclrtMemcpyKind>(7)),
                 100000, "aclrtMemcpy", "kind");
  EXPECT_REFUSED(aclrtMemcpy(device.data(), 41, host.data(), 42, ACL_MEMCPY_DEFAULT), 100000,
                 "aclrtMemcpy", "destMax", "41", "42");
  EXPECT_REFUSED(copy_bytes(device.data(), host.data(), 101), 100000, "aclrtMemcpy", "dst", "100");
  EXPECT_REFUSED(copy_bytes(host.data(), device.data() + 1, 100), 100000, "aclrtMemcpy", "src",
                 "100");
  EXPECT_REFUSED(copy_bytes(device.data() + 1, device.data(), SIZE_MAX), 100000, "aclrtMemcpy");
  EXPECT_REFUSED(copy_bytes(freed, host.data(), 1), 100000, "aclrtMemcpy", "dst");
  EXPECT_REFUSED(copy_bytes(host.data(), freed, 1), 100000, "aclrtMemcpy", "src");

  EXPECT_EQ(device.read<uint8_t>(), Bytes(100));
  EXPECT_EQ(host, counting(101));
}

// What the allocator must have done: a set of disjoint blocks, each marked at both ends.
class AllocatorModel {
 public:
  ~AllocatorModel() {
    for (const auto& [start, block] : blocks_) aclrtFree(start);
  }

  void allocate(size_t size) {
    void* data = nullptr;
    RC_ASSERT(aclrtMalloc(&data, size, kPolicy) == 0);
    auto* start = static_cast<std::byte*>(data);
    RC_ASSERT(reinterpret_cast<uintptr_t>(start) % 128 == 0U);
    RC_ASSERT(std::ranges::none_of(blocks_, [&](const auto& other) {
      return start < other.first + other.second.size && other.first < start + size;
    }));
    const Block& block = blocks_[start] = {size, ++marks_};
    RC_ASSERT(copy_bytes(start, &block.mark, 1) == 0);
    RC_ASSERT(copy_bytes(start + size - 1, &block.mark, 1) == 0);
  }

  void free_one(size_t choice) {
    if (blocks_.empty()) return;
    const auto entry = std::next(blocks_.begin(), static_cast<ptrdiff_t>(choice % blocks_.size()));
    const auto [start, block] = *entry;
    blocks_.erase(entry);
    uint8_t byte = 0;
    RC_ASSERT(aclrtFree(start) == 0);
    RC_ASSERT(aclrtFree(start) == 100000);
    RC_ASSERT(copy_bytes(&byte, start, 1) == 100000);
    RC_ASSERT(copy_bytes(&byte, start + block.size - 1, 1) == 100000);
  }

  void check_marks_and_bounds() const {
    for (const auto& [start, block] : blocks_) {
      uint8_t bytes[2] = {};
      RC_ASSERT(copy_bytes(&bytes[0], start, 1) == 0);
      RC_ASSERT(copy_bytes(&bytes[1], start + block.size - 1, 1) == 0);
      RC_ASSERT(bytes[0] == block.mark && bytes[1] == block.mark);
      RC_ASSERT(copy_bytes(bytes, start + block.size - 1, 2) == 100000);
      RC_ASSERT(copy_bytes(bytes, start + block.size, 1) ==
                (blocks_.contains(start + block.size) ? 0 : 100000));
    }
  }

 private:
  struct Block {
    size_t size;
    uint8_t mark;
  };

  std::map<std::byte*, Block> blocks_;
  uint8_t marks_ = 0;
};

size_t any_below(size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, end));
}

// From 1 byte to 64 MiB; half of them next to a power of two, where size classes change.
size_t any_size() {
  const size_t power = size_t{1} << any_below(26);
  return any_below(2) == 0 ? power + any_below(power)
                           : std::max<size_t>(power + any_below(3) - 1, 1);
}

void allocator_follows_the_model() {
  AllocatorModel model;
  for (size_t steps = *rc::gen::inRange<size_t>(1, 60); steps > 0; --steps) {
    if (any_below(5) < 3) {
      model.allocate(any_size());
    } else {
      model.free_one(any_below(1000));
    }
    model.check_marks_and_bounds();
  }
}

TEST_F(Malloc, KeepsBlocksApartAndBoundedToTheByte) {
  setenv("RC_PARAMS", "seed=1 max_success=60", /*replace=*/0);
  EXPECT_TRUE(rc::check(allocator_follows_the_model));
}

TEST_F(Malloc, KeepsManySmallBlocksApart) {
  std::vector<DeviceBuffer> buffers;
  buffers.reserve(20'000);
  for (int i = 0; i < 20'000; ++i) buffers.emplace_back(std::vector<int>(1 + i % 70, i));
  for (int i = 0; i < 20'000; ++i)
    ASSERT_EQ(buffers[i].read<int>(), std::vector<int>(1 + i % 70, i));
}

}  // namespace
}  // namespace foothill::test
