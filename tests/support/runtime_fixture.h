#pragma once

#include <acl/acl.h>
#include <gtest/gtest.h>

#include <memory>

#include "support/environment.h"

namespace foothill::test {

// Gives each test a freshly started runtime, with device 0, a stream and no unread message.
class RuntimeTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  aclrtStream stream() const { return stream_; }

  // Starts the runtime anew, with a new stream, as in restart({{"FOOTHILL_SOC", "910A"}}).
  // The variables hold until the next restart or the end of the test.
  void restart(const Variables& variables);

 private:
  void start();
  void stop();

  aclrtStream stream_ = nullptr;
  std::unique_ptr<ScopedEnvironment> environment_;
};

}  // namespace foothill::test
