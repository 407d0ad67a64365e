// The kernel of the map primitive. See job.h.
#pragma once

#include <bit>
#include <utility>

#include "backend/cuda/kernels.h"
#include "backend/cuda/kernels/access.h"
#include "backend/cuda/kernels/library.h"
#include "backend/cuda/kernels/scaled_number.h"
#include "backend/cuda/kernels/staging.h"
#include "math/functor.h"

namespace foothill::cuda::functors {

using namespace math;

// clang-format off
#include "math/plain.inl"
#include "math/elementary.inl"
// clang-format on

// The second phase. F is a Functor, which takes its inputs and then kParameters of type Parameter.
template <class F, MapResult kResult, size_t kParameters = 0, class Parameter = float>
class Computation {
  using Stored = OnGpuAs<typename F::Stored>;
  using M = Plain<std::conditional_t<Complex<Stored>, Number, typename F::Lane>>;
  using Result =
      std::conditional_t<kResult == MapResult::kBool, Bool,
                         std::conditional_t<kResult == MapResult::kComplex, Parts<M>, Stored>>;
  template <size_t kIndex>
  using Input = std::conditional_t<kResult == MapResult::kChoice && kIndex == 0, Bool, Stored>;

  // The widest operand moves a whole access at a time.
  static constexpr uint32_t kWidth = kAccess / std::max(sizeof(Stored), sizeof(Result));
  // Two keep more loads in flight, unless they would make the code long.
  static constexpr uint32_t kPacks = kWidth == kAccess || Complex<Stored> ? 1 : 2;

 public:
  static constexpr uint32_t kTileBits = std::countr_zero(kThreads * kWidth * kPacks);

  FOOTHILL_INLINE static void run(const Job& job, Thread thread) {
    if (!job.is_rectangular() &&
        (uint64_t{thread.block} << kTileBits) + thread.index * kWidth >= job.count)
      return;
    run(job, thread, std::make_index_sequence<F::kArity>(),
        std::make_index_sequence<kParameters>());
  }

 private:
  template <class T>
  using Packs = Pack<Pack<T, kWidth>, kPacks>;

  template <class T>
  FOOTHILL_INLINE static std::byte* place_of(const Job& job, const Operand& operand, Thread thread,
                                             uint32_t pack) {
    const uint32_t element = (pack * kThreads + thread.index) * kWidth;
    if (job.is_staged(operand, thread.block))
      return job.staged(operand, sizeof(T), thread, element);
    return operand.data + ((uint64_t{thread.block} << kTileBits) + element) * sizeof(T);
  }

  template <class T>
  FOOTHILL_INLINE static Packs<T> load(const Job& job, const Operand& input, Thread thread) {
    Packs<T> packs;
#pragma unroll
    for (uint32_t i = 0; i < kPacks; ++i) {
      packs.items[i] = input.route == Operand::Route::kConstant
                           ? load_aligned<Pack<T, kWidth>>(job.constant.bytes.data())
                           : load_aligned<Pack<T, kWidth>>(place_of<T>(job, input, thread, i));
    }
    return packs;
  }

  template <size_t kIndex>
  FOOTHILL_INLINE static auto lane_of(Input<kIndex> element) {
    if constexpr (kResult == MapResult::kChoice && kIndex == 0) {
      return element.byte != 0;
    } else {
      return convert<Lane<M>>(element);
    }
  }

  template <class... Lanes>
  FOOTHILL_INLINE static Result apply(Lanes... lanes) {
    if constexpr (kResult == MapResult::kBool) {
      return {F()(M(), lanes...)};
    } else if constexpr (kResult == MapResult::kComplex) {
      return F()(M(), lanes...);
    } else {
      return convert<Stored>(static_cast<Lane<M>>(F()(M(), lanes...)));
    }
  }

