// Lets torch_npu load beside the CUDA build of PyTorch, which is the one on PyPI.
//
// Each of the two registers the keys of its allocator's settings with libc10.so, and two keys are
// the same. The second registration throws from a static initialiser, which aborts the process.
// libtorch_npu.so needs libge_runner.so, so this constructor runs between the two, and withdraws
// CUDA's claim to those keys. torch_npu then registers them again.
//
// It does nothing unless both are in the process, and nothing for a PyTorch without that registry.
#include <dlfcn.h>
#include <link.h>

#include <string>
#include <string_view>
#include <unordered_set>

namespace {

using Keys = std::unordered_set<std::string>;

// c10::CachingAllocator::AcceleratorAllocatorConfig::getMutableKeys(), with the C++11 string ABI.
constexpr const char* kGetKeys =
    "_ZN3c1016CachingAllocator26AcceleratorAllocatorConfig14getMutableKeysB5cxx11Ev";

// Not dlopen, which would run that library's initialisers now, even with RTLD_NOLOAD.
bool torch_npu_is_mapped() {
  const auto matches = [](dl_phdr_info* library, size_t, void*) {
    return std::string_view(library->dlpi_name).ends_with("/libtorch_npu.so") ? 1 : 0;
  };
  return dl_iterate_phdr(matches, nullptr) != 0;
}

template <class Function>
Function* function_in(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

// Foothill's wheel opens this library during `import torch_npu`, before libtorch_npu.so is mapped.
bool python_is_importing_torch_npu() {
  const auto is_running = function_in<int()>(RTLD_DEFAULT, "Py_IsInitialized");
  const auto holds_lock = function_in<int()>(RTLD_DEFAULT, "PyGILState_Check");
  const auto modules = function_in<void*()>(RTLD_DEFAULT, "PyImport_GetModuleDict");
  const auto find = function_in<void*(void*, const char*)>(RTLD_DEFAULT, "PyDict_GetItemString");
  return is_running != nullptr && holds_lock != nullptr && modules != nullptr && find != nullptr &&
         is_running() != 0 && holds_lock() != 0 && find(modules(), "torch_npu") != nullptr;
}

[[gnu::constructor]] void withdraw_shared_keys() {
  if (!torch_npu_is_mapped() && !python_is_importing_torch_npu()) return;
  void* cuda = dlopen("libc10_cuda.so", RTLD_LAZY | RTLD_NOLOAD);
  if (cuda == nullptr) return;
  // The search goes on to libc10.so, which libc10_cuda.so needs.
  if (const auto keys = function_in<Keys&()>(cuda, kGetKeys)) {
    keys().erase("pinned_reserve_segment_size_mb");
    keys().erase("per_process_memory_fraction");
  }
  dlclose(cuda);
}

}  // namespace
