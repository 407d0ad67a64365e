find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The programs under test are compiled as a user would, to find a mistake.
add_executable(foothill_mistakes
  programs/corners.cpp programs/growth.cpp programs/host.cpp programs/main.cpp programs/memory.cpp
  programs/odd_names.cpp programs/order.cpp programs/pinned.cpp programs/values.cpp
  programs/warnings.cpp)
# Its #line directives would rename the files after it.
set_source_files_properties(programs/odd_names.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(foothill_mistakes PRIVATE -Og -g)
target_link_libraries(foothill_mistakes PRIVATE Foothill::Foothill acl_op_compiler Threads::Threads)

set(order_sources access_index.cpp happens_before.cpp history.cpp vector_clock.cpp)
list(TRANSFORM order_sources PREPEND ${PROJECT_SOURCE_DIR}/src/observe/checks/)
add_executable(foothill_observe_test
  checker_test.cpp growth_test.cpp host_test.cpp order_test.cpp outcome.cpp reports_test.cpp
  sets_test.cpp trace_test.cpp ${order_sources} ${PROJECT_SOURCE_DIR}/src/plan/region.cpp)
set_target_properties(foothill_observe_test PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(foothill_observe_test foothill_mistakes)
target_include_directories(foothill_observe_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(foothill_observe_test PRIVATE
  FOOTHILL_MISTAKES="$<TARGET_FILE:foothill_mistakes>" FOOTHILL_LIBDW=$<BOOL:${FOOTHILL_LIBDW}>)
target_compile_options(foothill_observe_test PRIVATE -O0)
target_link_libraries(foothill_observe_test PRIVATE
  fmt::fmt GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck)
foothill_add_test(foothill_observe_test EACH_STREAM_POLICY NAME observe)
