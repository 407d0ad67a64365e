find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
find_library(FOOTHILL_SLEEF_LIBRARY sleef REQUIRED)  # Debian's has no CMake package
if(NOT FOOTHILL_ONEDNN)
  message(STATUS "Foothill: no oneDNN, so aclnnConvolution will be refused")
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Rooms.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/PublicLibraries.cmake)

# A launch reads several thread-local pointers, and the default model makes each read a call.
# This rules out std::call_once, which reads those of libstdc++: see tests/install/linking.sh.
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-ftls-model=initial-exec>)

foothill_add_room(core LINKS fmt::fmt Threads::Threads)
foothill_add_room(math USES core)
foothill_add_room(plan USES core)
foothill_add_room(ops USES core plan)
foothill_add_room(backend USES core math plan LINKS hwy::hwy OpenMP::OpenMP_CXX
                  ${FOOTHILL_SLEEF_LIBRARY} ${CMAKE_DL_LIBS})
foothill_add_room(runtime USES core plan)
foothill_add_room(observe USES core plan runtime LINKS nlohmann_json::nlohmann_json)
foothill_add_room(api USES core plan ops backend runtime observe LINKS nlohmann_json::nlohmann_json)

foreach(room ops backend)
  target_compile_definitions(foothill_${room} PRIVATE FOOTHILL_ONEDNN=$<BOOL:${FOOTHILL_ONEDNN}>)
endforeach()
if(FOOTHILL_ONEDNN)
  target_include_directories(foothill_backend SYSTEM PRIVATE ${FOOTHILL_DNNL_INCLUDE_DIR})
  target_link_libraries(foothill_backend PUBLIC ${FOOTHILL_DNNL_LIBRARY})
endif()
target_compile_definitions(foothill_observe PRIVATE FOOTHILL_LIBDW=$<BOOL:${FOOTHILL_LIBDW}>)
if(FOOTHILL_LIBDW)
  target_include_directories(foothill_observe SYSTEM PRIVATE ${FOOTHILL_DW_INCLUDE_DIR})
  target_link_libraries(foothill_observe PUBLIC ${FOOTHILL_DW_LIBRARY})
endif()
target_compile_definitions(foothill_backend PRIVATE FOOTHILL_VECTORS=$<BOOL:${FOOTHILL_VECTORS}>)
# Kernels run in a fixed floating-point mode and never read errno, which lets plain loops vectorise.
target_compile_options(foothill_backend PRIVATE -fno-math-errno -fno-trapping-math)
# GCC's -O2 vectorises the conversions' fixed-length loops too, in half the time and a third of the space.
set_source_files_properties(backend/cpu/kernels/convert_kernels.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2;-ftree-vectorize>")
# The compact kernels are vector code already, and -O3 would make several loops of each. Their
# integers wrap.
foreach(list arithmetic piecewise elementary activation product reduce row)
  set_source_files_properties(backend/cpu/kernels/${list}_kernels.cpp PROPERTIES
    COMPILE_OPTIONS "-fwrapv;$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2>")
endforeach()
# Highway compiles each of these several times over, by including it in itself.
file(GLOB kernels backend/cpu/kernels/*_kernels.cpp backend/cpu/kernels/targets.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(FOOTHILL_SANITIZE MATCHES address)
  # Tracking the scope of every vector variable doubles their build.
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
endif()
# It is large enough alone, and the speed of a small call depends on what is inlined there.
set_source_files_properties(api/elementwise_operators.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These only check and describe, and -O3 would lengthen the build for nothing.
set_source_files_properties(api/structured_operators.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O1>")
foreach(room ops observe)
  target_compile_options(foothill_${room} PRIVATE "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2>")
endforeach()
set_target_properties(foothill_observe PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
target_include_directories(foothill_api PRIVATE ${PROJECT_SOURCE_DIR}/include)
foreach(room backend api)
  target_compile_definitions(foothill_${room} PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
endforeach()
target_compile_options(foothill_api PRIVATE -Wmissing-declarations)

foothill_add_public_libraries(ROOMS core plan ops backend runtime observe api)

if(FOOTHILL_CUDA)
  add_subdirectory(backend/cuda)
endif()
