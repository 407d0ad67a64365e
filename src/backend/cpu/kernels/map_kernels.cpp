// A kernel for each functor, dtype and SIMD target.
#include "backend/cpu/kernels/targets.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/cpu/kernels/kernels.h"
#include "math/functor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/kernels/map_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

#include "backend/cpu/kernels/vocabulary.inl"
// Needs the vocabulary.
#include "backend/cpu/kernels/lanes.inl"
#include "math/functors.inl"
// Needs the lanes.
#include "backend/cpu/kernels/mapper.inl"

template <class F, MapResult kResult>
constexpr MapKernel kernel_for(DType result) {
  const auto bytes = static_cast<int>(sizeof(typename F::Stored) + size_of(result));
  MapKernel kernel = {Mapper<F, kResult, false>::map, nullptr, std::max(F::kCost, bytes), result};
  if constexpr (F::kScalarForm) kernel.over_run_and_scalar = Mapper<F, kResult, true>::map;
  return kernel;
}

template <class F, MapResult kResult, class T>
constexpr MapKernelPair kernels_for() {
  if constexpr (kResult == MapResult::kValue) {
    const MapKernel kernel = kernel_for<F, kResult>(kDTypeOf<T>);
    return {kernel, kernel};
  } else {
    return {kernel_for<F, kResult>(DType::kBool),
            kernel_for<AsValue<F, T>, MapResult::kValue>(kDTypeOf<T>)};
  }
}

const MapKernels& kernels() {
  static constexpr MapKernels kKernels = [] {
    MapKernels table{};
#define FOOTHILL_ROW(functor, result, dtypes)                           \
  for_each_dtype([&]<class T>(T) {                                      \
    if constexpr ((dtypes).contains(kDTypeOf<T>)) {                     \
      table[index_of(MapFunction::k##functor)][index_of(kDTypeOf<T>)] = \
          kernels_for<functor<T>, MapResult::result, T>();              \
    }                                                                   \
  });
    FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

const MapKernels& map_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}

}  // namespace foothill::cpu
#endif
