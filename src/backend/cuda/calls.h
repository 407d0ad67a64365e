// What every call to CUDA's runtime needs.
#pragma once

#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>

#include <optional>

#include "core/cancellation.h"
#include "core/error.h"

namespace foothill::cuda {

inline Status status_for(cudaError_t error) {
  switch (error) {
    case cudaErrorMemoryAllocation:
      return Status::kOutOfDeviceMemory;
    case cudaErrorCudartUnloading:
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorDevicesUnavailable:
      return Status::kNoHardware;
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorPeerAccessUnsupported:
      return Status::kNotSupported;
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorLaunchFailure:
    case cudaErrorLaunchTimeout:
    case cudaErrorECCUncorrectable:
    case cudaErrorNvlinkUncorrectable:
#if CUDART_VERSION >= 13000
    case cudaErrorContained:
#endif
      return Status::kDeviceFault;
    default:
      return Status::kInternal;
  }
}

inline void check(cudaError_t error, const char* call) {
  if (error == cudaSuccess) return;
  fail(status_for(error), "{} gave {}: {}{}", call, cudaGetErrorName(error),
       cudaGetErrorString(error),
       error == cudaErrorCudartUnloading
           ? "; the process is exiting and CUDA has ended, so do this work before main returns"
           : "");
}

// Programs wait and free in their static destructors, by when CUDA may have gone. The work that it
// had is done by then: see CudaQueue::stream.
inline void check_unless_gone(cudaError_t error, const char* call) {
  if (error != cudaErrorCudartUnloading) check(error, call);
}

#define FOOTHILL_CUDA_CALL(function, ...) check(function(__VA_ARGS__), #function)

// A thread that has chosen no GPU is said to have the first, but has no context there.
inline bool thread_has_context() {
  static const auto get_context = [] {  // NOLINT(readability-identifier-naming): a function
    void* entry = nullptr;
    cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", &entry, 12000, cudaEnableDefault, nullptr);
    return reinterpret_cast<PFN_cuCtxGetCurrent_v4000>(entry);
  }();
  CUcontext context = nullptr;
  return get_context == nullptr || get_context(&context) != CUDA_SUCCESS || context != nullptr;
}

// Makes a GPU the thread's own while it lives. The program may use CUDA itself. It also puts
// off cancellation, since CUDA's C code cannot release its locks as the stack unwinds.
class OnGpu {
 public:
  explicit OnGpu(int gpu) {
    int current = gpu;
    check_unless_gone(cudaGetDevice(&current), "cudaGetDevice");
    if (current == gpu) return;
    // Choosing a GPU makes its context, which takes hundreds of megabytes there.
    if (thread_has_context()) earlier_ = current;
    FOOTHILL_CUDA_CALL(cudaSetDevice, gpu);
  }
  OnGpu(const OnGpu&) = delete;
  OnGpu& operator=(const OnGpu&) = delete;
  ~OnGpu() {
    if (earlier_) cudaSetDevice(*earlier_);
  }

 private:
  NoCancellation no_cancellation_;
  std::optional<int> earlier_;
};

}  // namespace foothill::cuda
