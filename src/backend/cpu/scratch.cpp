#include "backend/cpu/scratch.h"

#include <algorithm>
#include <memory>

#include "backend/cpu/kernels/kernels.h"
#include "core/error.h"
#include "core/per_thread.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kMostKeptForEach = 8 << 20;
constexpr int64_t kMostScratch = int64_t{1} << 39;

struct KeptScratch {
  std::unique_ptr<std::byte[]> memory;
  int64_t size = 0;
};

}  // namespace

Scratch::Scratch(int workers, int64_t size_each)
    : size_each_(next_multiple(std::clamp<int64_t>(size_each, 1, kMostScratch), kCacheLine)) {
  KeptScratch& kept = PerThread<KeptScratch>::get();
  const int64_t size = workers * size_each_ + kCacheLine;
  if (size > kMostScratch) {
    fail(Status::kOutOfHostMemory, "its rows need {} bytes of working memory; the limit is {}",
         size, kMostScratch);
  }
  if (kept.size < size) {
    kept = {};
    kept = {std::make_unique_for_overwrite<std::byte[]>(static_cast<size_t>(size)), size};
  }
  start_ = kept.memory.get() + -reinterpret_cast<uintptr_t>(kept.memory.get()) % kCacheLine;
}

Scratch::~Scratch() {
  if (size_each_ > kMostKeptForEach) *PerThread<KeptScratch>::try_get() = {};
}

}  // namespace foothill::cpu
