#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_index_copy.h>
#include <aclnnop/aclnn_index_select.h>
#include <aclnnop/aclnn_sigmoid.h>

#include <array>

#include "kit.h"

namespace mistakes {

// Two granules of addresses, and a block for the first.
class Mapping {
 public:
  static constexpr size_t kGranule = 2 << 20;

  Mapping() {
    aclrtPhysicalMemProp properties = {};
    properties.location.type = ACL_MEM_LOCATION_TYPE_DEVICE;
    ok(aclrtReserveMemAddress(&range_, 2 * kGranule, 0, nullptr, 1));
    ok(aclrtMallocPhysical(&block_, kGranule, &properties, 0));
    map(0);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    ok(aclrtUnmapMem(range_));
    ok(aclrtFreePhysical(block_));
    ok(aclrtReleaseMemAddress(range_));
  }

  [[nodiscard]] char* at(size_t offset) const { return static_cast<char*>(range_) + offset; }
  void map(size_t offset) const { ok(aclrtMapMem(at(offset), kGranule, 0, block_, 0)); }

 private:
  void* range_ = nullptr;
  aclrtDrvMemHandle block_ = nullptr;
};

PROGRAM(view_too_long) {
  const Memory x;
  const Memory y(faulty ? kCount * 2 : kBytes);
  LAUNCH(Ceil, nullptr, Tensor(x), Tensor(y));  // <-
}

PROGRAM(view_offset) {
  const Memory x;
  LAUNCH(InplaceCeil, nullptr, Tensor(x, {{4}, {2}, faulty ? 2 : 1}));  // <-
}

PROGRAM(copy_too_long) {
  const Memory x;
  download(x, faulty ? kBytes + 1 : kBytes);  // <-
}

PROGRAM(rows_too_far) {
  const Memory x;
  std::array<char, kBytes> host = {};
  show(aclrtMemcpy2d(x, faulty ? 29 : 28, host.data(), 4, 4, 2, ACL_MEMCPY_HOST_TO_DEVICE));  // <-
}

PROGRAM(fill_astray) {
  const Memory x;
  show(aclrtMemset(x.floats() + (faulty ? 20 : 7), 4, 0, 4));  // <-
}

PROGRAM(past_mapping) {
  const Mapping mapping;
  show(aclrtMemset(mapping.at(Mapping::kGranule - (faulty ? 4 : 8)), 8, 0, 8));  // <-
}

PROGRAM(freed_tensor) {
  void* x = allocate();
  ok(aclrtMemset(x, kBytes, 0, kBytes));
  if (faulty) ok(aclrtFree(x));
  LAUNCH(InplaceCeil, nullptr, Tensor(x));  // <-
  if (!faulty) ok(wait_and_free<aclrtFree>(x));
}

// Without the checker, the address would be in use again.
PROGRAM(freed_and_reused) {
  void* stale = allocate();
  ok(aclrtFree(stale));
  const Memory fresh;
  aclrtMemset(faulty ? stale : fresh.floats(), kBytes, 0, kBytes);  // <-
}

PROGRAM(double_free) {
  void* x = allocate();
  ok(aclrtFree(x));
  if (faulty) show(aclrtFree(x));  // <-
}

PROGRAM(unmapped) {
  const Mapping mapping;
  ok(aclrtUnmapMem(mapping.at(0)));
  if (!faulty) mapping.map(0);
  show(aclrtMemset(mapping.at(64), 8, 0, 8));  // <-
  if (faulty) mapping.map(0);
}

PROGRAM(unmapped_early) {
  const Mapping mapping;
  ok(aclrtMemsetAsync(mapping.at(64), 8, 0, 8, nullptr));
  if (!faulty) ok(aclrtSynchronizeStream(nullptr));
  ok(aclrtUnmapMem(mapping.at(0)));  // <-
  mapping.map(0);
}

PROGRAM(graph_outlives_memory) {
  const Stream stream;
  void* x = allocate();
  aclmdlRI graph = nullptr;
  ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  ok(aclrtMemsetAsync(x, kBytes, 0, kBytes, stream));
  ok(aclmdlRICaptureEnd(stream, &graph));
  if (faulty) ok(aclrtFree(x));
  show(aclmdlRIExecuteAsync(graph, stream));  // <-
  if (!faulty) ok(wait_and_free<aclrtFree>(x));
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(destroyed_stream) {
  aclrtStream stream = nullptr;
  ok(aclrtCreateStream(&stream));
  if (faulty) ok(aclrtDestroyStream(stream));
  show(aclrtSynchronizeStream(stream));  // <-
  if (!faulty) ok(aclrtDestroyStream(stream));
}

PROGRAM(member_of_destroyed_list) {
  aclTensor* member = describe(nullptr);
  ok(aclDestroyTensorList(aclCreateTensorList(&member, 1)));
  if (faulty) show(aclDestroyTensor(member));  // <-
}

PROGRAM(dereference) {
  const Memory x;
  float value = 0;
  if (faulty) value = x.floats()[3];  // <-
  if (!faulty) ok(aclrtMemcpy(&value, 4, x.floats() + 3, 4, ACL_MEMCPY_DEVICE_TO_HOST));
  show(static_cast<int>(value));
}

PROGRAM(store_to_mapping) {
  const Mapping mapping;
  const Pinned pinned;
  char* target = faulty ? mapping.at(5) : static_cast<char*>(static_cast<void*>(pinned));
  *target = 1;  // <-
}

PROGRAM(host_tensor) {
  std::array<float, kCount> host = {};
  const Memory x;
  const Memory y;
  void* self = faulty ? host.data() : x.floats();
  LAUNCH(FmodTensor, nullptr, Tensor(self), Tensor(host.data()), Tensor(y));  // <-
  ok(aclrtSynchronizeDevice());
}

PROGRAM(pinned_tensor) {
  const Pinned pinned;
  const Memory x;
  const Memory y;
  LAUNCH(Ceil, nullptr, Tensor(x), Tensor(faulty ? static_cast<void*>(pinned) : y));  // <-
}

PROGRAM(wrong_direction) {
  const Memory x;
  std::array<float, kCount> host = {};
  const auto kind = faulty ? ACL_MEMCPY_DEVICE_TO_HOST : ACL_MEMCPY_HOST_TO_DEVICE;
  show(aclrtMemcpy(x, kBytes, host.data(), kBytes, kind));  // <-
  show(aclrtMemcpy(host.data(), kBytes, x, kBytes, ACL_MEMCPY_DEFAULT));
}

PROGRAM(count_in_elements) {
  const Memory x(kBytes, false);
  const Memory y(kBytes, false);
  std::array<float, kCount> host = {};
  ok(aclrtMemcpy(x, kBytes, host.data(), faulty ? kCount : kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
  LAUNCH(Ceil, nullptr, Tensor(x), Tensor(y));  // <-
  ok(aclrtSynchronizeDevice());
  download(y);
}

PROGRAM(unwritten_gaps) {
  const Memory x;
  const Memory y(kBytes, false);
  LAUNCH(Ceil, nullptr, Tensor(x, {{4}}), Tensor(y, {{4}, {2}}));
  LAUNCH(InplaceCeil, nullptr, Tensor(y, {{3}, {2}, faulty ? 1 : 2}));  // <-
}

PROGRAM(written_only_in_capture) {
  const Stream stream;
  const Memory x(kBytes, false);
  aclmdlRI graph = nullptr;
  ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  ok(aclrtMemsetAsync(x, kBytes, 0, kBytes, stream));
  ok(aclmdlRICaptureEnd(stream, &graph));
  if (!faulty) ok(aclmdlRIExecuteAsync(graph, stream));
  ok(aclrtSynchronizeStream(stream));
  download(x);  // <-
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(written_through_another_mapping) {
  const Mapping mapping;
  if (!faulty) mapping.map(Mapping::kGranule);
  if (!faulty) ok(aclrtMemset(mapping.at(Mapping::kGranule), kBytes, 0, kBytes));
  download(mapping.at(0));  // <-
  if (!faulty) ok(aclrtUnmapMem(mapping.at(Mapping::kGranule)));
}

// A table is touched only where its indices say: those of two streams, or an unwritten row, are no
// proof of a mistake. The indices themselves are all read.
PROGRAM(indexed_table) {
  const Stream first;
  const Stream second;
  const Memory table(kBytes, false);
  const Memory values;
  const Memory picked;
  const Memory low(4, !faulty);
  const Memory high(std::vector<int32_t>{7});
  const Layout one = {{1}};
  const Layout index = {{1}, {1}, 0, ACL_INT32};
  ok(aclrtMemset(table, 4, 0, 4));
  LAUNCH(IndexSelect, first, Tensor(table), 0, Tensor(low, index), Tensor(picked, one));  // <-
  LAUNCH(InplaceIndexCopy, second, Tensor(table), 0, Tensor(high, index), Tensor(values, one));
  aclrtSynchronizeDevice();
}

PROGRAM(executor_run_twice) {
  const Memory x;
  aclOpExecutor* executor = plan(aclnnInplaceCeilGetWorkspaceSize, Tensor(x));
  if (!faulty) ok(aclSetAclOpExecutorRepeatable(executor));
  ok(aclnnInplaceCeil(nullptr, 0, executor, nullptr));
  show(aclnnInplaceCeil(nullptr, 0, executor, nullptr));  // <-
  if (!faulty) ok(aclDestroyAclOpExecutor(executor));
}

PROGRAM(executor_of_another) {
  const Memory x;
  aclOpExecutor* executor = plan(aclnnInplaceCeilGetWorkspaceSize, Tensor(x));
  launch(faulty ? aclnnInplaceSigmoid : aclnnInplaceCeil, executor, nullptr);  // <-
}

PROGRAM(executor_destroyed_twice) {
  aclOpExecutor* executor = plan(aclnnInplaceCeilGetWorkspaceSize, Tensor(nullptr));
  ok(aclDestroyAclOpExecutor(executor));
  if (faulty) show(aclDestroyAclOpExecutor(executor));  // <-
}

PROGRAM(leaked_memory) {
  for (int i = 0; i < 3; ++i) {
    void* x = allocate();  // <-
    if (!faulty) ok(aclrtFree(x));
  }
  // NOLINTNEXTLINE(readability-identifier-naming)
  static const Owned<void*, aclrtFree> freed_at_exit(allocate());
}

PROGRAM(leaked_descriptors) {
  for (int i = 0; i < 5; ++i) {
    aclTensor* tensor = describe(nullptr);  // <-
    if (!faulty) ok(aclDestroyTensor(tensor));
  }
}

}  // namespace mistakes
