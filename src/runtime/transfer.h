#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "plan/backend.h"
#include "runtime/observer.h"

namespace foothill {

// A copy of `height` rows of `width` bytes, or a fill of one row. Neither is 0.
struct Transfer {
  struct Ends {
    Location to;
    Location from;  // as `to`, for a fill
  };

  // Fails if a range leaves its allocation.
  Ends check() const;  // NOLINT(modernize-use-nodiscard): the check alone is of use too
  // Replaces a source in the program's own memory with a private copy.
  void keep_source();
  // For observers.
  void describe(std::optional<Description::Direction> direction);
  void run(Worker& worker, StreamId stream = {}) const;

  // As for a Launch.
  template <class Visit>
  void for_each_range(Visit visit) const {
    visit(to, (height - 1) * to_pitch + width);
    if (from != nullptr) visit(from, (height - 1) * from_pitch + width);
  }

  Backend* backend;
  std::byte* to;
  const std::byte* from = nullptr;  // null for a fill
  size_t width;
  size_t height = 1;
  size_t to_pitch = 0;
  size_t from_pitch = 0;
  uint8_t value = 0;
  std::shared_ptr<const std::vector<std::byte>> kept_source = nullptr;
  SharedDescription description = nullptr;
};

}  // namespace foothill
