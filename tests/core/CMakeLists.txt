# The API cannot be pointed at another machine's /sys, so this one file is tested directly.
add_executable(foothill_container_test container_test.cpp)
target_link_libraries(foothill_container_test PRIVATE foothill_core GTest::gtest_main)
foothill_add_test(foothill_container_test NAME core.container)
