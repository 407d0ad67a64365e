#include "backend/choice.h"

#include <dlfcn.h>

#include <optional>

#include "backend/cpu/cpu_backend.h"
#include "core/error.h"

namespace foothill {
namespace {

Backend& load_cuda(Settings& settings) {
  void* library = dlopen("libfoothill_cuda.so", RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "foothill_backend") : nullptr;
  if (entry == nullptr) {
    fail(Status::kNotSupported,
         "FOOTHILL_BACKEND is \"cuda\", but that back end cannot be loaded ({}); build Foothill "
         "with -DFOOTHILL_CUDA=ON, or set it to cpu",
         dlerror());
  }
  return *reinterpret_cast<decltype(&foothill_backend)>(entry)(FOOTHILL_VERSION, settings);
}

}  // namespace

Backend& configured_backend(Settings& settings) {
  static constinit std::optional<BackendKind> chosen;
  const bool is_cpu = settings.backend == BackendKind::kCpu;
  if (chosen && chosen != settings.backend) {
    fail(Status::kInvalidParam,
         "FOOTHILL_BACKEND is now {}, but this process has started the other back end, and must "
         "keep it",
         is_cpu ? "cpu" : "cuda");
  }
  Backend& cpu = cpu::CpuBackend::configured(settings);  // queries about the host need it anyway
  Backend& backend = is_cpu ? cpu : load_cuda(settings);
  chosen = settings.backend;
  return backend;
}

}  // namespace foothill
