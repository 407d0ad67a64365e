// Shared with the commands, so it depends on nothing else of the library.
#pragma once

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string>

namespace foothill {

// Equal in processes whose stderr is the same file, pipe or terminal.
inline std::string identity_of_stderr() {
  struct stat file = {};
  fstat(STDERR_FILENO, &file);
  return fmt::format("{}:{}", file.st_dev, file.st_ino);
}

}  // namespace foothill
