#!/usr/bin/env bash
# Choosing the CUDA back end, and what is said when it cannot work.
#
# Usage: command.sh <build folder> <folder of the host's build of the back end> <demo>
source "$(dirname "$0")/../packaging/common.sh"
on_host=$2
demo=$3

real=$prefix/lib64/libfoothill_cuda.so
same "$(nm --dynamic --defined-only --format=posix "$real" | awk '$2 == "T" { print $1 }')" foothill_backend
for library in "$real" "$prefix/lib64/libfoothill.so"; do
  [[ $(dynamic_entries NEEDED "$library") != *cuda* ]] || fail "$library needs a library of CUDA's to load"
done

# The real library, on a machine with no driver or with its GPUs hidden.
CUDA_VISIBLE_DEVICES=-1 expect 1 foothill run --backend ' CUDA' "$demo"
says 'aclInit: FOOTHILL_BACKEND is "cuda", but there is no usable NVIDIA GPU or driver (cudaError'
[[ $output != *"sigmoid(x)"* ]] || fail "it fell back to the CPU"
CUDA_VISIBLE_DEVICES=-1 expect 2 foothill info --backend cuda
says "no usable NVIDIA GPU"

with_stand_in() { env FOOTHILL_BACKEND=cuda LD_LIBRARY_PATH="$on_host" "$@"; }

expect 0 "$demo"
on_cpu=${output//-nan/ nan}
expect 0 with_stand_in "$demo"
says "cuda (stand-in)"
same "$(tail -n +2 <<<"${output//-nan/ nan}")" "$(tail -n +2 <<<"$on_cpu")"
expect 0 with_stand_in FOOTHILL_CHECK=on FOOTHILL_STATS=on "$demo"
says ": 0 errors, 0 warnings"
expect 0 with_stand_in FAKE_CUDA_TAKEN=1 ASCEND_RT_VISIBLE_DEVICES=1 "$demo"
expect 1 with_stand_in FAKE_CUDA_TAKEN=1 "$demo"
expect 1 with_stand_in FAKE_CUDA_FAULT=700 "$demo"
says "aclrtSynchronizeStream: cudaStreamSynchronize gave cudaErrorIllegalAddress"

expect 0 with_stand_in "$prefix/bin/npu-smi" info -l
says ": 2"

cat >count.c <<'END'
#include <acl/acl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
  uint32_t count = 0;
  aclrtGetDeviceCount(&count);
  if (fork() == 0) return printf("child %d\n", aclInit(NULL)) < 0;
  wait(NULL);
  setenv("ASCEND_RT_VISIBLE_DEVICES", "1", 1);
  return printf("parent %d\n", aclInit(NULL)) < 0;
}
END
gcc count.c "-I$here/../../include" "-L$prefix/lib64" "${libraries[@]}" -o count
expect 0 with_stand_in LD_LIBRARY_PATH="$on_host:$prefix/lib64" ./count
says "child 200006" "parent 100000" "ASCEND_RT_VISIBLE_DEVICES has changed"
