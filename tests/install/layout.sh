#!/usr/bin/env bash
# The prefix looks like the vendor's toolkit. The second argument is the source's include folder.
source "$(dirname "$0")/common.sh"

diff --recursive "$2" "$prefix/include" || fail "the installed headers are not the public ones"

for name in libascendcl.so libnnopbase.so libopapi.so; do
  library=$prefix/lib64/$name
  [[ -f $library ]] || fail "$name is not installed"
  [[ $(dynamic_entries SONAME "$library") == "$name" ]] || fail "$name has another SONAME"
done

for library in "$prefix"/lib64/*.so; do
  if { dynamic_entries RUNPATH "$library" && dynamic_entries RPATH "$library"; } | grep -E '(^|:)/'; then
    fail "$library has an absolute search path, so the prefix cannot be moved"
  fi
done
