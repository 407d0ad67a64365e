// A stand-in for CUDA's runtime, with two GPUs, which runs the kernels' own code on the host.
//
// It is as unkind as CUDA may be. Work runs only when something waits for it, the host cannot touch
// device memory, new memory holds rubbish, and a block's threads run last to first.
// It ends in an exit handler that its first call adds. Work that is left then never runs, and every
// later call gives cudaErrorCudartUnloading.
//
// FAKE_CUDA_FAULT=N makes every kernel fault with the error of that number. FAKE_CUDA_TAKEN=1 makes
// any use of the first GPU a fault.
#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <set>
#include <vector>

#include "backend/cuda/kernels/staging.h"

// NOLINTBEGIN(readability-identifier-naming): CUDA's names

struct CUstream_st {
  int gpu;
  std::deque<std::function<void()>> work = {};
  uint64_t finished = 0;
};

struct CUevent_st {
  using Time = std::chrono::steady_clock::time_point;

  int gpu;
  bool is_timed;
  CUstream_st* stream = nullptr;
  uint64_t place = 0;
  std::shared_ptr<Time> time = std::make_shared<Time>();
};

namespace {

using foothill::cuda::Job;
using foothill::cuda::Operand;
using foothill::cuda::Thread;

constexpr int kGpus = 2;
constexpr int kHost = -1;
constexpr size_t kGpuMemory = size_t{8} << 30;
constexpr uintptr_t kDeviceBit = uintptr_t{1} << 54;  // past every address that the host can use
constexpr std::align_val_t kAlignment{256};

struct Machine {
  struct Block {
    size_t size;
    int gpu;
  };

  std::mutex mutex;
  std::map<uintptr_t, Block> blocks;
  std::deque<CUstream_st> streams;
  std::set<std::pair<int, int>> peers;
  cudaError_t fault = cudaSuccess;  // it lasts
};

std::atomic<bool> has_ended = false;

Machine& machine() {
  static auto* only = [] {
    std::atexit([] { has_ended = true; });
    return new Machine;
  }();
  return *only;
}

thread_local int current_gpu = 0;
thread_local bool has_context = false;

void make_context() {
  has_context = true;
  if (current_gpu == 0 && std::getenv("FAKE_CUDA_TAKEN") != nullptr)
    machine().fault = cudaErrorDevicesUnavailable;
}

CUresult get_context(CUcontext* context) {
  *context = has_context ? reinterpret_cast<CUcontext>(&machine()) : nullptr;
  return CUDA_SUCCESS;
}

template <class Call>
cudaError_t locked(Call call) {
  if (has_ended) return cudaErrorCudartUnloading;
  const std::lock_guard lock(machine().mutex);
  make_context();
  const cudaError_t result = machine().fault != cudaSuccess ? cudaSuccess : call();
  return machine().fault != cudaSuccess ? machine().fault : result;
}

// Null unless one block holds all of the range.
const Machine::Block* block_of(const void* address, size_t size) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  auto found = machine().blocks.upper_bound(at);
  if (found == machine().blocks.begin()) return nullptr;
  --found;
  return at + size <= found->first + found->second.size ? &found->second : nullptr;
}

std::byte* on_host(const void* address) {
  return reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(address) & ~kDeviceBit);
}

bool require(bool is_valid) {
  if (!is_valid) machine().fault = cudaErrorIllegalAddress;
  return is_valid;
}

bool may_copy(const void* address, size_t size) {
  return require(on_host(address) == address || block_of(address, size) != nullptr);
}

cudaError_t run_until(CUstream_st* stream, uint64_t place) {
  while (stream != nullptr && stream->finished < place && machine().fault == cudaSuccess) {
    stream->work.front()();
    stream->work.pop_front();
    ++stream->finished;
  }
  return cudaSuccess;
}

uint64_t end_of(const CUstream_st* stream) { return stream->finished + stream->work.size(); }

// Each query lets one piece of work run.
cudaError_t query(CUstream_st* stream, uint64_t place) {
  if (stream == nullptr || stream->finished >= place) return cudaSuccess;
  run_until(stream, stream->finished + 1);
  return cudaErrorNotReady;
}

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work) {
  return locked([&] {
    if (stream->gpu != current_gpu) return cudaErrorInvalidResourceHandle;
    stream->work.push_back(std::move(work));
    return cudaSuccess;
  });
}

