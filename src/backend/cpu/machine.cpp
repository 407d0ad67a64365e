#include "backend/cpu/machine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "backend/cpu/address_room.h"
#include "backend/cpu/fusion/chain.h"
#include "backend/cpu/team.h"
#include "core/container.h"
#include "core/error.h"
#include "core/quote.h"

namespace foothill::cpu {
namespace {

SimdTarget choose_target(std::string_view wanted) {
  std::vector<std::string_view> names;
  for (const SimdTarget target : available_simd_targets()) {
    if (wanted.empty() || wanted == name_of(target)) return target;
    names.emplace_back(name_of(target));
  }
  fail(Status::kInvalidParam, "FOOTHILL_SIMD is {}; on this machine it takes {}", quote(wanted),
       fmt::format("{}", fmt::join(names, ", ")));
}

// OpenMP knows which cores the process may use, but not for how much of the time.
int default_threads(int local_ranks) {
  if (!has_address_room(kOpenMpBookkeeping)) return 1;
  // torchrun asks for one thread if the user has not spoken, since it expects the work to be done
  // by an accelerator.
  const std::string_view asked = value_of("OMP_NUM_THREADS");
  const bool is_torchruns =
      asked == "1" && local_ranks > 1 && !value_of("TORCHELASTIC_RUN_ID").empty();
  const int threads =
      std::min(is_torchruns ? omp_get_num_procs() : omp_get_max_threads(), kMaxThreads);
  if (std::getenv("OMP_NUM_THREADS") != nullptr && !is_torchruns) return threads;
  const auto cores = static_cast<int>(std::min<int64_t>(threads, ContainerLimits::read().cores));
  return std::max(cores / local_ranks, 1);
}

bool streaming_stores_pay(SimdTarget target, bool in_long_runs) {
#if defined(__x86_64__)
  // On Skylake's server cores, long runs are about 15% faster if the output is prefetched instead.
  const bool skylake_server = __builtin_cpu_is("skylake-avx512") ||
                              __builtin_cpu_is("cascadelake") || __builtin_cpu_is("cooperlake");
  return target != SimdTarget::kScalar && !(in_long_runs && skylake_server);
#else
  static_cast<void>(target);
  static_cast<void>(in_long_runs);
  return false;  // Arm cores notice a run of writes and stream it themselves
#endif
}

// AMD's cores run the instruction at twice the rate of multiply-adds. It is unmeasured on Intel's.
bool has_fast_pair_products() {
#if defined(__x86_64__)
  return __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512bf16");
#else
  return false;
#endif
}

int64_t streaming_threshold(StorePolicy policy, SimdTarget target, bool in_long_runs) {
  constexpr int64_t kMebibyte = 1 << 20;
  if (policy == StorePolicy::kStreaming) return kMebibyte;
  if (policy == StorePolicy::kCached || !streaming_stores_pay(target, in_long_runs))
    return INT64_MAX;
  if (!in_long_runs) return 8 * kMebibyte;
  // A virtual machine reports the whole socket's cache, of which it gets only a share.
  return std::clamp<int64_t>(sysconf(_SC_LEVEL3_CACHE_SIZE), 8 * kMebibyte, 32 * kMebibyte);
}

}  // namespace

Machine Machine::from(const Settings& settings) {
  const SimdTarget target = choose_target(settings.simd);
  return {
      .target = target,
      .threads = settings.threads > 0 ? settings.threads : default_threads(settings.local_ranks),
      .panel_bytes = std::clamp<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE) / 8 * 3, 192 << 10,
                                         MatmulKernels::kMostPanelBytes),
      .multiplies_pairs = target == SimdTarget::kAvx512 && has_fast_pair_products(),
      .stream_runs_from = streaming_threshold(settings.stores, target, true),
      .stream_pieces_from = streaming_threshold(settings.stores, target, false),
      .map = &map_kernels(target),
      .convert = &convert_kernels(target),
      .move = &move_kernels(target),
      .reduce = &reduce_kernels(target),
      .rows = &row_kernels(target),
      .products = &matmul_kernels(target),
      .windows = &window_kernels(target),
      .chain = &chain_kernel(target),
  };
}

}  // namespace foothill::cpu
