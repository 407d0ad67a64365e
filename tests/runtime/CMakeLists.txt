find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

add_library(foothill_api_support STATIC callback_thread.cpp ceil_job.cpp process.cpp refusal.cpp)
target_link_libraries(foothill_api_support PUBLIC foothill_test_support Threads::Threads)

add_executable(foothill_api_test
  callbacks_test.cpp
  capture_test.cpp
  concurrency_test.cpp
  descriptors_test.cpp
  devices_test.cpp
  events_test.cpp
  executors_test.cpp
  faults_test.cpp
  host_functions_test.cpp
  interruptions_test.cpp
  legacy_test.cpp
  life_cycle_test.cpp
  memory_test.cpp
  messages_test.cpp
  options_test.cpp
  scratch_test.cpp
  settings_test.cpp
  streams_test.cpp
  strict_test.cpp
  transfers_test.cpp
  utilities_test.cpp
  virtual_memory_test.cpp
  warnings_test.cpp)
target_link_libraries(foothill_api_test PRIVATE
  foothill_api_support acl_op_compiler foothill_libhccl GTest::gmock rapidcheck OpenMP::OpenMP_CXX)
target_compile_options(foothill_api_test PRIVATE -Og)  # more would only slow the build
foothill_add_test(foothill_api_test EACH_STREAM_POLICY NAME api)

# A sanitizer replaces malloc and adds to every footprint.
if(NOT FOOTHILL_SANITIZE)
  add_executable(foothill_resources_test
    growth_test.cpp host_memory_test.cpp process_limits_test.cpp resources_test.cpp
    ${PROJECT_SOURCE_DIR}/bench/native/allocation_counter.cpp)
  target_link_libraries(foothill_resources_test PRIVATE foothill_api_support)
  foothill_add_test(foothill_resources_test EACH_STREAM_POLICY NAME api.resources)

  add_executable(foothill_opened_at_limit opened_at_limit.c)
  target_link_libraries(foothill_opened_at_limit PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  foothill_add_test(foothill_opened_at_limit NAME api.opened_at_limit ARGS $<TARGET_FILE:foothill>)

  find_program(FOOTHILL_VALGRIND valgrind)
  if(FOOTHILL_VALGRIND AND TARGET foothill_demo)
    add_test(NAME api.valgrind COMMAND ${FOOTHILL_VALGRIND} --leak-check=full --error-exitcode=1
                                       $<TARGET_FILE:foothill_demo>)
    set_tests_properties(api.valgrind PROPERTIES LABELS runtime TIMEOUT 300)
  endif()
endif()
