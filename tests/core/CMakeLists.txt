# The API cannot be pointed at another machine's /sys, and shows quoted text only
# within messages, so these two are tested directly.
add_executable(foothill_core_test container_test.cpp quote_test.cpp)
target_link_libraries(foothill_core_test PRIVATE foothill_core GTest::gtest_main)
foothill_add_test(foothill_core_test NAME core)
