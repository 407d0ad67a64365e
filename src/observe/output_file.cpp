#include "observe/output_file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

#include "core/error.h"
#include "core/quote.h"
#include "observe/signals_deferred.h"

namespace foothill::observe {
namespace {

// Returns how much it wrote, which is less than all only after a failure.
size_t write_whole(int descriptor, std::string_view text) {
  size_t done = 0;
  while (done < text.size()) {
    const ssize_t count = write(descriptor, text.data() + done, text.size() - done);
    if (count < 0 && errno != EINTR) break;
    if (count > 0) done += static_cast<size_t>(count);
  }
  return done;
}

rlim_t file_size_limit() {
  rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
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
  descriptor_ = ::open(path_.c_str(), O_CREAT | O_CLOEXEC | O_NONBLOCK | flags_, 0666);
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
  if (write_whole(descriptor(), text) < text.size()) refuse();
}

void OutputFile::append(std::string_view text) {
  const SignalsDeferred deferred;
  const int file = descriptor();
  // To write past `ulimit -f` would end the program with SIGXFSZ.
  const off_t size = lseek(file, 0, SEEK_END);
  if (S_ISREG(identity_.st_mode) && static_cast<rlim_t>(size) + text.size() > file_size_limit()) {
    errno = EFBIG;
    refuse();
  }
  const size_t done = write_whole(file, text);
  if (done == text.size()) return;
  const int cause = errno;
  // Another process may have appended since, and its text must stay.
  if (const off_t end = lseek(file, 0, SEEK_CUR); done > 0 && end == lseek(file, 0, SEEK_END))
    std::ignore = ftruncate(file, end - static_cast<off_t>(done));
  errno = cause;
  refuse();
}

void OutputFile::refuse() const {
  const int cause = errno;
  const bool lacks_room = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  fail(Status::kInvalidFile, "{} is {}, which cannot be written: {}; {}", variable_,
       quote(path_.string()), std::generic_category().message(cause),
       lacks_room ? "make room for it, or name another file" : "it must name a regular file");
}

}  // namespace foothill::observe
