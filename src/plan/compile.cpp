#include "plan/compile.h"

#include <algorithm>

#include "plan/compile/passes.h"
#include "plan/footprint.h"

namespace foothill {
namespace {

// A launch then does not mind where those point.
void clear_unused_slots(Plan& plan) {
  std::vector<bool> is_used(plan.slots.size() + plan.temporaries.size());
  for (const Step& step : plan.steps) {
    for (const Footprint& footprint : footprints_of(step)) is_used[footprint.view->slot] = true;
  }
  for (size_t id = 0; id < plan.slots.size(); ++id) {
    if (!is_used[id]) plan.slots[id].begin = plan.slots[id].end = 0;
  }
}

}  // namespace

void compile(Dataflow flow, bool fuses, Plan& plan) {
  compiler::drop_dead_values(flow);
  compiler::forward_stores(flow);
  compiler::emit_steps(flow, compiler::group_nodes(flow, fuses), plan);
  compiler::place_temporaries(plan);
  clear_unused_slots(plan);
  plan.may_fault = std::ranges::any_of(plan.steps, may_fault);
}

}  // namespace foothill
