// A file that a setting names, for a program that must not notice it.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace foothill::observe {

// To stderr, but not through stdio, whose lock a thread that has faulted may hold.
void print(std::string_view text);

// It has no buffer, which a forked child would write again.
class OutputFile {
 public:
  // `flags` are those of open(2), with the access mode.
  OutputFile(const char* variable, const std::string& path, int flags);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Opens the file again if the program has closed it, since that number may now be its own.
  int descriptor();
  // At the descriptor's position.
  void write(std::string_view text);
  // If the text does not fit, none of it stays.
  void append(std::string_view text);

  // For the failure that errno tells.
  [[noreturn]] void refuse() const;

 private:
  void open();
  [[nodiscard]] bool is_open() const;

  const char* variable_;
  std::filesystem::path path_;
  int flags_;
  int descriptor_ = -1;
  struct stat identity_ = {};
};

}  // namespace foothill::observe
