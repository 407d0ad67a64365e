#!/usr/bin/env bash
# The libraries that CMake's GET_RUNTIME_DEPENDENCIES finds for a program are enough to run it.
source "$(dirname "$0")/common.sh"

gcc "$here/linked.c" "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}" -o program
cat >bundle.cmake <<'END'
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES program DIRECTORIES "${FOLDER}"
     RESOLVED_DEPENDENCIES_VAR found POST_EXCLUDE_REGEXES "^/(usr/)?lib")
file(COPY ${found} DESTINATION bundle FOLLOW_SYMLINK_CHAIN)
END
expect 0 cmake "-DFOLDER=$prefix/lib64" -P bundle.cmake
[[ -f bundle/libfoothill.so ]] || fail "the bundle has only: $(ls bundle)"
LD_LIBRARY_PATH=$PWD/bundle expect 0 ./program
