#include "backend/cpu/memory/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <iterator>
#include <mutex>
#include <system_error>
#include <utility>

#include "core/cancellation.h"
#include "core/error.h"

namespace foothill::cpu {
namespace {

struct FileBlock final : PhysicalMemory {
  FileBlock(size_t bytes, Owner device, int in_file, off_t at)
      : PhysicalMemory(bytes, device), file(in_file), offset(at) {}
  FileBlock(const FileBlock&) = delete;
  FileBlock& operator=(const FileBlock&) = delete;
  ~FileBlock() override {
    const NoCancellation no_cancellation;
    fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, static_cast<off_t>(size));
  }

  int file;
  off_t offset;
};

// Null on failure.
std::byte* map_nothing(std::byte* at, size_t size) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != nullptr ? MAP_FIXED : 0);
  void* address = mmap(at, size, PROT_NONE, flags, -1, 0);
  return address != MAP_FAILED ? static_cast<std::byte*>(address) : nullptr;
}

[[noreturn]] void refuse_size(size_t size, int error) {
  fail(Status::kOutOfDeviceMemory, "size is {} bytes, which the host cannot supply: {}", size,
       std::generic_category().message(error));
}

// The entry whose `size` bytes hold the address, or end().
template <class Map>
auto holder_of(Map& map, const std::byte* address) {
  const auto after = map.upper_bound(address);
  if (after == map.begin()) return map.end();
  const auto holder = std::prev(after);
  return address < holder->first + holder->second.size ? holder : map.end();
}

}  // namespace

std::byte* MappedFile::reserve(size_t size, size_t alignment) {
  const size_t rounded = std::bit_ceil(size);  // few sizes, so that released ranges get used again
  const std::lock_guard lock(mutex_);
  const auto spare = released_.lower_bound({rounded, std::countr_zero(alignment), nullptr});
  if (spare != released_.end() && std::get<size_t>(*spare) == rounded) {
    std::byte* begin = std::get<std::byte*>(released_.extract(spare).value());
    ranges_.at(begin).reserved = size;
    return begin;
  }
  std::byte* mapped = map_nothing(nullptr, rounded + alignment);
  if (mapped == nullptr) refuse_size(size, errno);
  std::byte* begin = mapped + -reinterpret_cast<uintptr_t>(mapped) % alignment;
  try {
    ranges_[begin] = {rounded, size};
  } catch (const std::bad_alloc&) {
    munmap(mapped, rounded + alignment);
    throw;
  }
  in_use_.store(true, std::memory_order_release);
  return begin;
}

void MappedFile::release(std::byte* address) {
  const void* shown = address;
  const std::lock_guard lock(mutex_);
  const auto range = ranges_.find(address);
  if (range == ranges_.end() || range->second.reserved == 0) {
    fail(Status::kInvalidParam,
         "virPtr is {}, which starts no reserved range; it must come from aclrtReserveMemAddress",
         shown);
  }
  const auto mapping = mappings_.lower_bound(address);
  if (mapping != mappings_.end() && mapping->first < address + range->second.size) {
    fail(Status::kInvalidParam,
         "virPtr is {}, whose range is still mapped {} bytes in; unmap that first", shown,
         mapping->first - address);
  }
  released_.emplace(range->second.size, std::countr_zero(reinterpret_cast<uintptr_t>(address)),
                    address);
  range->second.reserved = 0;
}

std::unique_ptr<PhysicalMemory> MappedFile::allocate_physical(size_t size, Owner device) {
  const std::lock_guard lock(mutex_);
  if (file_ < 0) file_ = memfd_create("foothill", MFD_CLOEXEC);
  if (file_ < 0) refuse_size(size, errno);
  const off_t end = file_size_ + static_cast<off_t>(size);
  rlimit file_limit{RLIM_INFINITY, RLIM_INFINITY};  // passing it would raise a signal
  getrlimit(RLIMIT_FSIZE, &file_limit);
  if (static_cast<rlim_t>(end) > file_limit.rlim_cur) refuse_size(size, EFBIG);
  if (ftruncate(file_, end) != 0) refuse_size(size, errno);
  return std::make_unique<FileBlock>(size, device, file_, std::exchange(file_size_, end));
}

