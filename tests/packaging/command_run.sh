#!/usr/bin/env bash
# `foothill run` is the program: its arguments, input, status and signals.
source "$(dirname "$0")/common.sh"

gcc "$here/linked.c" "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}" -o "程序 one"
expect 127 "./程序 one"
expect 0 foothill run -- "./程序 one"
expect 127 foothill run "程序 one"
says "did you mean ./程序 one?"
expect 126 foothill run "$here/linked.c/x"

expect 0 foothill run -- printf '<%s>' '[a,b]' '' 'x y' '$(exit 1)' -- --soc
same "$output" '<[a,b]><><x y><$(exit 1)><--><--soc>'
expect 0 foothill run printf '%s' --help
same "$output" --help
same "$(echo text | foothill run cat)" text
expect 42 foothill run sh -c 'exit 42'
expect 143 foothill run sh -c 'kill -TERM $$'

"$prefix/bin/foothill" run sh -c 'trap "exit 7" USR1; touch ready; while sleep 0.01; do :; done' &
until [[ -e ready ]]; do sleep 0.01; done
kill -USR1 $!
status=0
wait $! || status=$?
same $status 7

# As a Windows editor saves it: a byte-order mark, and CR LF.
printf '\xEF\xBB\xBF' >sample
sed 's/$/\r/' >>sample <<'END'
#include "acl/acl.h"
#include <stdlib.h>
int main(int argc, char** argv) {
  uint32_t count = 0;
  aclrtGetDeviceCount(&count);
  printf("%s %u %s %s", aclrtGetSocName(), count, getenv("FOOTHILL_STREAMS"), argv[argc - 1]);
  return STATUS;
}
END
mkdir tmp
export TMPDIR=$PWD/tmp CXXFLAGS="-Wall -DSTATUS=5" CFLAGS=-DSTATUS=5
for name in '样例 $(x);.cpp' -dash.c SHOUTED.CPP; do
  cp sample "./$name"
  expect 5 foothill run --soc ' 310p3' --streams lazy --devices 4 -- "$name" "last one"
  same "$output" "Ascend310P3 4 lazy last one"
done

expect 0 foothill run --stats "$here/../../examples/demo.cpp"
[[ $output =~ foothill:\ aclnnSigmoid\ +1\  ]] || fail "no count of sigmoid's launches in: $output"

expect 2 foothill run --backend gpu true
says '--backend is "gpu"' "cpu, cuda"
if [[ ! -e $prefix/lib64/libfoothill_cuda.so ]]; then
  expect 2 foothill info --backend cuda
  says "-DFOOTHILL_CUDA=ON"
fi

echo 'int main() { return aclrtTeleport(); }' >broken.cpp
expect 1 foothill run broken.cpp
says aclrtTeleport '"broken.cpp" did not compile'
expect 127 foothill run absent.cpp
says 'cannot read "absent.cpp"'
CXX=no-such-compiler expect 127 foothill run broken.cpp
says "set CXX"
TMPDIR=absent expect 2 foothill run broken.cpp
says TMPDIR

echo 'int helper(void) { return 9; }' | gcc -c -x c - -o helper.o
echo 'int helper(void); int main(void) { return helper(); }' >main.c
LDLIBS=helper.o expect 9 foothill run main.c

printf '#!/bin/sh\nkill -TERM $PPID\nexec sleep 1000\n' >endless
chmod +x endless
CC=./endless expect 143 foothill run main.c
same "$(ls -A tmp)" ""
