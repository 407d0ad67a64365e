#include "backend/cpu/address_room.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>

#include "core/cancellation.h"

namespace foothill::cpu {

// A trial mapping would take the room from the host's other threads, and mlockall would fill it.
bool has_address_room(size_t bytes) {
  rlimit addresses{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  if (addresses.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY) return true;

  const NoCancellation no_cancellation;
  std::FILE* file = std::fopen("/proc/self/statm", "re");
  if (file == nullptr) return false;
  size_t all_pages = 0;
  size_t data_pages = 0;
  const int fields = std::fscanf(file, "%zu %*u %*u %*u %*u %zu", &all_pages, &data_pages);
  std::fclose(file);
  const auto page = static_cast<size_t>(getpagesize());
  return fields == 2 && all_pages * page + bytes <= addresses.rlim_cur &&
         data_pages * page + bytes <= data.rlim_cur;
}

}  // namespace foothill::cpu
