find_package(nlohmann_json REQUIRED)

add_executable(foothill_structured_test
  harness/array.cpp
  harness/call.cpp
  harness/case.cpp
  harness/notation.cpp
  harness/operator.cpp
  harness/trial.cpp
  rows/attention.cpp
  rows/indexing.cpp
  rows/norms.cpp
  rows/products.cpp
  rows/reductions.cpp
  rows/shapes.cpp
  rows/windows.cpp
  arguments_test.cpp
  extremes_test.cpp
  launches_test.cpp
  refusals_test.cpp
  rules_test.cpp
  values_test.cpp)
target_link_libraries(foothill_structured_test PRIVATE foothill_ops_harness nlohmann_json::nlohmann_json)
# More optimisation, or more batches, would only slow the build.
target_compile_options(foothill_structured_test PRIVATE -O1)
set_target_properties(foothill_structured_test PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# What a call accepts depends on no kernel.
foothill_add_test(foothill_structured_test NAME structured.checks ARGS --gtest_filter=*Check*)
foothill_add_test(foothill_structured_test NAME structured EACH_SIMD ARGS --gtest_filter=-*Check*:Host*)
foothill_add_test(foothill_structured_test NAME structured.lazy ARGS --gtest_filter=-*Check*:*Large*:Host*)
set_tests_properties(structured.lazy PROPERTIES ENVIRONMENT FOOTHILL_STREAMS=lazy)

# These start further processes, which an emulator would not follow.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  target_sources(foothill_structured_test PRIVATE host_test.cpp)
  target_link_libraries(foothill_structured_test PRIVATE foothill_api_support OpenMP::OpenMP_CXX)
  foothill_add_test(foothill_structured_test NAME structured.host ARGS --gtest_filter=Host*)
endif()
