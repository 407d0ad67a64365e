// The CUDA back end: GPUs as devices, their memory, and the library's one exported function.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "backend/choice.h"
#include "backend/cuda/calls.h"
#include "backend/cuda/cuda_queue.h"
#include "backend/cuda/job.h"

namespace foothill::cuda {
namespace {

int count_gpus() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaSuccess && count > 0) return std::min(count, kMaxDevices);
  fail(Status::kNoHardware,
       "FOOTHILL_BACKEND is \"cuda\", but there is no usable NVIDIA GPU or driver ({}: {}); it "
       "needs a driver for CUDA {}, and `nvidia-smi` must list a GPU",
       cudaGetErrorName(error), cudaGetErrorString(error), CUDART_VERSION / 1000);
}

using GpuByOwner = std::array<int, kPinnedHost + 1>;

// Devices past the last GPU share the GPUs in turn.
GpuByOwner assign_gpus(const Settings& settings, int gpu_count) {
  GpuByOwner gpus = {};
  for (size_t device = 0; device < kPinnedHost; ++device) {
    const bool is_named = settings.devices && device < settings.devices->size();
    gpus[device] = (is_named ? (*settings.devices)[device] : static_cast<int>(device)) % gpu_count;
  }
  gpus[kPinnedHost] = gpus[0];
  return gpus;
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Settings& settings)
      : gpu_count_(count_gpus()), gpus_(assign_gpus(settings, gpu_count_)) {
    for (const int gpu : gpus_) immediate_.emplace_back(gpu, blocks_, used_gpus_);

    const int devices = std::max(settings.devices ? settings.device_count() : gpu_count_, 1);
    const std::set<int> shown(gpus_.begin(), gpus_.begin() + devices);
    size_t least = SIZE_MAX;
    for (const int gpu : shown) {
      cudaDeviceProp properties = {};
      FOOTHILL_CUDA_CALL(cudaGetDeviceProperties, &properties, gpu);
      least = std::min(least, properties.totalGlobalMem);
      if (gpu == gpus_[0]) description_ = fmt::format("cuda ({})", properties.name);
    }
    memory_size_ = least * shown.size();
  }

  // With no devices named, there is one for each GPU.
  void settle_devices(Settings& settings) const {
    if (assign_gpus(settings, gpu_count_) != gpus_) {
      fail(Status::kInvalidParam,
           "ASCEND_RT_VISIBLE_DEVICES has changed since the cuda back end gave each device its "
           "GPU; set it before the first call");
    }
    if (settings.devices) return;
    settings.devices.emplace(static_cast<size_t>(gpu_count_));
    std::iota(settings.devices->begin(), settings.devices->end(), 0);
  }

  [[nodiscard]] Traits traits() const override { return {"cuda", false}; }
  [[nodiscard]] bool supports(const Step& step) const override {
    const auto* map = std::get_if<MapStep>(&step);
    return map != nullptr && map->shape.size() <= kMaxAxes;
  }
  [[nodiscard]] const char* description() const override { return description_.c_str(); }
  [[nodiscard]] size_t memory_size() const override { return memory_size_; }

  [[nodiscard]] size_t free_memory(Owner device) const override {
    const OnGpu on_gpu(gpus_[device]);
    size_t free = 0;
    size_t total = 0;
    FOOTHILL_CUDA_CALL(cudaMemGetInfo, &free, &total);
    return free;
  }

  std::byte* allocate(size_t size, Owner owner) override {
    const OnGpu on_gpu(gpus_[owner]);
    void* address = nullptr;
    // One more, so that a block's end is not the next one's start, unless that may take a page.
    const size_t padded = size < size_t{1} << 20 ? size + 1 : size;
    const cudaError_t error =
        owner == kPinnedHost
            ? cudaHostAlloc(&address, padded, cudaHostAllocPortable | cudaHostAllocMapped)
            : cudaMalloc(&address, padded);
    if (error == cudaErrorMemoryAllocation) return nullptr;
    check(error, owner == kPinnedHost ? "cudaHostAlloc" : "cudaMalloc");
    std::unique_ptr<void, cudaError_t (*)(void*)> block(
        address, owner == kPinnedHost ? cudaFreeHost : cudaFree);
    blocks_.add(static_cast<std::byte*>(address), size, owner);
    return static_cast<std::byte*>(block.release());
  }

  size_t retire(std::byte* address) override { return blocks_.retire(address); }

  // Work on any GPU may still use the memory.
  void reclaim(std::byte* address, size_t /*size*/) override {
    const Owner owner = blocks_.remove(address);
    try {
      finish_queues(std::nullopt);
      const OnGpu on_gpu(gpus_[owner]);
      owner == kPinnedHost ? cudaFreeHost(address) : cudaFree(address);
    } catch (const std::exception&) {
      return;  // CUDA repeats such a failure at every later call, where it can be reported
    }
  }

  [[nodiscard]] Location locate(const void* address) const override {
    return blocks_.locate(address);
  }

  VirtualMemory& virtual_memory() override {
    fail(Status::kNotSupported,
         "the cuda back end has no virtual memory; use aclrtMalloc, or set FOOTHILL_BACKEND=cpu");
  }

  [[nodiscard]] bool can_connect(Owner device, Owner peer) const override {
    int can = 1;
    if (gpus_[device] != gpus_[peer])
      FOOTHILL_CUDA_CALL(cudaDeviceCanAccessPeer, &can, gpus_[device], gpus_[peer]);
    return can != 0;
  }

  void connect(Owner device, Owner peer) override {
    if (gpus_[device] == gpus_[peer]) return;
    const OnGpu on_gpu(gpus_[device]);
    const cudaError_t error = cudaDeviceEnablePeerAccess(gpus_[peer], 0);
    if (error != cudaErrorPeerAccessAlreadyEnabled) check(error, "cudaDeviceEnablePeerAccess");
  }

  Queue* open_queue(Owner device) override {
    const std::lock_guard lock(mutex_);
    std::vector<CudaQueue*>& spares = spare_queues_[static_cast<size_t>(gpus_[device])];
    if (spares.empty()) {
      spares.reserve(std::bit_ceil(queues_.size() + 1));  // so that closing cannot fail
      return &queues_.emplace_back(gpus_[device], blocks_, used_gpus_);
    }
    CudaQueue* queue = spares.back();
    spares.pop_back();
    return queue;
  }

  void close_queue(Queue& queue) noexcept override {
    try {
      queue.finish(std::nullopt);
    } catch (const std::exception&) {
      return;  // as in reclaim
    }
    const std::lock_guard lock(mutex_);
    auto& closed = static_cast<CudaQueue&>(queue);
    spare_queues_[static_cast<size_t>(closed.gpu())].push_back(&closed);
  }

  void finish_queues(std::optional<Owner> device) override {
    for (int gpu = 0; gpu < gpu_count_; ++gpu) {
      if ((used_gpus_ >> gpu & 1) == 0 || (device && gpus_[*device] != gpu)) continue;
      const OnGpu on_gpu(gpu);
      check_unless_gone(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
    }
  }

  void copy(void* destination, const void* source, size_t size) override {
    const Owner device = device_of({destination, source});
    if (device == kPinnedHost) {
      std::memmove(destination, source, size);
      return;
    }
    at_once(device, [&](Queue& queue) { queue.copy(destination, source, size); });
  }

  void copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                 size_t source_pitch, size_t width, size_t height) override {
    at_once(device_of({destination, source}), [&](Queue& queue) {
      queue.copy_rows(destination, destination_pitch, source, source_pitch, width, height);
    });
  }

  void fill(void* destination, uint8_t value, size_t size) override {
    at_once(device_of({destination}), [&](Queue& queue) { queue.fill(destination, value, size); });
  }

  // With no stream to name the device, it runs on the GPU whose kernels reach all of the memory.
  void run(std::span<const Step> steps, Addresses addresses) override {
    std::vector<Owner> owners;
    for (const std::byte* address : addresses) {
      if (const Owner owner = device_of({address}); owner != kPinnedHost) owners.push_back(owner);
    }
    at_once(owners.empty() ? 0 : owners.back(), [&](Queue& queue) {
      for (const Owner owner : owners) connect(owners.back(), owner);
      queue.run(steps, addresses);
    });
  }

 private:
  // Of the first that is in device memory, or else kPinnedHost.
  [[nodiscard]] Owner device_of(std::initializer_list<const void*> addresses) const {
    for (const void* address : addresses) {
      if (const Location location = blocks_.holder_of(address); !location.on_host())
        return location.owner;
    }
    return kPinnedHost;
  }

  template <class Work>
  void at_once(Owner device, Work work) {
    work(immediate_[device]);
    immediate_[device].finish(std::nullopt);
  }

  int gpu_count_;
  GpuByOwner gpus_;
  size_t memory_size_ = 0;
  std::string description_;
  Blocks blocks_;
  std::atomic<uint32_t> used_gpus_ = 0;
  std::deque<CudaQueue> immediate_;  // by owner
  std::mutex mutex_;                 // for the two below
  std::deque<CudaQueue> queues_;
  std::array<std::vector<CudaQueue*>, kMaxDevices> spare_queues_;  // by GPU
};

}  // namespace
}  // namespace foothill::cuda

foothill::Backend* foothill::foothill_backend(const char* version, Settings& settings) {
  if (std::strcmp(version, FOOTHILL_VERSION) != 0) {
    fail(Status::kNotSupported,
         "libfoothill_cuda.so is of version {}; it must be {}, as libfoothill.so is",
         FOOTHILL_VERSION, version);
  }
  static auto* backend = new cuda::CudaBackend(settings);
  backend->settle_devices(settings);
  return backend;
}
