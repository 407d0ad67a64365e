// Gathers the kernels of every list of functions into one table for each SIMD target.
#include "backend/cpu/kernels/kernels.h"

namespace foothill::cpu {
namespace {

void add_steppers(SimdTarget target, MapKernels& table) {
  for (const auto list :
       {arithmetic_kernels, piecewise_kernels, elementary_kernels, activation_kernels}) {
    for (const FunctionKernels& row : list(target)) {
      for (const MapKernelPair& pair : row.by_dtype) {
        if (pair.natural == nullptr) continue;
        table[index_of(row.function)][index_of(pair.natural->compute)] = pair;
      }
    }
  }
}

template <SimdTarget kTarget>
const MapKernels& table_for() {
  static const MapKernels table = [] {
    MapKernels kernels{};
    add_core_kernels(kTarget, kernels);
    add_steppers(SimdTarget::kScalar, kernels);  // for complex numbers
    add_steppers(kTarget, kernels);
    return kernels;
  }();
  return table;
}

}  // namespace

const MapKernels& map_kernels(SimdTarget target) {
  using enum SimdTarget;
  constexpr std::array kTables = {table_for<kAvx512>, table_for<kAvx2>, table_for<kNeon>,
                                  table_for<kScalar>};
  return kTables[static_cast<size_t>(target)]();
}

}  // namespace foothill::cpu
