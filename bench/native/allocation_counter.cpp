// Preloaded into Foothill's workers, this counts calls to glibc's allocator, and so to new.
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>

namespace {

std::atomic<int64_t>& counter() {
  static constinit std::atomic<int64_t> count{0};
  return count;
}

void* counted(void* block) {
  counter().fetch_add(1, std::memory_order_relaxed);
  return block;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void* glibc_malloc(size_t size) __asm__("__libc_malloc");
void* glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void* glibc_realloc(void* block, size_t size) __asm__("__libc_realloc");
void* glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

int64_t bench_allocations_so_far() { return counter().load(); }

void* malloc(size_t size) { return counted(glibc_malloc(size)); }
void* calloc(size_t nmemb, size_t size) { return counted(glibc_calloc(nmemb, size)); }
void* realloc(void* ptr, size_t size) { return counted(glibc_realloc(ptr, size)); }
void* memalign(size_t alignment, size_t size) { return counted(glibc_memalign(alignment, size)); }
void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void** memptr, size_t alignment, size_t size) {
  *memptr = memalign(alignment, size);
  return *memptr == nullptr ? ENOMEM : 0;
}

}  // extern "C"
#pragma GCC visibility pop
