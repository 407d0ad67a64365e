#include <acl/acl_op_compiler.h>
#include <pthread.h>

#include <array>
#include <thread>

#include "kit.h"

namespace mistakes {

void fill(void* target, aclrtStream stream) {
  ok(aclrtMemsetAsync(target, kBytes, 0, kBytes, stream));
}

void order(aclrtStream earlier, aclrtStream later) {
  const Event event;
  ok(aclrtRecordEvent(event, earlier));
  ok(aclrtStreamWaitEvent(later, event));
}

PROGRAM(copy_of_result) {
  const Stream stream;
  const Memory x;
  const Memory y;
  LAUNCH(Ceil, stream, Tensor(x), Tensor(y));
  download(x);
  if (!faulty) ok(aclrtSynchronizeStream(stream));
  download(y);  // <-
}

PROGRAM(copy_of_legacy_result) {
  const Memory x;
  const Memory y;
  const int64_t count = kCount;
  aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT, 1, &count, ACL_FORMAT_ND);
  aclDataBuffer* in = aclCreateDataBuffer(x, kBytes);
  aclDataBuffer* out = aclCreateDataBuffer(y, kBytes);
  ok(aclopCompileAndExecute("Identity", 1, &desc, &in, 1, &desc, &out, nullptr, ACL_ENGINE_SYS,
                            ACL_COMPILE_SYS, nullptr, nullptr));
  if (!faulty) ok(aclrtSynchronizeDevice());
  download(y);  // <-
  aclDestroyTensorDesc(desc);
  ok(aclDestroyDataBuffer(in));
  ok(aclDestroyDataBuffer(out));
}

PROGRAM(copy_over_input) {
  const Memory x;
  const Memory y;
  LAUNCH(Ceil, nullptr, Tensor(x), Tensor(y));
  if (!faulty) ok(aclrtSynchronizeDevice());
  show(aclrtMemset(x, 1, 0, 1));  // <-
}

PROGRAM(wait_for_other_stream) {
  const Stream stream;
  const Stream other;
  const Memory x;
  fill(x, stream);
  if (!faulty) order(stream, other);
  ok(aclrtSynchronizeStream(other));
  download(x);  // <-
}

PROGRAM(event_recorded_too_soon) {
  const Stream stream;
  const Event event;
  const Memory x;
  ok(aclrtRecordEvent(event, stream));
  fill(x, stream);
  if (!faulty) ok(aclrtRecordEvent(event, stream));
  ok(aclrtSynchronizeEvent(event));
  download(x);  // <-
}

// The free runs all queued work, which hides the mistake.
PROGRAM(free_is_no_wait) {
  const Stream stream;
  const Event event;
  const Memory x;
  fill(x, stream);
  ok(aclrtRecordEvent(event, stream));
  ok(aclrtFree(allocate()));
  aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
  while (!faulty && status != ACL_EVENT_RECORDED_STATUS_COMPLETE)
    ok(aclrtQueryEventStatus(event, &status));
  download(x);  // <-
}

PROGRAM(pinned_not_yet_filled) {
  const Stream stream;
  const Memory x;
  const Pinned pinned;
  std::array<char, kBytes> host = {};
  ok(aclrtMemcpyAsync(pinned, kBytes, x, kBytes, ACL_MEMCPY_DEVICE_TO_HOST, stream));
  if (!faulty) std::thread([&] { ok(aclrtSetDevice(0) + aclrtSynchronizeStream(stream)); }).join();
  show(aclrtMemcpy(host.data(), kBytes, pinned, kBytes, ACL_MEMCPY_HOST_TO_HOST));  // <-
}

// A callback may read the work before it, and write the input of the work that it holds back.
PROGRAM(callback_on_other_stream) {
  struct Buffers {
    Memory before;
    Memory after{kBytes, false};
  } buffers;
  const Stream stream;
  const Stream other;
  const auto callback = [](void* argument) {
    const auto& shared = *static_cast<Buffers*>(argument);
    download(shared.before);  // <-
    ok(aclrtMemset(shared.after, kBytes, 0, kBytes));
  };
  ok(aclrtSubscribeReport(pthread_self(), stream));
  fill(buffers.before, faulty ? other : stream);
  ok(aclrtLaunchCallback(callback, &buffers, ACL_CALLBACK_BLOCK, stream));
  LAUNCH(InplaceCeil, stream, Tensor(buffers.after));
  ok(aclrtProcessReport(-1));
}

PROGRAM(read_after_write) {
  const Stream first;
  const Stream second;
  const Memory x;
  const Memory y;
  fill(x, first);
  if (!faulty) order(first, second);
  LAUNCH(Ceil, second, Tensor(x), Tensor(y));  // <-
}

PROGRAM(write_after_read) {
  const Stream first;
  const Stream second;
  const Stream between;
  const Memory x;
  const Memory y;
  const Memory z;
  LAUNCH(Ceil, first, Tensor(x), Tensor(y));
  LAUNCH(Ceil, second, Tensor(x), Tensor(z));
  order(between, second);
  order(first, between);
  if (!faulty) order(between, second);
  fill(x, second);  // <-
}

PROGRAM(interleaved_views) {
  const Stream first;
  const Memory x(4 << 20);
  LAUNCH(InplaceCeil, first, Tensor(x, {{1 << 9, 1 << 9}, {1 << 11, 2}}));
  LAUNCH(InplaceCeil, nullptr, Tensor(x, {{1 << 17}, {6}, faulty ? 1022 : 1}));  // <-
}

PROGRAM(race_in_graph) {
  const Stream first;
  const Stream second;
  const Memory x;
  aclmdlRI graph = nullptr;
  ok(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  order(first, second);
  fill(x, first);
  if (!faulty) order(first, second);
  fill(x, second);  // <-
  order(second, first);
  ok(aclmdlRICaptureEnd(first, &graph));
  ok(aclmdlRIExecuteAsync(graph, first));
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(race_with_graph) {
  const Stream first;
  const Stream second;
  const Memory x;
  aclmdlRI graph = nullptr;
  ok(aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  fill(x, first);
  ok(aclmdlRICaptureEnd(first, &graph));
  ok(aclmdlRIExecuteAsync(graph, second));
  if (!faulty) ok(aclrtSynchronizeStream(second));
  fill(x, first);  // <-
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(graph_without_its_wait) {
  const Stream first;
  const Stream second;
  const Event event;
  const Memory x;
  aclmdlRI graph = nullptr;
  fill(x, first);
  ok(aclrtRecordEvent(event, first));
  ok(aclmdlRICaptureBegin(second, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  if (!faulty) ok(aclrtStreamWaitEvent(second, event));
  fill(x, second);  // <-
  ok(aclmdlRICaptureEnd(second, &graph));
  ok(aclmdlRIExecuteAsync(graph, second));
  ok(aclmdlRIDestroy(graph));
}

PROGRAM(race_in_loop) {
  const Stream first;
  const Stream second;
  const Memory x;
  for (int i = 0; i < 1000; ++i) {
    fill(x, first);
    if (!faulty) order(first, second);
    fill(x, second);  // <-
    order(second, first);
  }
}

}  // namespace mistakes
