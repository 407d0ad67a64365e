if(NOT FOOTHILL_GLOO)
  add_executable(foothill_distributed_test without_gloo_test.cpp)
  target_link_libraries(foothill_distributed_test PRIVATE foothill_api_support Foothill::hccl)
  foothill_add_test(foothill_distributed_test NAME distributed)
  return()
endif()

add_executable(foothill_distributed_test
  arguments_test.cpp collectives_test.cpp job.cpp joining_test.cpp mistakes_test.cpp streams_test.cpp)
target_link_libraries(foothill_distributed_test PRIVATE foothill_api_support Foothill::hccl)
target_compile_definitions(foothill_distributed_test PRIVATE FOOTHILL_LIBDW=$<BOOL:${FOOTHILL_LIBDW}>)
target_compile_options(foothill_distributed_test PRIVATE -Og -g1)
foothill_add_test(foothill_distributed_test EACH_STREAM_POLICY NAME distributed)

add_executable(foothill_rank rank.cpp)
target_link_libraries(foothill_rank PRIVATE Foothill::Foothill Foothill::hccl)
target_compile_options(foothill_rank PRIVATE -Og -g1)
foreach(script processes hosts)
  add_test(NAME distributed.${script}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh $<TARGET_FILE:foothill_rank>)
  set_tests_properties(distributed.${script} PROPERTIES LABELS distributed SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
