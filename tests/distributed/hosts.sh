#!/usr/bin/env bash
# One job on two hosts, which are network namespaces that this script makes and joins by a cable.
source "$(dirname "$0")/common.sh"

a=foothill-$$-a b=foothill-$$-b
if ! ip netns add "$a" 2>/dev/null; then
  echo "Skipped: making a network namespace needs iproute2, and root"
  exit 77
fi
trap 'end_ranks; ip netns delete "$a"; ip netns delete "$b"; rm -rf "$folder"' EXIT
ip netns add "$b"
ip link add cable netns "$a" type veth peer name cable netns "$b"
number=0
for host in "$a" "$b"; do
  ip -netns "$host" address add "192.0.2.$((++number))/24" dev cable
  for link in lo cable; do ip -netns "$host" link set $link up; done
done

# Ranks 0 and 1 are on the first host, and 2 and 3 on the second.
start_all() {
  for rank in 0 1; do on="ip netns exec $a env HCCL_IF_IP=192.0.2.1" start $rank "$@"; done
  for rank in 2 3; do on="ip netns exec $b env HCCL_SOCKET_IFNAME=^docker" start $rank "$@"; done
}

new_job plain 4
start_all fill reduce wait print
for rank in 0 1 2 3; do ends $rank 0 "sum 10"; done

new_job root_on_loopback 2
on="ip netns exec $a" start 0
on="ip netns exec $b env HCCL_IF_IP=192.0.2.2" start 1
ends 1 1 "made on another host" HCCL_IF_IP

new_job rank_on_loopback 2
on="ip netns exec $a env HCCL_IF_IP=192.0.2.1" start 0
on="ip netns exec $b" start 1
for rank in 0 1; do ends $rank 1 "rank 1 listens only on its loopback"; done

new_job killed 4
start_all fill fork print train
await_text 3 sum
kill -KILL "${pids[$job.3]}"
for rank in 0 1 2; do ends $rank 1 "foothill: rank 3 has ended"; done

new_job cut 4
start_all fill reduce wait print train
for rank in 0 1 2 3; do await_text $rank sum; done
ip -netns "$a" link set cable down
for rank in 0 1; do
  ends $rank 1 "not answered for 8 s"
  grep --quiet '^foothill: rank [23] has not' "$job.$rank.log" || fail "rank $rank names no lost rank"
done
for rank in 2 3; do ends $rank 1 "foothill: rank 0 has not answered for 8 s"; done
