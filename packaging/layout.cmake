# The folders, links and version files that builds look for in the vendor's toolkit: see
# docs/prefix.md. No link leads to a folder that holds it, so tools that follow links come to an end.
set(layout ${CMAKE_CURRENT_BINARY_DIR}/layout)
file(REMOVE_RECURSE ${layout})

# Both paths are relative to the prefix.
function(foothill_link link target)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${layout}/${folder})
  file(RELATIVE_PATH target /prefix/${folder} /prefix/${target})
  file(CREATE_LINK ${target} ${layout}/${link} SYMBOLIC)
endfunction()

set(platform ${CMAKE_SYSTEM_PROCESSOR}-linux)
set(components acllib compiler fwkacllib runtime runtime_linux.${CMAKE_SYSTEM_PROCESSOR} ${platform})
foreach(component IN LISTS components)
  foothill_link(${component}/include include)
  foothill_link(${component}/lib64 lib64)
endforeach()
foothill_link(${platform}/devlib lib64)
if(platform STREQUAL "aarch64-linux")
  foothill_link(arm64-linux ${platform})
  list(APPEND components arm64-linux)
endif()
foreach(name acl_dvpp acl_op_compiler acl_tdt_channel ascend_hal ascendcl ge_runner graph hccl
        hcomm nnopbase opapi runtime)
  foothill_link(lib64/stub/lib${name}.so lib64/lib${name}.so)
endforeach()
foothill_link(bin/setenv.bash set_env.sh)
file(MAKE_DIRECTORY ${layout}/opp)

file(STRINGS ${PROJECT_SOURCE_DIR}/include/foothill/foothill.h cann REGEX "FOOTHILL_CANN_VERSION ")
string(REGEX MATCH "[0-9.]+" cann "${cann}")
file(WRITE ${layout}/${platform}/ascend_toolkit_install.info
     "version=${cann}\narch=${CMAKE_SYSTEM_PROCESSOR}\nos=linux\n")
foreach(package runtime compiler opp toolkit)
  file(APPEND ${layout}/version.cfg "${package}_running_version=[${cann}:${cann}]\n")
endforeach()

# With these, the prefix can also stand for the vendor's /usr/local/Ascend.
foreach(entry bin include lib64 opp set_env.sh share version.cfg ${components})
  foothill_link(ascend-toolkit/latest/${entry} ${entry})
endforeach()
foothill_link(ascend-toolkit/set_env.sh set_env.sh)
foothill_link(cann ascend-toolkit/latest)
foothill_link(driver/lib64/driver lib64)

install(DIRECTORY ${layout}/ DESTINATION .)
