#include "backend/cpu/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <climits>
#include <cstdio>
#include <string>

#include "core/quote.h"
#include "core/settings.h"

namespace foothill::cpu {

void* open_module(const char* file, const char* affected_work) {
  // A search by name could find the module of another Foothill.
  Dl_info info{};
  void* library = nullptr;
  std::array<char, PATH_MAX> folder{};
  dladdr1(reinterpret_cast<void*>(&open_module), &info, &library, RTLD_DL_LINKMAP);
  dlinfo(library, RTLD_DI_ORIGIN, folder.data());
  void* module = dlopen(fmt::format("{}/{}", folder.data(), file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (module != nullptr) return module;
  const std::string reason = quote(dlerror());
  if (logging_enabled()) {
    std::fprintf(stderr, "foothill: %s cannot be loaded, so %s are slower: %s\n", file,
                 affected_work, reason.c_str());
  }
  return nullptr;
}

}  // namespace foothill::cpu
