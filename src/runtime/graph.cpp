#include "runtime/graph.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace foothill {
namespace {

// Each address in an allocation that a graph uses, with that graph.
std::set<std::pair<const std::byte*, Graph*>>& graphs_by_address() {
  static auto* index = new std::set<std::pair<const std::byte*, Graph*>>;
  return *index;
}

}  // namespace

void Graph::append(std::span<const Task> more) {
  if (tasks.size() + more.size() > kMaxTasks) {
    fail(Status::kOutOfHostMemory, "the captured graph has {} commands; the limit is {}",
         tasks.size(), kMaxTasks);
  }
  const auto note = [&](const std::byte* address, size_t size) {
    const Location::Kind kind = device->backend().locate(address).kind;
    if (kind == Location::Kind::kMapping) {
      mapped[address] = std::max(mapped[address], size);
    } else if (kind != Location::Kind::kHost) {
      allocated.insert(address);
      graphs_by_address().emplace(address, this);
    }
  };
  for (const Task& task : more) {
    if (const auto* launch = std::get_if<Launch>(task.get())) launch->for_each_range(note);
    if (const auto* transfer = std::get_if<Transfer>(task.get())) transfer->for_each_range(note);
    if (const auto* shared = std::get_if<Collective>(task.get())) shared->for_each_range(note);
  }
  tasks.insert(tasks.end(), more.begin(), more.end());
}

void Graph::keep(const std::byte* address, size_t size, const std::shared_ptr<const void>& block) {
  const auto& index = graphs_by_address();
  for (auto use = index.lower_bound({address, nullptr});
       use != index.end() && use->first < address + size; ++use) {
    use->second->freed.insert(block);
  }
}

void Graph::stop_keeping() {
  for (const std::byte* address : allocated) graphs_by_address().erase({address, this});
}

}  // namespace foothill
