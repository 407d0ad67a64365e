// Measures the operators' errors through the C API, and fails if one exceeds its bound.
#include <fmt/format.h>
#include <foothill/foothill.h>

#include <charconv>
#include <cstdio>
#include <optional>
#include <string_view>

#include "accuracy/sweep.h"
#include "support/environment.h"
#include "support/recent_error.h"

namespace foothill::test {
namespace {

constexpr int kUsageExitStatus = 2;
constexpr std::string_view kUsage = R"(Usage: foothill_accuracy [--full] [--filter=TEXT] [--seed=N]

  --full         Run the whole of each sweep, which takes minutes, instead of a sample.
  --filter=TEXT  Run only the sweeps whose names contain TEXT, such as sigmoid/float.
  --seed=N       Choose the sample and the random inputs. The default is 1.

FOOTHILL_SIMD chooses the SIMD target.
)";

struct Options {
  bool full = false;
  bool help = false;
  std::string_view filter;
  uint64_t seed = 1;
};

std::optional<Options> parse(const std::vector<std::string_view>& arguments) {
  Options options;
  for (const std::string_view argument : arguments) {
    const std::string_view value = argument.substr(argument.find('=') + 1);
    if (argument == "--full") {
      options.full = true;
    } else if (argument == "--help") {
      options.help = true;
    } else if (argument.starts_with("--filter=")) {
      options.filter = value;
    } else if (argument.starts_with("--seed=")) {
      const char* const last = value.data() + value.size();
      const auto [end, error] = std::from_chars(value.data(), last, options.seed);
      if (error != std::errc() || end != last) return std::nullopt;
    } else {
      return std::nullopt;
    }
  }
  return options;
}

std::vector<Sweep> sweeps_matching(std::string_view filter) {
  std::vector<Sweep> matching;
  for (const std::vector<Sweep>& group :
       {sigmoid_sweeps(), unary_sweeps(), modulo_sweeps(), elementary_sweeps()}) {
    for (const Sweep& sweep : group) {
      if (sweep.name.find(filter) != std::string::npos) matching.push_back(sweep);
    }
  }
  return matching;
}

std::string summary(const Sweep& sweep, const Tally& tally) {
  if (tally.worst == Tally::kWrong) return "wrong at " + tally.where;
  if (tally.worst == 0) return "exact";
  return fmt::format("{:.4f} ULP (bound {}) at {}", tally.worst, sweep.max_ulp, tally.where);
}

int run(const Options& options) {
  const std::vector<Sweep> sweeps = sweeps_matching(options.filter);
  if (sweeps.empty()) {
    fmt::print(stderr, "No sweep has \"{}\" in its name.\n", options.filter);
    return kUsageExitStatus;
  }
  require_success(aclInit(nullptr), "aclInit");
  fmt::print("{} on {}, seed {}\n\n", options.full ? "Full sweeps" : "A sample of each sweep",
             foothillGetSimdTarget(), options.seed);
  require_success(aclFinalize(), "aclFinalize");

  constexpr std::string_view kLine = "{:<4} {:<42} {:>10}  {}\n";
  fmt::print(kLine, "", "Sweep", "Results", "Worst error");
  size_t failures = 0;
  for (const Sweep& sweep : sweeps) {
    const Tally tally = run_sweep(sweep, options.full, options.seed);
    const bool passed = tally.worst <= sweep.max_ulp;
    if (!passed) ++failures;
    fmt::print(kLine, passed ? "ok" : "FAIL", sweep.name, tally.count, summary(sweep, tally));
    std::fflush(stdout);
  }
  fmt::print("\n{} of {} sweeps kept their bounds.\n", sweeps.size() - failures, sweeps.size());
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace foothill::test

int main(int argc, char** argv) try {
  namespace test = foothill::test;
  const std::optional<test::Options> options = test::parse({argv + 1, argv + argc});
  if (!options || options->help) {
    fmt::print(options ? stdout : stderr, "{}", test::kUsage);
    return options ? EXIT_SUCCESS : test::kUsageExitStatus;
  }
  test::silence_log_by_default();
  if (const auto reason = test::missing_simd_target()) {
    fmt::print("Skipped: {}\n", *reason);
    return test::kSkipExitStatus;
  }
  return test::run(*options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "foothill_accuracy: %s\n", error.what());
  return EXIT_FAILURE;
}
