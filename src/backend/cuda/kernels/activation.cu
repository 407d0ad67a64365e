#include "backend/cuda/kernels/map_kernel.h"

namespace foothill::cuda {
namespace functors {

#include "math/activations.inl"

FOOTHILL_ACTIVATION_FUNCTIONS(FOOTHILL_PLAIN_BODY)

}  // namespace functors

FOOTHILL_DEFINE_KERNELS(activation_kernels, FOOTHILL_ACTIVATION_FUNCTIONS)

}  // namespace foothill::cuda
