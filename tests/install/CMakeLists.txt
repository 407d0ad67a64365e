if(TARGET foothill_demo)
  add_test(NAME demo COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/demo.sh $<TARGET_FILE:foothill_demo>)
  set_tests_properties(demo PROPERTIES LABELS install TIMEOUT 120)
endif()

# The rest build programs as a user would, so without a sanitizer's runtime.
if(FOOTHILL_SANITIZE OR NOT FOOTHILL_INSTALL OR NOT FOOTHILL_TOOLS)
  return()
endif()

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/a prefix 昇腾")
add_test(NAME install.setup
         COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
add_test(NAME install.cleanup COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
set_tests_properties(install.setup PROPERTIES FIXTURES_SETUP installed LABELS install)
set_tests_properties(install.cleanup PROPERTIES FIXTURES_CLEANUP installed LABELS install)

function(foothill_add_install_test name script)
  add_test(NAME install.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${prefix} ${ARGN})
  set_tests_properties(install.${name} PROPERTIES FIXTURES_REQUIRED installed LABELS install
                                                  SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

foothill_add_install_test(layout layout.sh ${PROJECT_SOURCE_DIR}/include)
foothill_add_install_test(headers headers.sh)
foothill_add_install_test(operator_files operator_files.sh ${PROJECT_SOURCE_DIR})
foothill_add_install_test(exports exports.sh)
foothill_add_install_test(linking linking.sh)
foothill_add_install_test(set_env set_env_test.sh)
foothill_add_install_test(npu_smi npu_smi.sh)
foreach(command check help info ops run scan)
  foothill_add_install_test(command.${command} command_${command}.sh)
endforeach()
foothill_add_install_test(find_package find_package.sh)
foothill_add_install_test(pkg_config pkg_config.sh)
foothill_add_install_test(fetch_content fetch_content.sh ${PROJECT_SOURCE_DIR})
foothill_add_install_test(packages packages.sh ${PROJECT_BINARY_DIR})
set_tests_properties(install.fetch_content PROPERTIES TIMEOUT 1200 COST 1000)

set(FOOTHILL_VENDOR_EXAMPLES ${PROJECT_SOURCE_DIR}/../shared/vendor/examples
    CACHE PATH "The programs from the vendor's API pages, each with its .expected output")
foreach(program ceil eq_scalar fmod_tensor inplace_eq_scalar inplace_fmod_tensor isneginf sigmoid)
  foothill_add_install_test(vendor.${program} vendor_example.sh ${FOOTHILL_VENDOR_EXAMPLES} ${program})
endforeach()
