add_executable(foothill_demo demo.cpp)
target_compile_features(foothill_demo PRIVATE cxx_std_17)
target_link_libraries(foothill_demo PRIVATE Foothill::Foothill)

add_executable(foothill_tutorial tutorial.cpp)
target_link_libraries(foothill_tutorial PRIVATE Foothill::Foothill)
