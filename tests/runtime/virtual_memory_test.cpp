// Reserving addresses, and mapping physical memory to them.
#include <acl/acl.h>

#include <array>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr size_t kGranule = 2 << 20;

aclrtPhysicalMemProp on_device(uint32_t id) {
  return {ACL_MEM_HANDLE_TYPE_NONE,
          ACL_MEM_ALLOCATION_TYPE_PINNED,
          ACL_HBM_MEM_HUGE,
          {id, ACL_MEM_LOCATION_TYPE_DEVICE},
          0};
}

// Starts as ggml does: all free memory reserved, and two blocks mapped end to end.
class VirtualMemory : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    restart({{"FOOTHILL_MEMORY", "9.5M"}});
    void* range = nullptr;
    ASSERT_OK(aclrtReserveMemAddress(&range, free_memory(), 0, nullptr, 1));
    base_ = static_cast<std::byte*>(range);
    for (size_t i = 0; i < blocks_.size(); ++i) {
      ASSERT_OK(aclrtMallocPhysical(&blocks_[i], kGranule, &properties_, 0));
      ASSERT_OK(aclrtMapMem(granule(i), kGranule, 0, blocks_[i], 0));
    }
  }

  void TearDown() override {
    for (size_t i = 0; i < 5; ++i) aclrtUnmapMem(granule(i));
    for (aclrtDrvMemHandle block : blocks_) aclrtFreePhysical(block);
    aclrtReleaseMemAddress(base_);
    EXPECT_EQ(free_memory(), total_memory());
    RuntimeTest::TearDown();
  }

  std::byte* granule(size_t index) const { return base_ + index * kGranule; }

  static uint8_t byte_at(const void* address) {
    uint8_t value = 0;
    require_success(aclrtMemcpy(&value, 1, address, 1, ACL_MEMCPY_DEFAULT), "aclrtMemcpy");
    return value;
  }

  aclrtPhysicalMemProp properties_ = on_device(0);
  std::byte* base_ = nullptr;
  std::array<aclrtDrvMemHandle, 2> blocks_{};
};

TEST(FirstCall, TheGranularityNeedsNoDevice) {
  in_fresh_process([] {
    aclrtPhysicalMemProp properties = on_device(0);
    size_t size = 0;
    EXPECT_OK(aclrtMemGetAllocationGranularity(&properties,
                                               ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, &size));
    EXPECT_EQ(size, kGranule);
    EXPECT_REFUSED(
        aclrtMemGetAllocationGranularity(&properties, ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF, &size),
        100000, "option is 65535");
  });
}

TEST_F(VirtualMemory, ATensorMaySpanAdjacentMappingsButNotLeaveThem) {
  CeilJob job;
  job.self = make_tensor(granule(1) - 16, ACL_FLOAT, {8});
  EXPECT_OK(aclrtMemcpy(granule(1) - 16, 32, job.self_buffer.data(), 32, ACL_MEMCPY_DEFAULT));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtUnmapMem(granule(1)));
  EXPECT_TRUE(job.is_done());
  EXPECT_REFUSED(job.launch(stream()), 161002, "self leaves its allocation");
  EXPECT_REFUSED(aclrtMemset(granule(1), 1, 0, 1), 100000, "no live allocation");
}

TEST_F(VirtualMemory, ABlockKeepsItsBytesWhereverItIsMapped) {
  EXPECT_OK(aclrtMemset(granule(0) + 5, 1, 42, 1));
  EXPECT_OK(aclrtMapMem(granule(3), kGranule, 0, blocks_[0], 0));
  EXPECT_OK(aclrtUnmapMem(granule(0)));
  EXPECT_OK(aclrtMapMem(granule(4), kGranule, 0, blocks_[0], 0));
  EXPECT_EQ(byte_at(granule(3) + 5), 42);
  EXPECT_EQ(byte_at(granule(4) + 5), 42);
}

TEST_F(VirtualMemory, PartOfABlockMayBeMapped) {
  aclrtDrvMemHandle large = nullptr;
  ASSERT_OK(aclrtMallocPhysical(&large, kGranule + 1, &properties_, 0));
  EXPECT_OK(aclrtMapMem(granule(2), 2 * kGranule, 0, large, 0));
  EXPECT_OK(aclrtMapMem(granule(4), kGranule, kGranule, large, 0));
  EXPECT_OK(aclrtMemset(granule(3), 1, 7, 1));
  EXPECT_EQ(byte_at(granule(4)), 7);
  EXPECT_OK(aclrtFreePhysical(large));
}

