#!/usr/bin/env bash
# Ranks as processes: their results, their deaths, and what the checker and the trace see.
source "$(dirname "$0")/common.sh"

new_job plain 3
for rank in 0 1 2; do start $rank fill reduce wait print; done
for rank in 0 1 2; do ends $rank 0 "sum 6"; done

new_job exit_without_destroy 2
start 0 fill reduce wait exit
start 1 fill reduce wait sleep print
ends 0 0
ends 1 0 "sum 3"

# Rank 0 has the rendezvous, and a child keeps Gloo's connections open.
for victim in 0 2; do
  for child in fill fork; do
    new_job "death_${victim}_$child" 3
    for rank in 0 1 2; do
      if ((rank == victim)); then start $rank $child reduce wait die; else start $rank reduce wait reduce wait; fi
    done
    ends 1 1 "foothill: rank $victim has ended"
    ends $((2 - victim)) 1 "foothill: rank $victim has ended"
  done
done

# Rank 2 waits only for rank 1, and there is no rendezvous to tell it of that one's failure.
new_job death_along_a_pipeline 3
start 0 reduce wait sleep die
for rank in 1 2; do start $rank fork reduce wait receive wait; done
for rank in 1 2; do ends $rank 1 "foothill: rank 0 has ended"; done

new_job death_in_mid_transfer 3
for rank in 0 1 2; do start $rank fill print train; done
await_text 1 sum
sleep 0.2
kill -KILL "${pids[$job.1]}"
for rank in 0 2; do ends $rank 1 "foothill: rank 1 has ended"; done

new_job late 3
export HCCL_EXEC_TIMEOUT=3
for rank in 0 2; do RANK=$((rank + 4)) start $rank reduce wait; done
RANK=5 start 1 sleep sleep sleep sleep reduce
for rank in 0 1 2; do
  ends $rank 1 "has waited 1.5 s for rank 1 (rank 5 of the job) in HcclAllReduce(count 1048576, FP32, SUM)" \
    "has waited 3 s for rank 1" HCCL_EXEC_TIMEOUT
done
says 0 "status 507048"
says 1 "status 9"
export HCCL_EXEC_TIMEOUT=100

new_job checked 2
export FOOTHILL_CHECK=on
FOOTHILL_TRACE=trace.json start 0 fill reduce wait print
start 1 reduce print wait
ends 0 0 "0 errors, 0 warnings"
ends 1 0 "[uninitialized] HcclAllReduce: sendBuf is read" \
  "[missing-wait] aclrtMemcpy reads bytes that HcclAllReduce writes"
jq --exit-status '[.traceEvents? // . | .[] | select(.name == "HcclAllReduce") | .cat] | sort == ["call", "collective"]' \
  trace.json >/dev/null || fail "the trace lacks the collective"
