# These define operators of their own and look at plans, so the program holds the library's objects.
add_executable(foothill_primitives_test capacities_test.cpp compiler_test.cpp fusion_test.cpp kit.cpp)
set(rooms core plan ops backend runtime observe comm api)
list(TRANSFORM rooms PREPEND foothill_)
target_link_libraries(foothill_primitives_test PRIVATE ${rooms} foothill_test_support GTest::gmock)
target_compile_options(foothill_primitives_test PRIVATE -O0)  # more would only slow the build
# The loader knows a program's folder, where modules are looked for, only once it has used it.
set_target_properties(foothill_primitives_test PROPERTIES BUILD_RPATH "$ORIGIN")
foothill_add_test(foothill_primitives_test NAME primitives EACH_SIMD)
