#include "walk/model.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pthread.h>

#include <cstring>
#include <memory>
#include <stdexcept>

#include "support/recent_error.h"

namespace foothill::test {
namespace {

void require_equal(const Model::Values& got, const Model::Values& wanted) {
  for (size_t i = 0; i < got.size(); ++i) {
    if (got[i] == wanted[i]) continue;
    throw std::runtime_error(fmt::format("a buffer holds {}, not {}", got, wanted));
  }
}

}  // namespace

void expect_status(int status, int expected, const char* call) {
  const std::string message = recent_error();
  if (status == expected && message.empty() == (status == 0)) return;
  throw std::runtime_error(
      fmt::format("{} gave {}, not {}: \"{}\"", call, status, expected, message));
}

struct Model::Comparison {
  static void run(void* argument) {
    const std::unique_ptr<Comparison> comparison(static_cast<Comparison*>(argument));
    --*comparison->pending;
    Values got;
    std::memcpy(got.data(), comparison->address, kBytes);
    require_equal(got, comparison->wanted);
  }

  const float* address;
  Values wanted;
  int* pending;
};

Model::Model(Choices& choices) : choices_(choices) {
  for (int device = 0; device < kDevices; ++device) {
    MUST(aclrtSetDevice(device));
    MUST(aclrtDeviceEnablePeerAccess(1 - device, 0));
    MUST(aclrtCreateEvent(&events_[static_cast<size_t>(device)]));
  }
  for (size_t stream = 0; stream < kStreams; ++stream) open(stream);
  for (size_t buffer = 0; buffer < kBuffers; ++buffer) allocate(buffer);
}

// It ignores the statuses, since it may follow a failure.
Model::~Model() {
  for (size_t stream = kDevices; stream < kStreams; ++stream)
    aclrtDestroyStreamForce(streams_[stream]);
  for (aclrtEvent event : events_) aclrtDestroyEvent(event);
  for (size_t i = 0; i < kBuffers; ++i) (is_pinned(i) ? aclrtFreeHost : aclrtFree)(address(i));
}

void Model::open(size_t stream) {
  MUST(aclrtSetDevice(device_of(stream)));
  if (stream >= kDevices) MUST(aclrtCreateStream(&streams_[stream]));
  MUST(aclrtSubscribeReport(pthread_self(), streams_[stream]));
}

void Model::allocate(size_t buffer) {
  void* data = nullptr;
  MUST(aclrtSetDevice(static_cast<int>(buffer) % kDevices));
  MUST(is_pinned(buffer) ? aclrtMallocHost(&data, kBytes)
                         : aclrtMalloc(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Buffer& created = buffers_[buffer] = {static_cast<float*>(data), {}, std::nullopt};
  for (size_t i = 0; i < kCount; ++i)
    created.values[i] = static_cast<float>(i * 7 + buffer * 31) / 4 - 20;
  MUST(aclrtMemcpy(data, kBytes, created.values.data(), kBytes, ACL_MEMCPY_DEFAULT));
}

aclrtStream Model::enter(size_t stream, const std::vector<size_t>& buffers) {
  for (const size_t buffer : buffers) {
    const std::optional<size_t> user = buffers_[buffer].last_user;
    if (!user || user == stream) continue;
    if (device_of(*user) != device_of(stream) || choices_.below(4) == 1) {
      wait_for(*user);
      continue;
    }
    aclrtEvent event = events_[static_cast<size_t>(device_of(stream))];
    MUST(aclrtSetDevice(device_of(stream)));
    MUST(aclrtRecordEvent(event, streams_[*user]));
    MUST(aclrtStreamWaitEvent(streams_[stream], event));
    if (choices_.flip()) MUST(aclrtResetEvent(event, streams_[stream]));
  }
  for (const size_t buffer : buffers) buffers_[buffer].last_user = stream;
  MUST(aclrtSetDevice(device_of(stream)));
  return streams_[stream];
}

void Model::submit(size_t stream, const Work& work) {
  work.launch(enter(stream, work.buffers));
  work.apply();
}

void Model::wait_for(size_t stream) {
  run_callbacks();
  MUST(aclrtSetDevice(device_of(stream)));
  aclrtStream handle = streams_[stream];
  aclrtEvent event = events_[static_cast<size_t>(device_of(stream))];
  aclrtStreamStatus progress = ACL_STREAM_STATUS_COMPLETE;
  aclrtEventStatus completion = ACL_EVENT_STATUS_COMPLETE;
  const size_t way = choices_.below(7);
  if (way == 0) MUST(aclrtSynchronizeStream(handle));
  if (way == 1) MUST(aclrtSynchronizeStreamWithTimeout(handle, 0));
  if (way == 2) MUST(aclrtStreamQuery(handle, &progress));
  if (way == 3) MUST(aclrtSynchronizeDevice());
  if (way == 4) MUST(aclrtResetDevice(device_of(stream)));
  if (way >= 5) MUST(aclrtRecordEvent(event, handle));
  if (way == 5) MUST(aclrtSynchronizeEvent(event));
  if (way == 6) MUST(aclrtQueryEvent(event, &completion));
  if (progress != ACL_STREAM_STATUS_COMPLETE || completion != ACL_EVENT_STATUS_COMPLETE) {
    throw std::runtime_error("a poll found work that nothing holds back");
  }
}

void Model::compare(size_t buffer) {
  Values got{};
  const std::optional<size_t> user = buffers_[buffer].last_user;
  if (user && !is_pinned(buffer) && choices_.flip()) {
    run_callbacks();
    MUST(aclrtMemcpyAsync(got.data(), kBytes, address(buffer), kBytes, ACL_MEMCPY_DEFAULT,
                          enter(*user)));
  } else {
    if (user) wait_for(*user);
    MUST(aclrtMemcpy(got.data(), kBytes, address(buffer), kBytes, ACL_MEMCPY_DEFAULT));
  }
  buffers_[buffer].last_user.reset();
  require_equal(got, values(buffer));
}

void Model::compare_all() {
  for (size_t buffer = 0; buffer < kBuffers; ++buffer) compare(buffer);
  for (size_t stream = 0; stream < kStreams; ++stream) wait_for(stream);
}

void Model::compare_in_callback(size_t stream) {
  constexpr size_t kPinned = kBuffers - 1;
  aclrtStream handle = enter(stream, {kPinned});
  ++callbacks_pending_;
  auto* comparison = new Comparison{address(kPinned), values(kPinned), &callbacks_pending_};
  MUST(aclrtLaunchCallback(Comparison::run, comparison, ACL_CALLBACK_BLOCK, handle));
}

void Model::run_callbacks() const {
  while (callbacks_pending_ > 0) MUST(aclrtProcessReport(0));
}

// With no wait: work that is still queued must find the old memory as it was.
void Model::replace_buffer(size_t buffer) {
  MUST(is_pinned(buffer) ? aclrtFreeHost(address(buffer)) : aclrtFree(address(buffer)));
  allocate(buffer);
}

void Model::replace_stream(size_t stream) {
  if (stream < kDevices) return;
  run_callbacks();
  MUST(aclrtDestroyStream(streams_[stream]));
  open(stream);
}

}  // namespace foothill::test
