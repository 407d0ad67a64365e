#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/per_thread.h"
#include "runtime/observer.h"

namespace foothill::api {

// The objects behind one kind of opaque pointer. A handle is a kind, a generation and an index, not
// an address. Entries are reused but never freed, so any stale or foreign handle is caught safely.
// Once warm, making and destroying a handle takes no lock and no heap memory.
//
// Kind gives `Object`, a unique non-zero `kId` below 128, and `kName`. A reused Object keeps its
// old contents.
template <class Kind>
class HandleTable {
  struct Entry;

 public:
  using Object = typename Kind::Object;
  static constexpr uint32_t kCapacity = 1U << 22;

  // Sole use of an entry. When the claim ends, the handle either lives on or is destroyed.
  class Claim {
   public:
    Claim(Entry* entry, uint64_t handle, bool keep) : entry_(entry), handle_(handle), keep_(keep) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (entry_ == nullptr) return;
      if (!keep_) announce<&Observer::destroyed>(pointer());
      entry_->state.store(keep_ ? handle_ : 0, std::memory_order_release);
      if (!keep_) recycle(index_in(handle_));
    }

    explicit operator bool() const { return entry_ != nullptr; }
    Object& operator*() const { return entry_->object; }
    Object* operator->() const { return &entry_->object; }

    void* publish() {
      keep_ = true;
      announce<&Observer::created>(pointer(), Kind::kName);
      return pointer();
    }
    void destroy() { keep_ = false; }

   private:
    [[nodiscard]] void* pointer() const { return reinterpret_cast<void*>(handle_); }

    Entry* entry_;
    uint64_t handle_;
    bool keep_;
  };

  // A new handle, which is dropped again unless it is published.
  static Claim create() {
    FreeList& list = PerThread<FreeList>::get();
    if (list.size == 0) refill(list);
    const uint32_t index = list.indices[--list.size];
    Entry& entry = at(index);
    const uint64_t handle = (Kind::kId << 56) | (uint64_t{++entry.generation} << 24) | index;
    return {&entry, handle, false};
  }

  // Null unless the handle is live.
  static Object* find(const void* pointer) {
    const auto handle = reinterpret_cast<uint64_t>(pointer);
    Entry* entry = entry_for(handle);
    const bool live =
        entry != nullptr && (entry->state.load(std::memory_order_acquire) & ~kClaimed) == handle;
    return live ? &entry->object : nullptr;
  }

  // Empty unless the handle is live. Waits while another thread has it.
  static Claim claim(const void* pointer) {
    const auto handle = reinterpret_cast<uint64_t>(pointer);
    Entry* entry = entry_for(handle);
    while (entry != nullptr) {
      uint64_t state = handle;
      if (entry->state.compare_exchange_strong(state, handle | kClaimed,
                                               std::memory_order_acquire)) {
        break;
      }
      if (state != (handle | kClaimed)) return {nullptr, handle, true};
      // The holder may be running an operator, and needs the cores.
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
    return {entry, handle, true};
  }

  // Whether the pointer looks like a handle of this kind, live or not.
  static bool is_of_kind(const void* pointer) {
    return entry_for(reinterpret_cast<uint64_t>(pointer)) != nullptr;
  }

 private:
  static constexpr uint64_t kClaimed = uint64_t{1} << 63;
  static constexpr uint32_t kSlabSize = 64;
  static constexpr uint32_t kBatchSize = 32;
  static constexpr uint32_t kNone = kCapacity;

  // Aligned so that threads using neighbouring entries share no cache line.
  struct alignas(64) Entry {
    std::atomic<uint64_t> state = 0;  // the live handle, or 0
    uint32_t generation = 0;
    uint32_t next_free = kNone;
    Object object;
  };

  // A thread's spare entries. It trades batches with the shared list, since one thread may make the
  // executors that another uses up.
  struct FreeList {
    ~FreeList() { share(indices.data(), size); }

    uint32_t size = 0;
    std::array<uint32_t, size_t{2} * kBatchSize> indices;
  };

  // Not new[], whose result points past the start of its block, which Valgrind takes for a leak.
  using Slab = std::array<Entry, kSlabSize>;

  static uint32_t index_in(uint64_t handle) { return handle & (kCapacity - 1); }

  static Entry& at(uint32_t index) {
    return (*slabs[index / kSlabSize].load(std::memory_order_acquire))[index % kSlabSize];
  }

  static Entry* entry_for(uint64_t handle) {
    if (handle >> 56 != Kind::kId) return nullptr;
    Slab* slab = slabs[index_in(handle) / kSlabSize].load(std::memory_order_acquire);
    return slab != nullptr ? &(*slab)[index_in(handle) % kSlabSize] : nullptr;
  }

  static void recycle(uint32_t index) {
    FreeList* list = PerThread<FreeList>::try_get();
    if (list == nullptr) return share(&index, 1);
    if (list->size == list->indices.size()) {
      list->size -= kBatchSize;
      share(&list->indices[list->size], kBatchSize);
    }
    list->indices[list->size++] = index;
  }

  [[gnu::noinline]] static void share(const uint32_t* indices, uint32_t count) {
    const std::lock_guard lock(mutex);
    for (uint32_t i = 0; i < count; ++i) {
      at(indices[i]).next_free = std::exchange(first_free, indices[i]);
    }
  }

  [[gnu::noinline]] static void refill(FreeList& list) {
    const std::lock_guard lock(mutex);
    while (list.size < kBatchSize && first_free != kNone) {
      list.indices[list.size++] = std::exchange(first_free, at(first_free).next_free);
    }
    if (list.size > 0) return;
    if (used == kCapacity) {
      fail(Status::kOutOfHostMemory,
           "{} {} handles are alive, which is the limit; destroy those that are no longer needed",
           kCapacity, Kind::kName);
    }
    if (used % kSlabSize == 0) slabs[used / kSlabSize].store(new Slab, std::memory_order_release);
    while (list.size < kBatchSize) list.indices[list.size++] = used++;
  }

  static inline constinit std::array<std::atomic<Slab*>, kCapacity / kSlabSize> slabs{};
  static inline constinit std::mutex mutex;  // for the two below
  static inline constinit uint32_t first_free = kNone;
  static inline constinit uint32_t used = 0;
};

}  // namespace foothill::api
