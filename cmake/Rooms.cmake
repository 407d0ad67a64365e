# foothill_add_room(<folder> [USES <rooms>...] [LINKS <targets>...])
#
# Makes the object library foothill_<folder> from src/<folder>. Configuring fails if one of its
# files includes a header from a room that USES does not list.
function(foothill_add_room room)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${room}/*.cpp ${room}/*.h ${room}/*.inl ${room}/*.cu)

  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" used "${include}")
      if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${used}
         AND NOT used STREQUAL room AND NOT used IN_LIST ARG_USES)
        message(FATAL_ERROR "${file} has ${include}, but ${room} may use only: ${ARG_USES}")
      endif()
    endforeach()
  endforeach()

  list(TRANSFORM ARG_USES PREPEND foothill_)
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  list(FILTER files EXCLUDE REGEX "/src/(backend/cuda|backend/cpu/modules|comm/modules)/")  # libraries of their own
  if(NOT files)
    add_library(foothill_${room} INTERFACE)
    target_link_libraries(foothill_${room} INTERFACE ${ARG_USES})
    return()
  endif()

  add_library(foothill_${room} OBJECT ${files})
  target_include_directories(foothill_${room} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(foothill_${room} PUBLIC ${ARG_USES} ${ARG_LINKS})
  # Most of a small file's compile time goes to headers, so a room's files are compiled as one.
  set_target_properties(foothill_${room} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
