// An operator that turns finite inputs into NaN or infinity.
#include <algorithm>
#include <cmath>

#include "observe/checks/checks.h"
#include "observe/checks/element_search.h"

namespace foothill::observe {
namespace {

bool has_finite_scalars(const MapCall& map) {
  const auto is_finite = [](const Scalar& value) { return std::isfinite(value.real()); };
  return is_finite(map.constant) && std::ranges::all_of(map.parameters, is_finite);
}

bool has_finite_scalars(const Step& step) {
  if (const auto* map = std::get_if<MapStep>(&step)) return has_finite_scalars(*map);
  const auto* fusion = std::get_if<Fusion>(&std::get<PrimitiveStep>(step).primitive);
  return fusion == nullptr || std::ranges::all_of(fusion->operations, [](const auto& operation) {
           const auto* map = std::get_if<MapCall>(&operation.work);
           return map == nullptr || has_finite_scalars(*map);
         });
}

class NanCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  // Before each step, since it may write over its inputs.
  void about_to_run(const Run& run, const Step& step) override {
    if (&step == run.steps.data()) has_finite_inputs = true;
    // Indexing only moves elements, out of a table that may be far larger than the work.
    has_finite_inputs = has_finite_inputs && !may_fault(step) && has_finite_scalars(step);
    for (const Footprint& input : footprints_of(step)) {
      const MemoryUse* use = run.use_of(*input.view);
      if (!has_finite_inputs || input.writes || use == nullptr || input.view->is_result) continue;
      has_finite_inputs = !find_not_finite(backend, input, run.addresses);
    }
  }

  void ran(const Run& run, Clock::time_point /*start*/, Clock::time_point /*end*/) override {
    if (!has_finite_inputs) return;
    for (const Step& step : run.steps) {
      for (const Footprint& output : footprints_of(step)) {
        if (!output.writes || output.view->slot >= run.work.uses.size()) continue;
        const MemoryUse& use = run.work.uses[output.view->slot];
        // A later step may have put another type's bytes there.
        if (output.view->dtype != use.dtype) continue;
        if (const auto offset = find_not_finite(backend, output, run.addresses))
          return report(run, use, *offset);
      }
    }
  }

 private:
  void report(const Run& run, const MemoryUse& use, int64_t offset) {
    reporter.report({Check::kNan, use.slot.name, run.work.site}, [&] {
      Scalar value = Scalar::zero(use.dtype);
      backend.copy(value.bytes.data(), use.address + offset,
                   static_cast<size_t>(size_of(use.dtype)));
      return Finding{fmt::format("{}: {}{} is {}, though every input is finite",
                                 run.work.site.function, use.slot.label(), index_at(use, offset),
                                 std::isnan(value.real()) ? "NaN" : to_string(value)),
                     {party(run.work, use, run.stream)},
                     "check the inputs at that index against the function's domain, and the result "
                     "against the range of its dtype"};
    });
  }

  // Of the launch that this thread runs.
  static inline constinit thread_local bool has_finite_inputs = false;
};

}  // namespace

std::unique_ptr<Observer> check_nan(const Checker& checker) {
  return std::make_unique<NanCheck>(checker);
}

}  // namespace foothill::observe
