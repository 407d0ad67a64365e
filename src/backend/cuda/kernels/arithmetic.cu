#include "backend/cuda/kernels/map_kernel.h"

namespace foothill::cuda {
namespace functors {

#include "math/arithmetic.inl"

FOOTHILL_ARITHMETIC_FUNCTIONS(FOOTHILL_PLAIN_BODY)

}  // namespace functors

FOOTHILL_DEFINE_KERNELS(arithmetic_kernels, FOOTHILL_ARITHMETIC_FUNCTIONS)

}  // namespace foothill::cuda
