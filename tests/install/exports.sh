#!/usr/bin/env bash
# Each library exports the functions that its headers declare, and nothing else; and none that was
# ever released has gone.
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
same "$(exported libacl_op_compiler.so)" ""

for library in libascendcl.so libnnopbase.so libopapi.so; do
  exported $library | sed "s/^/$library /"
done >exported.txt
gone=$(comm -23 "$here/released_symbols.txt" exported.txt)
[[ -z $gone ]] || fail "released programs may call these, so they must stay:"$'\n'"$gone"
new=$(comm -13 "$here/released_symbols.txt" exported.txt)
[[ -z $new ]] || fail "add these to released_symbols.txt, in order:"$'\n'"$new"
