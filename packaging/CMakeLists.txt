# The installed prefix, which holds no absolute path, and the packages made of it.
include(CMakePackageConfigHelpers)

install(TARGETS foothill acl_op_compiler LIBRARY DESTINATION lib64)
install(TARGETS foothill_public ascendcl nnopbase opapi EXPORT Foothill LIBRARY DESTINATION lib64)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION include)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/foothill)
install(FILES set_env.sh DESTINATION .)
install(DIRECTORY DESTINATION opp)  # clients want ASCEND_OPP_PATH to exist
if(FOOTHILL_CUDA)
  install(TARGETS foothill_cuda LIBRARY DESTINATION lib64)
endif()
if(FOOTHILL_TOOLS)
  install(TARGETS foothill_command npu-smi RUNTIME DESTINATION bin)
endif()

# With ascend-toolkit/, the prefix can also stand for the vendor's /usr/local/Ascend.
function(foothill_install_link link target)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/links/${folder})
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/links/${link} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/links/${link} DESTINATION ${folder})
endfunction()
foothill_install_link(bin/setenv.bash ../set_env.sh)
foothill_install_link(ascend-toolkit/set_env.sh ../set_env.sh)
foreach(folder bin include lib64 opp share)
  foothill_install_link(ascend-toolkit/latest/${folder} ../../${folder})
endforeach()

configure_file(foothill.pc.in foothill.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/foothill.pc DESTINATION lib64/pkgconfig)

# Under share/, because CMake does not search lib64/ on Debian.
install(EXPORT Foothill NAMESPACE Foothill:: FILE FoothillConfig.cmake DESTINATION share/cmake/Foothill)
write_basic_package_version_file(FoothillConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/FoothillConfigVersion.cmake DESTINATION share/cmake/Foothill)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/prefixes.cmake)
  set(CPACK_PACKAGE_NAME foothill)
  set(CPACK_PACKAGE_FILE_NAME foothill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The Foothill project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Runs programs written for Ascend NPUs on a CPU. To use it: source /opt/foothill/set_env.sh")
  include(CPack)
endif()
