#!/usr/bin/env bash
# npu-smi has the layout that clients' scripts parse.
source "$(dirname "$0")/common.sh"

export PATH=$prefix/bin:$PATH

same "$(npu-smi info | awk 'NR == 7 {print $3}')" 910B3

export FOOTHILL_SOC=310p3 FOOTHILL_DEVICES=3 FOOTHILL_MEMORY=8G
expect 0 npu-smi info
says Emulated "0 / 8192"
same "$(awk 'NR == 2 {print $2, $4} NR >= 7 && $5 == "OK" {print NR, $2, $3}' <<<"$output" | xargs)" \
  "npu-smi Version: 7 0 310P3 10 1 310P3 13 2 310P3"
same "$(sed -n '1p; 3p; 6p' <<<"$output" | tr -d '+' | tr --squeeze-repeats '=-' | xargs)" "- - ="
same "$(ASCEND_RT_VISIBLE_DEVICES=0,2 npu-smi info -l | awk '/Total Count/ {print $NF}')" 2

expect 0 npu-smi info -m
same "$(head -1 <<<"$output" | sed -E 's/^\s+//; s/ {2,}/,/g')" "NPU ID,Chip ID,Chip Logic ID,Chip Name"
same "$(tail -n +2 <<<"$output" | xargs)" "0 0 0 Ascend 310P3 1 0 1 Ascend 310P3 2 0 2 Ascend 310P3"

# field <name>: its value in $output.
field() { sed -En "s/^\s*$1\s*: //p" <<<"$output"; }
expect 0 npu-smi info -t board -i 2
same "$(field 'NPU ID'),$(field 'Chip Count'),$(field 'Chip Name')" 2,1,
same "$(field 'PCIe Bus Info')" "$(npu-smi info | awk 'NR == 14 {print $4}')"
# Builds name the chip from these fields.
for chip in $(foothill ops ceil --json | jq -r '.chips[]'); do
  FOOTHILL_SOC=$chip expect 0 npu-smi info -i 1 -c 0 -t board
  name=$(field 'Chip Type')$(field 'Chip Name')_$(field 'NPU Name')
  same "${name%_}" "$chip"
done
expect 0 npu-smi info -i 0 -t health
same "$(field Health)" OK
for case in "-t board:needs -i" "-t board -i 3:an id below 3" "-t board -i -1:an id below 3" \
  "-t board -i 0 -c 1:only chip 0" "-t board -i:not emulated" "-t topo:not emulated"; do
  expect 2 npu-smi info ${case%%:*}
  says "${case#*:}"
done

expect 0 npu-smi -v
says emulated
expect 0 npu-smi --help
says "npu-smi info"
expect 2 npu-smi set -t reset
says '"set -t reset" is not emulated'
FOOTHILL_DEVICES=99 expect 2 npu-smi info
same "$output" 'npu-smi: FOOTHILL_DEVICES is "99"; it takes a whole number from 1 to 16'