  // Past the end of a short tile it computes on whatever is there, which is then not stored.
  template <size_t... kInput, size_t... kParameter>
  FOOTHILL_INLINE static void run(const Job& job, Thread thread,
                                  std::index_sequence<kInput...> /*each*/,
                                  std::index_sequence<kParameter...> /*each*/) {
    const auto compute = [&](const Packs<Input<kInput>>&... inputs) {
#pragma unroll
      for (uint32_t i = 0; i < kPacks; ++i) {
        Pack<Result, kWidth> results;
#pragma unroll
        for (uint32_t k = 0; k < kWidth; ++k) {
          results.items[k] = apply(lane_of<kInput>(inputs.items[i].items[k])...,
                                   convert<Lane<M>>(load_aligned<Parameter>(
                                       job.parameters[kParameter].bytes.data()))...);
        }
        store_aligned(place_of<Result>(job, job.output, thread, i), results);
      }
    };
    compute(load<Input<kInput>>(job, job.inputs[kInput], thread)...);
  }
};

#ifdef __CUDACC__

// Four blocks share a multiprocessor's 65,536 registers, which leaves each thread 64. nvcc ignores
// --maxrregcount for a kernel that has launch bounds.
template <class Body>
__global__ __launch_bounds__(kThreads, 4) void map_kernel(const __grid_constant__ Job job) {
  extern __shared__ Value shared[];
  const Thread thread = {blockIdx.x, threadIdx.x, reinterpret_cast<std::byte*>(shared)};
  const bool stages = job.stages(thread.block);
  if (stages) {
    stage_inputs(job, thread);
    __syncthreads();
  }
  Body::run(job, thread);
  if (stages) {
    __syncthreads();
    stage_output(job, thread);
  }
}

#else

// On the host, whoever launches it runs the other two phases.
template <class Body>
void map_kernel(const Job& job, Thread thread) {
  Body::run(job, thread);
}

#endif

template <class Body>
Kernel kernel_of(MapResult result, DType compute) {
  const DType complex = compute == DType::kDouble ? DType::kComplex128 : DType::kComplex64;
  return {reinterpret_cast<const void*>(map_kernel<Body>), Body::kTileBits,
          result == MapResult::kBool      ? DType::kBool
          : result == MapResult::kComplex ? complex
                                          : compute};
}

// Whether a part of its formula can overflow though the result does not.
constexpr bool overflows_midway(MapFunction function) {
  return function == MapFunction::kAddProduct || function == MapFunction::kAddQuotient ||
         function == MapFunction::kLerp || function == MapFunction::kLerpByScalar ||
         function == MapFunction::kSigmoidBackward || function == MapFunction::kTanhBackward;
}

// `Function` has a plain functor as its static member `apply`.
template <class Function, class T, size_t kInputs>
struct Applied : Functor<T, kInputs> {
  template <class M, class... Arguments>
  FOOTHILL_INLINE auto operator()(M m, Arguments... arguments) const {
    if constexpr (std::is_same_v<T, Complex128> && Function::kOverflowsMidway) {
      if ((is_finite(arguments) && ...))
        return Function::apply(ScaledLanes(), ScaledNumber(arguments)...).value();
    }
    return Function::apply(m, arguments...);
  }
};

// `BodyFor<T>` is a Computation.
template <MapFunction kFunction, template <class> class BodyFor, class T>
Kernel kernel_if_any() {
  constexpr MapSignature kSignature = signature_of(kFunction);
  if constexpr (kSignature.dtypes.contains(kDTypeOf<T>)) {
    return kernel_of<BodyFor<T>>(kSignature.result, kDTypeOf<T>);
  } else {
    return {};
  }
}

template <MapFunction kFunction, template <class> class BodyFor>
FunctionKernels kernels_of() {
#define FOOTHILL_ROW(enumerator, type, ...) kernel_if_any<kFunction, BodyFor, type>(),
  return {kFunction, {FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)}};
#undef FOOTHILL_ROW
}

#define FOOTHILL_PLAIN_BODY(name, functor, inputs, parameters, result, dtypes)                 \
  struct name##Function {                                                                      \
    static constexpr bool kOverflowsMidway = overflows_midway(MapFunction::k##name);           \
    template <class M, class... Arguments>                                                     \
    FOOTHILL_INLINE static auto apply(M m, Arguments... arguments) {                           \
      return functors::functor(m, arguments...);                                               \
    }                                                                                          \
  };                                                                                           \
  template <class T>                                                                           \
  using name##Body = Computation<                                                              \
      Applied<name##Function,                                                                  \
              std::conditional_t<MapResult::result == MapResult::kBits, uint16_t, T>, inputs>, \
      MapResult::result, parameters, std::conditional_t<Half<T>, float, OnGpuAs<T>>>;

#define FOOTHILL_KERNELS_ROW(name, ...) \
  functors::kernels_of<MapFunction::k##name, functors::name##Body>(),

// Defines one of the functions in kernels.h, given a `Body` for each of a list's functions.
#define FOOTHILL_DEFINE_KERNELS(list, functions)                              \
  std::span<const FunctionKernels> list() {                                   \
    static const FunctionKernels kRows[] = {functions(FOOTHILL_KERNELS_ROW)}; \
    return kRows;                                                             \
  }

}  // namespace foothill::cuda::functors
