#!/usr/bin/env bash
# The operators' headers and the support table are what `make operator-files` would write.
source "$(dirname "$0")/common.sh"

foothill ops --json | python3 "$2/scripts/write_operator_files.py" written
for path in include/aclnnop docs/support.md; do
  diff --recursive "$2/$path" "written/$path" || fail "$path is stale: run make operator-files"
done
