find_package(nlohmann_json REQUIRED)

add_executable(foothill_family_test
  harness/call.cpp
  harness/judge.cpp
  harness/operator.cpp
  harness/placement.cpp
  harness/typing.cpp
  arguments_test.cpp
  dtypes_test.cpp
  known_values_test.cpp
  layouts_test.cpp
  rows.cpp
  values_test.cpp)
target_link_libraries(foothill_family_test PRIVATE foothill_ops_harness GTest::gmock nlohmann_json::nlohmann_json)
target_compile_options(foothill_family_test PRIVATE -O1)  # more would only slow the build

# What a call accepts depends on no kernel.
foothill_add_test(foothill_family_test NAME family.checks ARGS --gtest_filter=*Check*)
foothill_add_test(foothill_family_test NAME family EACH_SIMD ARGS --gtest_filter=-*Check*)
