// The kernels, by function and compute dtype.
#pragma once

#include <array>
#include <span>

#include "plan/map_functions.h"

namespace foothill::cuda {

struct Kernel {
  const void* entry;  // as cudaLaunchKernel takes it; its parameter is a Job
  uint32_t tile_bits;
  DType result;
};

struct FunctionKernels {
  MapFunction function;
  std::array<Kernel, kNumericDTypeCount> by_dtype;
};

// In the order of FOOTHILL_MAP_FUNCTIONS.
std::span<const FunctionKernels> core_kernels();
std::span<const FunctionKernels> arithmetic_kernels();
std::span<const FunctionKernels> piecewise_kernels();
std::span<const FunctionKernels> elementary_kernels();
std::span<const FunctionKernels> activation_kernels();

}  // namespace foothill::cuda
