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

expect 0 npu-smi -v
says emulated
expect 0 npu-smi --help
says "npu-smi info"
expect 2 npu-smi set -t reset
says '"set -t reset" is not emulated'
FOOTHILL_DEVICES=99 expect 2 npu-smi info
same "$output" 'npu-smi: FOOTHILL_DEVICES is "99"; it takes a whole number from 1 to 16'
