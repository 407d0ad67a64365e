// Host code and the copies to and from pinned memory.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "kit.h"

namespace mistakes {

struct Staging : Owned<void*, wait_and_free<aclrtFreeHost>> {
  explicit Staging(size_t size) {
    ok(aclrtMallocHost(&handle_, size));
    std::memset(handle_, 0, size);
  }

  [[nodiscard]] volatile char& operator[](size_t offset) const { return *at(offset); }
  [[nodiscard]] char* at(size_t offset) const { return static_cast<char*>(handle_) + offset; }
};

void copy_down(void* host, const void* device, size_t size, aclrtStream stream) {
  ok(aclrtMemcpyAsync(host, size, device, size, ACL_MEMCPY_DEVICE_TO_HOST, stream));
}

void copy_up(void* device, const void* host, size_t size, aclrtStream stream) {
  ok(aclrtMemcpyAsync(device, size, host, size, ACL_MEMCPY_HOST_TO_DEVICE, stream));
}

PROGRAM(pinned_read_too_soon) {
  const Memory x;
  const Staging result(kBytes);
  const Staging neighbour(kBytes);
  const Stream stream;
  copy_down(result, x, kBytes, stream);
  neighbour[0] = 1;
  if (!faulty) ok(aclrtSynchronizeStream(stream));
  show(result[5]);  // <-
}

PROGRAM(pinned_written_too_soon) {
  const Memory x;
  const Staging source(kBytes);
  const Event event;
  const Stream stream;
  copy_up(x, source, kBytes, stream);
  ok(aclrtRecordEvent(event, stream));
  show(source[0]);
  if (!faulty) ok(aclrtSynchronizeEvent(event));
  source[kBytes - 1] = 1;  // <-
}

// The slots share a page, which must stay open for the system call.
PROGRAM(pinned_ring_of_slots) {
  const Memory x;
  const Staging slots(64 * kBytes);
  const Staging result(kBytes);
  const Stream stream;
  copy_up(x, slots, kBytes, stream);
  copy_down(result, x, kBytes, stream);
  const int zeros = open("/dev/zero", O_RDONLY);
  if (read(zeros, slots.at(kBytes), kBytes) < 0) std::abort();
  close(zeros);
  std::thread([&] {
    show(faulty ? result[4] : slots[kBytes]);  // <-
  }).join();
}

// A system call would fail on a guarded page, and the halves share one.
PROGRAM(pinned_double_buffer) {
  constexpr size_t kHalf = 200'001;
  const Memory x(kHalf);
  const Staging halves(2 * kHalf);
  const Stream stream;
  copy_up(x, halves, kHalf, stream);
  const int zeros = open("/dev/zero", O_RDONLY);
  show(static_cast<int>(read(zeros, halves.at(kHalf), kHalf)));
  close(zeros);
  halves[faulty ? 100 : kHalf] = 1;  // <-
}

// A host function comes before the copy that is queued behind it, but after nothing on its own.
PROGRAM(pinned_filled_by_host_function) {
  const Memory x;
  const Staging source(kBytes);
  const Stream other;
  const Stream stream;
  if (faulty) copy_up(x, source, kBytes, other);
  const auto fill_source = [](void* host) {
    *static_cast<volatile char*>(host) = 1;  // <-
  };
  ok(aclrtLaunchHostFunc(stream, fill_source, source));
  if (!faulty) copy_up(x, source, kBytes, stream);
  ok(aclrtSynchronizeStream(stream));
}

// The program's own handler would get the faults of the guards.
SCENARIO(pinned_under_own_handler) {
  start();
  std::signal(SIGSEGV, [](int) { std::_Exit(7); });
  const Memory x;
  const Staging result(kBytes);
  const Stream stream;
  copy_down(result, x, kBytes, stream);
  show(result[0]);
}

}  // namespace mistakes
