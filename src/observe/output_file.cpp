#include "observe/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/error.h"

namespace foothill::observe {
namespace {

bool write_whole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) text.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace

void print(std::string_view text) { write_whole(STDERR_FILENO, text); }

OutputFile::OutputFile(const char* variable, const std::string& path, int flags)
    : variable_(variable), path_(path), flags_(flags) {
  open();
  std::error_code ignored;
  path_ = std::filesystem::current_path(ignored) / path_;  // the program may change its folder
}

OutputFile::~OutputFile() {
  if (is_open()) close(descriptor_);
}

void OutputFile::open() {
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | flags_, 0666);
  if (descriptor_ < 0 || fstat(descriptor_, &identity_) != 0) refuse();
}

bool OutputFile::is_open() const {
  struct stat now = {};
  return fstat(descriptor_, &now) == 0 && now.st_dev == identity_.st_dev &&
         now.st_ino == identity_.st_ino;
}

int OutputFile::descriptor() {
  if (!is_open()) open();
  return descriptor_;
}

void OutputFile::write(std::string_view text) {
  if (!write_whole(descriptor(), text)) refuse();
}

void OutputFile::refuse() const {
  fail(Status::kInvalidFile, "{} is {:?}, which cannot be written: {}; it must name a regular file",
       variable_, path_.string(), std::generic_category().message(errno));
}

}  // namespace foothill::observe
