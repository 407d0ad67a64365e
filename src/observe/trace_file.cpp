#include "observe/trace_file.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "core/error.h"

namespace foothill::observe {
namespace {

constexpr size_t kFlushAt = size_t{64} << 10;
constexpr auto kFlushAfter = std::chrono::milliseconds(100);
constexpr std::string_view kClosing = "\n]\n";

}  // namespace

TraceFile::TraceFile(std::string path) {
  const std::string process = std::to_string(getpid());
  for (size_t at = path.rfind('/') + 1; (at = path.find("%p", at)) != std::string::npos;)
    path.replace(at, 2, process);
  file_ = std::make_unique<OutputFile>("FOOTHILL_TRACE", path, 0);
  if (flock(file_->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    std::filesystem::path own = path;
    own.replace_extension(process + own.extension().string());
    file_ = std::make_unique<OutputFile>("FOOTHILL_TRACE", own, 0);
  }
  if (ftruncate(file_->descriptor(), 0) != 0) file_->refuse();
}

void TraceFile::add(std::string_view event) {
  if (file_ == nullptr) return;
  pending_ += written_ == 0 && pending_.size() == 1 ? "\n" : ",\n";
  pending_ += event;
  if (pending_.size() >= kFlushAt || std::chrono::steady_clock::now() - flushed_ >= kFlushAfter)
    flush();
}

void TraceFile::flush() {
  if (file_ == nullptr || pending_.empty()) return;
  const auto write_at_end = [&](OutputFile& file, const std::string& text) {
    lseek(file.descriptor(), written_, SEEK_SET);
    file.write(text + std::string(kClosing));
  };
  try {
    write_at_end(*file_, pending_);
  } catch (const Error&) {
    // The disk is full, say. What was whole is made so again.
    const std::unique_ptr<OutputFile> file = std::move(file_);
    if (ftruncate(file->descriptor(), written_) == 0 && written_ > 0) write_at_end(*file, "");
    throw;
  }
  written_ += static_cast<off_t>(pending_.size());
  pending_.clear();
  flushed_ = std::chrono::steady_clock::now();
}

}  // namespace foothill::observe
