#include "support/runtime_fixture.h"

#include "support/recent_error.h"

namespace foothill::test {

void RuntimeTest::SetUp() { start(); }

void RuntimeTest::TearDown() { stop(); }

void RuntimeTest::restart(const Variables& variables) {
  stop();
  environment_.reset();
  environment_ = std::make_unique<ScopedEnvironment>(variables);
  start();
}

void RuntimeTest::start() {
  require_success(aclInit(nullptr), "aclInit");
  require_success(aclrtSetDevice(0), "aclrtSetDevice");
  require_success(aclrtCreateStream(&stream_), "aclrtCreateStream");
  recent_error();
}

// Ignores the statuses, since a test may have destroyed the stream or finalised already.
void RuntimeTest::stop() {
  if (stream_ != nullptr) aclrtDestroyStream(stream_);
  stream_ = nullptr;
  aclFinalize();
  environment_.reset();
}

}  // namespace foothill::test
