# libfoothill_cuda.so. The tests build the same sources for the host, in tests/cuda.
if(NOT CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
  set(CMAKE_CUDA_ARCHITECTURES OFF)
  # One pass of the compiler's front half serves them all. Later GPUs compile the PTX themselves.
  set(foothill_gpu_code -arch=compute_80 -code=compute_80 -code=sm_80 -code=sm_90)
endif()
enable_language(CUDA)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # which CMake knows only from 3.25.2
find_package(CUDAToolkit 12.5 REQUIRED)

file(GLOB host_sources CONFIGURE_DEPENDS *.cpp)
add_library(foothill_cuda_host OBJECT ${host_sources})
target_link_libraries(foothill_cuda_host PUBLIC foothill_core)
target_include_directories(foothill_cuda_host SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(foothill_cuda_host PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
set_target_properties(foothill_cuda_host PROPERTIES UNITY_BUILD ON POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cu)
add_library(foothill_cuda MODULE ${kernel_sources})
target_link_libraries(foothill_cuda PRIVATE foothill_cuda_host foothill_core)
target_compile_options(foothill_cuda PRIVATE ${foothill_gpu_code} --fmad=false --expt-relaxed-constexpr
  --Werror=cross-execution-space-call
  --maxrregcount=64  # for the shared functions; a kernel has the same limit from its launch bounds
  --diag-suppress=1675  # `#pragma GCC unroll`; it unrolls those loops unasked
  $<$<BOOL:${FOOTHILL_WERROR}>:--Werror=all-warnings>)
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: foothill_backend; local: *; };\n")
target_link_options(foothill_cuda PRIVATE "$<DEVICE_LINK:${foothill_gpu_code}>"
  $<HOST_LINK:LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map>
  $<HOST_LINK:LINKER:--no-undefined>)
# Separate compilation lets all kernels share one copy of staging and of the library's functions.
set_target_properties(foothill_cuda PROPERTIES CUDA_STANDARD 20 CUDA_SEPARABLE_COMPILATION ON
  CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
