#pragma once

#include <cstdint>

namespace foothill::cpu {

// Work on items [begin, end). Workers that run at once have different numbers, below `threads`.
using RangeTask = void (*)(const void* context, int worker, int64_t begin, int64_t end) noexcept;

// Shares out items [0, count) among at most `threads` workers, each in the standard floating-point
// mode. A caller that finds the cores taken by another works alone.
void parallel_for(int threads, int64_t count, RangeTask task, const void* context);

template <class Body>
void parallel_for(int threads, int64_t count, const Body& body) {
  const RangeTask task = [](const void* context, int worker, int64_t begin, int64_t end) noexcept {
    (*static_cast<const Body*>(context))(worker, begin, end);
  };
  parallel_for(threads, count, task, &body);
}

}  // namespace foothill::cpu
