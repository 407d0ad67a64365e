#!/usr/bin/env bash
# A library that is too old stops configuring, with its minimum. The second argument is the source.
source "$(dirname "$0")/common.sh"

mkdir fmt
touch fmt/fmt-config.cmake
echo 'set(PACKAGE_VERSION 7.1.3)' >fmt/fmt-config-version.cmake
expect 1 cmake -S "$2" -B build -G Ninja -DBUILD_TESTING=OFF "-Dfmt_DIR=$PWD/fmt"
says "Foothill needs fmt 8.0 or later, and found 7.1.3"
