// Correct programs with very many streams, graphs or list members. The argument says how many.
#include <aclnnop/aclnn_cat.h>

#include "kit.h"

namespace mistakes {
namespace {

aclrtStream new_stream() {
  aclrtStream stream = nullptr;
  ok(aclrtCreateStream(&stream));
  return stream;
}

void zero(void* address, aclrtStream stream) {
  ok(aclrtMemsetAsync(address, kBytes, 0, kBytes, stream));
}

void hand_over(aclrtStream from, aclrtEvent event, aclrtStream to) {
  ok(aclrtRecordEvent(event, from));
  ok(aclrtStreamWaitEvent(to, event));
}

}  // namespace

SCENARIO(streams_that_free) {
  start();
  for (int left = std::stoi(argument); left > 0; --left) {
    const Memory x;
    zero(x, new_stream());
  }
}

// Two laps, so that each stream's clock is joined with one that differs everywhere.
SCENARIO(ring_of_streams) {
  start();
  const Memory x;
  const Event event;
  std::vector<aclrtStream> ring(std::stoul(argument));
  for (aclrtStream& stream : ring) stream = new_stream();
  for (size_t i = 0; i < 2 * ring.size(); ++i) {
    zero(x, ring[i % ring.size()]);
    hand_over(ring[i % ring.size()], event, ring[(i + 1) % ring.size()]);
  }
}

// Each stream reads one shared block and writes its own, and then each writes a part of the shared.
SCENARIO(fork_and_join) {
  start();
  std::vector<aclrtStream> workers(std::stoul(argument));
  const Memory shared(workers.size() * kBytes);
  const Memory results(workers.size() * kBytes);
  const Stream parent;
  const Event event;
  for (size_t i = 0; i < workers.size(); ++i) {
    workers[i] = new_stream();
    ok(aclrtMemcpyAsync(results.floats() + i * kCount, kBytes, shared, kBytes,
                        ACL_MEMCPY_DEVICE_TO_DEVICE, workers[i]));
    hand_over(workers[i], event, parent);
  }
  for (size_t i = 0; i < workers.size(); ++i) {
    hand_over(parent, event, workers[i]);
    zero(shared.floats() + i * kCount, workers[i]);
  }
}

SCENARIO(streams_that_the_host_waits_for) {
  start();
  const Memory x;
  for (int left = std::stoi(argument); left > 0; --left) {
    aclrtStream stream = new_stream();
    zero(x, stream);
    ok(left % 2 == 0 ? aclrtSynchronizeStream(stream) : aclrtSynchronizeDevice());
  }
}

SCENARIO(graphs_of_many_streams) {
  start();
  const Memory x;
  for (int left = std::stoi(argument); left > 0; --left) {
    aclrtStream stream = new_stream();
    aclmdlRI graph = nullptr;
    ok(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    zero(x, stream);
    ok(aclmdlRICaptureEnd(stream, &graph));
    ok(aclmdlRIExecuteAsync(graph, stream));
    ok(aclrtSynchronizeStream(stream));
    ok(aclmdlRIDestroy(graph));
  }
}

// Prints the number of elements that are not where they belong.
SCENARIO(long_list) {
  start();
  const int64_t count = std::stol(argument);
  std::vector<float> values(count);
  for (int64_t i = 0; i < count; ++i) values[i] = static_cast<float>(i);
  const Memory in(values);
  const Memory out(count * sizeof(float));
  std::vector<const aclTensor*> members;
  for (int64_t i = count; i-- > 0;) members.push_back(describe(in.floats() + i, {{1}}));
  const Owned<aclTensorList*, aclDestroyTensorList> list(
      aclCreateTensorList(members.data(), count));
  ok(aclnnCat(nullptr, 0, plan(aclnnCatGetWorkspaceSize, list, 0, Tensor(out, {{count}})),
              nullptr));
  ok(aclrtSynchronizeDevice());
  ok(aclrtMemcpy(values.data(), count * sizeof(float), out, count * sizeof(float),
                 ACL_MEMCPY_DEVICE_TO_HOST));
  int wrong = 0;
  for (int64_t i = 0; i < count; ++i) wrong += values[i] != static_cast<float>(count - 1 - i);
  show(wrong);
}

}  // namespace mistakes
