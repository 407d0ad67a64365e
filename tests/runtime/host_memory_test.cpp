// Whichever of its heap allocations fails, a call says so, changes nothing, and can be repeated.
#include <acl/acl.h>
#include <pthread.h>

#include <array>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <utility>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace {

thread_local int allocations_until_failure = 0;  // 0 means that none fails
thread_local void (*throw_instead)() = nullptr;  // of the next failure's std::bad_alloc

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  const bool fails = allocations_until_failure > 0 && --allocations_until_failure == 0;
  if (fails && throw_instead != nullptr) std::exchange(throw_instead, nullptr)();
  void* address = fails ? nullptr : std::malloc(size);
  if (address == nullptr) throw std::bad_alloc();
  return address;
}

[[gnu::noinline]] void operator delete(void* address) noexcept { std::free(address); }
[[gnu::noinline]] void operator delete(void* address, size_t /*size*/) noexcept {
  std::free(address);
}

namespace foothill::test {
namespace {

class HostMemory : public RuntimeTest {
 protected:
  // Fails the call's first allocation, then its second, and so on until it succeeds.
  template <class Function, class... Arguments>
  void persist(Function function, Arguments... arguments) {
    for (int failing = 1;; ++failing) {
      allocations_until_failure = failing;
      const int status = function(arguments...);
      allocations_until_failure = 0;
      if (status == ACL_SUCCESS) return;
      ASSERT_TRUE(refused(status, 200000, {"out of memory"}));
      ++failures_;
    }
  }

  int failures_ = 0;
};

TEST_F(HostMemory, RunningOutIsAnErrorThatPasses) {
  constexpr size_t kGranule = 2 << 20;
  const aclrtPhysicalMemProp properties = {ACL_MEM_HANDLE_TYPE_NONE,
                                           ACL_MEM_ALLOCATION_TYPE_PINNED,
                                           ACL_HBM_MEM_HUGE,
                                           {0, ACL_MEM_LOCATION_TYPE_DEVICE},
                                           0};
  const CeilJob job;
  const size_t size = job.out_buffer.size();
  const size_t available = free_memory();
  aclOpExecutor* executor = job.plan();
  void* context = nullptr;
  void* side = nullptr;
  void* event = nullptr;
  void* graph = nullptr;
  void* device = nullptr;
  void* pinned = nullptr;
  void* range = nullptr;
  void* block = nullptr;

  persist(aclrtCreateContext, &context, 0);
  persist(aclrtCreateStream, &side);
  persist(aclrtCreateEvent, &event);
  persist(aclrtMalloc, &device, size, ACL_MEM_MALLOC_HUGE_FIRST);
  persist(aclrtMallocHost, &pinned, size);
  persist(aclrtReserveMemAddress, &range, kGranule, 0, nullptr, 0);
  persist(aclrtMallocPhysical, &block, kGranule, &properties, 0);
  persist(aclrtMapMem, range, kGranule, 0, block, 0);
  persist(aclmdlRICaptureBegin, stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL);
  persist(aclnnCeil, nullptr, 0, executor, stream());
  persist(aclrtMemcpyAsync, range, size, job.out_buffer.data(), size, ACL_MEMCPY_DEFAULT, stream());
  persist(aclmdlRICaptureEnd, stream(), &graph);
  persist(aclmdlRIExecuteAsync, graph, stream());
  persist(aclrtRecordEvent, event, stream());
  persist(aclrtStreamWaitEvent, side, event);
  persist(aclrtMemcpyAsync, pinned, size, range, size, ACL_MEMCPY_DEFAULT, side);
  persist(aclrtSynchronizeDevice);
  EXPECT_EQ(Floats(static_cast<float*>(pinned), static_cast<float*>(pinned) + job.result.size()),
            job.result);

  persist(aclmdlRIDestroy, graph);
  persist(aclrtUnmapMem, range);
  persist(aclrtFreePhysical, block);
  persist(aclrtReleaseMemAddress, range);
  persist(aclrtFreeHost, pinned);
  persist(aclrtFree, device);
  persist(aclrtDestroyEvent, event);
  persist(aclrtDestroyStream, side);
  EXPECT_EQ(free_memory(), available);
  persist(aclrtDestroyContext, context);
  EXPECT_GE(failures_, 15);
}

TEST_F(HostMemory, AFreeThatFindsNoneLosesAtMostItsOwnBlock) {
  std::array<void*, 4> blocks = {};
  for (const size_t size : {16, 5000, 9 << 20}) {
    for (int failing = 1; failing <= 5; ++failing) {
      for (void*& block : blocks) ASSERT_OK(aclrtMalloc(&block, size, ACL_MEM_MALLOC_HUGE_FIRST));
      for (void* block : blocks) {
        allocations_until_failure = failing;
        const int status = aclrtFree(block);
        allocations_until_failure = 0;
        if (status == ACL_SUCCESS) continue;
        ASSERT_TRUE(refused(status, 200000, {"out of memory"}));
        ASSERT_OK(aclrtFree(block));
      }
    }
  }
}

// A lazy stream hands a callback over during a wait, and that takes memory.
TEST_F(HostMemory, NoKindOfExceptionLeavesAStreamRunning) {
  restart({{"FOOTHILL_STREAMS", "lazy"}});
  ASSERT_OK(aclrtSubscribeReport(pthread_self(), stream()));
  const Body nothing = [] {};
  const std::pair<void (*)(), const char*> kinds[] = {
      {[] { throw std::range_error("from a library"); }, "from a library"},
      {[] { throw 7; }, "unknown exception"},
      {[] { pthread_exit(nullptr); }, "cancellation"}};
  for (const auto& kind : kinds) {
    const CeilJob job;
    ASSERT_OK(launch_callback(nothing, stream(), ACL_CALLBACK_NO_BLOCK));
    ASSERT_OK(job.launch(stream()));
    on_new_thread([&] {
      EXPECT_OK(aclrtSetDevice(0));
      aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
      throw_instead = kind.first;
      allocations_until_failure = 1;
      aclrtStreamQuery(stream(), &status);
    });
    EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream(), 0), 500000, kind.second);
    EXPECT_TRUE(job.is_done());
  }
}

}  // namespace
}  // namespace foothill::test
