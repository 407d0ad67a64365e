// What Foothill gives a meaning to, though hardware may not, or the author hardly meant.
#include <vector>

#include "observe/checks/checks.h"
#include "observe/checks/element_search.h"

namespace foothill::observe {
namespace {

bool divides_integers(const MapStep& step) {
  return kind_of(step.compute) == Kind::kInteger &&
         (step.function == MapFunction::kFmod || step.function == MapFunction::kRemainder ||
          step.function == MapFunction::kFloorDivide || step.function == MapFunction::kTruncDivide);
}

class SuspicionCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void about_to_run(const Run& run, const Step& any_step) override {
    const auto* step = std::get_if<MapStep>(&any_step);
    if (step == nullptr) return;
    if (divides_integers(*step) && backend.dry_run() == nullptr) check_divisor(run, *step);
    const MemoryUse* output = run.use_of(step->output);
    if (step->function == MapFunction::kSigmoid && output != nullptr &&
        !kInexact.contains(output->dtype)) {
      reporter.report({Check::kSuspicious, "sigmoid", run.work.site}, [&] {
        return Finding{
            fmt::format("{}: {} is {}, which can hold only 0 or 1 of the result",
                        run.work.site.function, output->slot.label(), name_of(output->dtype)),
            {party(run.work, *output, run.stream)},
            "write the result to a floating tensor"};
      });
    }
  }

 private:
  void check_divisor(const Run& run, const MapStep& step) {
    const View& divisor = step.inputs[1];
    const auto zero =
        divisor.has_slot()
            ? find_zero(backend, {&divisor, &step.shape, false, true, false}, run.addresses)
            : std::nullopt;
    if (divisor.has_slot() ? !zero : step.constant.real() != 0) return;
    reporter.report({Check::kSuspicious, "division", run.work.site}, [&] {
      const MemoryUse* use = run.use_of(divisor);
      const MemoryUse* shown = use != nullptr ? use : run.use_of(step.output);
      // A launch's private copy has a layout of its own.
      const std::string index = divisor.slot < run.work.uses.size() ? index_at(*use, *zero) : "";
      return Finding{
          fmt::format("{}: an integer is divided by {}{}, which is zero", run.work.site.function,
                      use != nullptr ? use->slot.label() : "the scalar", index),
          {shown != nullptr ? party(run.work, *shown, run.stream)
                            : Party{run.work.site.function, run.work.site}},
          "keep zeros out of the divisor; Foothill gives 0 there, but an NPU may give anything"};
    });
  }
};

}  // namespace

std::unique_ptr<Observer> check_suspicions(const Checker& checker) {
  return std::make_unique<SuspicionCheck>(checker);
}

}  // namespace foothill::observe
