# shellcheck shell=bash
# For the scripts that run rank.cpp, whose path is their argument.
set -euo pipefail
set -m  # each rank has a process group, with whatever it forks

program=$1
folder=$(mktemp --directory)
declare -A pids
unset FOOTHILL_LOG HCCL_IF_IP HCCL_SOCKET_IFNAME RANK
export HCCL_EXEC_TIMEOUT=100

end_ranks() {
  for pid in "${pids[@]}"; do kill -KILL -- "-$pid" 2>/dev/null || true; done
}
trap 'end_ranks; rm -rf "$folder"' EXIT
cd "$folder"

fail() {
  echo "FAILED: $job: $*"
  tail --lines=20 "$job".*.log
  exit 1
}

# new_job <name> <ranks>
new_job() { job=$1 size=$2; }

# start <rank> <step>...; `on` may hold a command to run it with.
start() {
  ${on:-} "$program" "$job.root" "$size" "$@" >"$job.$1.log" 2>&1 &
  pids[$job.$1]=$!
}

# says <rank> <text>...
says() {
  for text in "${@:2}"; do
    grep --quiet --fixed-strings -- "$text" "$job.$1.log" || fail "rank $1 does not say \"$text\""
  done
}

# ends <rank> <status> <text that it says>...
ends() {
  local status=0
  wait -f "${pids[$job.$1]}" 2>/dev/null || status=$?
  ((status == $2)) || fail "rank $1 ended with $status, and not $2"
  says "$1" "${@:3}"
}

# await_text <rank> <text>
await_text() {
  for _ in {1..600}; do
    ! grep --quiet --no-messages --fixed-strings -- "$2" "$job.$1.log" || return 0
    sleep 0.1
  done
  says "$@"
}
