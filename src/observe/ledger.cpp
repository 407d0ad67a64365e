#include "observe/ledger.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace foothill::observe {

std::string MemoryHistory::name() const {
  return fmt::format("{} of {} memory", counted(size, "byte"),
                     owner == kPinnedHost ? "pinned host" : "device");
}

Party MemoryHistory::maker() const {
  const char* verb = mapped_from != nullptr ? "mapped" : "allocated";
  return {fmt::format("{} {} {}", made.function, verb, name()), made};
}

void MemoryHistory::add_parties(std::vector<Party>& parties) const {
  if (ended) {
    const char* verb = mapped_from != nullptr ? "unmapped" : "freed";
    parties.push_back({fmt::format("{} {} it", ended->function, verb), *ended});
  }
  parties.push_back(maker());
}

std::string HandleHistory::maker_name() const {
  return made.function + std::string(is_executor() ? "GetWorkspaceSize" : "");
}

const MemoryHistory* Ledger::live_nearest(uintptr_t address) const {
  const auto after = live_.upper_bound(address);
  if (after == live_.begin()) return after != live_.end() ? &after->second : nullptr;
  const MemoryHistory& before = std::prev(after)->second;
  const bool is_nearer = address <= before.end() || after == live_.end() ||
                         address - before.end() <= after->first - address;
  return is_nearer ? &before : &after->second;
}

const MemoryHistory* Ledger::freed_at(uintptr_t address) const {
  const auto after = freed_.upper_bound(address);
  if (after == freed_.begin()) return nullptr;
  const MemoryHistory& block = std::prev(after)->second;
  return address < block.end() ? &block : nullptr;
}

const Ledger::EndedHandle* Ledger::ended(const void* handle) const {
  const auto found = std::ranges::find(ended_, handle, &EndedHandle::handle);
  return found != ended_.end() ? &*found : nullptr;
}

void Ledger::add_parties(uintptr_t address, std::vector<Party>& parties) const {
  const MemoryHistory* block = freed_at(address);
  if (block == nullptr) block = live_nearest(address);
  if (block != nullptr) block->add_parties(parties);
}

void Ledger::allocated(const Allocation& allocation) {
  const MemoryHistory* reused = freed_at(allocation.begin);
  freed_.erase(freed_.lower_bound(reused != nullptr ? reused->begin : allocation.begin),
               freed_.lower_bound(allocation.end()));
  live_.insert_or_assign(allocation.begin, MemoryHistory{allocation, Site::here()});
}

void Ledger::freed(const Allocation& allocation) {
  auto block = live_.extract(allocation.begin);
  if (!block) return;
  block.mapped().ended = Site::here();
  if (freed_order_.size() == kRemembered) {
    freed_.erase(freed_order_.front());
    freed_order_.pop_front();
  }
  freed_order_.push_back(allocation.begin);
  freed_.insert(std::move(block));
}

void Ledger::created(const void* handle, const char* type) {
  handles_.try_emplace(handle, HandleHistory{type, Site::here()});
}

void Ledger::destroyed(const void* handle) {
  const auto made = handles_.find(handle);
  if (made == handles_.end()) return;
  if (ended_.size() < kRemembered) ended_.emplace_back();
  ended_[ended_count_++ % kRemembered] = {made->second, handle, Site::here()};
  handles_.erase(made);
}

}  // namespace foothill::observe
