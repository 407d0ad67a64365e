// Asynchronous and two-dimensional copies, fills and pinned memory.
#include <acl/acl.h>

#include <aclnnop/aclnn_fmod_tensor.h>
#include <numeric>
#include <vector>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Bytes = std::vector<uint8_t>;
using Transfers = RuntimeTest;

constexpr aclrtMemcpyKind kAny = ACL_MEMCPY_DEFAULT;

TEST_F(Transfers, PinnedMemoryIsReadAndWrittenInItsTurn) {
  const CeilJob job(4);
  const Pinned source(4, 0);
  const Pinned target(4, 0);
  Barrier barrier(stream());
  EXPECT_OK(aclrtMemcpyAsync(job.self_buffer.data(), 16, source.data(), 16, kAny, stream()));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtMemcpyAsync(target.data(), 16, job.out_buffer.data(), 16, kAny, stream()));
  source.data()[2] = 6.5F;
  EXPECT_EQ(target.read(), Floats(4));
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(target.read(), (Floats{0, 0, 7, 0}));
}

TEST_F(Transfers, OrdinaryMemoryIsDoneWithBeforeTheCallReturns) {
  const CeilJob job(4);
  Floats host = {0.5, 1.5, 2.5, 3.5};
  EXPECT_OK(aclrtMemsetAsync(job.self_buffer.data(), 16, 0, 16, stream()));
  EXPECT_OK(aclrtMemcpyAsync(job.self_buffer.data(), 16, host.data(), 16, kAny, stream()));
  host.assign(4, 0);
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtMemcpyAsync(host.data(), 16, job.out_buffer.data(), 16, kAny, stream()));
  EXPECT_EQ(host, (Floats{1, 2, 3, 4}));
}

TEST_F(Transfers, AStreamDoesNotCopyFromHostToHost) {
  const Pinned pinned(1, 5);
  float plain = 0;
  EXPECT_REFUSED(aclrtMemcpyAsync(&plain, 4, pinned.data(), 4, kAny, stream()), 200006,
                 "both host");
  EXPECT_EQ(plain, 0);
  EXPECT_OK(aclrtMemcpy(&plain, 4, pinned.data(), 4, ACL_MEMCPY_HOST_TO_HOST));
  EXPECT_EQ(plain, 5);
}

