#include "backend/cpu/sleef.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdio>
#include <string_view>

#include "core/module.h"
#include "core/quote.h"
#include "core/settings.h"

namespace foothill::cpu {

void load_sleef() {
  struct Extension {
    const char* name;
    size_t vector_size;
  };
  static constexpr Extension kExtensions[] = {{"avx512f", 64}, {"avx2", 32}, {"advsimd", 16}};

  const std::vector<SimdTarget> targets = available_simd_targets();
  if (targets.front() == SimdTarget::kScalar) return;
  void* module = open_module("libfoothill_sleef.so");
  if (module == nullptr && logging_enabled()) {
    std::fprintf(stderr,
                 "foothill: libfoothill_sleef.so cannot be loaded, so the elementary functions of "
                 "DOUBLE are slower: %s\n",
                 quote(dlerror()).c_str());
  }
  for (const SimdTarget target : targets) {
    if (module == nullptr || target == SimdTarget::kScalar) return;
    const Extension& extension = kExtensions[static_cast<size_t>(target)];
    // The finz_ functions give a lane the same result whatever its neighbours are.
    const auto find = [&](const char* name, std::string_view type, size_t size, const char* ulp) {
      return dlsym(module, fmt::format("Sleef_finz_{}{}{}_{}{}", name, type[0],
                                       extension.vector_size / size, ulp, extension.name)
                               .c_str());
    };
    SleefFunctions& functions = sleef_by_target[static_cast<size_t>(target)];
#define FOOTHILL_FIND(name, T, ulp) functions.name##_##T = find(#name, #T, sizeof(T), #ulp);
#define FOOTHILL_FIND_UNARY(name, T, ulp, limit) FOOTHILL_FIND(name, T, ulp)
    FOOTHILL_SLEEF_FUNCTIONS(FOOTHILL_FIND_UNARY, FOOTHILL_FIND)
#undef FOOTHILL_FIND
#undef FOOTHILL_FIND_UNARY
  }
}

}  // namespace foothill::cpu
