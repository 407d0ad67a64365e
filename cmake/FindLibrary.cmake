# Sets FOOTHILL_<key>_LIBRARY and FOOTHILL_<key>_INCLUDE_DIR, for a library with no usable CMake
# package. The header is sought beside the library first, since the system may have another version.
function(foothill_find_library key name header)
  find_library(FOOTHILL_${key}_LIBRARY ${name})
  cmake_path(GET FOOTHILL_${key}_LIBRARY PARENT_PATH folder)
  find_path(FOOTHILL_${key}_INCLUDE_DIR ${header} HINTS ${folder}/../include)
endfunction()
