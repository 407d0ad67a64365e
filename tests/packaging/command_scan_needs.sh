#!/usr/bin/env bash
# `foothill scan` tells the vendor's headers and libraries from a project's own, and says what it skips.
source "$(dirname "$0")/common.sh"

# missing <path>...: what is missing, each with its kind.
missing() {
  { foothill scan --json "$@" || true; } |
    jq -r '.calls[] | select(.status == "missing") | .name + "=" + .kind' | xargs
}

mkdir -p project/{.git,src,include/runtime,third/acl/kernels}
touch project/include/runtime/stream.h project/third/acl/kernels/own.h project/src/aclnn_own.h
printf '#include %s\n' '<acl/acl.h>' '<aclnn_ceil.h>' '<acl/libacl.h>' '"aclnn_own.h"' '"acl/kernels/own.h"' \
  '"runtime/stream.h"' '"runtime/generated.h"' '"graph/node.h"' >project/src/own.cpp
expect 0 foothill scan project
same "$(missing project/src)" "acl/kernels/own.h=header"
same "$(cd project/third/acl && missing . ../../src)" ""
for header in acl/acl_teleport.h aclnn_teleport.h atb/atb_infer.h ge/ge_api.h graph/operator_reg.h \
  hccl/teleport.h kernel_operator.h register/op_def_registry.h runtime/rt.h runtime/mem.h tiling/tiling_api.h; do
  echo "#  include <$header>  // the vendor's" >project/src/vendor.cpp
  expect 1 foothill scan project
  same "$(missing project)" "$header=header"
done
rm project/src/vendor.cpp

# The vendor's libraries, as far as a linker needs them.
mkdir vendor built
for name in atb graph runtime; do
  echo 'extern "C" void rtTeleport() {} namespace ge { void Teleport(int) {} }' |
    g++ -shared -fPIC -x c++ - -o vendor/lib$name.so
done
# link <body> <library>...
link() {
  echo "extern \"C\" void rtTeleport(); namespace ge { void Teleport(int); } void f() { $1; }" |
    g++ -shared -fPIC -x c++ - -o built/libuser.so -Lvendor "-L$prefix/lib64" -Wl,--no-as-needed "${@:2}"
}
link '' -latb -lascendcl -lacl_op_compiler
expect 1 foothill scan built
says 'missing  libatb.so  "built/libuser.so"'
same "$(missing built)" libatb.so=library
expect 0 foothill scan built vendor
link '' -lgraph
expect 0 foothill scan built
link 'rtTeleport()' -lruntime
[[ $(missing built) == *rtTeleport=function ]] || fail "a call into libruntime.so passed"
link 'ge::Teleport(1)' -lgraph
[[ $(missing built) == "ge::Teleport(int)=function"* ]] || fail "a call into libgraph.so passed"

# Other languages and links get notes, and the status stays what the rest makes it.
touch project/{a.py,src/b.PY,lib.rs,.git/hook.py}
ln -s ../vendor project/outside
ln -s src project/inside
ln -s absent project/gone.c
expect 0 foothill scan project
says 'Note: Python is not read, so 2 files were skipped, such as "project/a.py"' \
  'Note: Rust is not read, so "project/lib.rs" was skipped' \
  '"project/outside" was skipped: it is a link to a folder' '"project/gone.c" was skipped: it is a link to nothing'
[[ $output != *inside* ]] || fail "a folder that was read is said to be skipped"
same "$(foothill scan --json project | jq -c .skipped)" \
  '[{"language":"Python","files":["project/a.py","project/src/b.PY"]},{"language":"Rust","files":["project/lib.rs"]}]'
echo 'int x = aclrtTeleport();' >project/call.c
expect 1 foothill scan project
mkdir python
touch python/a.py
for path in python python/a.py; do
  expect 2 foothill scan $path
  says "Python is not read"
done
printf 'BC\xC0\xDE as clang -flto writes' >bitcode.o
ar rcS bitcode.a bitcode.o
for path in bitcode.o bitcode.a; do
  expect 2 foothill scan $path
  says -flto
done
