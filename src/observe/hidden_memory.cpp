#include "observe/hidden_memory.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <mutex>
#include <new>
#include <utility>
#include <variant>

#include "core/error.h"
#include "core/inline_vector.h"
#include "observe/fault_handler.h"

namespace foothill::observe {
namespace {

constexpr size_t kWantedRange = size_t{1} << 44;
constexpr size_t kLeastRange = size_t{1} << 26;
constexpr size_t kAliasAlignment = 4096;
constexpr size_t kLeastGap = size_t{64} << 10;

constinit uintptr_t hidden_begin = 0;
constinit size_t hidden_size = 0;

bool is_hidden(const void* address) {
  return reinterpret_cast<uintptr_t>(address) - hidden_begin < hidden_size;
}

template <class Visit>
void for_each_view(MapStep& step, Visit visit) {
  std::ranges::for_each(step.inputs, visit);
  visit(step.output);
}

template <class Visit>
void for_each_view(PrimitiveStep& step, Visit visit) {
  std::ranges::for_each(step.inputs, visit);
  std::ranges::for_each(step.outputs, visit);
}

void reserve_hidden_range() {
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  for (size_t size = std::min<size_t>(kWantedRange, address_space.rlim_cur / 8);
       size >= kLeastRange; size /= 2) {
    void* range =
        mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED) continue;
    hidden_begin = reinterpret_cast<uintptr_t>(range);
    hidden_size = size;
    return;
  }
  fail(Status::kOutOfHostMemory,
       "the host-access check finds no addresses to reserve; raise `ulimit -v`, or set "
       "FOOTHILL_CHECK=-host-access");
}

}  // namespace

HiddenMemory::HiddenMemory(Backend& real, GuardedPinnedMemory* pinned) : ForwardingBackend(real) {
  reserve_hidden_range();
  next_ = hidden_begin;
  install_fault_handler(hidden_begin, hidden_size, pinned);
}

std::byte* HiddenMemory::allocate(size_t size, Owner owner) {
  std::byte* real = real_.allocate(size, owner);
  if (real == nullptr || owner == kPinnedHost) return real;
  std::byte* alias = hide(real, size + 1, kAliasAlignment);  // one past the end belongs to it
  if (alias == nullptr) real_.reclaim(real, real_.retire(real));
  return alias;
}

void HiddenMemory::reclaim(std::byte* address, size_t size) {
  std::byte* real = revealed(address);
  forget(address);
  real_.reclaim(real, size);
}

Location HiddenMemory::locate(const void* address) const {
  const std::byte* real = revealed(address);
  return is_hidden(real) ? Location{Location::Kind::kUnallocated} : real_.locate(real);
}

// Each step gets a list of its own addresses, since a launch may have thousands of both.
void HiddenMemory::run(std::span<const Step> steps, Addresses addresses) {
  for (Step step : steps) {
    InlineVector<SlotId, kMaxStepViews> slots;
    InlineVector<std::byte*, kMaxStepViews> real;
    const auto renumber = [&](View& view) {
      if (!view.has_slot()) return;
      const auto place = static_cast<size_t>(std::ranges::find(slots, view.slot) - slots.begin());
      if (place == slots.size()) {
        slots.push_back(view.slot);
        real.push_back(revealed(addresses[view.slot]));
      }
      view.slot = static_cast<SlotId>(place);
    };
    std::visit([&](auto& any_step) { for_each_view(any_step, renumber); }, step);
    real_.run({&step, 1}, {real.begin(), real.size()});
  }
}

template <class Action>
auto HiddenMemory::with_revealed(std::byte* address, Action action) {
  std::byte* real = revealed(address);
  try {
    return action(real);
  } catch (const Error& error) {
    std::string message = error.what();
    const std::string shown = fmt::format("{}", fmt::ptr(real));
    if (const size_t at = message.find(shown); at != std::string::npos) {
      message.replace(at, shown.size(), fmt::format("{}", fmt::ptr(address)));
    }
    throw Error(error.status(), message);
  }
}

std::byte* HiddenMemory::reserve(size_t size, size_t alignment) {
  std::byte* real = real_.virtual_memory().reserve(size, alignment);
  if (std::byte* alias = hide(real, size, alignment)) return alias;
  real_.virtual_memory().release(real);
  fail(Status::kOutOfDeviceMemory,
       "size is {} bytes, and the host-access check has no such range left of its {}", size,
       hidden_size);
}

void HiddenMemory::release(std::byte* address) {
  with_revealed(address, [&](std::byte* real) { real_.virtual_memory().release(real); });
  forget(address);
}

void HiddenMemory::map(std::byte* address, size_t size,
                       std::shared_ptr<const PhysicalMemory> memory, size_t offset) {
  with_revealed(address, [&](std::byte* real) {
    real_.virtual_memory().map(real, size, std::move(memory), offset);
  });
}

size_t HiddenMemory::unmap(std::byte* address) {
  return with_revealed(address,
                       [&](std::byte* real) { return real_.virtual_memory().unmap(real); });
}

std::byte* HiddenMemory::hide(std::byte* real, size_t size, size_t alignment) noexcept {
  const std::lock_guard lock(mutex_);
  // An index that overruns its block seldom goes further than the block is long.
  const size_t gap = std::clamp(size, kLeastGap, hidden_size / 1024);
  for (int laps = 0; laps < 2;) {
    const uintptr_t begin = (next_ + kLeastGap + alignment - 1) / alignment * alignment;
    const auto after = aliases_.lower_bound(next_);
    if (begin + size + gap > hidden_begin + hidden_size) {
      next_ = hidden_begin;
      ++laps;
    } else if (after != aliases_.end() && after->first < begin + size + gap) {
      next_ = after->first + after->second.size;
    } else {
      try {
        aliases_.emplace_hint(after, begin, Alias{size, real});
      } catch (const std::bad_alloc&) {
        break;
      }
      next_ = begin + size + gap;
      return reinterpret_cast<std::byte*>(begin);
    }
  }
  return nullptr;
}

void HiddenMemory::forget(const std::byte* alias) {
  const std::lock_guard lock(mutex_);
  aliases_.erase(reinterpret_cast<uintptr_t>(alias));
}

std::byte* HiddenMemory::revealed(const void* address) const {
  const auto at = reinterpret_cast<uintptr_t>(address);
  if (is_hidden(address)) {
    const std::shared_lock lock(mutex_);
    if (const auto after = aliases_.upper_bound(at); after != aliases_.begin()) {
      const auto& [begin, alias] = *std::prev(after);
      if (at - begin < alias.size) return alias.real + (at - begin);
    }
  }
  return reinterpret_cast<std::byte*>(at);
}

}  // namespace foothill::observe
