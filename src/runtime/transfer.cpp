#include "runtime/transfer.h"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "core/error.h"

namespace foothill {
namespace {

// From the first to the last; at most SIZE_MAX.
size_t bytes_spanned(const Transfer& transfer, size_t pitch) {
  size_t size = 0;
  const bool overflows = __builtin_mul_overflow(transfer.height - 1, pitch, &size) ||
                         __builtin_add_overflow(size, transfer.width, &size);
  return overflows ? SIZE_MAX : size;
}

const char* target_name(const Transfer& transfer) {
  return transfer.from != nullptr ? "dst" : "devPtr";
}

Location check_range(const Transfer& transfer, const char* name, const void* address,
                     size_t pitch) {
  const auto extent = [&] {
    if (pitch == 0) return fmt::format("count is {}", transfer.width);
    return fmt::format("width is {}, height {} and the pitch {}", transfer.width, transfer.height,
                       pitch);
  };
  const size_t size = bytes_spanned(transfer, pitch);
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
  const Location target = check_range(*this, target_name(*this), to, to_pitch);
  return {target, from != nullptr ? check_range(*this, "src", from, from_pitch) : target};
}

void Transfer::keep_source() {
  auto copy = std::make_shared<std::vector<std::byte>>(width * height);
  Transfer packing = *this;
  packing.to = copy->data();
  packing.to_pitch = width;
  packing.description = nullptr;
  packing.run(*backend);
  from = copy->data();
  from_pitch = width;
  kept_source = std::move(copy);
}

void Transfer::describe(std::optional<Description::Direction> direction) {
  auto work = std::make_shared<Description>();
  work->direction = direction;
  const auto add = [&](const char* name, Access access, const std::byte* address, size_t pitch) {
    const auto size =
        static_cast<int64_t>(std::min<size_t>(bytes_spanned(*this, pitch), INT64_MAX));
    const size_t index = work->uses.size();
    work->uses.push_back({{name, access, Slot::kNotInList, 0, size}});
    work->place(index, *backend, address);
    if (size == INT64_MAX || work->uses[index].location.kind == Location::Kind::kHost) return;
    Region rows(reinterpret_cast<uintptr_t>(address), static_cast<int64_t>(width),
                {{height > 1 ? static_cast<int64_t>(pitch) : 0, static_cast<int64_t>(height)}});
    work->touches.push_back({index, std::move(rows), writes(access), true});
  };
  if (from != nullptr) add("src", Access::kRead, from, from_pitch);
  add(target_name(*this), Access::kWrite, to, to_pitch);
  description = std::move(work);
}

void Transfer::run(Worker& worker, StreamId stream) const {
  const Clock::time_point start = description != nullptr ? Clock::now() : Clock::time_point();
  if (from == nullptr) {
    worker.fill(to, value, width);
  } else if (height == 1) {
    worker.copy(to, from, width);
  } else {
    worker.copy_rows(to, to_pitch, from, from_pitch, width, height);
  }
  if (description != nullptr)
    announce<&Observer::ran>(Run{*description, stream}, start, Clock::now());
}

}  // namespace foothill
