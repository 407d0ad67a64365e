find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The programs under test are compiled as a user would, to find a mistake.
add_executable(foothill_mistakes
  programs/corners.cpp programs/main.cpp programs/memory.cpp programs/order.cpp programs/values.cpp)
target_compile_options(foothill_mistakes PRIVATE -Og -g)
target_link_libraries(foothill_mistakes PRIVATE Foothill::Foothill Threads::Threads)

add_executable(foothill_observe_test
  checker_test.cpp outcome.cpp reports_test.cpp sets_test.cpp trace_test.cpp
  ${PROJECT_SOURCE_DIR}/src/plan/region.cpp)
add_dependencies(foothill_observe_test foothill_mistakes)
target_include_directories(foothill_observe_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(foothill_observe_test PRIVATE
  FOOTHILL_MISTAKES="$<TARGET_FILE:foothill_mistakes>" FOOTHILL_LIBDW=$<BOOL:${FOOTHILL_LIBDW}>)
target_compile_options(foothill_observe_test PRIVATE -O0)
target_link_libraries(foothill_observe_test PRIVATE
  GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck)
foothill_add_test(foothill_observe_test EACH_STREAM_POLICY NAME observe)
