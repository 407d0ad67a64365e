#!/usr/bin/env bash
# `foothill info` shows the settings that hold, and runs its self-test.
source "$(dirname "$0")/common.sh"

FOOTHILL_DEVICES=2 FOOTHILL_MEMORY=1g FOOTHILL_SIMD=scalar FOOTHILL_THREADS=3 \
  expect 0 foothill info --soc 310p3
output=$(tr --squeeze-repeats ' ' <<<"$output")
says "Version $(foothill --version | cut -d' ' -f2)" "Prefix $(realpath "$prefix")" "Chip Ascend310P3" \
  "Devices 2 of 1024 MiB" "SIMD target scalar" "Threads 3" "Self-test passed"

expect 0 foothill info --soc 910_9382
says 9.1.0 "Ascend910_9382 (emulated, with the operators and dtypes of Ascend910B3)"

FOOTHILL_FAULT=wait:2 expect 1 foothill info
says FAILED FOOTHILL_FAULT
FOOTHILL_SIMD=mmx expect 2 foothill info
says 'FOOTHILL_SIMD is "mmx"'

# Another libascendcl.so on the search path is not taken for Foothill's.
echo 'const char* aclrtGetSocName(void) { return "other"; }' | gcc -shared -x c - -o libascendcl.so
LD_LIBRARY_PATH=$PWD expect 0 foothill info
says Ascend910B3
