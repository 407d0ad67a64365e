#!/usr/bin/env bash
# Foothill keeps its SLEEF apart from the host's, computes without it, and may be first
# loaded in the child of a process that has used OpenMP.
source "$(dirname "$0")/common.sh"
export FOOTHILL_THREADS=2

# host <library> <compiler flag>...
host() {
  gcc -D_GNU_SOURCE "-I$prefix/include" "${@:2}" "$here/host_program.c" -ldl -lm -o host
  expect 0 ./host "$1"
}

host "$prefix/lib64/libfoothill.so"
same "$output" ""
host "$prefix/lib64/libfoothill.so" -DIMPOSTORS -rdynamic
host "$prefix/lib64/libfoothill.so" -DFORKS -fopenmp
gcc -D_GNU_SOURCE "-I$prefix/include" "-DPLUGIN=\"$prefix/lib64/libfoothill.so\"" -shared -fPIC \
  "$here/host_program.c" -ldl -lm -o plugin.so
host ./plugin.so

cp "$prefix/lib64/libfoothill.so" .
host ./libfoothill.so
[[ $(foothill info) == *scalar* ]] || says "libfoothill_sleef.so cannot be loaded"
