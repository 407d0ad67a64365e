// Many streams, events, graphs and mappings at once. Each test takes a second or two, but at
// these sizes a cost that grew with the square would be billions of steps, and count as a hang.
#include <acl/acl.h>
#include <pthread.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/random.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr size_t kMany = 200'000;
constexpr size_t kPage = size_t{2} << 20;

void with_a_device(const Body& body) {
  in_fresh_process([&] {
    const ScopedEnvironment environment({{"FOOTHILL_DEVICES", "2"}, {"FOOTHILL_MEMORY", "1G"}});
    ASSERT_OK(aclrtSetDevice(0));
    body();
  });
}

// Each stream waits for the one before, and hands a byte on to the next. So the byte reaches the
// end only if they all run in order.
class Relay {
 public:
  // Calls extra(stream) after each stream's wait.
  template <class Extra>
  Relay(aclrtStream first, Extra extra) {
    aclrtEvent event = make_event();
    EXPECT_OK(aclrtMemsetAsync(bytes_.data(), 1, 7, 1, first));
    EXPECT_OK(aclrtRecordEvent(event, first));
    int statuses = 0;
    for (size_t i = 0; i < kMany; ++i) {
      aclrtStream stream = streams.emplace_back(make_stream());
      statuses |= aclrtStreamWaitEvent(stream, event);
      statuses |= extra(stream);
      statuses |= aclrtMemcpyAsync(bytes_.data() + i + 1, 1, bytes_.data() + i, 1,
                                   ACL_MEMCPY_DEFAULT, stream);
      statuses |= aclrtRecordEvent(event, stream);
    }
    EXPECT_OK(statuses);
  }

  // The streams that have run.
  size_t progress() const {
    const auto bytes = bytes_.read<uint8_t>();
    return static_cast<size_t>(std::count(bytes.begin() + 1, bytes.end(), 7));
  }

  std::vector<aclrtStream> streams;

 private:
  DeviceBuffer bytes_{std::vector<uint8_t>(kMany + 1)};
};

aclError nothing_more(aclrtStream /*stream*/) { return ACL_SUCCESS; }

aclError allocate_and_free() {
  void* block = nullptr;
  const aclError status = aclrtMalloc(&block, 8, kPolicy);
  return status != ACL_SUCCESS ? status : aclrtFree(block);
}

TEST(Growth, AChainOfStreams) {
  with_a_device([] {
    const Relay relay(make_stream(), nothing_more);
    ASSERT_OK(aclrtSetDevice(1));
    for (size_t i = 0; i < kMany; ++i) ASSERT_OK(aclrtSynchronizeDevice());
    ASSERT_OK(aclrtSynchronizeStream(relay.streams.back()));
    EXPECT_EQ(relay.progress(), kMany);
    for (aclrtStream stream : relay.streams) ASSERT_OK(aclrtDestroyStream(stream));
  });
}

TEST(Growth, FreesAndQueriesWhileACallbackHoldsAChain) {
  with_a_device([] {
    aclrtStream first = make_stream();
    Barrier barrier(first);
    const size_t available = free_memory();
    {
      const Relay relay(first, [](aclrtStream) { return allocate_and_free(); });
      for (aclrtStream stream : relay.streams) {
        aclrtStreamStatus status = ACL_STREAM_STATUS_COMPLETE;
        ASSERT_OK(aclrtStreamQuery(stream, &status));
        ASSERT_EQ(status, ACL_STREAM_STATUS_NOT_READY);
      }
      EXPECT_EQ(relay.progress(), 0);
      barrier.lift();
      ASSERT_OK(allocate_and_free());  // which runs all that is no longer held
      EXPECT_EQ(relay.progress(), kMany);
    }
    EXPECT_EQ(free_memory(), available);
  });
}

