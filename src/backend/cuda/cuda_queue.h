#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <mutex>

#include "backend/cuda/blocks.h"
#include "plan/backend.h"

namespace foothill::cuda {

// A CUDA stream. It is made at first use, since that costs a GPU its context's memory.
class CudaQueue final : public Queue {
 public:
  // `used_gpus` gets this one's bit when the stream is made.
  CudaQueue(int gpu, const Blocks& blocks, std::atomic<uint32_t>& used_gpus)
      : gpu_(gpu), blocks_(blocks), used_gpus_(used_gpus) {}

  [[nodiscard]] int gpu() const { return gpu_; }

  void copy(void* destination, const void* source, size_t size) override;
  void copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                 size_t source_pitch, size_t width, size_t height) override;
  void fill(void* destination, uint8_t value, size_t size) override;
  void run(std::span<const Step> steps, Addresses addresses) override;

  std::shared_ptr<const Mark> mark(bool is_timed) override;
  void wait_for(const Mark& mark) override;
  bool finish(Deadline deadline) override;

 private:
  cudaStream_t stream();
  [[nodiscard]] bool is_ordinary(const void* address) const {
    return blocks_.holder_of(address).kind == Location::Kind::kHost;
  }
  void copy_apart(void* destination, const void* source, size_t size);
  void copy_overlapping(void* destination, const void* source, size_t size);

  int gpu_;
  const Blocks& blocks_;
  std::atomic<uint32_t>& used_gpus_;
  std::mutex mutex_;  // for making the stream
  std::atomic<cudaStream_t> stream_ = nullptr;
};

}  // namespace foothill::cuda
