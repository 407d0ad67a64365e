#!/usr/bin/env bash
# What libge_runner.so does for torch_npu, against small stand-ins for PyTorch's libraries.
source "$(dirname "$0")/common.sh"

# The functions that exist only for loading refuse, and nothing else offers them.
cat >refuse.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
int main(int count, char** names) {
  void* runner = dlopen("libge_runner.so", RTLD_NOW);
  void* runtime = dlopen("libascendcl.so", RTLD_NOW);
  for (int i = 1; i < count; ++i) {
    if (dlsym(runtime, names[i]) != NULL) return 1;
    printf("%s=%d\n", names[i], ((int (*)(void))dlsym(runner, names[i]))());
  }
}
END
gcc refuse.c -ldl -o refuse
mapfile -t names < <(nm --dynamic --defined-only --format=posix "$prefix/lib64/libge_runner.so" | cut -d' ' -f1)
same ${#names[@]} 20
expect 0 run ./refuse "${names[@]}"
for name in "${names[@]}"; do
  says "foothill: $name: Foothill has no "
  case $name in
    MsprofGetHashId | MsprofSysCycleTime) says "$name=0" ;;
    *) says "$name=200006" ;;
  esac
done

# A scan takes neither them nor the legacy operators for supported.
calls=("${names[@]}" aclopCompileAndExecute aclopCompileAndExecuteV2)
{ printf 'int %s(void);' "${calls[@]}" && echo "void f(void) { $(printf '%s();' "${calls[@]}") }"; } >user.c
gcc -shared -fPIC user.c "-L$prefix/lib64" -lge_runner -lacl_op_compiler -o libuser.so
expect 1 foothill scan libuser.so
says "0 ok, 22 missing" "aclopCompileAndExecute counts as missing, since it runs only Identity"

# PyTorch's registry of allocator keys aborts on a duplicate, and two libraries bring the same ones.
cat >registry.h <<'END'
#include <cstdlib>
#include <string>
#include <unordered_set>
namespace c10::CachingAllocator {
struct AcceleratorAllocatorConfig {
  static std::unordered_set<std::string>& getMutableKeys();
};
}
using Config = c10::CachingAllocator::AcceleratorAllocatorConfig;
END
cat >c10.cpp <<'END'
#include "registry.h"
std::unordered_set<std::string>& Config::getMutableKeys() {
  static std::unordered_set<std::string> keys;
  return keys;
}
extern "C" int count_keys() { return Config::getMutableKeys().size(); }
END
cat >device.cpp <<'END'
#include "registry.h"
[[gnu::constructor]] static void add_keys() {
  for (const char* key : {OWN_KEY, "pinned_reserve_segment_size_mb", "per_process_memory_fraction"})
    if (!Config::getMutableKeys().insert(key).second) std::_Exit(7);
}
END
cat >open.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
int main(int count, char** libraries) {
  for (int i = 1; i < count; ++i)
    if (dlopen(libraries[i], RTLD_NOW) == NULL) return puts(dlerror());
  printf("%d", ((int (*)(void))dlsym(dlopen("libc10.so", RTLD_NOW), "count_keys"))());
}
END
gcc open.c -ldl -o open
# library <name> <compiler's argument>...
library() {
  g++ -std=c++17 -shared -fPIC -o "$1" "-Wl,-soname,${1##*/},--no-as-needed" -L. "-L$prefix/lib64" "${@:2}"
}
mkdir bare
library libc10.so c10.cpp
library libc10_cuda.so device.cpp -DOWN_KEY='"cuda"' -lc10
library libtorch_npu.so device.cpp -DOWN_KEY='"npu"' -lc10 -l{hccl,ge_runner,graph,acl_tdt_channel}
library bare/libtorch_npu.so device.cpp -DOWN_KEY='"npu"' -lc10
export LD_LIBRARY_PATH=$PWD:$prefix/lib64

# expect_keys <count> <library>...: opens them in that order.
expect_keys() {
  expect 0 ./open "${@:2}"
  same "$output" "$1"
}
expect 7 ./open libc10_cuda.so bare/libtorch_npu.so
expect_keys 4 libc10_cuda.so libtorch_npu.so
expect_keys 3 libc10.so libtorch_npu.so
expect_keys 3 libc10_cuda.so libge_runner.so
expect_keys 0 libge_runner.so

# The wheel opens the library first, while Python imports torch_npu.
cat >preload.py <<'END'
import ctypes
ctypes.CDLL("libc10_cuda.so")
ctypes.CDLL("libge_runner.so")
print(ctypes.CDLL("libc10.so").count_keys())
END
same "$(python3 -S preload.py)" 3
cp preload.py torch_npu.py
same "$(python3 -S -c 'import torch_npu')" 1
