// The kernels for FOOTHILL_CORE_FUNCTIONS, on each SIMD target.
#include "backend/cpu/kernels/prelude.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/map/core_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/map/step.inl"
#include "backend/cpu/map/mapper.inl"
#include "math/equal.inl"
#include "math/remainder.inl"
#include "math/sigmoid.inl"
#include "math/simple.inl"
// clang-format on

template <class F, MapResult kResult, DType kCompute>
constexpr MapKernel kMapper = [] {
  constexpr DType kWritten = kResult == MapResult::kBool ? DType::kBool : kCompute;
  const auto bytes = static_cast<int>(size_of(kCompute) + size_of(kWritten));
  MapKernel kernel = {.over_runs = Mapper<F, kResult, false>::map,
                      .cost = std::max(F::kCost, bytes),
                      .inputs = F::kArity,
                      .compute = kCompute,
                      .result = kWritten};
  if constexpr (F::kScalarForm) kernel.over_run_and_scalar = Mapper<F, kResult, true>::map;
  return kernel;
}();

template <class F, MapResult kResult, class T>
constexpr MapKernelPair mappers() {
  const MapKernel* natural = &kMapper<F, kResult, kDTypeOf<T>>;
  if constexpr (kResult == MapResult::kBool) {
    return {natural, &kMapper<AsValue<F, T>, MapResult::kExact, kDTypeOf<T>>};
  } else {
    return {natural, natural};
  }
}

void add_mappers(MapKernels& table) {
#define FOOTHILL_ROW(name, functor, inputs, parameters, result, dtypes) \
  for_each_dtype([&]<class T>(T) {                                      \
    if constexpr ((dtypes).contains(kDTypeOf<T>)) {                     \
      table[index_of(MapFunction::k##name)][index_of(kDTypeOf<T>)] =    \
          mappers<functor<T>, MapResult::result, T>();                  \
    }                                                                   \
  });
  FOOTHILL_CORE_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void foothill::cpu::add_core_kernels(SimdTarget target, MapKernels& table) {
  FOOTHILL_CALL_FOR_TARGET(target, add_mappers, table);
}
#endif
