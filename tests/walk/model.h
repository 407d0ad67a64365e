// The runtime's objects beside what they must hold if every command ran when it was launched.
// That is right as long as no two streams race, so each use of a buffer is ordered after the last.
#pragma once

#include <acl/acl.h>

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "walk/choices.h"

namespace foothill::test {

// Throws unless the status is the expected one, and a failure has left a message.
void expect_status(int status, int expected, const char* call);
#define MUST(call) ::foothill::test::expect_status(call, 0, #call)

class Model {
 public:
  static constexpr size_t kCount = 24;  // of floats in a buffer
  static constexpr size_t kBytes = kCount * sizeof(float);
  static constexpr int kDevices = 2;
  static constexpr size_t kStreams = 5;  // the first two are the devices' default ones
  static constexpr size_t kBuffers = 6;  // the last is pinned

  using Values = std::array<float, kCount>;

  // What one command does, to the real buffers and to the model's.
  struct Work {
    std::vector<size_t> buffers;
    std::function<void(aclrtStream)> launch;
    std::function<void()> apply;
  };

  explicit Model(Choices& choices);
  ~Model();
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  static int device_of(size_t stream) { return static_cast<int>(stream) % kDevices; }
  static bool is_pinned(size_t buffer) { return buffer == kBuffers - 1; }

  float* address(size_t buffer) const { return buffers_[buffer].address; }
  Values& values(size_t buffer) { return buffers_[buffer].values; }

  // Sets the stream's device, and orders the stream after the buffers' last users.
  aclrtStream enter(size_t stream, const std::vector<size_t>& buffers = {});
  void submit(size_t stream, const Work& work);

  // In one of the many ways there are.
  void wait_for(size_t stream);
  void compare(size_t buffer);
  void compare_all();

  // A blocking callback compares the pinned buffer when the stream gets there.
  void compare_in_callback(size_t stream);
  void run_callbacks() const;

  void replace_buffer(size_t buffer);
  void replace_stream(size_t stream);

 private:
  struct Buffer {
    float* address = nullptr;
    Values values{};
    std::optional<size_t> last_user;
  };

  struct Comparison;

  void allocate(size_t buffer);
  void open(size_t stream);

  Choices& choices_;
  std::array<aclrtStream, kStreams> streams_{};
  std::array<aclrtEvent, kDevices> events_{};
  std::array<Buffer, kBuffers> buffers_;
  int callbacks_pending_ = 0;
};

}  // namespace foothill::test
