#!/usr/bin/env bash
# A CMake project builds Foothill from a git URL. The second argument is the source folder.
source "$(dirname "$0")/common.sh"

git init --quiet --initial-branch=main upstream
cp --recursive "$2"/{CMakeLists.txt,LICENSE,cmake,examples,include,packaging,src,tests} upstream
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false \
  commit --quiet --message=test

cp "$here"/{client/CMakeLists.txt,linked.c,require.h} .
expect 0 cmake -S . -B build -G Ninja "-DURL=file://$PWD/upstream" -DFOOTHILL_VECTORS=OFF
grep --quiet -- -O3 build/build.ninja || fail "with no build type, Foothill is not optimised"
# The rest of the suite tests optimised code, and this builds in a third of the time.
expect 0 cmake build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DFOOTHILL_EIGEN=OFF
expect 0 cmake --build build --parallel "$(nproc)"
expect 0 build/client

expect 0 cmake --install build --prefix installed
[[ ! -e installed ]] || fail "Foothill added its own files to the project's installation"
