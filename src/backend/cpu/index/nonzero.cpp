// Lists the coordinates of a mask's true elements. Parts of the mask are counted first, so that
// each thread knows where its own begin.
#include <algorithm>
#include <array>
#include <numeric>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

// Of elements [begin, end), into rows from `row` on.
void write_coordinates(const ShapedView& input, const std::byte* mask, int64_t begin, int64_t end,
                       Matrix out, int64_t row) {
  constexpr int64_t kChunk = 1024;
  const size_t last = input.shape.size() - 1;
  std::array<int64_t, kChunk> columns;
  for (Odometer position(input.shape, begin); begin < end;) {
    const int64_t length = std::min({end - begin, input.shape[0] - position[0], kChunk});
    // No branch, since a mask may be unpredictable.
    size_t found = 0;
    for (int64_t i = 0; i < length; ++i) {
      columns[found] = position[0] + i;
      found += mask[begin + i] != std::byte{0} ? 1 : 0;
    }
    for (size_t axis = 0; axis <= last; ++axis) {
      std::byte* to = out.from(row, static_cast<int64_t>(last - axis)).data;
      for (size_t i = 0; i < found; ++i, to += out.pitch) {
        store_element(to, axis == 0 ? columns[i] : position[axis]);
      }
    }
    row += static_cast<int64_t>(found);
    position.advance(length);
    begin += length;
  }
}

}  // namespace

void run_primitive(const Machine& machine, const Nonzero& nonzero, const PrimitiveStep& step,
                   Addresses addresses) {
  constexpr int64_t kMostParts = 64;
  const ShapedView& input = step.inputs[0];
  const ShapedView& coordinates = step.outputs[0];
  const std::byte* mask = addresses[input.slot] + input.offset;
  const int64_t count = step.own_count(input);
  const int threads = team_for(machine.threads, 16 * static_cast<double>(count));
  const int64_t parts = std::min<int64_t>(threads, kMostParts);
  const auto start_of = [&](int64_t part) {
    return std::min(part * divide_up(count, parts), count);
  };

  std::array<int64_t, kMostParts + 1> rows_before{};
  parallel_for(threads, parts, [&](int /*worker*/, int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) {
      rows_before[part + 1] = std::count_if(mask + start_of(part), mask + start_of(part + 1),
                                            [](std::byte value) { return value != std::byte{0}; });
    }
  });
  std::partial_sum(rows_before.begin(), rows_before.begin() + parts + 1, rows_before.begin());
  store_element(addresses[step.outputs[1].slot], rows_before[parts]);
  if (!coordinates.has_slot()) return;

  Matrix out = Matrix::of(coordinates, addresses[coordinates.slot] + coordinates.offset);
  if (nonzero.is_by_axis) {
    out = Matrix::of({out.data, rows_before[parts] * size_of(out.dtype)}, out.dtype).transposed();
  }
  parallel_for(threads, parts, [&](int /*worker*/, int64_t begin, int64_t end) {
    write_coordinates(input, mask, start_of(begin), start_of(end), out, rows_before[begin]);
  });
}

}  // namespace foothill::cpu
