#!/usr/bin/env bash
# The prefix looks like the vendor's toolkit. The second argument is the source's include folder.
source "$(dirname "$0")/common.sh"

diff --recursive "$2" "$prefix/include" || fail "the installed headers are not the public ones"

for name in libascendcl.so libnnopbase.so libopapi.so libacl_op_compiler.so; do
  library=$prefix/lib64/$name
  [[ -f $library ]] || fail "$name is not installed"
  [[ $(dynamic_entries SONAME "$library") == "$name" ]] || fail "$name has another SONAME"
done

for library in "$prefix"/lib64/*.so "$prefix"/bin/{foothill,npu-smi}; do
  if { dynamic_entries RUNPATH "$library" && dynamic_entries RPATH "$library"; } | grep -E '(^|:)/'; then
    fail "$library has an absolute search path, so the prefix cannot be moved"
  fi
done

for path in opp bin/setenv.bash ascend-toolkit/{set_env.sh,latest/{include/acl/acl.h,lib64/libopapi.so}}; do
  [[ -e $prefix/$path ]] || fail "$path is not installed"
done
