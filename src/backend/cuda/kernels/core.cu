#include "backend/cuda/kernels/map_kernel.h"

namespace foothill::cuda {
namespace functors {

#include "math/equal.inl"
#include "math/remainder.inl"
#include "math/sigmoid.inl"
#include "math/simple.inl"

// Correctly rounded, as the CPU's table is, whose look-ups would be slower here than the
// arithmetic. The float result is within 2 ULP, so only one beside a rounding boundary needs
// double.
template <class T>
struct RoundedSigmoid : Functor<T, 1> {
  template <class M>
  FOOTHILL_INLINE float operator()(M m, float x) const {
    const auto bits = std::bit_cast<uint32_t>(RealSigmoid<float>()(m, x));
    const T below = narrow<T>(std::bit_cast<float>(bits < 3 ? 0 : bits - 3));
    if (below.bits == narrow<T>(std::bit_cast<float>(bits + 3)).bits) return widen(below);
    return round_to_odd(library::logistic(double{x}));
  }
};

template <class T>
struct NumberSigmoid : Functor<T, 1> {
  template <class M>
  FOOTHILL_INLINE Number operator()(M /*m*/, Number z) const {
    return library::logistic(z);
  }
};

#define FOOTHILL_CORE_BODY(name, functor, inputs, parameters, result, dtypes) \
  template <class T>                                                          \
  using name##Body = Computation<on_gpu::functor<T>, MapResult::result>;

namespace on_gpu {

using functors::Ceil, functors::Copy, functors::Equal, functors::Fmod, functors::Remainder;

template <class T>
using Sigmoid =
    std::conditional_t<Half<T>, RoundedSigmoid<T>,
                       std::conditional_t<Complex<T>, NumberSigmoid<T>, RealSigmoid<T>>>;

}  // namespace on_gpu

FOOTHILL_CORE_FUNCTIONS(FOOTHILL_CORE_BODY)

}  // namespace functors

FOOTHILL_DEFINE_KERNELS(core_kernels, FOOTHILL_CORE_FUNCTIONS)

}  // namespace foothill::cuda
