#!/usr/bin/env bash
# A C program runs whether it links the libraries or opens them.
source "$(dirname "$0")/common.sh"

flags=(-std=c99 -Wall -Wextra -Werror "-I$prefix/include")

gcc "${flags[@]}" "$here/linked.c" "-L$prefix/lib64" "${libraries[@]}" -o linked
run ./linked || fail "the linked program"

recorded=$(dynamic_entries NEEDED linked | grep -v '^libc\.so' | sort | xargs)
[[ $recorded == "libascendcl.so libnnopbase.so libopapi.so" ]] ||
  fail "a program must record only the vendor's library names, not: $recorded"

# A linker with a sysroot of its own could not resolve what libfoothill.so needs.
expect 0 run gcc "${flags[@]}" "$here/linked.c" "-L$prefix/lib64" "${libraries[@]}" -Wl,--verbose
[[ $output != *libfoothill.so* ]] || fail "the linker opens libfoothill.so"

# With only a run path, the three libraries have to find libfoothill.so themselves.
gcc "${flags[@]}" "$here/linked.c" "-L$prefix/lib64" "${libraries[@]}" \
  "-Wl,--enable-new-dtags,-rpath,$prefix/lib64" -o linked_with_run_path
run env -u LD_LIBRARY_PATH ./linked_with_run_path || fail "the program with a run path"

gcc "${flags[@]}" "$here/opened.c" -ldl -o opened
run env -u LD_LIBRARY_PATH ./opened "$prefix/lib64" || fail "the program that uses dlopen"

# Such a reference makes dlopen fail in a process that has used the other library already, as
# Python has after `import torch`.
foreign=$(readelf --relocs --wide "$prefix/lib64/libfoothill.so" | grep -E '_TP(OFF|REL).*@' || true)
[[ -z $foreign ]] || fail "static references to another library's thread-local data: $foreign"

gcc "${flags[@]}" "$here/linked.c" "-L$prefix/lib64" "${libraries[@]}" \
  -Wl,--no-as-needed -lacl_op_compiler -o linked_as_ggml_is
run ./linked_as_ggml_is || fail "the program that also links libacl_op_compiler.so"
