#include "api/config_file.h"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "core/error.h"

namespace foothill::api {

void check_config_file(const char* path) {
  constexpr uintmax_t kMaxSize = 1 << 20;
  if (path == nullptr || *path == '\0') return;

  // file_size also refuses folders, pipes and devices, where a read might never end.
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file;
  if (!error) file.open(path, std::ios::binary);
  if (!file.is_open()) {
    fail(Status::kInvalidFile,
         "configPath is {:?}, which cannot be read ({}); pass a JSON file or null", path,
         error ? error.message() : std::generic_category().message(errno));
  }
  if (size > kMaxSize) {
    fail(Status::kInvalidFileSize, "configPath is {:?}, of {} bytes; the limit is {} bytes", path,
         size, kMaxSize);
  }
  try {
    [[maybe_unused]] const auto config =
        nlohmann::json::parse(file, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& problem) {
    fail(Status::kParseFile, "configPath is {:?}, which is not valid JSON in UTF-8: {}", path,
         problem.what());
  }
}

}  // namespace foothill::api
