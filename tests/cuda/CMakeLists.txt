# The back end's own sources, built for the host and linked with a stand-in for CUDA's runtime. The
# library has the real one's name, and the tests put its folder first on LD_LIBRARY_PATH.
file(GLOB kernel_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/backend/cuda/kernels/*.cu)
set_source_files_properties(${kernel_sources} PROPERTIES LANGUAGE CXX)
add_library(foothill_cuda_on_host MODULE fake_cuda.cpp ${kernel_sources})
target_link_libraries(foothill_cuda_on_host PRIVATE foothill_cuda_host foothill_core)
# No -fwrapv, which nvcc lacks too.
target_compile_options(foothill_cuda_on_host PRIVATE -O1 -Wno-unknown-pragmas)
set(on_host ${CMAKE_CURRENT_BINARY_DIR}/on-host)
set_target_properties(foothill_cuda_on_host PROPERTIES OUTPUT_NAME foothill_cuda
  LIBRARY_OUTPUT_DIRECTORY ${on_host} CXX_VISIBILITY_PRESET hidden)

add_executable(foothill_cuda_test divider_test.cpp layouts_test.cpp runtime_test.cpp)
target_include_directories(foothill_cuda_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(foothill_cuda_test PRIVATE foothill_test_support GTest::gmock)
target_compile_options(foothill_cuda_test PRIVATE -O1)

function(foothill_add_cuda_test name target)
  add_test(NAME cuda.${name} COMMAND ${target} ${ARGN})
  set_tests_properties(cuda.${name} PROPERTIES LABELS cuda TIMEOUT 900
    ENVIRONMENT "FOOTHILL_BACKEND=cuda;LD_LIBRARY_PATH=${on_host}")
endfunction()

# All that packaging/gpu/run-tests runs on a GPU is run here too.
foothill_add_cuda_test(runtime foothill_cuda_test)
foothill_add_cuda_test(lazy foothill_cuda_test --gtest_filter=OnCuda*)
set_property(TEST cuda.lazy APPEND PROPERTY ENVIRONMENT FOOTHILL_STREAMS=lazy)
foothill_add_cuda_test(ops foothill_ops_test)
foothill_add_cuda_test(family foothill_family_test)
foothill_add_cuda_test(large foothill_large_test)
foothill_add_cuda_test(accuracy foothill_accuracy)

if(TARGET foothill_command AND TARGET foothill_demo)
  add_custom_target(foothill_gpu_programs)
  add_dependencies(foothill_gpu_programs foothill_cuda foothill_command foothill_demo acl_op_compiler
    foothill_cuda_test foothill_ops_test foothill_family_test foothill_large_test foothill_accuracy)

  add_test(NAME cuda.command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh ${PROJECT_BINARY_DIR}
           ${on_host} $<TARGET_FILE:foothill_demo>)
  set_tests_properties(cuda.command PROPERTIES LABELS cuda TIMEOUT 120)
  add_test(NAME cuda.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${PROJECT_BINARY_DIR}
           ${on_host} "${FOOTHILL_VENDOR_EXAMPLES}")
  set_tests_properties(cuda.examples PROPERTIES LABELS cuda SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()
