#!/usr/bin/env bash
# `foothill scan` finds the same calls in a source tree and in what is built from it.
source "$(dirname "$0")/common.sh"

mkdir -p "项目 a"/{src,.git}
cd "项目 a"
ln -s .. src/loop
echo 'int f() { return aclrtHidden(); }' >.git/hook.c
echo 'aclrtInProse()' >README.md
sed 's/$/\r/' >src/main.cpp <<'END'
#include <acl/acl.h>
#include <aclnnop/aclnn_isneginf.h>
#include <dlfcn.h>
extern "C" int aclrtTeleport(int);
// aclrtInComment()
/* aclrtInBlock() */ const char* text = "aclrtInString() \" aclrtStillInString()";
const char* raw = R"x(" aclrtInRawString() )x";
int aclOwnHelper(int x) { return x + 1'000 + '"'; }
struct S { int (*aclMember)(); };
#define LOOK_UP(op) dlsym(nullptr, #op "GetWorkspaceSize")
int main() {
  aclrtStream aclStream = nullptr;
  aclError (*release)(void*) = aclrtFree;
  if (aclInit(nullptr) || S().aclMember() || LOOK_UP(aclnnWarp)) return aclError(aclOwnHelper(1));
  return aclnnIsNegInfGetWorkspaceSize(nullptr, nullptr, nullptr, nullptr) + aclrtTeleport(1) +
         aclnnIsNegInf(nullptr, 0, nullptr, aclStream) + release(nullptr);
}
END
g++ -w -fPIC -c src/main.cpp "-I$prefix/include" -o ../main.o
g++ -shared -s ../main.o -o ../libmain.so
ar rc ../libmain.a ../main.o

# calls <argument>...: each call with its status.
calls() {
  expect 1 foothill scan --json "$@"
  jq -r '.calls[] | .name + "=" + .status' <<<"$output" | xargs
}
for path in . src/main.cpp ../main.o ../libmain.so ../libmain.a; do
  same "$(calls $path)" "aclInit=ok aclnnIsNegInf=ok aclnnWarp=missing aclrtFree=ok aclrtTeleport=missing"
done
[[ $(calls . --soc 310P3) == *aclnnIsNegInf=refused* ]] || fail "Ascend310P3 lacks aclnnIsNegInf"

cd ..
expect 1 foothill scan "项目 a"
says 'missing  aclrtTeleport  "项目 a/src/main.cpp":15' "aclnnIsNegInf  (not on Ascend310" \
  "Files: 1. Calls: 3 ok, 2 missing from Foothill, 0 refused by Ascend910B3."
expect 0 foothill scan "$here/linked.c" "$prefix/bin/foothill"
says "ok       aclnnInplaceCeil" "Files: 2."

mkdir macros
sed 's/$/\r/' >macros/call.h <<'END'
#include "aclnnop/aclnn_teleport.h"  // of a later release
#include <aclnnop/aclnn_ceil.h>
#define CALL(ctx, op, ...) \
  aclnn##op##GetWorkspaceSize(__VA_ARGS__)
#define UNARY(name) CALL(f(1, 2), name, x)
END
cat >macros/use.cpp <<'END'
void f(aclnnStatus aclnnRet) {
  std::vector<int> aclShape(3);
  CALL(g(a, b), Warp, y); UNARY(Ceil); CHECK(aclnnRet);
  aclmdlTeleport(*path, &aclnnBeamGetWorkspaceSize, dlsym(0, "aclnnFoldGetWorkspaceSize"));
}
END
same "$(calls macros)" "aclmdlTeleport=missing aclnnBeam=missing aclnnCeil=ok aclnnFold=missing \
aclnnWarp=missing aclnnop/aclnn_teleport.h=missing"

# A name that JSON must escape, with a byte that is not UTF-8.
mkdir odd
printf '#define RUN(op) aclnn##op()\nint x = aclrtTeleport();\n' >$'odd/a"\\\n\xff.H'
iconv -t UTF-16 "$here/linked.c" >odd/wide.c
head -c 200 libmain.so >odd/short.so
expect 1 foothill scan --json odd
same "$(jq -r '.calls[0].file' <<<"$output")" $'odd/a"\\\n\xef\xbf\xbd.H'
says "whose uses were not found" "save it as UTF-8" "cut short"

rm odd/*.H
cp "$here/linked.c" odd
expect 2 foothill scan odd
says incomplete

head -c 600 libmain.a >short.a
gcc -flto -c "$here/linked.c" "-I$prefix/include" -o lto.o
mkdir empty
mkfifo pipe
for case in "absent:No such file" "pipe:neither a file nor a folder" "empty:found no" "odd/wide.c:UTF-16" \
  "short.a:member" "lto.o:-flto" "项目 a/README.md:C or C++"; do
  expect 2 foothill scan "${case%%:*}"
  says "${case#*:}"
done