TEST(Growth, AChainWithACallbackOnEachStream) {
  with_a_device([] {
    size_t calls = 0;
    const Body count = [&] { ++calls; };
    const Relay relay(make_stream(), [&](aclrtStream stream) {
      const aclError status = aclrtSubscribeReport(pthread_self(), stream);
      return status != ACL_SUCCESS ? status : launch_callback(count, stream);
    });
    for (size_t i = 0; i < kMany; ++i) {
      aclrtStreamStatus status = ACL_STREAM_STATUS_COMPLETE;
      ASSERT_OK(aclrtStreamQuery(relay.streams.back(), &status));
      ASSERT_EQ(status, ACL_STREAM_STATUS_NOT_READY);
      ASSERT_OK(aclrtProcessReport(0));
    }
    ASSERT_OK(aclrtSynchronizeDevice());
    EXPECT_EQ(calls, kMany);
    EXPECT_EQ(relay.progress(), kMany);
  });
}

TEST(Growth, DroppingStreamsThatAwaitCallbacks) {
  with_a_device([] {
    const Body never = [] { ADD_FAILURE(); };
    std::vector<aclrtStream> streams(kMany);
    for (aclrtStream& stream : streams) {
      stream = make_stream();
      ASSERT_OK(aclrtSubscribeReport(pthread_self(), stream));
      ASSERT_OK(launch_callback(never, stream));
      ASSERT_OK(allocate_and_free());
    }
    for (aclrtStream stream : streams) ASSERT_OK(aclrtDestroyStreamForce(stream));
    EXPECT_REFUSED(aclrtProcessReport(0), 100035, "no stream");
  });
}

TEST(Growth, ContextsThatWaitForOneEvent) {
  with_a_device([] {
    aclrtStream first = make_stream();
    aclrtEvent event = make_event();
    Barrier barrier(first);
    ASSERT_OK(aclrtRecordEvent(event, first));
    std::vector<aclrtContext> contexts(kMany);
    aclrtEventWaitStatus status = ACL_EVENT_WAIT_STATUS_COMPLETE;
    for (aclrtContext& context : contexts) {
      ASSERT_OK(aclrtCreateContext(&context, 0));
      ASSERT_OK(aclrtStreamWaitEvent(nullptr, event));
      ASSERT_OK(aclrtQueryEventWaitStatus(event, &status));
      ASSERT_EQ(status, ACL_EVENT_WAIT_STATUS_NOT_READY);
    }
    barrier.lift();
    for (aclrtContext context : contexts) {
      ASSERT_OK(aclrtQueryEventWaitStatus(event, &status));
      ASSERT_EQ(status, ACL_EVENT_WAIT_STATUS_COMPLETE);
      ASSERT_OK(aclrtDestroyContext(context));
    }
  });
}

TEST(Growth, GraphsThatOutliveTheirMemory) {
  with_a_device([] {
    aclrtStream stream = make_stream();
    const DeviceBuffer out(std::vector<size_t>(kMany, 0));
    std::vector<aclmdlRI> graphs(kMany);
    for (size_t i = 0; i < kMany; ++i) {
      const DeviceBuffer source(std::vector<size_t>{i});
      ASSERT_OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
      ASSERT_OK(
          aclrtMemcpyAsync(out.data() + 8 * i, 8, source.data(), 8, ACL_MEMCPY_DEFAULT, stream));
      ASSERT_OK(aclmdlRICaptureEnd(stream, &graphs[i]));
    }
    for (aclmdlRI graph : graphs) {
      ASSERT_OK(aclmdlRIExecuteAsync(graph, stream));
      ASSERT_OK(aclmdlRIDestroy(graph));
    }
    ASSERT_OK(aclrtSynchronizeStream(stream));
    std::vector<size_t> expected(kMany);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_TRUE(out.read<size_t>() == expected);
  });
}

