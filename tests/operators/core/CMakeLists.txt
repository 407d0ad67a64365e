add_library(foothill_ops_harness STATIC
  harness/dtypes.cpp
  harness/elements.cpp
  harness/evaluation.cpp
  harness/floating_point_mode.cpp
  harness/layout.cpp
  harness/operator_fixture.cpp
  harness/refusal.cpp
  harness/result_table.cpp
  harness/row.cpp
  harness/samples.cpp
  harness/trial.cpp
  harness/type_rules.cpp
  rows.cpp)
target_link_libraries(foothill_ops_harness PUBLIC foothill_test_support)

add_executable(foothill_ops_test
  dtype_test.cpp
  error_test.cpp
  floating_point_mode_test.cpp
  known_results_test.cpp
  layout_test.cpp
  property_test.cpp)
target_link_libraries(foothill_ops_test PRIVATE foothill_ops_harness rapidcheck)
# The hot loops are in the harness; optimising the tests further would only slow the build.
target_compile_options(foothill_ops_test PRIVATE -Og)
foothill_add_test(foothill_ops_test EACH_SIMD EACH_STREAM_POLICY)

# Uses 2 GiB of memory, and allocates 4 GiB that it barely touches.
add_executable(foothill_large_test large_test.cpp)
target_link_libraries(foothill_large_test PRIVATE foothill_test_support)
foothill_add_test(foothill_large_test LABELS large)
