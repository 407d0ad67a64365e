#include "calls.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace foothill::cli {

bool is_acl_name(std::string_view name) {
  static constexpr auto kFamilies = std::to_array<std::string_view>(
      {"acl", "aclrt", "aclnn", "aclmdl", "aclop", "aclprof", "acldvpp", "acltdt", "aclblas",
       "aclvdec", "aclvenc", "aclgrph", "aclfv", "aclsys", "aclrtc", "AclSet", "Hccl",
       "aclrtlaunch_", "hi_mpi_"});
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  const auto starts_name = [&](std::string_view family) {
    if (!name.starts_with(family) || name.size() == family.size()) return false;
    return family.ends_with('_') ||
           std::isupper(static_cast<unsigned char>(name[family.size()])) != 0;
  };
  return std::ranges::any_of(kFamilies, starts_name) && std::ranges::all_of(name, is_plain);
}

bool foothill_has(const std::string& function) {
  static void* const library = dlopen("libfoothill.so", RTLD_LAZY | RTLD_NOLOAD);
  return dlsym(library, function.c_str()) != nullptr;
}

}  // namespace foothill::cli
