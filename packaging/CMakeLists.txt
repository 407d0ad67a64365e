# The installed prefix, which holds no absolute path, and the packages made of it.
include(CMakePackageConfigHelpers)

install(TARGETS foothill foothill_anchor acl_op_compiler LIBRARY DESTINATION lib64)
install(TARGETS foothill_bundled_anchor LIBRARY DESTINATION lib64/$LIB)  # see PublicLibraries.cmake
install(TARGETS foothill_public ascendcl nnopbase opapi foothill_libhccl EXPORT Foothill
        LIBRARY DESTINATION lib64)
install(TARGETS foothill_libacl_dvpp foothill_libacl_tdt_channel foothill_libascend_hal
        foothill_libge_runner foothill_libgraph foothill_libhcomm foothill_libruntime
        LIBRARY DESTINATION lib64)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ DESTINATION include)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/foothill)
install(FILES set_env.sh DESTINATION .)
install(TARGETS foothill_sleef LIBRARY DESTINATION lib64)
if(FOOTHILL_GLOO)
  install(TARGETS foothill_gloo LIBRARY DESTINATION lib64)
endif()
if(FOOTHILL_CUDA)
  install(TARGETS foothill_cuda LIBRARY DESTINATION lib64)
endif()
if(FOOTHILL_TOOLS)
  install(TARGETS foothill_command npu-smi RUNTIME DESTINATION bin)
endif()

include(layout.cmake)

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
  set(CPACK_PACKAGE_CONTACT "The Foothill project <foothill@example.invalid>"
      CACHE STRING "The .deb's Maintainer, as Name <address>")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Runs programs written for Ascend NPUs on a CPU. To use it: source /opt/foothill/set_env.sh")
  include(CPack)
endif()
