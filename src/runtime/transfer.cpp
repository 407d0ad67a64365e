#include "runtime/transfer.h"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "core/error.h"

namespace foothill {
namespace {

Location check_range(const Transfer& transfer, const char* name, const void* address,
                     size_t pitch) {
  const auto extent = [&] {
    if (pitch == 0) return fmt::format("count is {}", transfer.width);
    return fmt::format("width is {}, height {} and the pitch {}", transfer.width, transfer.height,
                       pitch);
  };
  size_t size = 0;
  if (__builtin_mul_overflow(transfer.height - 1, pitch, &size) ||
      __builtin_add_overflow(size, transfer.width, &size)) {
    size = SIZE_MAX;
  }
  const Location location = transfer.backend->locate(address);
  if (location.kind == Location::Kind::kUnallocated) {
    fail(Status::kInvalidParam,
         "{} is {}, which is in no live allocation: that device memory was freed, or never "
         "allocated",
         name, address);
  }
  if (location.kind != Location::Kind::kHost && size > location.after) {
    fail(Status::kInvalidParam, "{}, but {} has only {} bytes left in its allocation of {} bytes",
         extent(), name, location.after, location.before + location.after);
  }
  if (size > PTRDIFF_MAX) {
    fail(Status::kInvalidParam, "{}; the bytes from first to last must be under 2^63", extent());
  }
  return location;
}

}  // namespace

Transfer::Ends Transfer::check() const {
  const Location target = check_range(*this, from != nullptr ? "dst" : "devPtr", to, to_pitch);
  return {target, from != nullptr ? check_range(*this, "src", from, from_pitch) : target};
}

void Transfer::keep_source() {
  auto copy = std::make_shared<std::vector<std::byte>>(width * height);
  Transfer packing = *this;
  packing.to = copy->data();
  packing.to_pitch = width;
  packing.run();
  from = copy->data();
  from_pitch = width;
  kept_source = std::move(copy);
}

void Transfer::run() const {
  for (size_t row = 0; row < height; ++row) {
    if (from != nullptr) {
      backend->copy(to + row * to_pitch, from + row * from_pitch, width);
    } else {
      backend->fill(to + row * to_pitch, value, width);
    }
  }
}

}  // namespace foothill
