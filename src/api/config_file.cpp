#include "api/config_file.h"

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>

#include "acl/acl_base.h"
#include "core/error.h"
#include "core/quote.h"

namespace foothill::api {
namespace {

std::optional<int32_t> default_device_in(const nlohmann::json& config, const char* path) {
  const auto section = config.find("defaultDevice");
  if (section == config.end()) return std::nullopt;
  const auto value = section->find("default_device");
  // Anything nested is left out, since printing it would recurse as deep as the file goes.
  const bool is_plain = value != section->end() && value->is_primitive();
  if (is_plain) {
    const std::string text = value->is_string() ? value->get<std::string>() : value->dump();
    int32_t id = -1;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    if (error == std::errc() && *end == '\0' && id >= 0) return id;
  }
  fail(Status{ACL_ERROR_FILE_ATTR_INVALID},
       R"(configPath is {}, whose defaultDevice has {} for default_device; it must name a device, )"
       R"(as in {{"default_device": "0"}})",
       quote(path), is_plain ? value->dump(-1, ' ', true) : "no number");
}

}  // namespace

ConfigFile read_config_file(const char* path) {
  constexpr uintmax_t kMaxSize = 1 << 20;
  if (path == nullptr || *path == '\0') return {};

  // file_size also refuses folders, pipes and devices, where a read might never end.
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (!file.is_open()) {
    fail(Status::kInvalidFile,
         "configPath is {}, which cannot be read ({}); pass a JSON file or null", quote(path),
         error ? error.message() : std::generic_category().message(errno));
  }
  if (size > kMaxSize) {
    fail(Status::kInvalidFileSize, "configPath is {}, of {} bytes; the limit is {} bytes",
         quote(path), size, kMaxSize);
  }
  try {
    const auto config =
        nlohmann::json::parse(file, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    return {default_device_in(config, path)};
  } catch (const nlohmann::json::exception& problem) {
    fail(Status::kParseFile, "configPath is {}, which is not valid JSON in UTF-8: {}", quote(path),
         problem.what());
  }
}

}  // namespace foothill::api
