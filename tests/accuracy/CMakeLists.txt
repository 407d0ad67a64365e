find_package(Threads REQUIRED)
find_path(FOOTHILL_MPC_INCLUDE_DIR mpc.h REQUIRED)
find_library(FOOTHILL_MPC_LIBRARY mpc REQUIRED)
find_library(FOOTHILL_MPFR_LIBRARY mpfr REQUIRED)

add_executable(foothill_accuracy
  elementary_sweeps.cpp
  main.cpp
  modulo_sweeps.cpp
  multiple_precision.cpp
  sigmoid_sweeps.cpp
  sweep.cpp
  unary_sweeps.cpp
  workbench.cpp)
target_include_directories(foothill_accuracy SYSTEM PRIVATE ${FOOTHILL_MPC_INCLUDE_DIR})
target_link_libraries(foothill_accuracy PRIVATE
  foothill_test_support Threads::Threads ${FOOTHILL_MPC_LIBRARY} ${FOOTHILL_MPFR_LIBRARY})

# Without --full it runs a seeded sample of each sweep.
foothill_add_test(foothill_accuracy EACH_SIMD)
