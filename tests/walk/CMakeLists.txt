add_library(foothill_walk STATIC bad_calls.cpp model.cpp walk.cpp wild_operators.cpp)
target_link_libraries(foothill_walk PUBLIC foothill_test_support)

add_executable(foothill_walk_test walk_test.cpp)
target_link_libraries(foothill_walk_test PRIVATE foothill_walk)
foothill_add_test(foothill_walk_test NAME walk)

# Every build compiles the entry point, and only `make fuzz` can link it.
add_library(foothill_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(foothill_fuzzer_entry PUBLIC foothill_walk)
if(FOOTHILL_SANITIZE MATCHES "fuzzer")
  add_executable(foothill_fuzzer)
  target_link_libraries(foothill_fuzzer PRIVATE foothill_fuzzer_entry)
  target_link_options(foothill_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
