#!/usr/bin/env bash
# Each library exports the functions that its headers declare, and nothing else.
source "$(dirname "$0")/common.sh"

declared() {
  (cd "$prefix/include" && find "$@" -name '*.h' -exec cat {} +) | grep -v '^#' | tr '\n' ' ' |
    grep -oP 'ACL_FUNC_VISIBILITY [^(;]*?\K\w+(?=\()' | sort
}

exported() {
  nm --dynamic --defined-only --format=posix "$prefix/lib64/$1" | cut -d' ' -f1 | sort
}

# expect_exports <library> <header folder>...
expect_exports() {
  declared "${@:2}" >declared.txt
  exported "$1" >exported.txt
  diff --unified=0 declared.txt exported.txt || fail "$1 does not export exactly ${*:2}"
}

expect_exports libfoothill.so acl aclnn aclnnop foothill
expect_exports libascendcl.so acl foothill
expect_exports libnnopbase.so aclnn
expect_exports libopapi.so aclnnop
