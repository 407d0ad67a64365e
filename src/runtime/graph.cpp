#include "runtime/graph.h"

#include <algorithm>

#include "core/error.h"

namespace foothill {

void Graph::append(std::span<const Task> more) {
  if (tasks.size() + more.size() > kMaxTasks) {
    fail(Status::kOutOfHostMemory, "the captured graph has {} commands; the limit is {}",
         tasks.size(), kMaxTasks);
  }
  const auto note = [&](const std::byte* address, size_t size) {
    const Location::Kind kind = device->backend().locate(address).kind;
    if (kind == Location::Kind::kHost) return;
    size_t& longest = (kind == Location::Kind::kMapping ? mapped : allocated)[address];
    longest = std::max(longest, size);
  };
  for (const Task& task : more) {
    if (const auto* launch = std::get_if<Launch>(task.get())) launch->for_each_range(note);
    if (const auto* transfer = std::get_if<Transfer>(task.get())) transfer->for_each_range(note);
  }
  tasks.insert(tasks.end(), more.begin(), more.end());
}

bool Graph::uses(const std::byte* address, size_t size) const {
  const auto first = allocated.lower_bound(address);
  return first != allocated.end() && first->first < address + size;
}

}  // namespace foothill
