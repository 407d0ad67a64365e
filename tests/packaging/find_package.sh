#!/usr/bin/env bash
# A CMake project finds a prefix that has been moved.
source "$(dirname "$0")/common.sh"

cp --archive "$prefix" "moved 目录"
cp "$here"/{client/CMakeLists.txt,linked.c,require.h} .
expect 0 cmake -S . -B build -G Ninja "-DCMAKE_PREFIX_PATH=$PWD/moved 目录"
expect 0 cmake --build build
expect 0 build/client
expect 0 ldd build/client
says "moved 目录/lib64/libfoothill.so"
