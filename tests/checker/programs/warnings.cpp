// Mistakes that real clients make, and often get away with.
#include <aclnnop/aclnn_fused_infer_attention_score_v2.h>
#include <aclnnop/aclnn_index_select.h>
#include <aclnnop/aclnn_mm.h>
#include <aclnnop/aclnn_permute.h>
#include <aclnnop/aclnn_rotary_position_embedding.h>
#include <foothill/foothill.h>

#include <array>

#include "kit.h"

namespace mistakes {

const Layout kSquare = {{2, 2}, {2, 1}};
const Layout kOneIndex = {{1}, {1}, 0, ACL_INT32};

PROGRAM(input_freed_early) {
  const Memory y;
  const Stream stream;
  void* x = allocate();
  ok(aclrtMemset(x, kBytes, 0, kBytes));
  LAUNCH(Ceil, stream, Tensor(x), Tensor(y));
  if (!faulty) ok(aclrtSynchronizeStream(stream));
  ok(aclrtFree(x));  // <-
}

PROGRAM(pinned_freed_early) {
  const Memory x;
  const Stream stream;
  void* host = nullptr;
  ok(aclrtMallocHost(&host, kBytes));
  ok(aclrtMemcpyAsync(host, kBytes, x, kBytes, ACL_MEMCPY_DEVICE_TO_HOST, stream));
  if (!faulty) ok(aclrtSynchronizeDevice());
  ok(aclrtFreeHost(host));  // <-
}

PROGRAM(workspace_freed_early) {
  const Memory x;
  const Memory y;
  const Stream stream;
  void* workspace = allocate(512);
  aclOpExecutor* executor =
      plan(aclnnMmGetWorkspaceSize, Tensor(x, kSquare), Tensor(x, kSquare), Tensor(y, kSquare), 0);
  ok(aclnnMm(workspace, 512, executor, stream));
  if (!faulty) ok(aclrtSynchronizeStream(stream));
  ok(aclrtFree(workspace));  // <-
}

PROGRAM(table_freed_early) {
  const Memory index;
  const Memory y;
  const Stream stream;
  void* table = allocate();
  LAUNCH(IndexSelect, stream, Tensor(table), 0, Tensor(index, kOneIndex), Tensor(y, {{1}}));
  if (!faulty) ok(aclrtSynchronizeStream(stream));
  ok(aclrtFree(table));  // <-
}

// The queries are refused too, but that is their answer.
PROGRAM(dropped_status) {
  setenv("FOOTHILL_LOG", "off", 1);
  const Memory x;
  int32_t answer = 0;
  show(aclrtDeviceCanAccessPeer(&answer, 0, 99));
  show(aclrtProcessReport(0));
  void* block = nullptr;
  for (size_t size = size_t{1} << 45; aclrtMalloc(&block, size, ACL_MEM_MALLOC_HUGE_FIRST) != 0;)
    size >>= 10;
  ok(aclrtFree(block));
  show(aclrtMemset(x, faulty ? 1 : kBytes, 0, kBytes));  // <-
}

PROGRAM(dropped_want_of_memory) {
  void* block = nullptr;
  show(aclrtMalloc(&block, faulty ? size_t{1} << 45 : 1, ACL_MEM_MALLOC_HUGE_FIRST));  // <-
  if (block != nullptr) ok(aclrtFree(block));
}

PROGRAM(dropped_fault) {
  const Memory table;
  const Memory index(std::vector<int32_t>{faulty ? 8 : 7});
  const Memory y;
  LAUNCH(IndexSelect, nullptr, Tensor(table), 0, Tensor(index, kOneIndex), Tensor(y, {{1}}));  // <-
  show(aclrtSynchronizeStream(nullptr));
}

PROGRAM(product_over_its_input) {
  const Memory x;
  const Memory y;
  const Memory z;
  const Tensor out(faulty ? x : z, kSquare);
  LAUNCH(Mm, nullptr, Tensor(x, kSquare), Tensor(y, kSquare), out, 0);  // <-
}

PROGRAM(permutation_in_place) {
  const Memory x;
  const std::array<int64_t, 2> order = {faulty ? 1 : 0, faulty ? 0 : 1};
  const Owned<aclIntArray*, aclDestroyIntArray> dims(aclCreateIntArray(order.data(), 2));
  LAUNCH(Permute, nullptr, Tensor(x, kSquare), dims, Tensor(x, kSquare));  // <-
}

PROGRAM(rotary_on_strided_view) {
  const Memory x(2 * kBytes);
  const Memory angles;
  const Tensor heads(x, {{1, 1, 2, 4}, {16, 16, faulty ? 8 : 4, 1}});
  const Tensor factors(angles, {{1, 1, 1, 4}, {4, 4, 4, 1}});
  LAUNCH(RotaryPositionEmbedding, nullptr, heads, factors, factors, 0, heads);  // <-
}

PROGRAM(stream_waits_before_record) {
  const Event event;
  const Stream first;
  const Stream second;
  if (!faulty) ok(aclrtRecordEvent(event, first));
  ok(aclrtStreamWaitEvent(second, event));  // <-
}

PROGRAM(host_waits_before_record) {
  const Event event;
  aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
  ok(aclrtQueryEventStatus(event, &status));
  if (!faulty) ok(aclrtRecordEvent(event, nullptr));
  ok(aclrtSynchronizeEvent(event));  // <-
}

PROGRAM(race_behind_empty_wait) {
  const Memory x;
  const Event event;
  const Stream first;
  const Stream second;
  ok(aclrtMemsetAsync(x, kBytes, 0, kBytes, first));
  if (!faulty) ok(aclrtRecordEvent(event, first));
  ok(aclrtStreamWaitEvent(second, event));
  ok(aclrtMemsetAsync(x, kBytes, 0, kBytes, second));  // <-
}

PROGRAM(unjoined_capture) {
  const Memory x;
  const Event event;
  const Stream first;
  const Stream second;
  aclmdlRI graph = nullptr;
  ok(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  ok(aclrtRecordEvent(event, first));
  ok(aclrtStreamWaitEvent(second, event));
  ok(aclrtMemsetAsync(x, kBytes, 0, kBytes, second));
  ok(aclrtRecordEvent(event, second));
  if (!faulty) ok(aclrtStreamWaitEvent(first, event));
  ok(aclmdlRICaptureEnd(first, &graph));  // <-
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(product_of_doubles) {
  const Memory x;
  const Memory y;
  const Layout layout = {{2, 2}, {2, 1}, 0, faulty ? ACL_DOUBLE : ACL_FLOAT};
  LAUNCH(Mm, nullptr, Tensor(x, layout), Tensor(x, layout), Tensor(y, layout), 0);  // <-
}

PROGRAM(copy_of_wrong_kind) {
  const Memory x;
  const Memory y;
  const auto kind = faulty ? ACL_MEMCPY_HOST_TO_DEVICE : ACL_MEMCPY_DEVICE_TO_DEVICE;
  show(aclrtMemcpy(x, kBytes, y, kBytes, kind));  // <-
}

PROGRAM(block_handed_out_again) {
  const Memory pool(2 * kBytes);
  ok(foothillMarkUninitialized(pool.floats() + kCount, kBytes));
  download(pool.floats() + (faulty ? kCount : 0));  // <-
}

// A cache of keys and values of which one row is written.
PROGRAM(unmasked_cache) {
  const Layout rows = {{1, 1, 4, 4}, {16, 16, 4, 1}, 0, ACL_FLOAT16};
  const Layout row = {{1, 1, 1, 4}, {4, 4, 4, 1}, 0, ACL_FLOAT16};
  const Memory query;
  const Memory cache(kBytes, false);
  const Memory hidden(std::vector<uint8_t>{0, 1, 1, 1});
  const Memory out;
  ok(aclrtMemset(cache, 8, 0, 8));
  const aclTensor* member = describe(cache, rows);
  const Owned<aclTensorList*, aclDestroyTensorList> keys(aclCreateTensorList(&member, 1));
  const aclTensor* value = describe(faulty ? query : cache, rows);
  const Owned<aclTensorList*, aclDestroyTensorList> values(aclCreateTensorList(&value, 1));
  const Tensor mask(hidden, {{1, 4}, {4, 1}, 0, ACL_BOOL});
  std::string layout = "BNSD";
  const std::nullptr_t none = nullptr;
  aclOpExecutor* executor =
      plan(aclnnFusedInferAttentionScoreV2GetWorkspaceSize, Tensor(query, row), keys, values, none,
           faulty ? nullptr : static_cast<aclTensor*>(mask), none, none, none, none, none, none,
           none, none, none, none, none, none, none, none, none, none, none, none, none, 1, 1.0,
           1 << 30, 1 << 30, layout.data(), 0, 0, 0, 0, 0, false, 0, 0, Tensor(out, row), none);
  launch(aclnnFusedInferAttentionScoreV2, executor, nullptr);  // <-
}

}  // namespace mistakes
