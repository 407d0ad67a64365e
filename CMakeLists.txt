cmake_minimum_required(VERSION 3.22)
project(Foothill VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "The AscendCL runtime and aclnn operators, without the hardware")

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_TOOLS "Build the foothill and npu-smi commands" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_INSTALL "Add the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_VECTORS "Build the SIMD kernels, besides the scalar ones" ON)
# oneDNN's own CMake package would demand the OpenCL headers.
find_library(FOOTHILL_DNNL_LIBRARY dnnl)
find_path(FOOTHILL_DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.hpp)
include(CMakeDependentOption)
cmake_dependent_option(FOOTHILL_ONEDNN "Use oneDNN, for convolution and large float products" ON
  "FOOTHILL_DNNL_LIBRARY;FOOTHILL_DNNL_INCLUDE_DIR" OFF)
find_library(FOOTHILL_DW_LIBRARY dw)
find_path(FOOTHILL_DW_INCLUDE_DIR elfutils/libdwfl.h)
cmake_dependent_option(FOOTHILL_LIBDW "Use libdw, for the files and lines in the checker's reports" ON
  "FOOTHILL_DW_LIBRARY;FOOTHILL_DW_INCLUDE_DIR" OFF)
option(FOOTHILL_CUDA "Build the CUDA back end, which is loaded only when it is asked for" OFF)
option(FOOTHILL_BENCH "Build the benchmark's timing loops" OFF)
option(FOOTHILL_WERROR "Treat warnings as errors" OFF)
set(FOOTHILL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A multiply and an add are fused only by name, so that every target rounds alike.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-ffp-contract=off>")
# A project that fetches Foothill and names no build type still wants it fast.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")
if(FOOTHILL_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Werror>)
endif()
if(FOOTHILL_SANITIZE)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${FOOTHILL_SANITIZE};-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
  add_link_options(-fsanitize=${FOOTHILL_SANITIZE})
endif()

add_subdirectory(src)

if(FOOTHILL_TOOLS)
  add_subdirectory(src/cli)
endif()
if(FOOTHILL_INSTALL)
  add_subdirectory(packaging)
endif()
if(FOOTHILL_EXAMPLES)
  add_subdirectory(examples)
endif()
if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()
if(FOOTHILL_BENCH)
  add_subdirectory(bench)
endif()
