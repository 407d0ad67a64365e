find_package(fmt REQUIRED)

# A program that defines no main() of its own gets the one in main.cpp.
add_library(foothill_test_support STATIC
  descriptors.cpp
  device_buffer.cpp
  entry_point.cpp
  environment.cpp
  float_format.cpp
  main.cpp
  recent_error.cpp
  runtime_fixture.cpp)
target_compile_features(foothill_test_support PUBLIC cxx_std_20)
target_include_directories(foothill_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(foothill_test_support PUBLIC Foothill::Foothill GTest::gtest fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
