#!/usr/bin/env bash
# Each library exports the functions that its headers declare, and nothing else; and none that was
# ever released has gone.
source "$(dirname "$0")/common.sh"

declared() {
  (cd "$prefix/include" && find "$@" -maxdepth 1 -name '*.h' -exec cat {} +) | grep -v '^#' | tr '\n' ' ' |
    grep -oP 'ACL_FUNC_VISIBILITY [^(;]*?\K\w+(?=\()' | sort
}

exported() {
  nm --dynamic --defined-only --format=posix "$prefix/lib64/$1" | cut -d' ' -f1 | sort
}

# expect_exports <library> <header, or folder of them>...
expect_exports() {
  declared "${@:2}" >declared.txt
  exported "$1" >exported.txt
  diff --unified=0 declared.txt exported.txt || fail "$1 does not export exactly ${*:2}"
}

expect_exports libfoothill.so acl acl/ops aclnn aclnnop foothill hccl
expect_exports libascendcl.so acl/acl{,_base,_mdl,_op,_rt}.h foothill
expect_exports libacl_op_compiler.so acl/acl_op_compiler.h
expect_exports libhccl.so hccl
expect_exports libhcomm.so hccl
expect_exports libnnopbase.so aclnn
expect_exports libopapi.so aclnnop
expect_exports libacl_dvpp.so acl/ops
for library in lib{acl_tdt_channel,ascend_hal,graph,runtime}.so; do
  same "$(exported "$library")" ""
done

for library in lib{acl_dvpp,acl_op_compiler,ascendcl,ge_runner,hccl,hcomm,nnopbase,opapi}.so; do
  exported $library | sed "s/^/$library /"
done >exported.txt
gone=$(comm -23 "$here/released_symbols.txt" exported.txt)
[[ -z $gone ]] || fail "released programs may call these, so they must stay:"$'\n'"$gone"
new=$(comm -13 "$here/released_symbols.txt" exported.txt)
[[ -z $new ]] || fail "add these to released_symbols.txt, in order:"$'\n'"$new"