cudaError_t allocate(void** address, size_t size, int gpu) {
  return locked([&] {
    void* real = size <= kGpuMemory ? operator new(size, kAlignment, std::nothrow) : nullptr;
    if (real == nullptr) return cudaErrorMemoryAllocation;
    std::memset(real, 0xA5, std::min<size_t>(size, 1 << 20));
    const uintptr_t given = reinterpret_cast<uintptr_t>(real) | (gpu != kHost ? kDeviceBit : 0);
    machine().blocks[given] = {size, gpu};
    *address = reinterpret_cast<void*>(given);
    return cudaSuccess;
  });
}

cudaError_t release(void* address, bool is_pinned) {
  return locked([&] {
    if (!require(is_pinned == (on_host(address) == address) &&
                 machine().blocks.erase(reinterpret_cast<uintptr_t>(address)) == 1)) {
      return cudaErrorInvalidValue;
    }
    operator delete(on_host(address), kAlignment);
    return cudaSuccess;
  });
}

bool bind(Operand& operand, int gpu) {
  if (operand.route == Operand::Route::kConstant) return true;
  const Machine::Block* block = block_of(operand.data, 1);
  operand.data = on_host(operand.data);
  return require(block != nullptr && (block->gpu == gpu || block->gpu == kHost ||
                                      machine().peers.contains({gpu, block->gpu})));
}

void run_grid(void (*compute)(const Job&, Thread), Job job, dim3 blocks, dim3 threads,
              size_t shared_bytes, int gpu) {
  if (const char* fault = std::getenv("FAKE_CUDA_FAULT")) {
    machine().fault = static_cast<cudaError_t>(std::atoi(fault));
    return;
  }
  if (!bind(job.output, gpu)) return;
  for (uint32_t i = 0; i < job.input_count; ++i) {
    if (!bind(job.inputs[i], gpu)) return;
  }
  std::vector<foothill::cuda::Value> shared(shared_bytes / sizeof(foothill::cuda::Value));
  // A GPU knows nothing of the host's floating-point mode.
  std::fenv_t callers_mode;
  std::fegetenv(&callers_mode);
  std::fesetenv(FE_DFL_ENV);
  for (uint32_t block = blocks.x; block-- > 0;) {
    const auto phase = [&](auto body) {
      for (uint32_t index = threads.x; index-- > 0;)
        body(job, {block, index, reinterpret_cast<std::byte*>(shared.data())});
    };
    if (job.stages(block)) {
      std::memset(shared.data(), 0x5A, shared_bytes);
      phase(foothill::cuda::stage_inputs);
    }
    phase(compute);
    if (job.stages(block)) phase(foothill::cuda::stage_output);
  }
  std::fesetenv(&callers_mode);
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) {
  if (error == cudaErrorCudartUnloading) return "cudaErrorCudartUnloading";
  return error == cudaErrorIllegalAddress ? "cudaErrorIllegalAddress" : "another error";
}

const char* cudaGetErrorString(cudaError_t /*error*/) { return "the stand-in says so"; }

cudaError_t cudaGetDeviceCount(int* count) {
  if (has_ended) return cudaErrorCudartUnloading;
  machine();
  *count = kGpus;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int /*device*/) {
  if (has_ended) return cudaErrorCudartUnloading;
  std::strcpy(prop->name, "stand-in");
  prop->totalGlobalMem = kGpuMemory;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  if (has_ended) return cudaErrorCudartUnloading;
  *device = current_gpu;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (has_ended) return cudaErrorCudartUnloading;
  if (device < 0 || device >= kGpus) return cudaErrorInvalidDevice;
  current_gpu = device;
  const std::lock_guard lock(machine().mutex);
  make_context();
  return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* /*symbol*/, void** funcPtr,
                                             unsigned /*cudaVersion*/, unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* /*driverStatus*/) {
  *funcPtr = reinterpret_cast<void*>(get_context);
  return cudaSuccess;
}

