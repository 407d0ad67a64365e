#include "backend/cpu/parallel.h"

#include <omp.h>

#include <algorithm>
#include <optional>

#include "backend/cpu/exit_fence.h"
#include "core/float_mode.h"

namespace foothill::cpu {

void parallel_for(int threads, int64_t count, RangeTask task, const void* context) {
#ifdef KMP_VERSION_MAJOR
  std::optional<ExitFence> fence;
  if (threads > 1 && count > 1) {
    fence.emplace();
    if (!ExitFence::is_open()) threads = 1;
  }
#endif
  const CoreClaim cores(count == 1 ? 1 : threads);
  if (cores.threads() == 1) {
    const StandardFloatMode mode;
    task(context, 0, 0, count);
    return;
  }
#ifdef KMP_VERSION_MAJOR
  [[maybe_unused]] static const bool is_armed = (ExitFence::arm(), true);
#endif
#pragma omp parallel num_threads(threads) firstprivate(count, task, context)
  {
    // Fixed shares, so that a chain of operators finds each part of a tensor in one core's cache.
    const int worker = omp_get_thread_num();
    const int64_t share = count / omp_get_num_threads();
    const int64_t extra = count % omp_get_num_threads();
    const int64_t begin = worker * share + std::min<int64_t>(worker, extra);
    const int64_t end = begin + share + (worker < extra ? 1 : 0);
    const StandardFloatMode mode;
    if (begin < end) task(context, worker, begin, end);
  }
}

}  // namespace foothill::cpu
