add_executable(foothill_dry_run_test dry_run_test.cpp ../distributed/job.cpp)
target_link_libraries(foothill_dry_run_test PRIVATE foothill_api_support Foothill::hccl)
target_compile_definitions(foothill_dry_run_test PRIVATE FOOTHILL_GLOO=$<BOOL:${FOOTHILL_GLOO}>)
target_compile_options(foothill_dry_run_test PRIVATE -Og)
foothill_add_test(foothill_dry_run_test EACH_STREAM_POLICY NAME dry_run)
# A process is in a dry run from its start to its end.
set_property(TEST dry_run.eager dry_run.lazy APPEND PROPERTY ENVIRONMENT
             FOOTHILL_DRY_RUN=on FOOTHILL_DRY_RUN_LIMIT=16K)
