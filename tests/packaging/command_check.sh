#!/usr/bin/env bash
# `foothill run --check` and `--trace`: statuses, signals, and the files that they write.
source "$(dirname "$0")/common.sh"

expect 0 foothill run --check --trace 'a trace.json' "$here/../../examples/demo.cpp"
says ": 0 errors, 0 warnings"
same "$(jq -r '.[] | select(.cat == "operator" and .name == "aclnnCeil") | .args.out' 'a trace.json')" "FLOAT [6]"

source='样例 "[1]".c'
cat >"$source" <<'END'
#include <acl/acl.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  char host[4];
  void* device = NULL;
  aclrtSetDevice(0);
  aclrtMalloc(&device, 4, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(host, 4, device, 4, ACL_MEMCPY_DEVICE_TO_HOST);
  return argc > 2 ? *(char*)device : argc > 1 ? atoi(argv[1]) : 0;
}
END
expect 3 foothill run --sarif out.sarif "$source"
says "foothill: error: [uninitialized]" "at $source:8 in main" "at $source:7 in main" ": 1 error, 1 warning"
same "$(jq -c '.runs[0].results | map([.ruleId, .level, .locations[0].physicalLocation.region.startLine])' out.sarif)" \
  '[["uninitialized","error",8],["leak","warning",7]]'
same "$(jq -r '.runs[0].results[0].relatedLocations[0].physicalLocation.artifactLocation.uri' out.sarif)" \
  '%E6%A0%B7%E4%BE%8B%20%22%5B1%5D%22.c'

gcc "$source" "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}" -o faulty
expect 3 foothill run --check ./faulty
says "at ./faulty+0x" "Compile with -g"
FOOTHILL_CHECK=' On' expect 3 foothill run ./faulty
expect 0 run FOOTHILL_CHECK=1 ./faulty
expect 0 foothill run --checks -uninitialized ./faulty
says ": 0 errors, 1 warning"
FOOTHILL_CHECK=leak expect 0 foothill run --check ./faulty
expect 3 foothill run --checks '' ./faulty
expect 2 foothill run --check --checks off ./faulty
expect 0 run FOOTHILL_CHECK=1 FOOTHILL_CHECK_LOG=/proc/self/fd/999 ./faulty
says "cannot reach its" "[uninitialized]"
expect 42 foothill run --check ./faulty 42
expect 139 foothill run --sarif out.sarif ./faulty touch it
same "$(jq -r '.runs[0].results[-1].ruleId' out.sarif)" host-access

# A test runner that changes its folder, and hides its tests' output and status.
runner=(sh -c 'cd / && "$0" >/dev/null 2>&1; true' "$PWD/faulty")
expect 3 foothill run --check -- "${runner[@]}"
says "foothill: error: [uninitialized]" "foothill: warning: [leak]" "foothill: 1 error in all"
expect 3 foothill run --check -- sh -c './faulty; "$0" 2>/dev/null' "$PWD/faulty"
same "$(grep --count 'error: .uninitialized' <<<"$output")" 2  # their frames name the program differently
expect 3 foothill run --check -- foothill run --check -- sh -c './faulty 2>/dev/null; ./faulty 2>/dev/null'
same "$(grep --count 'error: .uninitialized' <<<"$output")" 1
expect 3 foothill run --checks leak --warnings-as-errors ./faulty
says "0 errors and 1 warning in all"
echo 'uninitialized:main' >known.txt
expect 0 foothill run --suppressions known.txt --trace moved.json -- "${runner[@]}"
jq --exit-status 'length > 3' moved.json >/dev/null

expect 0 foothill run --sarif out.sarif true
says "nothing was checked"
same "$(jq -c '.runs[0].results' out.sarif)" "[]"
expect 127 foothill run --check absent
expect 2 foothill run --checks races true
says '--checks is "races"' stream-race
for flag in --sarif --trace --suppressions; do
  expect 2 foothill run $flag absent/file touch started
  says "$flag is" "No such file"
done
expect 2 foothill run --trace . touch started
says "it must name a regular file"
[[ ! -e started ]] || fail "the program ran"

"$prefix/bin/foothill" run --check sh -c 'trap "exit 7" TERM; touch ready; while sleep 0.01; do :; done' &
until [[ -e ready ]]; do sleep 0.01; done
kill $!
status=0
wait $! || status=$?
same $status 7
