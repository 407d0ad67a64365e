// A file that a setting names, for a program that must not notice it.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>

#include "core/error.h"

namespace foothill::observe {

// Not fmt::print, which throws if stderr is closed.
inline void print(const std::string& text) { std::fputs(text.c_str(), stderr); }

// It has no buffer, which a forked child would write again.
class OutputFile {
 public:
  OutputFile(const char* variable, const std::string& path, int flags)
      : variable_(variable),
        path_(path),
        descriptor_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | flags, 0666)) {
    if (descriptor_ < 0) refuse();
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  void write(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t count = ::write(descriptor_, text.data(), text.size());
      if (count < 0 && errno != EINTR) refuse();
      if (count > 0) text.remove_prefix(static_cast<size_t>(count));
    }
  }

  // For the failure that errno tells.
  [[noreturn]] void refuse() const {
    fail(Status::kInvalidFile,
         "{} is {:?}, which cannot be written: {}; it must name a regular file", variable_, path_,
         std::generic_category().message(errno));
  }

 private:
  const char* variable_;
  std::string path_;
  int descriptor_;
};

}  // namespace foothill::observe
