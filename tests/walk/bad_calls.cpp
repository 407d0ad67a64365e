#include <aclnnop/aclnn_ceil.h>

#include <functional>
#include <string>

#include "support/descriptors.h"
#include "walk/walk.h"

namespace foothill::test {
namespace {

// Nothing that a call below could rightly take for a stream, an event, a context, a graph or a
// block.
void* bad_handle(Choices& choices, void* memory) {
  void* handle = nullptr;
  const size_t kind = choices.below(5);
  if (kind == 0) {
    MUST(aclrtCreateStream(&handle));
    MUST(aclrtDestroyStream(handle));
  } else if (kind == 1) {
    MUST(aclrtCreateEvent(&handle));
    MUST(aclrtDestroyEvent(handle));
  } else if (kind == 2) {
    handle = stale(make_tensor(memory, ACL_FLOAT, {1}));
  } else if (kind == 3) {
    // Any kind and index, of a generation that no walk reaches.
    const uint64_t top = choices.below(256);
    handle =
        reinterpret_cast<void*>((top << 56) | (uint64_t{0xFEDCBA98} << 24) | choices.below(256));
  }
  return handle != nullptr ? handle : memory;
}

}  // namespace

void make_bad_call(Choices& choices, Model& model) {
  constexpr size_t kBytes = Model::kBytes;
  constexpr aclrtMemcpyKind kAny = ACL_MEMCPY_DEFAULT;
  aclrtStream stream = model.enter(choices.below(Model::kStreams));
  float* data = model.address(choices.below(Model::kBuffers));
  float* other = model.address(0);
  void* bad = bad_handle(choices, data);
  const auto too_many = choices.one_of<size_t>({kBytes + 1, 1 << 20, PTRDIFF_MAX, SIZE_MAX});
  void* result = nullptr;
  float time = 0;
  const auto launch = [&](int64_t count, aclrtStream on) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    MUST(aclnnInplaceCeilGetWorkspaceSize(make_tensor(data, ACL_FLOAT, {count}).get(), &size,
                                          &executor));
    const aclnnStatus status = aclnnInplaceCeil(nullptr, 0, executor, on);
    aclDestroyAclOpExecutor(executor);
    return status;
  };

  const std::pair<int, std::function<int()>> calls[] = {
      {107003, [&] { return launch(1, bad); }},
      {161002, [&] { return launch(Model::kCount + 1, stream); }},
      {107003, [&] { return aclrtMemsetAsync(data, 4, 1, 4, bad); }},
      {107003, [&] { return aclrtSynchronizeStream(bad); }},
      {107003, [&] { return aclrtDestroyStreamForce(bad); }},
      {107003, [&] { return aclrtSubscribeReport(1, bad); }},
      {107003, [&] { return aclmdlRICaptureBegin(bad, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL); }},
      {107017, [&] { return aclrtRecordEvent(bad, stream); }},
      {107017, [&] { return aclrtStreamWaitEvent(stream, bad); }},
      {107017, [&] { return aclrtEventElapsedTime(&time, bad, bad); }},
      {107017, [&] { return aclrtDestroyEvent(bad); }},
      {107017, [&] { return aclrtMapMem(nullptr, 1, 0, bad, 0); }},
      {107002, [&] { return aclrtSetCurrentContext(bad); }},
      {107002, [&] { return aclrtDestroyContext(bad); }},
      {107004, [&] { return aclmdlRIExecuteAsync(bad, stream); }},
      {161002, [&] { return aclnnCeil(nullptr, 0, static_cast<aclOpExecutor*>(bad), stream); }},
      {100000, [&] { return aclrtMemset(data, too_many, 1, too_many); }},
      {100000, [&] { return aclrtMemcpyAsync(data, too_many, other, too_many, kAny, stream); }},
      {100000, [&] { return aclrtMemcpy2dAsync(data, too_many, other, 4, 4, 3, kAny, stream); }},
      {100000, [&] { return aclrtMemcpy2d(data, 4, other, 4, 4, too_many, kAny); }},
      {100000, [&] { return aclrtFree(data + 1); }},
      {100000, [&] { return aclrtFreeHost(other); }},
      {100000, [&] { return aclrtUnmapMem(data); }},
      {100000, [&] { return aclrtReleaseMemAddress(data); }},
      {100033, [&] { return aclrtSubscribeReport(1, stream); }},
      {107001, [&] { return aclrtSetDevice(Model::kDevices); }},
      {207001,
       [&] { return aclrtMalloc(&result, too_many | (1 << 30), ACL_MEM_MALLOC_HUGE_FIRST); }},
  };
  const size_t index = choices.below(std::size(calls));
  expect_status(calls[index].second(), calls[index].first,
                ("bad call " + std::to_string(index)).c_str());
}

}  // namespace foothill::test
