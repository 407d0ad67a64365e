# One module for each library that is timed from C++; the Python workers load them with ctypes.
# A peer that is not installed gets no target, so the rest builds and lints without it.
set(FOOTHILL_TORCH_DIR "" CACHE PATH "The torch package of a PyTorch wheel")

find_package(hwy REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_custom_target(bench_modules)

add_library(bench_timing OBJECT native/module.cpp)
target_compile_features(bench_timing PUBLIC cxx_std_20)
set_target_properties(bench_timing PROPERTIES POSITION_INDEPENDENT_CODE ON)

function(add_bench_module name)
  add_library(bench_${name} MODULE native/${name}.cpp)
  target_compile_features(bench_${name} PRIVATE cxx_std_20)
  target_link_libraries(bench_${name} PRIVATE ${ARGN})
  add_dependencies(bench_modules bench_${name})
endfunction()

add_bench_module(allocation_counter)
add_bench_module(foothill bench_timing Foothill::Foothill)
add_bench_module(limit bench_timing hwy::hwy OpenMP::OpenMP_CXX)
target_include_directories(bench_limit PRIVATE native)
set_target_properties(bench_limit PROPERTIES UNITY_BUILD OFF)  # Highway includes the file in itself

foreach(name checker small_calls)
  add_executable(bench_${name} native/${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE Foothill::Foothill)
  add_dependencies(bench_modules bench_${name})
endforeach()

# oneDNN's own CMake package would demand the OpenCL headers.
foothill_find_library(DNNL dnnl oneapi/dnnl/dnnl.hpp)
if(FOOTHILL_DNNL_LIBRARY AND FOOTHILL_DNNL_INCLUDE_DIR)
  add_bench_module(onednn bench_timing "${FOOTHILL_DNNL_LIBRARY}")
  target_include_directories(bench_onednn SYSTEM PRIVATE "${FOOTHILL_DNNL_INCLUDE_DIR}")
endif()

# The wheel's own CMake package would demand a CUDA toolkit.
if(FOOTHILL_TORCH_DIR)
  add_bench_module(pytorch bench_timing
    "${FOOTHILL_TORCH_DIR}/lib/libtorch_cpu.so" "${FOOTHILL_TORCH_DIR}/lib/libc10.so")
  target_include_directories(bench_pytorch SYSTEM PRIVATE "${FOOTHILL_TORCH_DIR}/include")
endif()
