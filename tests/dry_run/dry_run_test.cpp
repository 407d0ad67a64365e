// What a dry run does, skips and leaves in memory. Its limit here is 16 KiB.
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_index_select.h>
#include <aclnnop/aclnn_sub.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "distributed/job.h"
#include "support/random.h"

namespace foothill::test {
namespace {

constexpr size_t kLimit = 16 << 10;
constexpr size_t kMostFloats = kLimit / sizeof(float);

class DryRun : public JobTest {
 protected:
  void TearDown() override {
    for (aclTensor* tensor : tensors_) aclDestroyTensor(tensor);
    JobTest::TearDown();
  }

  aclTensor* row(void* data, size_t count, aclDataType dtype = ACL_FLOAT, int64_t stride = 1) {
    const auto extent = static_cast<int64_t>(count);
    const int64_t storage = extent * stride;
    return tensors_.emplace_back(
        aclCreateTensor(&extent, 1, dtype, &stride, 0, ACL_FORMAT_ND, &storage, 1, data));
  }

  template <class PhaseOne, class PhaseTwo, class... Arguments>
  void run(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_OK(phase_one(arguments..., &size, &executor));
    ASSERT_OK(phase_two(nullptr, 0, executor, stream()));
  }

  // In pieces that are small enough to be done.
  template <class Copy>
  static void in_pieces(size_t size, Copy copy) {
    for (size_t offset = 0; offset < size; offset += kLimit)
      copy(std::min(kLimit, size - offset), offset);
  }

  static void write(const DeviceBuffer& buffer, const std::vector<float>& values) {
    in_pieces(buffer.size(), [&](size_t size, size_t offset) {
      buffer.write(values.data() + offset / sizeof(float), size, offset);
    });
  }

  static std::vector<float> read(const DeviceBuffer& buffer) {
    std::vector<float> values(buffer.size() / sizeof(float));
    in_pieces(buffer.size(), [&](size_t size, size_t offset) {
      buffer.read(values.data() + offset / sizeof(float), size, offset);
    });
    return values;
  }

  static size_t resident_pages(std::byte* address, size_t size) {
    std::vector<unsigned char> pages(size / static_cast<size_t>(getpagesize()));
    EXPECT_EQ(mincore(address, size, pages.data()), 0);
    return static_cast<size_t>(
        std::ranges::count_if(pages, [](unsigned char page) { return (page & 1) != 0; }));
  }

 private:
  std::vector<aclTensor*> tensors_;
};

TEST_F(DryRun, WorkUpToTheLimitIsDoneAndLargerWorkLeavesZerosInItsOwnBytes) {
  constexpr size_t kCount = 4 * kMostFloats;
  const DeviceBuffer buffer(kCount * sizeof(float));
  Random random(19);
  for (int i = 0; i < 40; ++i) {
    const size_t count = i < 2 ? kMostFloats + i : random.integer(1, 3 * kMostFloats);
    const size_t first = random.integer(0, static_cast<int>(kCount - count));
    std::vector<float> expected(kCount, 1.5);
    write(buffer, expected);
    run(aclnnInplaceCeilGetWorkspaceSize, aclnnInplaceCeil,
        row(buffer.data() + first * sizeof(float), count));
    ASSERT_OK(aclrtSynchronizeStream(stream()));
    std::fill_n(expected.data() + first, count, count <= kMostFloats ? 2 : 0);
    ASSERT_TRUE(read(buffer) == expected) << count << " from " << first;
  }
}

TEST_F(DryRun, ALargeCopyToTheHostLeavesZeros) {
  const DeviceBuffer buffer(2 * kLimit);
  std::vector<float> host(2 * kMostFloats + 2, 7);
  buffer.read(host.data() + 1, buffer.size());
  EXPECT_EQ(std::ranges::count(host, 0), 2 * kMostFloats);
  EXPECT_EQ(host.front() + host.back(), 14);
}

#ifndef __SANITIZE_ADDRESS__  // its shadow of so much memory is real
TEST_F(DryRun, TheCardFillsUpThoughNoPageIsTouched) {
  constexpr size_t kSize = size_t{40} << 30;
  size_t available = 0;
  size_t total = 0;
  const DeviceBuffer buffer(kSize);
  ASSERT_OK(aclrtMemsetAsync(buffer.data(), kSize, 1, kSize, stream()));
  run(aclnnInplaceCeilGetWorkspaceSize, aclnnInplaceCeil,
      row(buffer.data(), kSize / sizeof(float)));
  ASSERT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(resident_pages(buffer.data(), kSize), 0);
  ASSERT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
  EXPECT_EQ(total, size_t{64} << 30);
  EXPECT_EQ(available, total - kSize);
  void* more = nullptr;
  EXPECT_REFUSED(aclrtMalloc(&more, kSize, ACL_MEM_MALLOC_HUGE_FIRST),
                 ACL_ERROR_RT_MEMORY_ALLOCATION, "device 0 has");
}
#endif

TEST_F(DryRun, OnlyAnIndexThatIsNoGuessCanFault) {
  const DeviceBuffer table(std::vector<float>(4, 1));
  const DeviceBuffer output(sizeof(float));
  const DeviceBuffer large(2 * kLimit);
  const DeviceBuffer known(std::vector<int32_t>{0});
  const DeviceBuffer index(sizeof(int32_t));
  int32_t number = 99;
  aclScalar* offset = aclCreateScalar(&number, ACL_INT32);
  run(aclnnInplaceCeilGetWorkspaceSize, aclnnInplaceCeil, row(large.data(), 2 * kMostFloats));
  for (const DeviceBuffer* source : {&large, &known}) {
    run(aclnnSubsGetWorkspaceSize, aclnnSubs, row(source->data(), 1, ACL_INT32), offset, offset,
        row(index.data(), 1, ACL_INT32));
    run(aclnnIndexSelectGetWorkspaceSize, aclnnIndexSelect, row(table.data(), 4), 0,
        row(index.data(), 1, ACL_INT32), row(output.data(), 1));
    EXPECT_EQ(aclrtSynchronizeStream(stream()),
              source == &large ? ACL_SUCCESS : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  }
  aclDestroyScalar(offset);
}

TEST_F(DryRun, LargeCallsAreStillChecked) {
  const DeviceBuffer buffer(2 * kLimit);
  EXPECT_REFUSED(aclrtMemset(buffer.data(), 4 * kLimit, 0, 4 * kLimit), ACL_ERROR_INVALID_PARAM,
                 "only 32768 bytes");
}

TEST_F(DryRun, CollectivesFollowTheLimitAndAreStillCompared) {
  if (!FOOTHILL_GLOO) GTEST_SKIP() << "this build has no Gloo";
  start_job(3);
  for (const size_t count : {kMostFloats, kMostFloats + 1}) {
    std::vector<const DeviceBuffer*> buffers;
    for (const Rank& rank : ranks()) {
      buffers.push_back(&floats(rank, count, 0));
      write(*buffers.back(), std::vector<float>(count, 1));
      ASSERT_OK(rank.all_reduce(*buffers.back()));
    }
    for (const Rank& rank : ranks()) {
      ASSERT_OK(rank.synchronize());
      EXPECT_TRUE(read(*buffers[rank.id]) ==
                  std::vector<float>(count, count == kMostFloats ? 3 : 0));
    }
  }
  for (const Rank& rank : ranks())
    ASSERT_OK(rank.all_reduce(floats(rank, (rank.id == 2 ? 3 : 2) * kMostFloats, 1)));
  expect_failure_on_all(HCCL_E_PARA, {"differ in the count"});
}

}  // namespace
}  // namespace foothill::test
