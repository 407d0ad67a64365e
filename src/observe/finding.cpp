#include "observe/finding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace foothill::observe {

std::string name_of(StreamId stream) {
  if (stream.number > 0) return fmt::format("stream {}", stream.number);
  // Each Owner's default context is made first.
  return fmt::format("{} default stream of device {}",
                     -stream.number > kPinnedHost + 1 ? "a context's" : "the", stream.device);
}

std::string layout_of(const MemoryUse& use) {
  if (use.dtype == DType::kUndefined) return counted(static_cast<uint64_t>(use.slot.end), "byte");
  std::string text = fmt::format("{} [{}]", name_of(use.dtype), fmt::join(use.shape, ", "));
  if (!use.is_dense()) text += fmt::format(", strides [{}]", fmt::join(use.strides, ", "));
  if (use.slot.begin > 0)
    text += fmt::format(", {} in", counted(static_cast<uint64_t>(use.slot.begin), "byte"));
  return text;
}

Party party(const Description& work, const MemoryUse& use, bool writes, StreamId stream) {
  return {fmt::format("{} {} {} ({}){}", work.site.function, writes ? "writes" : "reads",
                      use.slot.label(), layout_of(use),
                      stream.number != 0 ? " on " + name_of(stream) : ""),
          work.site};
}

std::string index_at(const MemoryUse& use, int64_t offset) {
  std::vector<size_t> axes(use.shape.size());
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::sort(axes, std::greater(), [&](size_t axis) { return use.strides[axis]; });
  std::vector<int64_t> index(axes.size());
  const int64_t element = (offset - use.slot.begin) / size_of(use.dtype);
  int64_t rest = element;
  for (const size_t axis : axes) {
    if (use.strides[axis] <= 0) continue;
    index[axis] = std::min(rest / use.strides[axis], use.shape[axis] - 1);
    rest -= index[axis] * use.strides[axis];
  }
  // Where axes interleave, the longest stride first may not lead there.
  if (rest != 0) return fmt::format("[{} elements into its storage]", element);
  return fmt::format("[{}]", fmt::join(index, ", "));
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace foothill::observe
