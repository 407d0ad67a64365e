# libfoothill.so holds all code and state. The libraries with the vendor's names are ELF filters onto
# it: a program links against their symbols and records their names, and the loader binds the calls
# to libfoothill.so. The public headers are the list of what is exported.

# Sets <result> to the functions that the headers in the given folders of include/ declare.
function(foothill_declared_functions result)
  set(functions "")
  foreach(folder IN LISTS ARGN)
    file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/${folder}/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header IN LISTS headers)
      file(READ ${header} text)
      string(REGEX MATCHALL "\nACL_FUNC_VISIBILITY[^(]+" declarations "${text}")
      list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
      list(APPEND functions ${declarations})
    endforeach()
  endforeach()
  set(${result} ${functions} PARENT_SCOPE)
endfunction()

function(foothill_add_filter name)
  foothill_declared_functions(stubs ${ARGN})
  list(TRANSFORM stubs REPLACE "(.+)" "STUB(\\1)")
  list(JOIN stubs "\n" stubs)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/filter.c.in ${name}.c @ONLY)

  add_library(${name} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_dependencies(${name} foothill)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  target_link_options(${name} PRIVATE "LINKER:--filter=$<TARGET_SONAME_FILE_NAME:foothill>")
  target_include_directories(${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  set_target_properties(${name} PROPERTIES INSTALL_RPATH "$ORIGIN" BUILD_WITH_INSTALL_RPATH ON)
endfunction()

function(foothill_add_public_libraries)
  cmake_parse_arguments(ARG "" "" "ROOMS" ${ARGN})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)

  foothill_declared_functions(exports acl aclnn aclnnop foothill)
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

  foothill_add_filter(ascendcl acl foothill)
  foothill_add_filter(nnopbase aclnn)
  foothill_add_filter(opapi aclnnop)
  foothill_add_filter(acl_op_compiler)  # clients link it, and call nothing in it

  add_library(foothill_public INTERFACE)
  target_link_libraries(foothill_public INTERFACE ascendcl nnopbase opapi)
  set_target_properties(foothill_public PROPERTIES EXPORT_NAME Foothill)
  add_library(Foothill::Foothill ALIAS foothill_public)
endfunction()
