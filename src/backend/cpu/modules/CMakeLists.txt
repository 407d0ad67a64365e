# The module that ../sleef.cpp opens. It links SLEEF, which libfoothill.so then need not.
add_library(foothill_sleef MODULE sleef.c)
target_link_libraries(foothill_sleef PRIVATE ${FOOTHILL_SLEEF_LIBRARY})
target_link_options(foothill_sleef PRIVATE LINKER:--no-as-needed)
set_target_properties(foothill_sleef PROPERTIES UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
add_dependencies(foothill foothill_sleef)
