#include "backend/cuda/kernels/map_kernel.h"

namespace foothill::cuda {
namespace functors {

#include "math/compositions.inl"

FOOTHILL_ELEMENTARY_FUNCTIONS(FOOTHILL_PLAIN_BODY)

}  // namespace functors

FOOTHILL_DEFINE_KERNELS(elementary_kernels, FOOTHILL_ELEMENTARY_FUNCTIONS)

}  // namespace foothill::cuda
