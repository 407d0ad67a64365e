#!/usr/bin/env bash
# pkg-config gives the flags for a prefix that has been moved.
source "$(dirname "$0")/common.sh"

cp --archive "$prefix" moved
source moved/set_env.sh
same "foothill $(pkg-config --modversion foothill)" "$(foothill --version)"
read -ra flags < <(pkg-config --cflags --libs foothill)
gcc "$here/linked.c" "${flags[@]}" -o client
expect 0 ./client
expect 0 ldd client
says "moved/lib64/libfoothill.so"
