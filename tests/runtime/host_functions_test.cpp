// aclrtLaunchHostFunc. Its thread outlives a test, so each has a process of its own.
#include <acl/acl.h>

#include <stdexcept>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"

namespace foothill::test {
namespace {

// The body must outlive the call.
aclError launch_host_function(aclrtStream stream, const Body& body) {
  const auto call = [](void* argument) { (*static_cast<const Body*>(argument))(); };
  return aclrtLaunchHostFunc(stream, call, const_cast<Body*>(&body));
}

void with_fresh_stream(const std::function<void(aclrtStream)>& test) {
  in_fresh_process([&] {
    ASSERT_OK(aclrtSetDevice(0));
    test(make_stream());
  });
}

TEST(HostFunctions, RunInTheirTurnWithNoSubscription) {
  with_fresh_stream([](aclrtStream stream) {
    const CeilJob job;
    const Pinned seen(job.result.size(), 0);
    const Body double_it = [&] { seen.data()[0] *= 2; };
    void* out = job.out_buffer.data();
    EXPECT_OK(job.launch(stream));
    EXPECT_OK(aclrtMemcpyAsync(seen.data(), 4, out, 4, ACL_MEMCPY_DEFAULT, stream));
    EXPECT_OK(launch_host_function(stream, double_it));
    EXPECT_OK(aclrtMemcpyAsync(out, 4, seen.data(), 4, ACL_MEMCPY_DEFAULT, stream));
    EXPECT_OK(aclrtSynchronizeStream(stream));
    EXPECT_EQ(job.out_buffer.read<float>()[0], 2);
  });
}

TEST(HostFunctions, RunAtEachReplayAndNotInTheCapture) {
  with_fresh_stream([](aclrtStream stream) {
    int calls = 0;
    const Body count = [&] { ++calls; };
    aclmdlRI graph = nullptr;
    ASSERT_OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    EXPECT_OK(launch_host_function(stream, count));
    ASSERT_OK(aclmdlRICaptureEnd(stream, &graph));
    for (int i = 0; i < 3; ++i) EXPECT_OK(aclmdlRIExecuteAsync(graph, stream));
    EXPECT_OK(aclrtSynchronizeStream(stream));
    EXPECT_EQ(calls, 3);
  });
}

TEST(HostFunctions, MisuseHangsNothing) {
  with_fresh_stream([](aclrtStream stream) {
    int status = 0;
    const Body throws = [] { throw std::runtime_error("lost"); };
    const Body waits_for_itself = [&] {
      EXPECT_OK(aclrtSetDevice(0));
      status = aclrtSynchronizeStream(stream);
    };
    EXPECT_OK(launch_host_function(stream, throws));
    EXPECT_OK(launch_host_function(stream, waits_for_itself));
    EXPECT_OK(aclrtSynchronizeStream(stream));
    EXPECT_EQ(status, 107019);
    EXPECT_REFUSED(aclrtLaunchHostFunc(stream, nullptr, nullptr), 100000, "fn is null");
    EXPECT_OK(aclrtDestroyStream(stream));
    EXPECT_REFUSED(launch_host_function(stream, throws), 107003, "already destroyed");
  });
}

}  // namespace
}  // namespace foothill::test
