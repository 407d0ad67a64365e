# libfoothill.so holds all code and state. The libraries with the vendor's names are ELF filters onto
# it: a program links against their symbols and records their names, and the loader binds the calls
# to libfoothill.so. The public headers are the list of what is exported.

# Sets <result> to the functions that the given headers, or folders of headers, in include/ declare.
function(foothill_declared_functions result)
  set(functions "")
  foreach(path IN LISTS ARGN)
    set(headers ${PROJECT_SOURCE_DIR}/include/${path})
    if(IS_DIRECTORY ${headers})
      file(GLOB headers ${headers}/*.h)
    endif()
    foreach(header IN LISTS headers)
      file(READ ${header} text)
      string(REGEX MATCHALL "\nACL_FUNC_VISIBILITY[^(]+" declarations "${text}")
      list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
      list(APPEND functions ${declarations})
    endforeach()
  endforeach()
  set(${result} ${functions} PARENT_SCOPE)
endfunction()

# The build folder gets the headers of a prefix, where each operator's is also under level2/.
function(foothill_stage_headers)
  set(staged ${PROJECT_BINARY_DIR}/include)
  if(IS_SYMLINK ${staged})  # to the sources, in a folder that version 0.1.0 configured
    file(REMOVE ${staged})
  endif()
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  file(COPY ${PROJECT_SOURCE_DIR}/include/ DESTINATION ${staged} NO_SOURCE_PERMISSIONS)

  set(operators ${PROJECT_SOURCE_DIR}/include/aclnnop)
  file(GLOB names RELATIVE ${operators} ${operators}/*.h)
  foreach(name IN LISTS names)
    file(CONFIGURE OUTPUT ${staged}/aclnnop/level2/${name} CONTENT "#include \"../@name@\"\n" @ONLY)
  endforeach()
endfunction()

# CMake's GET_RUNTIME_DEPENDENCIES follows DT_NEEDED and not DT_FILTER. But the linker follows it too,
# and one with a sysroot, such as conda's, would then fail on all that libfoothill.so needs. So the
# filters need an empty library, libfoothill_anchor.so, of which a second copy needs libfoothill.so.
# That copy is in a folder named "$LIB", which only CMake takes literally.
function(foothill_add_anchors)
  file(CONFIGURE OUTPUT anchor.c CONTENT "typedef int foothill_anchor;\n")
  foreach(target foothill_anchor foothill_bundled_anchor)
    add_library(${target} SHARED ${CMAKE_CURRENT_BINARY_DIR}/anchor.c)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME foothill_anchor BUILD_WITH_INSTALL_RPATH ON)
  endforeach()
  target_link_libraries(foothill_bundled_anchor PRIVATE foothill)
  target_link_options(foothill_bundled_anchor PRIVATE "LINKER:--no-as-needed")
  set_target_properties(foothill_bundled_anchor PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/.."
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bundled)
endfunction()

# Makes lib<name>.so, with the functions that the given headers or folders in include/ declare.
function(foothill_add_filter target name)
  foothill_declared_functions(stubs ${ARGN})
  list(TRANSFORM stubs REPLACE "(.+)" "STUB(\\1)")
  list(JOIN stubs "\n" stubs)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/filter.c.in ${name}.c @ONLY)

  add_library(${target} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_dependencies(${target} foothill foothill_anchor foothill_bundled_anchor)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  # Naming the file rather than the target keeps it out of the CMake package.
  target_link_options(${target} PRIVATE "LINKER:--no-as-needed" $<TARGET_FILE:foothill_anchor>
    "LINKER:--filter=$<TARGET_SONAME_FILE_NAME:foothill>")
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:include>)
  # The last folder is for a library that was found through its link in lib64/stub.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
    INSTALL_RPATH "$ORIGIN/$LIB;$ORIGIN;$ORIGIN/.." BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# libge_runner.so is no filter. Only torch_npu needs it, so it holds the code that only torch_npu needs.
function(foothill_add_torch_npu_library)
  add_library(foothill_libge_runner SHARED ${PROJECT_SOURCE_DIR}/src/torch_npu/allocator_keys.cpp
    ${PROJECT_SOURCE_DIR}/src/torch_npu/load_only.cpp)
  target_link_libraries(foothill_libge_runner PRIVATE ascendcl ${CMAKE_DL_LIBS})
  file(CONFIGURE OUTPUT ge_runner.map CONTENT "{ global: acl*; rt*; Msprof*; local: *; };\n")
  target_link_options(foothill_libge_runner PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/ge_runner.map")
  set_target_properties(foothill_libge_runner PROPERTIES OUTPUT_NAME ge_runner
    INSTALL_RPATH "$ORIGIN;$ORIGIN/.." BUILD_WITH_INSTALL_RPATH ON)
endfunction()

function(foothill_add_public_libraries)
  cmake_parse_arguments(ARG "" "" "ROOMS" ${ARGN})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)

  foothill_stage_headers()
  foothill_declared_functions(exports acl acl/ops aclnn aclnnop foothill hccl)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: @exports@; local: *; };\n" @ONLY)

  list(TRANSFORM ARG_ROOMS PREPEND foothill_)
  add_library(foothill SHARED)
  target_link_libraries(foothill PRIVATE ${ARG_ROOMS})
  # nodelete: thread destructors and the fork handler point into the library.
  target_link_options(foothill PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map"
    "LINKER:--no-undefined-version" "LINKER:-z,nodelete")
  set_target_properties(foothill PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  # For the back ends that it loads.
  set_target_properties(foothill PROPERTIES BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN")

  foothill_add_anchors()
  foothill_add_filter(ascendcl ascendcl acl/acl.h acl/acl_base.h acl/acl_op.h acl/acl_rt.h foothill)
  foothill_add_filter(nnopbase nnopbase aclnn)
  foothill_add_filter(opapi opapi aclnnop)
  foothill_add_filter(foothill_libacl_dvpp acl_dvpp acl/ops)
  foothill_add_filter(acl_op_compiler acl_op_compiler acl/acl_op_compiler.h)
  foothill_add_filter(foothill_libhccl hccl hccl)
  foothill_add_filter(foothill_libhcomm hcomm hccl)
  # Clients link these, and call nothing in them.
  foreach(name acl_tdt_channel ascend_hal graph runtime)
    foothill_add_filter(foothill_lib${name} ${name})  # a parent project may have a `runtime`
  endforeach()
  foothill_add_torch_npu_library()

  add_library(foothill_public INTERFACE)
  target_link_libraries(foothill_public INTERFACE ascendcl nnopbase opapi)
  set_target_properties(foothill_public PROPERTIES EXPORT_NAME Foothill)
  add_library(Foothill::Foothill ALIAS foothill_public)
  set_target_properties(foothill_libhccl PROPERTIES EXPORT_NAME hccl)
  add_library(Foothill::hccl ALIAS foothill_libhccl)
endfunction()