TEST(Growth, CapturesThatAreOpenAtOnce) {
  with_a_device([] {
    const DeviceBuffer buffer(8);
    for (size_t i = 0; i < kMany; ++i) {
      ASSERT_OK(aclmdlRICaptureBegin(make_stream(), ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
      ASSERT_OK(aclrtMemset(buffer.data(), 8, 0, 8));
    }
    EXPECT_REFUSED(aclrtSynchronizeStream(nullptr), 107030, "while it captures");
    ASSERT_OK(aclFinalize());
    ASSERT_OK(aclInit(nullptr));
    ASSERT_OK(aclrtSetDevice(0));
    EXPECT_OK(aclrtSynchronizeStream(nullptr));
  });
}

aclrtDrvMemHandle physical_page(uint32_t device) {
  const aclrtPhysicalMemProp properties = {ACL_MEM_HANDLE_TYPE_NONE,
                                           ACL_MEM_ALLOCATION_TYPE_PINNED,
                                           ACL_HBM_MEM_HUGE,
                                           {device, ACL_MEM_LOCATION_TYPE_DEVICE},
                                           0};
  aclrtDrvMemHandle page = nullptr;
  EXPECT_OK(aclrtMallocPhysical(&page, kPage, &properties, 0));
  return page;
}

// Whether the last byte of each page from `first` to `last` is in one allocation with the others.
bool spans(std::byte* range, size_t first, size_t last) {
  std::vector<std::byte> bytes(last - first + 1);
  return aclrtMemcpy2d(bytes.data(), 1, range + (first + 1) * kPage - 1, kPage, 1, bytes.size(),
                       ACL_MEMCPY_DEFAULT) == ACL_SUCCESS;
}

// Linux allows a process 65,530 mappings, so this repeats the change in the middle instead.
TEST(Growth, AdjacentMappings) {
  with_a_device([] {
    constexpr size_t kCount = 30'000;
    aclrtDrvMemHandle page = physical_page(0);
    void* reserved = nullptr;
    ASSERT_OK(aclrtReserveMemAddress(&reserved, kCount * kPage, 0, nullptr, 0));
    auto* range = static_cast<std::byte*>(reserved);
    for (size_t i = 0; i < kCount; ++i)
      ASSERT_OK(aclrtMapMem(range + i * kPage, kPage, 0, page, 0));
    for (size_t i = 0; i < kMany; ++i) {
      ASSERT_OK(aclrtUnmapMem(range + kCount / 2 * kPage));
      ASSERT_OK(aclrtMapMem(range + kCount / 2 * kPage, kPage, 0, page, 0));
    }
    EXPECT_TRUE(spans(range, kCount / 2 - 1, kCount / 2 + 1));
  });
}

TEST(Growth, ReservedRanges) {
  with_a_device([] {
    std::vector<void*> ranges(30'000);
    for (void*& range : ranges) ASSERT_OK(aclrtReserveMemAddress(&range, kPage, 0, nullptr, 0));
    void* const highest = std::ranges::max(ranges);
    for (size_t i = 0; i < 5 * kMany; ++i) {
      void* again = nullptr;
      ASSERT_OK(aclrtReleaseMemAddress(highest));
      ASSERT_OK(aclrtReserveMemAddress(&again, kPage, 0, nullptr, 0));
      ASSERT_EQ(again, highest);
    }
  });
}

TEST(Mappings, CountAsOneJustWhereTheyAdjoinOnOneDevice) {
  with_a_device([] {
    constexpr int kCount = 8;
    constexpr int kUnmapped = -1;
    const aclrtDrvMemHandle pages[] = {physical_page(0), physical_page(1)};
    void* reserved = nullptr;
    ASSERT_OK(aclrtReserveMemAddress(&reserved, kCount * kPage, 0, nullptr, 0));
    auto* range = static_cast<std::byte*>(reserved);
    std::vector<int> owners(kCount, kUnmapped);
    Random random(2);
    for (int step = 0; step < 500; ++step) {
      const int at = random.integer(0, kCount - 1);
      if (owners[at] != kUnmapped) {
        ASSERT_OK(aclrtUnmapMem(range + at * kPage));
      }
      owners[at] = std::max(random.integer(-2, 1), 0) - (step % 5 == 0 ? 1 : 0);
      if (owners[at] != kUnmapped) {
        ASSERT_OK(aclrtMapMem(range + at * kPage, kPage, 0, pages[owners[at]], 0));
      }
      for (int first = 0; first < kCount; ++first) {
        bool is_one = owners[first] != kUnmapped;
        for (int last = first; last < kCount; ++last) {
          is_one = is_one && owners[last] == owners[first];
          ASSERT_EQ(spans(range, first, last), is_one) << step << ": " << first << " to " << last;
        }
      }
      aclGetRecentErrMsg();
    }
  });
}

}  // namespace
}  // namespace foothill::test
