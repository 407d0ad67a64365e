#include "accuracy/sweep.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "support/environment.h"
#include "support/recent_error.h"

namespace foothill::test {
namespace {

// A sample keeps the first batch, and takes the others from equal stretches of the rest.
std::vector<uint64_t> choose_batches(const Sweep& sweep, bool full, uint64_t seed) {
  const uint64_t count = full ? sweep.batches : std::min(sweep.batches, sweep.sampled_batches);
  const uint64_t stretch = sweep.batches / count;
  std::vector<uint64_t> batches(count);
  Random random(seed);
  for (uint64_t i = 1; i < count; ++i) batches[i] = i * stretch + random.bits() % stretch;
  return batches;
}

}  // namespace

Tally run_sweep(const Sweep& sweep, bool full, uint64_t seed) {
  // The oracles cost more than the operators, so the cores go to whole batches.
  const ScopedEnvironment settings({{"FOOTHILL_SOC", sweep.chip}, {"FOOTHILL_THREADS", "1"}});
  require_success(aclInit(nullptr), "aclInit");

  const std::vector<uint64_t> batches = choose_batches(sweep, full, seed);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Workbench bench;
    Tally tally;
    for (size_t i = next++; i < batches.size(); i = next++) {
      Batch batch{batches[i], Random(scramble(seed) + batches[i]), bench, tally};
      sweep.run(batch);
    }
    return tally;
  };
  const size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  std::vector<std::future<Tally>> workers(std::min(cores, batches.size()));
  for (std::future<Tally>& worker : workers) worker = std::async(std::launch::async, work);

  Tally total;
  for (std::future<Tally>& worker : workers) total.merge(worker.get());
  require_success(aclFinalize(), "aclFinalize");
  return total;
}

}  // namespace foothill::test
