#include "core/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <climits>

namespace foothill {

void* open_module(const char* file, int flags) {
  // A search by name could find the module of another Foothill.
  Dl_info info{};
  void* library = nullptr;
  std::array<char, PATH_MAX> folder{};
  dladdr1(reinterpret_cast<void*>(&open_module), &info, &library, RTLD_DL_LINKMAP);
  dlinfo(library, RTLD_DI_ORIGIN, folder.data());
  return dlopen(fmt::format("{}/{}", folder.data(), file).c_str(), RTLD_NOW | RTLD_LOCAL | flags);
}

}  // namespace foothill
