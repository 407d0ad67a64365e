// Places temporaries in one scratch, by when they are live.
#include <algorithm>
#include <map>

#include "core/error.h"
#include "plan/compile/passes.h"
#include "plan/footprint.h"

namespace foothill::compiler {
namespace {

// The temporaries that are live, by offset.
class Placer {
 public:
  // In the first gap that is large enough.
  void place(Temporary& temporary) {
    const int64_t units = (temporary.size - 1) / kTemporaryAlignment + 1;
    const int64_t size = saturated_product(units, kTemporaryAlignment);
    int64_t offset = 0;
    for (const auto& [begin, end] : live_) {
      if (begin - offset >= size) break;
      offset = end;
    }
    temporary.offset = offset;
    const int64_t end = saturated_sum(offset, size);
    if (end == INT64_MAX) {
      fail(Status::kInvalidArgument,
           "the arguments need temporaries of 2^63 bytes or more together; they must need less");
    }
    live_.emplace(offset, end);
    peak_ = std::max(peak_, end);
  }

  void release(const Temporary& temporary) { live_.erase(temporary.offset); }
  [[nodiscard]] int64_t peak() const { return peak_; }

 private:
  std::map<int64_t, int64_t> live_;
  int64_t peak_ = 0;
};

}  // namespace

void place_temporaries(Plan& plan) {
  if (plan.temporaries.empty()) return;
  const auto for_each_temporary = [&](const Step& step, auto visit) {
    for (const Footprint& footprint : footprints_of(step)) {
      if (footprint.view->slot >= plan.slots.size())
        visit(footprint.view->slot - plan.slots.size());
    }
  };
  std::vector<const Step*> last_use(plan.temporaries.size());
  for (const Step& step : plan.steps)
    for_each_temporary(step, [&](size_t i) { last_use[i] = &step; });
  // The runtime reads these after the last step.
  for (const DataExtent& extent : plan.data_extents)
    last_use[extent.count - plan.slots.size()] = nullptr;

  Placer placer;
  std::vector<bool> is_placed(plan.temporaries.size());
  for (const Step& step : plan.steps) {
    for_each_temporary(step, [&](size_t i) {
      if (!is_placed[i]) placer.place(plan.temporaries[i]);
      is_placed[i] = true;
    });
    for_each_temporary(step, [&](size_t i) {
      if (last_use[i] == &step) placer.release(plan.temporaries[i]);
    });
  }
  plan.scratch_size = placer.peak();
}

}  // namespace foothill::compiler
