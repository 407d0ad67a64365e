include(${PROJECT_SOURCE_DIR}/cmake/Requirements.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Rooms.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/PublicLibraries.cmake)

# A launch reads several thread-local pointers, and the default model makes each read a call.
# This rules out std::call_once, which reads those of libstdc++: see tests/packaging/linking.sh.
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-ftls-model=initial-exec>)

foothill_add_room(core LINKS fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
foothill_add_room(math USES core)
foothill_add_room(plan USES core)
foothill_add_room(ops USES core plan)
foothill_add_room(runtime USES core plan)
foothill_add_room(observe USES core plan runtime LINKS nlohmann_json::nlohmann_json)
foothill_add_room(comm USES core plan runtime LINKS nlohmann_json::nlohmann_json)
foothill_add_room(api USES core plan ops backend runtime observe comm LINKS nlohmann_json::nlohmann_json)
# Ninja compiles in this order. With the API last, its longest file would leave the other cores idle.
foothill_add_room(backend USES core math plan LINKS hwy::hwy OpenMP::OpenMP_CXX)

target_compile_definitions(foothill_backend PRIVATE
  FOOTHILL_HAS_NEON_WITHOUT_AES=$<VERSION_GREATER_EQUAL:${hwy_VERSION},1.0.4>)
target_compile_definitions(foothill_observe PRIVATE FOOTHILL_LIBDW=$<BOOL:${FOOTHILL_LIBDW}>)
target_compile_definitions(foothill_comm PRIVATE FOOTHILL_GLOO=$<BOOL:${FOOTHILL_GLOO}>)
if(FOOTHILL_LIBDW)
  target_include_directories(foothill_observe SYSTEM PRIVATE ${FOOTHILL_DW_INCLUDE_DIR})
  target_link_libraries(foothill_observe PUBLIC ${FOOTHILL_DW_LIBRARY})
endif()
foreach(room ops backend)
  target_compile_definitions(foothill_${room} PRIVATE FOOTHILL_EIGEN=$<BOOL:${FOOTHILL_EIGEN}>)
endforeach()
if(FOOTHILL_EIGEN)
  target_link_libraries(foothill_backend PRIVATE Eigen3::Eigen)
endif()
# Eigen's templates take long to compile, and longer with -O3, debug information or a sanitizer.
set_source_files_properties(backend/cpu/linalg/matrix_functions.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-g0;-fno-sanitize=all" SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(foothill_backend PRIVATE FOOTHILL_VECTORS=$<BOOL:${FOOTHILL_VECTORS}>)
# Kernels run in a fixed floating-point mode and never read errno, which lets plain loops vectorise.
target_compile_options(foothill_backend PRIVATE -fno-math-errno -fno-trapping-math)
# GCC's -O2 vectorises the conversions' fixed-length loops too, in half the time and a third of the space.
set_source_files_properties(backend/cpu/kernels/convert_kernels.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2;-ftree-vectorize>")
# The compact kernels are vector code already, and -O3 would make several loops of each. Their
# integers wrap.
foreach(list map/arithmetic map/piecewise map/elementary map/activation conv/window fusion/chain matmul/matmul reduce/reduce rows/row)
  set_source_files_properties(backend/cpu/${list}_kernels.cpp PROPERTIES
    COMPILE_OPTIONS "-fwrapv;$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2>")
endforeach()
# Highway compiles each of these several times over, by including it in itself.
file(GLOB kernels backend/cpu/*/*_kernels.cpp backend/cpu/kernels/targets.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")  # see vector_call.h
  set_source_files_properties(backend/cpu/kernels/vector_call_avx2.cpp PROPERTIES
    COMPILE_OPTIONS -mavx2 SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(backend/cpu/kernels/vector_call_avx512.cpp PROPERTIES
    COMPILE_OPTIONS -mavx512f SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(FOOTHILL_SANITIZE MATCHES address)
  # Tracking the scope of every vector variable doubles their build.
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
  # So would UBSan's checks in the unrolled products, whose addresses ASan checks.
  set_property(SOURCE backend/cpu/matmul/matmul_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=undefined)
endif()
# It is large enough alone, and the speed of a small call depends on what is inlined there.
set_source_files_properties(api/elementwise_operators.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These hold no kernels, and -O3 would lengthen the build for nothing.
foreach(room core plan ops runtime observe comm api)
  target_compile_options(foothill_${room} PRIVATE "$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2>")
endforeach()
foreach(room ops api)  # those that define entry points
  target_include_directories(foothill_${room} PRIVATE ${PROJECT_SOURCE_DIR}/include)
endforeach()
target_compile_options(foothill_api PRIVATE -Wmissing-declarations)
foreach(room backend api)
  target_compile_definitions(foothill_${room} PRIVATE FOOTHILL_VERSION="${PROJECT_VERSION}")
endforeach()

foothill_add_public_libraries(ROOMS core plan ops backend runtime observe comm api)

add_subdirectory(backend/cpu/modules)
if(FOOTHILL_GLOO)
  add_subdirectory(comm/modules)
endif()
if(FOOTHILL_CUDA)
  add_subdirectory(backend/cuda)
endif()
