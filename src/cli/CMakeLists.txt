# The commands use the library through its public headers, like any other client.
foothill_find_package(CLI11 CLI11 2.1)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(FOOTHILL_ELF_LIBRARY elf REQUIRED)

# The build folder has the layout of a prefix, so that the commands work there too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib64")
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
add_link_options(LINKER:--disable-new-dtags)  # the vendor's libraries may be on LD_LIBRARY_PATH

add_compile_options(-O1)  # their time goes to starting up, and CLI11 is slow to optimise

add_library(foothill_cli_support OBJECT devices.cpp failure.cpp)
target_include_directories(foothill_cli_support PUBLIC ${PROJECT_SOURCE_DIR}/src)  # core/quote.h
target_link_libraries(foothill_cli_support PUBLIC Foothill::Foothill fmt::fmt)

add_executable(foothill_command
  binary_calls.cpp calls.cpp catalog.cpp compile.cpp environment.cpp info.cpp macros.cpp main.cpp
  ops.cpp output_file.cpp process.cpp pytorch_names.cpp run.cpp sarif.cpp scan.cpp source_calls.cpp
  source_text.cpp spelling.cpp survey.cpp tokens.cpp vendor_files.cpp)
set_target_properties(foothill_command PROPERTIES OUTPUT_NAME foothill)
target_link_libraries(foothill_command PRIVATE
  foothill_cli_support CLI11::CLI11 nlohmann_json::nlohmann_json ${FOOTHILL_ELF_LIBRARY} ${CMAKE_DL_LIBS})

add_executable(npu-smi npu_smi.cpp)
target_link_libraries(npu-smi PRIVATE foothill_cli_support)