TEST_F(Transfers, RowsKeepTheirGaps) {
  Bytes counting(11);
  std::iota(counting.begin(), counting.end(), 1);
  const DeviceBuffer first(Bytes(8));
  const DeviceBuffer second(Bytes(7));
  EXPECT_OK(aclrtMemcpy2d(first.data(), 3, counting.data(), 4, 2, 3, ACL_MEMCPY_HOST_TO_DEVICE));
  EXPECT_EQ(first.read<uint8_t>(), (Bytes{1, 2, 0, 5, 6, 0, 9, 10}));
  EXPECT_OK(aclrtMemcpy2dAsync(second.data() + 1, 2, first.data() + 1, 3, 1, 3, kAny, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(second.read<uint8_t>(), (Bytes{0, 2, 0, 6, 0, 10, 0}));
}

TEST_F(Transfers, AFillTakesTheLowByteAndAnyMemory) {
  const DeviceBuffer buffer(Bytes(5));
  Bytes host(3);
  EXPECT_OK(aclrtMemset(buffer.data() + 1, 4, 0x1207, 3));
  EXPECT_OK(aclrtMemsetAsync(buffer.data() + 3, 2, -1, 2, stream()));
  EXPECT_OK(aclrtMemset(host.data(), 3, 9, 2));
  EXPECT_OK(aclrtMemsetAsync(host.data(), 3, 8, 1, stream()));
  EXPECT_EQ(buffer.read<uint8_t>(), (Bytes{0, 7, 7, 255, 255}));
  EXPECT_EQ(host, (Bytes{8, 9, 0}));
}

TEST_F(Transfers, NothingNeedsNoAddress) {
  EXPECT_OK(aclrtMemset(nullptr, 0, 0, 0));
  EXPECT_OK(aclrtMemsetAsync(nullptr, 0, 0, 0, stream()));
  EXPECT_OK(aclrtMemcpyAsync(nullptr, 0, nullptr, 0, kAny, stream()));
  EXPECT_OK(aclrtMemcpy2d(nullptr, 0, nullptr, 0, 0, SIZE_MAX, kAny));
  EXPECT_OK(aclrtMemcpy2dAsync(nullptr, 0, nullptr, 0, 8, 0, kAny, stream()));
}

TEST_F(Transfers, ABadRangeWritesNothing) {
  const DeviceBuffer buffer(Bytes(16));
  void* data = buffer.data();
  const Pinned pinned(2, 1);
  const Bytes host(64, 1);
  EXPECT_REFUSED(aclrtMemset(data, 8, 1, 9), 100000, "count is 9", "maxCount");
  EXPECT_REFUSED(aclrtMemset(nullptr, 8, 1, 8), 100000, "devPtr is null");
  EXPECT_REFUSED(aclrtMemsetAsync(data, 17, 1, 17, stream()), 100000, "only 16 bytes");
  EXPECT_REFUSED(aclrtMemsetAsync(freed_address(), 1, 1, 1, stream()), 100000, "freed");
  EXPECT_REFUSED(aclrtMemcpyAsync(data, 8, host.data(), 9, kAny, stream()), 100000, "destMax");
  EXPECT_REFUSED(aclrtMemcpyAsync(data, 16, pinned.data(), 9, kAny, stream()), 100000,
                 "src has only 8");
  EXPECT_REFUSED(aclrtMemcpy2d(data, 4, host.data(), 8, 5, 2, kAny), 100000, "width is 5",
                 "dpitch");
  EXPECT_REFUSED(aclrtMemcpy2d(data, 8, host.data(), 8, 1, 3, kAny), 100000, "height 3",
                 "dst has only 16");
  EXPECT_REFUSED(aclrtMemcpy2dAsync(data, 8, host.data(), SIZE_MAX, 1, 2, kAny, stream()), 100000,
                 "2^63");
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(buffer.read<uint8_t>(), Bytes(16));
}

TEST_F(Transfers, EachKindOfMemoryHasItsOwnFree) {
  const DeviceBuffer device(8);
  const Pinned pinned(2, 0);
  void* address = nullptr;
  EXPECT_EQ(reinterpret_cast<uintptr_t>(pinned.data()) % 64, 0);
  EXPECT_REFUSED(aclrtFree(pinned.data()), 100000, "aclrtFreeHost");
  EXPECT_REFUSED(aclrtFreeHost(device.data()), 100000, "device memory");
  EXPECT_REFUSED(aclrtFreeHost(pinned.data() + 1), 100000, "4 bytes into");
  EXPECT_REFUSED(aclrtFreeHost(&address), 100000, "aclrtMallocHost");
  EXPECT_REFUSED(aclrtMallocHost(&address, 0), 100000, "size is 0");
  EXPECT_REFUSED(aclrtMallocHost(&address, SIZE_MAX), 207001, "host can pin only");
  EXPECT_OK(aclrtFreeHost(nullptr));
  on_new_thread([] { EXPECT_EQ(Pinned(1, 3).read(), Floats{3}); });
}

TEST_F(Transfers, APinnedDivisorIsReadDuringTheLaunch) {
  const DeviceBuffer buffer(Floats{7, 8});
  const Pinned divisor(1, 3);
  const Tensor self = make_tensor(buffer.data(), ACL_FLOAT, {2});
  const Tensor other = make_tensor(divisor.data(), ACL_FLOAT, {1});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnInplaceFmodTensorGetWorkspaceSize(self.get(), other.get(), &size, &executor));
  ASSERT_OK(aclnnInplaceFmodTensor(nullptr, 0, executor, stream()));
  *divisor.data() = 5;
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(buffer.read<float>(), (Floats{1, 2}));
}

}  // namespace
}  // namespace foothill::test
