// What Foothill gives a meaning to, though hardware may not, or the author hardly meant.
#include <vector>

#include "observe/checks/checks.h"
#include "observe/checks/element_search.h"

namespace foothill::observe {
namespace {

uintptr_t first_byte(const MemoryUse& use) {
  return address_of(use) + static_cast<uintptr_t>(use.slot.begin);
}
uintptr_t past_last_byte(const MemoryUse& use) {
  return address_of(use) + static_cast<uintptr_t>(use.slot.end);
}

// Innermost first and merged, so that views which pair the same elements have equal ones.
std::vector<Region::Axis> axes_in_order(const MemoryUse& use) {
  std::vector<Region::Axis> axes;
  for (size_t i = use.shape.size(); i-- > 0;) {
    const Region::Axis axis = {use.strides[i] * size_of(use.dtype), use.shape[i]};
    if (axis.extent == 1) continue;
    if (!axes.empty() && axes.back().stride * axes.back().extent == axis.stride) {
      axes.back().extent *= axis.extent;
    } else {
      axes.push_back(axis);
    }
  }
  return axes;
}

bool overlap_partly(const MemoryUse& a, const MemoryUse& b) {
  if (past_last_byte(a) <= first_byte(b) || past_last_byte(b) <= first_byte(a) ||
      !kNumeric.contains(a.dtype))
    return false;
  const auto a_axes = axes_in_order(a);
  const auto b_axes = axes_in_order(b);
  if (first_byte(a) == first_byte(b) && size_of(a.dtype) == size_of(b.dtype) && a_axes == b_axes)
    return false;
  return Region(first_byte(a), size_of(a.dtype), a_axes)
      .certainly_meets({first_byte(b), size_of(b.dtype), b_axes});
}

bool divides_integers(const MapStep& step) {
  return kind_of(step.compute) == Kind::kInteger &&
         (step.function == MapFunction::kFmod || step.function == MapFunction::kRemainder ||
          step.function == MapFunction::kFloorDivide || step.function == MapFunction::kTruncDivide);
}

class SuspicionCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void requested(const Description& work, StreamId stream) override {
    if (!work.is_launch) return;
    for (const MemoryUse& output : work.uses) {
      if (!output.is_used() || !writes(output.slot.access) || output.address == nullptr) continue;
      for (const MemoryUse& input : work.uses) {
        if (&input == &output || !input.is_used() || !reads(input.slot.access) ||
            !overlap_partly(input, output))
          continue;
        reporter.report({Check::kSuspicious, input.slot.name, work.site}, [&] {
          Finding finding = {
              fmt::format("{}: {} overlaps {} ({}) without being the same view", work.site.function,
                          output.slot.label(), input.slot.label(), layout_of(input)),
              {party(work, output, stream)},
              "give the output memory of its own; Foothill reads the input first, but an NPU may "
              "not"};
          add_allocation(output, finding);
          return finding;
        });
      }
    }
  }

  void about_to_run(const Run& run, const Step& any_step) override {
    const auto* step = std::get_if<MapStep>(&any_step);
    if (step == nullptr) return;
    if (divides_integers(*step)) check_divisor(run, *step);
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
