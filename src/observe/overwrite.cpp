// Linux ends a write at any page once a fatal signal is pending. It looks for none while it empties
// a pipe into memory, so the text goes through a pipe into a mapping of the file. Since the kernel
// does the storing, a fault there is an error code, never a SIGBUS.
#include "observe/overwrite.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

namespace foothill::observe {

bool overwrite_at_once(int descriptor, off_t offset, std::string_view text) {
  const off_t into_page = offset % sysconf(_SC_PAGESIZE);
  const size_t length = static_cast<size_t>(into_page) + text.size();
  void* pages =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, offset - into_page);
  if (pages == MAP_FAILED) return false;
  char* place = static_cast<char*>(pages) + into_page;
  const auto is_all = [&](ssize_t count) { return count == static_cast<ssize_t>(text.size()); };
  bool is_done = false;
  if (std::array<int, 2> ends = {}; pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0) {
    fcntl(ends[1], F_SETPIPE_SZ, static_cast<int>(text.size()));
    // A page fault does look for signals, so the old bytes are first stored over themselves.
    is_done = is_all(write(ends[1], text.data(), text.size())) &&
              is_all(pread(descriptor, place, text.size(), offset)) &&
              is_all(read(ends[0], place, text.size()));
    for (const int end : ends) close(end);
  }
  munmap(pages, length);
  return is_done;
}

}  // namespace foothill::observe
