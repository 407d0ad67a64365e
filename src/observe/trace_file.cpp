#include "observe/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "observe/overwrite.h"
#include "observe/signals_deferred.h"

namespace foothill::observe {
namespace {

constexpr size_t kFlushAt = size_t{60} << 10;  // a pipe holds 64 KiB
constexpr auto kFlushAfter = std::chrono::milliseconds(100);
constexpr std::string_view kClosing = "\n]\n";

}  // namespace

TraceFile::TraceFile(std::string path) {
  const SignalsDeferred deferred;
  const std::string process = std::to_string(getpid());
  for (size_t at = path.rfind('/') + 1; (at = path.find("%p", at)) != std::string::npos;)
    path.replace(at, 2, process);
  file_ = std::make_unique<OutputFile>("FOOTHILL_TRACE", path, O_RDWR);
  if (flock(file_->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    std::filesystem::path own = path;
    own.replace_extension(process + own.extension().string());
    file_ = std::make_unique<OutputFile>("FOOTHILL_TRACE", own, O_RDWR);
  }
  if (ftruncate(file_->descriptor(), 0) != 0) file_->refuse();
  file_->append("[" + std::string(kClosing));
}

void TraceFile::add(std::string_view event) {
  if (file_ == nullptr) return;
  pending_ += written_ == 1 && pending_.empty() ? "\n" : ",\n";
  pending_ += event;
  if (pending_.size() >= kFlushAt || std::chrono::steady_clock::now() - flushed_ >= kFlushAfter)
    flush();
}

void TraceFile::flush() {
  if (file_ == nullptr || pending_.empty()) return;
  const SignalsDeferred deferred;
  std::unique_ptr<OutputFile> file = std::move(file_);  // a failure ends the trace
  // Any number of spaces may follow the array, so the file grows by those first.
  const size_t growth = pending_.size();
  file->append(std::string(growth, ' '));
  pending_ += kClosing;
  if (!overwrite_at_once(file->descriptor(), written_, pending_)) {
    lseek(file->descriptor(), written_, SEEK_SET);
    file->write(pending_);
  }
  file_ = std::move(file);
  written_ += static_cast<off_t>(growth);
  pending_.clear();
  flushed_ = std::chrono::steady_clock::now();
}

}  // namespace foothill::observe
