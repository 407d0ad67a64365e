// Outputs that lie over inputs. Foothill reads the input first, but an NPU may not.
#include <vector>

#include "observe/checks/checks.h"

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

bool is_same_view(const MemoryUse& a, const MemoryUse& b) {
  return first_byte(a) == first_byte(b) && size_of(a.dtype) == size_of(b.dtype) &&
         axes_in_order(a) == axes_in_order(b);
}

bool overlap_partly(const MemoryUse& a, const MemoryUse& b) {
  if (past_last_byte(a) <= first_byte(b) || past_last_byte(b) <= first_byte(a) ||
      !kNumeric.contains(a.dtype) || is_same_view(a, b)) {
    return false;
  }
  return Region(first_byte(a), size_of(a.dtype), axes_in_order(a))
      .certainly_meets({first_byte(b), size_of(b.dtype), axes_in_order(b)});
}

// Whether an element of a result surely needs elements of this input from other places. A chip
// loads a dense row whole before it writes it, and clients rely on that.
bool mixes_places(const PrimitiveStep& step, size_t input, const MemoryUse& use) {
  return std::visit(
      [&]<class Any>(const Any& primitive) {
        if constexpr (std::is_same_v<Any, Indexing>) {
          return !primitive.scatters && input == 0;
        } else if constexpr (OneOf<Any, Matmul, GroupedMatmul, Convolution, FilterGradient>) {
          return input < 2;
        } else if constexpr (OneOf<Any, RowFunction, Scan, Sort>) {
          return !use.is_dense();
        } else {
          return OneOf<Any, Attention, Window, WindowArgMax>;
        }
      },
      step.primitive);
}

bool mixes_places(const MapStep& step, size_t input, const MemoryUse& /*use*/) {
  return step.count > 1 && step.inputs[input].strides != step.output.strides;
}

class OverlapCheck final : public CheckObserver {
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

  void planned(const Description& work, const Plan& plan, StreamId stream) override {
    const auto check_step = [&](const auto& step) {
      for (size_t i = 0; i < step.inputs.size(); ++i) {
        const View& view = step.inputs[i];
        if (view.slot >= work.uses.size() || view.is_result) continue;
        const MemoryUse& input = work.uses[view.slot];
        if (!mixes_places(step, i, input)) continue;
        // A map that reads in another order may only be writing to a temporary.
        if constexpr (std::is_same_v<decltype(step), const MapStep&>) {
          if (step.output.slot < work.uses.size())
            check_alias(work, input, work.uses[step.output.slot], stream);
        } else {
          for (const MemoryUse& output : work.uses) check_alias(work, input, output, stream);
        }
      }
    };
    for (const Step& step : plan.steps) std::visit(check_step, step);
  }

 private:
  void check_alias(const Description& work, const MemoryUse& input, const MemoryUse& output,
                   StreamId stream) {
    if (&output == &input || !output.is_used() || !writes(output.slot.access) ||
        output.address == nullptr || !is_same_view(input, output)) {
      return;
    }
    reporter.report({Check::kAliasing, input.slot.name, work.site}, [&] {
      Finding finding = {
          fmt::format("{}: {} is the same memory as {}, and the operator is not element-wise",
                      work.site.function, output.slot.label(), input.slot.label()),
          {party(work, output, stream)},
          "give the output memory of its own; Foothill reads the input first, but an NPU may "
          "write over elements that it still needs"};
      add_allocation(output, finding);
      return finding;
    });
  }
};

}  // namespace

std::unique_ptr<Observer> check_overlaps(const Checker& checker) {
  return std::make_unique<OverlapCheck>(checker);
}

}  // namespace foothill::observe
