#!/usr/bin/env bash
# The demo, which is the first argument, shows every operator and says which ones a chip lacks.
set -euo pipefail

# expect <chip> <pattern for a whole line, with single spaces>...
expect() {
  local output pattern
  output=$(FOOTHILL_SOC=$1 FOOTHILL_LOG=off "$demo" | tr --squeeze-repeats ' ')
  for pattern in "${@:2}"; do
    if ! grep --quiet --line-regexp -- "$pattern" <<<"$output"; then
      printf 'FAILED: no line matches "%s" in:\n%s\n' "$pattern" "$output" >&2
      exit 1
    fi
  done
}

demo=$1

expect '' \
  'Foothill .*: chip Ascend910B3, SIMD target \(avx512\|avx2\|neon\|scalar\), threads [1-9].*' \
  'sigmoid(x) 0 0.0009111 0.3775 0.5 0.9241 1' \
  'ceil(x) -inf -7 -0 0 3 20' \
  'fmod(x, 3) -\?nan -1 -0.5 0 2.5 2' \
  'x == 2.5 0 0 0 0 1 0' \
  'isneginf(x) 1 0 0 0 0 0'

expect 310P3 \
  'Foothill .*: chip Ascend310P3, .*' \
  'ceil(x) -inf -7 -0 0 3 20' \
  'x == 2.5 not on this chip .*Ascend910.*' \
  'isneginf(x) not on this chip .*Ascend910B3.*'
