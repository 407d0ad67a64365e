#!/usr/bin/env bash
# `foothill run --dry-run`: its settings, and its report as text and as JSON.
source "$(dirname "$0")/common.sh"

cat >job.c <<'END'
#include <acl/acl.h>
#include <aclnnop/aclnn_mm.h>
#include <aclnnop/aclnn_argmax.h>
static aclTensor* matrix(int64_t rows, int64_t columns, aclDataType dtype, void* data) {
  const int64_t shape[] = {rows, columns};
  return aclCreateTensor(shape, 2, dtype, NULL, 0, ACL_FORMAT_ND, shape, 2, data);
}
int main(void) {
  const int64_t n = 65536;
  void *a, *b, *c, *d;
  uint64_t size;
  int64_t best = 1;
  aclOpExecutor* executor;
  aclrtSetDevice(0);
  aclrtMalloc(&c, 1 << 30, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtFree(c);
  aclrtMalloc(&a, n * n * 4, ACL_MEM_MALLOC_HUGE_FIRST);
  if (aclrtMalloc(&b, n * n * 4 + 8, ACL_MEM_MALLOC_HUGE_FIRST)) return 1;
  aclrtMalloc(&d, n * 8, ACL_MEM_MALLOC_HUGE_FIRST);
  aclnnMmGetWorkspaceSize(matrix(n, n, ACL_FLOAT, a), matrix(n, n, ACL_FLOAT, a), matrix(n, n, ACL_FLOAT, b), 0, &size, &executor);
  aclnnMm(NULL, 0, executor, NULL);
  aclnnArgMaxGetWorkspaceSize(matrix(n, n, ACL_FLOAT, b), 1, true, matrix(n, 1, ACL_INT64, d), &size, &executor);
  aclnnArgMax(NULL, 0, executor, NULL);
  aclrtSynchronizeDevice();
  aclrtMemcpy(&best, 8, d, 8, ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtFree(b);
  aclrtMalloc(&c, 1 << 30, ACL_MEM_MALLOC_HUGE_FIRST);
  return (int)best;
}
END
gcc -g job.c "-I$prefix/include" "-L$prefix/lib64" "${libraries[@]}" -o job

expect 0 foothill run --report 'a report.json' --trace trace.json ./job
[[ $output == "foothill: this is a DRY RUN"*"foothill: this was a DRY RUN"* ]] || fail "$output"
says "device 0 (Ascend910B3): peak memory 32.0 GiB of 64.0 GiB (50%)" "16.0 GiB at job.c:18 in main" \
  "read at job.c:25 in main. The sizes after that are a guess" "workspaces and buffers are not counted"
device() { jq --compact-output ".devices[0] | $1" 'a report.json'; }
same "$(device '[.memory, .peak_memory, .out_of_memory]')" "[$((64 << 30)),$(((32 << 30) + 8 + (1 << 19))),null]"
same "$(device '.allocated_at_peak | map(.place)')" '["job.c:18 in main","job.c:17 in main","job.c:19 in main"]'
same "$(device '.operators[0] | [.name, .calls, .skipped, .product_operations, .bytes]')" \
  "[\"aclnnMm\",1,1,$((2 * 65536 ** 3)),$((48 << 30))]"
same "$(jq '[.[] | select(.name == "device 0 memory") | .args.bytes] | max' trace.json)" "$(device .peak_memory)"

expect 1 foothill run --report 'a report.json' --memory ' 20 gb' ./job
says "peak memory 16.0 GiB of 20.0 GiB" "Out of memory at job.c:18 in main"
same "$(device .out_of_memory.place)" '"job.c:18 in main"'

expect 2 foothill run --dry-run --soc 310P3 ./job
says "FOOTHILL_MEMORY is not set" Ascend310P3
expect 0 run FOOTHILL_DRY_RUN=On FOOTHILL_SOC=910B4 FOOTHILL_MEMORY=40G FOOTHILL_LOG=off ./job
says "DRY RUN on Ascend910B4 with 40.0 GiB"
FOOTHILL_DRY_RUN_LIMIT=big expect 2 foothill run --dry-run ./job
says 'FOOTHILL_DRY_RUN_LIMIT is "big"'
expect 2 foothill run --report job.c ./job
expect 2 foothill run --report trace.json ./job
says "is not a dry run's report"

# The checks that need no values still run.
expect 3 foothill run --dry-run --checks +nan,-leak ./job
says "[uninitialized] aclnnMm" ": 2 errors, 0 warnings"