// Another process has half.
cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  if (has_ended) return cudaErrorCudartUnloading;
  *free = kGpuMemory / 2;
  *total = kGpuMemory;
  return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int* canAccessPeer, int device, int peerDevice) {
  if (has_ended) return cudaErrorCudartUnloading;
  *canAccessPeer = device != peerDevice ? 1 : 0;
  return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned /*flags*/) {
  return locked([&] {
    if (peerDevice == current_gpu) return cudaErrorInvalidDevice;
    return machine().peers.emplace(current_gpu, peerDevice).second
               ? cudaSuccess
               : cudaErrorPeerAccessAlreadyEnabled;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return locked([] {
    for (CUstream_st& stream : machine().streams) {
      if (stream.gpu == current_gpu) run_until(&stream, end_of(&stream));
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMalloc(void** devPtr, size_t size) { return allocate(devPtr, size, current_gpu); }
cudaError_t cudaHostAlloc(void** pHost, size_t size, unsigned /*flags*/) {
  return allocate(pHost, size, kHost);
}
cudaError_t cudaFree(void* devPtr) { return release(devPtr, false); }
cudaError_t cudaFreeHost(void* ptr) { return release(ptr, true); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/) {
  return locked([&] {
    *pStream = &machine().streams.emplace_back(CUstream_st{current_gpu});
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return locked([&] { return run_until(stream, end_of(stream)); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return locked([&] { return query(stream, end_of(stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return enqueue(stream,
                 [other = event->stream, place = event->place] { run_until(other, place); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  if (has_ended) return cudaErrorCudartUnloading;
  *event = new CUevent_st{current_gpu, (flags & cudaEventDisableTiming) == 0};
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return has_ended ? cudaErrorCudartUnloading : cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return locked([&] {
    if (event->gpu != stream->gpu) return cudaErrorInvalidResourceHandle;
    stream->work.emplace_back([time = event->time] { *time = std::chrono::steady_clock::now(); });
    event->stream = stream;
    event->place = end_of(stream);
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return locked([&] { return run_until(event->stream, event->place); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return locked([&] { return query(event->stream, event->place); });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return locked([&] {
    if (!start->is_timed || !end->is_timed || start->gpu != end->gpu)
      return cudaErrorInvalidResourceHandle;
    if (start->stream->finished < start->place || end->stream->finished < end->place)
      return cudaErrorNotReady;
    *ms = std::chrono::duration<float, std::milli>(*end->time - *start->time).count();
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch,
                              size_t width, size_t height, cudaMemcpyKind /*kind*/,
                              cudaStream_t stream) {
  return enqueue(stream, [=] {
    const size_t to_span = (height - 1) * dpitch + width;
    const size_t from_span = (height - 1) * spitch + width;
    std::byte* to = on_host(dst);
    const std::byte* from = on_host(src);
    if (!may_copy(dst, to_span) || !may_copy(src, from_span) ||
        !require(to + to_span <= from || from + from_span <= to))
      return;
    for (size_t row = 0; row < height; ++row)
      std::memcpy(to + row * dpitch, from + row * spitch, width);
  });
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return cudaMemcpy2DAsync(dst, count, src, count, count, 1, kind, stream);
}

cudaError_t cudaMemsetAsync(void* devPtr, int value, size_t count, cudaStream_t stream) {
  return enqueue(stream, [=] {
    if (require(block_of(devPtr, count) != nullptr)) std::memset(on_host(devPtr), value, count);
  });
}

cudaError_t cudaLaunchKernel(const void* func, dim3 gridDim, dim3 blockDim, void** args,
                             size_t sharedMem, cudaStream_t stream) {
  if (func == nullptr) return cudaErrorInvalidDeviceFunction;
  if (gridDim.x == 0 || sharedMem > 48 << 10) return cudaErrorInvalidConfiguration;
  const auto compute = reinterpret_cast<void (*)(const Job&, Thread)>(const_cast<void*>(func));
  return enqueue(stream, [=, job = *static_cast<const Job*>(args[0])] {
    run_grid(compute, job, gridDim, blockDim, sharedMem, stream->gpu);
  });
}

// NOLINTEND(readability-identifier-naming)
