// A sweep tries one operator and dtype on a set of inputs, which it divides into batches.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "accuracy/tally.h"
#include "accuracy/workbench.h"
#include "support/random.h"

namespace foothill::test {

struct Batch {
  uint64_t index;
  Random random;
  Workbench& bench;
  Tally& tally;
};

struct Sweep {
  std::string name;
  uint64_t batches;
  uint64_t sampled_batches;
  std::function<void(Batch&)> run;
  double max_ulp = 0;  // 0 means exact.
  const char* chip = "Ascend910B3";
};

std::vector<Sweep> sigmoid_sweeps();
std::vector<Sweep> unary_sweeps();
std::vector<Sweep> modulo_sweeps();
std::vector<Sweep> elementary_sweeps();

// Starts the runtime and runs every batch, or a sample of them, on all cores.
Tally run_sweep(const Sweep& sweep, bool full, uint64_t seed);

}  // namespace foothill::test