void MappedFile::map(std::byte* address, size_t size, std::shared_ptr<const PhysicalMemory> memory,
                     size_t offset) {
  const void* shown = address;
  const std::lock_guard lock(mutex_);
  const auto range = holder_of(ranges_, address);
  if (range == ranges_.end() || address >= range->first + range->second.reserved) {
    fail(Status::kInvalidParam, "virPtr is {}; it must lie in a range from aclrtReserveMemAddress",
         shown);
  }
  const auto room = static_cast<size_t>(range->first + range->second.reserved - address);
  if (size > room) {
    fail(Status::kInvalidParam, "size is {}, but the reserved range ends {} bytes after virPtr",
         size, room);
  }
  const auto next = mappings_.lower_bound(address);
  if (holder_of(mappings_, address) != mappings_.end() ||
      (next != mappings_.end() && next->first < address + size)) {
    fail(Status::kInvalidParam,
         "virPtr is {} and size {}, part of which is mapped already; unmap that first", shown,
         size);
  }

  const auto& block = static_cast<const FileBlock&>(*memory);
  Runs added = {{address, {size, memory->owner}}};  // nothing may fail once it is mapped
  const auto mapping = mappings_.emplace_hint(next, address, Mapping{size, std::move(memory)});
  if (mmap(address, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, block.file,
           block.offset + static_cast<off_t>(offset)) == MAP_FAILED) {
    const int error = errno;
    mappings_.erase(mapping);
    refuse_size(size, error);
  }
  madvise(address, size, MADV_HUGEPAGE);  // only a hint
  const auto run = runs_.insert(added.extract(added.begin())).position;
  join_with_next(run);
  if (run != runs_.begin()) join_with_next(std::prev(run));
}

size_t MappedFile::unmap(std::byte* address) {
  const std::lock_guard lock(mutex_);
  const auto mapping = mappings_.find(address);
  if (mapping == mappings_.end()) {
    fail(Status::kInvalidParam,
         "virPtr is {}, which starts no mapping; it must be an address that was given to "
         "aclrtMapMem",
         static_cast<const void*>(address));
  }
  const size_t size = mapping->second.size;
  const auto run = holder_of(runs_, address);
  const auto before = static_cast<size_t>(address - run->first);
  Runs rest;  // nothing may fail once it is unmapped
  if (const size_t after = run->second.size - before - size; after > 0)
    rest.emplace(address + size, Run{after, run->second.owner});
  if (map_nothing(address, size) == nullptr) throw std::bad_alloc();
  mappings_.erase(mapping);
  run->second.size = before;
  if (before == 0) runs_.erase(run);
  runs_.merge(rest);
  return size;
}

Location MappedFile::look_up(const void* address) const {
  const auto* byte = static_cast<const std::byte*>(address);
  const std::shared_lock lock(mutex_);
  if (const auto run = holder_of(runs_, byte); run != runs_.end()) {
    const auto before = static_cast<size_t>(byte - run->first);
    return {Location::Kind::kMapping, run->second.owner, before, run->second.size - before};
  }
  const bool reserved = holder_of(ranges_, byte) != ranges_.end();
  return {reserved ? Location::Kind::kUnallocated : Location::Kind::kHost};
}

void MappedFile::join_with_next(Runs::iterator run) {
  const auto next = std::next(run);
  if (next == runs_.end() || next->first != run->first + run->second.size ||
      next->second.owner != run->second.owner) {
    return;
  }
  run->second.size += next->second.size;
  runs_.erase(next);
}

}  // namespace foothill::cpu
