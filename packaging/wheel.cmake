# Turns the installed prefix into the wheel's. scikit-build-core installs it as foothill_toolkit/.
install(FILES ${PROJECT_SOURCE_DIR}/python/foothill.pth DESTINATION ${SKBUILD_PLATLIB_DIR})

# A wheel holds neither symbolic links nor empty folders. Each link would become a copy of what it
# leads to, so the links go, and the folders that torch_npu looks for get a file.
install(CODE [[
  cmake_policy(SET CMP0009 NEW)  # the search does not follow links
  file(GLOB_RECURSE entries "${CMAKE_INSTALL_PREFIX}/*")
  foreach(entry IN LISTS entries)
    if(IS_SYMLINK "${entry}")
      file(REMOVE "${entry}")
    endif()
  endforeach()
  foreach(folder compiler opp runtime)
    file(WRITE "${CMAKE_INSTALL_PREFIX}/${folder}/README" "torch_npu needs this folder to exist.\n")
  endforeach()
]])
