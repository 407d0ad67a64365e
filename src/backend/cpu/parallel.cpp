#include "backend/cpu/parallel.h"

#include <omp.h>
#include <pthread.h>

#include <algorithm>

#include "core/float_mode.h"

namespace foothill::cpu {
namespace {

// A child may start the runtime if its parent has not. But where the parent had used OpenMP, the
// child would wait forever for threads that it lacks, so they are ended first. OpenMP restarts
// them.
[[gnu::constructor]] void end_threads_before_each_fork() {
  pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

}  // namespace

void parallel_for(int threads, int64_t count, RangeTask task, const void* context) {
  const CoreClaim cores(count == 1 ? 1 : threads);
  if (cores.threads() == 1) {
    const StandardFloatMode mode;
    task(context, 0, 0, count);
    return;
  }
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
