#include "backend/cuda/cuda_queue.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>
#include <thread>
#include <vector>

#include "backend/cuda/calls.h"
#include "backend/cuda/grid.h"

namespace foothill::cuda {
namespace {

// CUDA has no wait with a timeout.
template <class Query>
bool poll_until(Clock::time_point deadline, const char* call, Query query) {
  for (;; std::this_thread::sleep_for(std::chrono::microseconds(50))) {
    if (const cudaError_t state = query(); state != cudaErrorNotReady) {
      check_unless_gone(state, call);
      return true;
    }
    if (Clock::now() >= deadline) return false;
  }
}

class CudaMark final : public Mark {
 public:
  explicit CudaMark(int gpu, bool is_timed) : gpu_(gpu) {
    FOOTHILL_CUDA_CALL(cudaEventCreateWithFlags, &event,
                       is_timed ? cudaEventDefault : cudaEventDisableTiming);
  }
  CudaMark(const CudaMark&) = delete;
  CudaMark& operator=(const CudaMark&) = delete;
  ~CudaMark() override {
    try {
      const OnGpu on_gpu(gpu_);
      cudaEventDestroy(event);  // CUDA keeps it for the waits that need it
    } catch (const std::exception&) {
      return;  // a later call reports it
    }
  }

  [[nodiscard]] bool reach(Deadline deadline) const override {
    const OnGpu on_gpu(gpu_);
    if (deadline)
      return poll_until(*deadline, "cudaEventQuery", [&] { return cudaEventQuery(event); });
    check_unless_gone(cudaEventSynchronize(event), "cudaEventSynchronize");
    return true;
  }

  [[nodiscard]] float milliseconds_since(const Mark& start) const override {
    const OnGpu on_gpu(gpu_);
    float milliseconds = 0;
    FOOTHILL_CUDA_CALL(cudaEventElapsedTime, &milliseconds,
                       static_cast<const CudaMark&>(start).event, event);
    return milliseconds;
  }

  cudaEvent_t event = nullptr;

 private:
  int gpu_;
};

bool overlap(const void* a, size_t a_size, const void* b, size_t b_size) {
  const auto a_begin = reinterpret_cast<uintptr_t>(a);
  const auto b_begin = reinterpret_cast<uintptr_t>(b);
  return a_begin < b_begin + b_size && b_begin < a_begin + a_size;
}

// CUDA ends in exit handlers, with whatever work it still has. A handler that is added after a
// GPU's first use runs before those, so a static destructor that waits later finds the work done.
void finish_at_exit(int gpu) {
  static const pid_t process = getpid();
  const auto finish = [](int /*status*/, void* number) {
    if (getpid() != process) return;  // a forked child has no CUDA
    const NoCancellation no_cancellation;
    if (cudaSetDevice(static_cast<int>(reinterpret_cast<intptr_t>(number))) == cudaSuccess)
      cudaDeviceSynchronize();
  };
  if (on_exit(finish, reinterpret_cast<void*>(intptr_t{gpu})) != 0) throw std::bad_alloc();
}

}  // namespace

cudaStream_t CudaQueue::stream() {
  if (cudaStream_t made = stream_.load(std::memory_order_acquire)) return made;
  const std::lock_guard lock(mutex_);
  if (stream_ == nullptr) {
    cudaStream_t made = nullptr;
    FOOTHILL_CUDA_CALL(cudaStreamCreateWithFlags, &made, cudaStreamNonBlocking);
    if ((used_gpus_ >> gpu_ & 1) == 0) finish_at_exit(gpu_);
    used_gpus_ |= 1U << gpu_;
    stream_ = made;
  }
  return stream_;
}

void CudaQueue::copy(void* destination, const void* source, size_t size) {
  if (overlap(destination, size, source, size)) return copy_overlapping(destination, source, size);
  copy_apart(destination, source, size);
}

void CudaQueue::copy_apart(void* destination, const void* source, size_t size) {
  const OnGpu on_gpu(gpu_);
  FOOTHILL_CUDA_CALL(cudaMemcpyAsync, destination, source, size, cudaMemcpyDefault, stream());
  if (is_ordinary(destination) || is_ordinary(source)) finish(std::nullopt);
}

// CUDA leaves this undefined. It goes by way of the host, where running out of memory is unlikely.
void CudaQueue::copy_overlapping(void* destination, const void* source, size_t size) {
  std::vector<std::byte> piece(std::min(size, size_t{16} << 20));
  for (size_t done = 0; done < size; done += piece.size()) {
    const size_t length = std::min(piece.size(), size - done);
    const size_t at = destination < source ? done : size - done - length;
    copy_apart(piece.data(), static_cast<const std::byte*>(source) + at, length);
    copy_apart(static_cast<std::byte*>(destination) + at, piece.data(), length);
  }
}

void CudaQueue::copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                          size_t source_pitch, size_t width, size_t height) {
  if (std::max(destination_pitch, source_pitch) > INT32_MAX ||
      overlap(destination, (height - 1) * destination_pitch + width, source,
              (height - 1) * source_pitch + width)) {
    return Queue::copy_rows(destination, destination_pitch, source, source_pitch, width, height);
  }
  const OnGpu on_gpu(gpu_);
  FOOTHILL_CUDA_CALL(cudaMemcpy2DAsync, destination, destination_pitch, source, source_pitch, width,
                     height, cudaMemcpyDefault, stream());
  if (is_ordinary(destination) || is_ordinary(source)) finish(std::nullopt);
}

void CudaQueue::fill(void* destination, uint8_t value, size_t size) {
  if (blocks_.holder_of(destination).on_host()) {
    finish(std::nullopt);
    std::memset(destination, value, size);
    return;
  }
  const OnGpu on_gpu(gpu_);
  FOOTHILL_CUDA_CALL(cudaMemsetAsync, destination, value, size, stream());
}

void CudaQueue::run(std::span<const Step> steps, Addresses addresses) {
  const OnGpu on_gpu(gpu_);
  for (const Step& step : steps) {
    Grid grid(std::get<MapStep>(step), addresses);
    std::array<void*, 1> arguments = {&grid.job};
    FOOTHILL_CUDA_CALL(cudaLaunchKernel, grid.entry, dim3(grid.blocks), dim3(kThreads),
                       arguments.data(), grid.shared_bytes, stream());
  }
}

std::shared_ptr<const Mark> CudaQueue::mark(bool is_timed) {
  const OnGpu on_gpu(gpu_);
  auto mark = std::make_shared<const CudaMark>(gpu_, is_timed);
  FOOTHILL_CUDA_CALL(cudaEventRecord, mark->event, stream());
  return mark;
}

void CudaQueue::wait_for(const Mark& mark) {
  const OnGpu on_gpu(gpu_);
  FOOTHILL_CUDA_CALL(cudaStreamWaitEvent, stream(), static_cast<const CudaMark&>(mark).event, 0);
}

bool CudaQueue::finish(Deadline deadline) {
  cudaStream_t made = stream_.load(std::memory_order_acquire);
  if (made == nullptr) return true;
  const OnGpu on_gpu(gpu_);
  if (deadline)
    return poll_until(*deadline, "cudaStreamQuery", [&] { return cudaStreamQuery(made); });
  check_unless_gone(cudaStreamSynchronize(made), "cudaStreamSynchronize");
  return true;
}

}  // namespace foothill::cuda
