# The module that ../transport.cpp opens. It links Gloo, which libfoothill.so then need not.
add_library(foothill_gloo MODULE gloo.cpp)
target_include_directories(foothill_gloo PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(foothill_gloo SYSTEM PRIVATE ${FOOTHILL_GLOO_INCLUDE_DIR})
target_link_libraries(foothill_gloo PRIVATE ${FOOTHILL_GLOO_LIBRARY} Threads::Threads)
target_link_options(foothill_gloo PRIVATE LINKER:--exclude-libs,ALL)  # for a static Gloo
set_target_properties(foothill_gloo PROPERTIES UNITY_BUILD OFF CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
add_dependencies(foothill foothill_gloo)
