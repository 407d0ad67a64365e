// The runtime under `ulimit -d` and `ulimit -v`.
#include <acl/acl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/environment.h"
#include "support/random.h"

namespace foothill::test {
namespace {

constexpr size_t kMiB = size_t{1} << 20;

// What the kernel counts against that limit.
size_t charged(int resource) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != (resource == RLIMIT_DATA ? "VmData:" : "VmSize:")) continue;
  size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

void set_soft_limit(int resource, rlim_t bytes) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(resource, &limit);
}

TEST(DataLimit, FreedMemoryServesBlocksOfOtherSizesAndTheHost) {
  in_fresh_process([] {
    ASSERT_OK(aclrtSetDevice(0));
    const size_t before = charged(RLIMIT_DATA);
    set_soft_limit(RLIMIT_DATA, before + 256 * kMiB);
    for (const size_t size : {200 * kMiB, kMiB, 20 * kMiB, size_t{4000}, 200 * kMiB}) {
      std::vector<void*> blocks(200 * kMiB / size);
      for (void*& block : blocks) ASSERT_OK(aclrtMalloc(&block, size, kPolicy)) << size;
      EXPECT_OK(aclrtMemset(static_cast<char*>(blocks.back()) + size - 1, 1, 1, 1));
      for (void* block : blocks) ASSERT_OK(aclrtFree(block));
      void* too_much = nullptr;
      EXPECT_REFUSED(aclrtMalloc(&too_much, 300 * kMiB, kPolicy), 207001, "cannot supply");
      EXPECT_LT(charged(RLIMIT_DATA), before + 32 * kMiB) << size;
    }
  });
}

TEST(DataLimit, FreeingABlockLeavesItsNeighboursWritable) {
  in_fresh_process([] {
    ASSERT_OK(aclrtSetDevice(0));
    set_soft_limit(RLIMIT_DATA, charged(RLIMIT_DATA) + 256 * kMiB);
    Random random(1);
    std::array<std::pair<void*, size_t>, 12> blocks = {};
    for (int step = 0; step < 300; ++step) {
      auto& [address, size] = blocks[random.integer(0, blocks.size() - 1)];
      ASSERT_OK(aclrtFree(address));
      size = random.integer(1, 10 << 20);
      ASSERT_OK(aclrtMalloc(&address, size, kPolicy));
      for (const auto& [begin, length] : blocks) {
        if (begin == nullptr) continue;
        ASSERT_OK(aclrtMemset(begin, 1, 1, 1));
        ASSERT_OK(aclrtMemset(static_cast<char*>(begin) + length - 1, 1, 1, 1));
      }
    }
  });
}

// The statuses of a call to each part of the runtime. It takes no heap memory of its own.
auto call_each_part() {
  const aclrtPhysicalMemProp properties = {ACL_MEM_HANDLE_TYPE_NONE,
                                           ACL_MEM_ALLOCATION_TYPE_PINNED,
                                           ACL_HBM_MEM_HUGE,
                                           {0, ACL_MEM_LOCATION_TYPE_DEVICE},
                                           0};
  void* stream = nullptr;
  void* event = nullptr;
  void* device = nullptr;
  void* graph = nullptr;
  void* range = nullptr;
  void* block = nullptr;
  return std::array{aclInit(nullptr),
                    aclrtSetDevice(0),
                    aclrtCreateStream(&stream),
                    aclrtCreateEvent(&event),
                    aclrtMalloc(&device, 64, kPolicy),
                    aclrtReserveMemAddress(&range, 1, 0, nullptr, 0),
                    aclrtMallocPhysical(&block, 1, &properties, 0),
                    aclrtMapMem(range, 1, 0, block, 0),
                    aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED),
                    aclrtMemsetAsync(device, 64, 1, 64, stream),
                    aclmdlRICaptureEnd(stream, &graph),
                    aclmdlRIExecuteAsync(graph, stream),
                    aclrtSubscribeReport(pthread_self(), stream),
                    aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_NO_BLOCK, stream),
                    aclrtRecordEvent(event, stream),
                    aclrtStreamWaitEvent(nullptr, event),
                    aclrtProcessReport(0),
                    aclrtSynchronizeDevice(),
                    aclrtUnmapMem(range),
                    aclrtFreePhysical(block),
                    aclrtFree(device),
                    aclmdlRIDestroy(graph),
                    aclrtDestroyStream(stream),
                    aclFinalize()};
}

// Leaves the heap `spare` bytes, and the process `room` more.
void use_the_runtime_near(int resource, size_t spare, size_t room) {
  static void* volatile taken = nullptr;  // so that the compiler keeps the calls
  void* volatile kept = std::malloc(spare);
  const size_t now = charged(resource);
  set_soft_limit(resource, now);
  do {
    taken = std::malloc(16);
  } while (taken != nullptr);
  std::free(kept);
  set_soft_limit(resource, now + room);
  const auto statuses = call_each_part();
  set_soft_limit(resource, RLIM_INFINITY);
  EXPECT_EQ(std::ranges::count(statuses, ACL_ERROR_INTERNAL_ERROR), 0);
  if (room == 0) {
    EXPECT_LT(std::ranges::count(statuses, ACL_SUCCESS), statuses.size());
  }
  aclFinalize();
  EXPECT_EQ(call_each_part(), decltype(statuses){}) << "once there is room again";
}

TEST(ProcessLimits, EveryCallGivesAStatusNearThem) {
  in_fresh_process([] {
    for (const int resource : {RLIMIT_DATA, RLIMIT_AS}) {
      for (size_t spare = 1; spare < 100'000; spare += 1 + spare / 2)
        in_forked_child([&] { use_the_runtime_near(resource, spare, 0); });
      for (size_t room = 64 << 10; room < 64 * kMiB; room += room / 3)
        in_forked_child([&] { use_the_runtime_near(resource, 1, room); });
    }
  });
}

}  // namespace
}  // namespace foothill::test