TEST_F(VirtualMemory, ABlockTakesDeviceMemoryUntilItIsFreedAndUnmapped) {
  aclrtDrvMemHandle more = nullptr;
  EXPECT_REFUSED(aclrtMallocPhysical(&more, 3 * kGranule, &properties_, 0), 207001, "device 0");
  EXPECT_OK(aclrtFreePhysical(blocks_[0]));
  EXPECT_OK(aclrtMemset(granule(0), kGranule, 1, kGranule));
  EXPECT_EQ(free_memory(), total_memory() - 2 * kGranule);
  EXPECT_OK(aclrtUnmapMem(granule(0)));
  EXPECT_EQ(free_memory(), total_memory() - kGranule);
  EXPECT_REFUSED(aclrtFreePhysical(blocks_[0]), 107017, "already freed");
}

TEST_F(VirtualMemory, AGraphOnUnmappedMemoryRunsNothing) {
  aclmdlRI graph = nullptr;
  EXPECT_OK(aclrtMemset(granule(1) - 1, 1, 0, 1));
  EXPECT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  EXPECT_OK(aclrtMemsetAsync(granule(1) - 1, 2, 9, 2, stream()));
  EXPECT_OK(aclmdlRICaptureEnd(stream(), &graph));
  EXPECT_OK(aclrtUnmapMem(granule(1)));
  EXPECT_REFUSED(aclmdlRIExecuteAsync(graph, stream()), 107004, "no longer all mapped");
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(byte_at(granule(1) - 1), 0);
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(VirtualMemory, BadMappingsAreRefused) {
  aclrtDrvMemHandle block = blocks_[0];
  EXPECT_REFUSED(aclrtMapMem(granule(1), kGranule, 0, block, 0), 100000, "mapped already");
  EXPECT_REFUSED(aclrtMapMem(granule(2) + 4096, kGranule, 0, block, 0), 100000, "granularity");
  EXPECT_REFUSED(aclrtMapMem(granule(5), kGranule, 0, block, 0), 100000, "aclrtReserveMemAddress");
  EXPECT_REFUSED(aclrtMapMem(nullptr, kGranule, 0, block, 0), 100000, "aclrtReserveMemAddress");
  EXPECT_REFUSED(aclrtMapMem(granule(2), kGranule + 1, 0, block, 0), 100000, "handle has only");
  EXPECT_REFUSED(aclrtMapMem(granule(2), 0, 0, block, 0), 100000, "size is 0");
  EXPECT_REFUSED(aclrtMapMem(granule(2), kGranule, 0, block, 1), 100000, "flags is 1");
  EXPECT_REFUSED(aclrtMapMem(granule(2), kGranule, 0, stream(), 0), 107017,
                 "not an aclrtDrvMemHandle");
  EXPECT_REFUSED(aclrtUnmapMem(granule(0) + 1), 100000, "starts no mapping");
  EXPECT_REFUSED(aclrtFree(granule(0)), 100000, "aclrtUnmapMem");
  EXPECT_REFUSED(aclrtReleaseMemAddress(base_), 100000, "still mapped");
  EXPECT_REFUSED(aclrtReleaseMemAddress(granule(2)), 100000, "starts no reserved range");
}

TEST_F(VirtualMemory, BadRequestsAreRefused) {
  void* result = nullptr;
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, 0, 0, nullptr, 0), 100000, "size is 0");
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, SIZE_MAX, 0, nullptr, 0), 207001, "2^42");
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, 1, 3, nullptr, 0), 100000, "alignment is 3");
  EXPECT_REFUSED(aclrtReserveMemAddress(&result, 1, 0, nullptr, 2), 100000, "flags is 2");
  EXPECT_REFUSED(aclrtMallocPhysical(&result, 1, nullptr, 0), 100000, "prop is null");
  properties_.location.id = 1;
  EXPECT_REFUSED(aclrtMallocPhysical(&result, 1, &properties_, 0), 107001,
                 "prop->location.id is 1");
  properties_.location.type = ACL_MEM_LOCATION_TYPE_HOST;
  EXPECT_REFUSED(aclrtMallocPhysical(&result, 1, &properties_, 0), 100000,
                 "prop->location.type is 0");
  EXPECT_EQ(result, nullptr);
}

TEST_F(VirtualMemory, AReleasedRangeIsNotTakenForHostMemory) {
  constexpr size_t kAlignment = 64 << 20;
  void* range = nullptr;
  ASSERT_OK(aclrtReserveMemAddress(&range, size_t{16} << 30, kAlignment, nullptr, 0));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(range) % kAlignment, 0);
  EXPECT_OK(aclrtReleaseMemAddress(range));
  EXPECT_REFUSED(aclrtMemset(range, 1, 0, 1), 100000, "no live allocation");
  EXPECT_REFUSED(aclrtReleaseMemAddress(range), 100000, "starts no reserved range");
}

}  // namespace
}  // namespace foothill::test
