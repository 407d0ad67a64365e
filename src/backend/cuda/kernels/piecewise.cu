#include "backend/cuda/kernels/map_kernel.h"

namespace foothill::cuda {
namespace functors {

#include "math/piecewise.inl"
#include "math/predicates.inl"

FOOTHILL_PIECEWISE_FUNCTIONS(FOOTHILL_PLAIN_BODY)

}  // namespace functors

FOOTHILL_DEFINE_KERNELS(piecewise_kernels, FOOTHILL_PIECEWISE_FUNCTIONS)

}  // namespace foothill::cuda
