#include "environment.h"

#include <acl/acl.h>

#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "catalog.h"
#include "core/quote.h"
#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

void prepend(const char* variable, const std::string& folder) {
  const char* old = std::getenv(variable);
  const bool has_old = old != nullptr && *old != '\0';
  setenv(variable, (has_old ? folder + ':' + old : folder).c_str(), 1);
}

struct Flag {
  std::string_view name;
  const char* variable;
  const std::optional<std::string>& value;
  Names choices;
};

}  // namespace

std::filesystem::path prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

void enter_toolkit() {
  const std::string root = prefix();
  if (root.find_first_of(":;") != std::string::npos) {
    throw Failure(fmt::format(
        "{} has a colon or a semicolon, which a search path cannot hold; move it", quote(root)));
  }
  for (const char* variable :
       {"ASCEND_TOOLKIT_HOME", "ASCEND_HOME_PATH", "ASCEND_INSTALL_PATH", "ASCEND_CUSTOM_PATH"}) {
    setenv(variable, root.c_str(), 1);
  }
  setenv("ASCEND_OPP_PATH", (root + "/opp").c_str(), 1);
  setenv("PATH", "/usr/local/bin:/usr/bin:/bin", 0);
  prepend("PATH", root + "/bin");
  prepend("LD_LIBRARY_PATH", root + "/lib64");
  prepend("PYTHONPATH", root + "/python");
  prepend("PKG_CONFIG_PATH", root + "/lib64/pkgconfig");
  prepend("CMAKE_PREFIX_PATH", root);
  prepend("CMAKE_LIBRARY_PATH", root + "/lib64");
}

std::string SettingFlags::apply() const {
  const Quiet quiet;
  const std::initializer_list<Flag> flags = {
      {"--soc", "FOOTHILL_SOC", soc, {}},
      {"--backend", "FOOTHILL_BACKEND", backend, {"cpu", "cuda"}},
      {"--streams", "FOOTHILL_STREAMS", streams, {"eager", "lazy"}},
      {"--devices", "FOOTHILL_DEVICES", devices, {}},
      {"--stats", "FOOTHILL_STATS", statistics, {}},
      {"--trace", "FOOTHILL_TRACE", trace, {}},
      {"--checks", "FOOTHILL_CHECK", checks, {}},
      {"--suppressions", "FOOTHILL_SUPPRESSIONS", suppressions, {}},
      {"--strict", "FOOTHILL_STRICT", strict, {}},
      {"--memory", "FOOTHILL_MEMORY", memory, {}},
      {"--dry-run", "FOOTHILL_DRY_RUN", dry_run, {}},
      {"--report", "FOOTHILL_DRY_RUN_REPORT", report, {}}};
  for (const Flag& flag : flags) {
    if (flag.value) setenv(flag.variable, flag.value->c_str(), 1);
  }
  if (const char* chip = aclrtGetSocName()) return chip;

  std::string message = recent_message();
  for (const Flag& flag : flags) {
    if (!flag.value || !message.starts_with(flag.variable + std::string(" "))) continue;
    message.replace(0, std::string_view(flag.variable).size(), flag.name);
    // The catalog is slow to read, so it waits for a mistake.
    const bool is_chip = &flag.value == &soc;
    message += suggestion(*flag.value, is_chip ? catalog().at("chips").get<Names>() : flag.choices);
  }
  throw Failure(message);
}

}  // namespace foothill::cli
