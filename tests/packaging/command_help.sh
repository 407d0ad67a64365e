#!/usr/bin/env bash
# The command explains itself, and what was mistyped.
source "$(dirname "$0")/common.sh"

for command in "" run ops scan info; do
  expect 0 foothill $command --help
  says "[OPTIONS]" Examples: "  foothill $command"
done
expect 2 foothill
says Usage:
expect 0 foothill help scan
says --json
expect 0 foothill --version
[[ $output =~ ^foothill\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "the version is $output"

# refused <what the message says> <argument>...
refused() {
  expect 2 foothill "${@:2}"
  says "$1"
}
refused "did you mean scan?" sacn .
refused "it takes run, ops, scan or info" teleport
refused "did you mean --streams?" run --stream lazy true
refused "did you mean --json?" ops --jsno
refused "did you mean Ascend310P3?" info --soc Ascend31P3
refused '--streams is "lzy"; it takes eager, lazy; did you mean lazy?' run --streams lzy true
refused '--devices is "0"; it takes a whole number from 1 to 16' run --devices 0 true
refused --soc run --soc
refused "name a program" run --soc 910A --
refused "name a binary" scan
refused "one name at most" ops ceil sigmoid
refused "no operand" info extra

expect 2 bash -c '"$1" ops ceil >/dev/full' - "$prefix/bin/foothill"
says "No space left"
