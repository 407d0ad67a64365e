# Finds what Foothill needs. Whatever is missing or too old stops configuring with one sentence.

# foothill_require(<name> <version found, or nothing> <oldest that works>)
function(foothill_require name found oldest)
  if(found STREQUAL "")
    message(FATAL_ERROR "Foothill needs ${name} ${oldest} or later, and found none; see docs/building.md.")
  elseif(found VERSION_LESS oldest)
    message(FATAL_ERROR "Foothill needs ${name} ${oldest} or later, and found ${found}; see docs/building.md.")
  endif()
endfunction()

# The version is not passed on, since some packages would then refuse a later major version.
macro(foothill_find_package package name oldest)
  find_package(${package} CONFIG QUIET)
  foothill_require("${name}" "${${package}_VERSION}" ${oldest})
endmacro()

# Sets <result> to the numbers that a header defines as <prefix>_MAJOR and <prefix>_MINOR.
function(foothill_header_version result header prefix)
  set(numbers "")
  if(EXISTS "${header}")
    file(STRINGS "${header}" numbers REGEX "^#define +${prefix}_(MAJOR|MINOR) ")
    list(TRANSFORM numbers REPLACE "^#define +[A-Z_]+ +([0-9]+).*" "\\1")
  endif()
  list(JOIN numbers "." version)
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  foothill_require(GCC "${CMAKE_CXX_COMPILER_VERSION}" 11)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  foothill_require(Clang "${CMAKE_CXX_COMPILER_VERSION}" 14)
endif()

foothill_find_package(fmt fmt 8.0)
foothill_find_package(hwy Highway 1.0)
# Highway 1.3 asks for a feature of AVX-512 that Clang 22 has dropped.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22
   AND hwy_VERSION MATCHES "^1\\.3\\." AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  foothill_require("Highway (for Clang 22 and later)" "${hwy_VERSION}" 1.4)
endif()
foothill_find_package(nlohmann_json nlohmann-json 3.10)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

foothill_find_library(SLEEF sleef sleef.h)  # Debian's has no CMake package
set(sleef_version "")
if(FOOTHILL_SLEEF_LIBRARY)
  foothill_header_version(sleef_version "${FOOTHILL_SLEEF_INCLUDE_DIR}/sleef.h" SLEEF_VERSION)
endif()
foothill_require(SLEEF "${sleef_version}" 3.5)

if(NOT FOOTHILL_EIGEN)
  message(STATUS "Foothill: no Eigen 3.4 or later, so inverses, determinants and matrix factors are refused")
endif()
if(NOT FOOTHILL_GLOO)
  message(STATUS "Foothill: no Gloo, so HCCL refuses to make a communicator")
endif()
