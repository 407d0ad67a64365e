// Gathers and scatters, a line of the batch's first axis at a time.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <numeric>
#include <optional>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/staging.h"
#include "core/dims.h"
#include "core/error.h"

namespace foothill::cpu {
namespace {

struct IndexedLine {
  template <class Index>
  [[nodiscard]] std::byte* place_of(int64_t i) const {
    const auto index = int64_t{load_element<Index>(indices + i * index_stride)};
    return indexed + (index < 0 ? index + extent : index) * pitch + i * indexed_stride;
  }

  // Whether one index serves it all, and its elements of that size are adjacent on both sides.
  [[nodiscard]] bool is_one_run(int64_t size) const {
    return index_stride == 0 && indexed_stride == size && plain_stride == size;
  }

  std::byte* indexed;
  std::byte* plain;
  const std::byte* indices;
  int64_t count;
  // From element to element of the line.
  int64_t indexed_stride;
  int64_t plain_stride;
  int64_t index_stride;
  // Of the axis that the indices are on.
  int64_t extent;
  int64_t pitch;
};

template <size_t kSize, class Index, bool kScatters>
void move_line(const IndexedLine& shared) {
  const IndexedLine line = shared;  // the copies below may alias anything else
  const auto move = [](std::byte* indexed, std::byte* plain, size_t size) {
    std::memcpy(kScatters ? indexed : plain, kScatters ? plain : indexed, size);
  };
  if (line.is_one_run(kSize)) {
    return move(line.place_of<Index>(0), line.plain, static_cast<size_t>(line.count) * kSize);
  }
#pragma GCC unroll 4
  for (int64_t i = 0; i < line.count; ++i) {
    move(line.place_of<Index>(i), line.plain + i * line.plain_stride, kSize);
  }
}

template <class Index, bool kScatters>
constexpr std::array kLineMovers = {move_line<1, Index, kScatters>, move_line<2, Index, kScatters>,
                                    move_line<4, Index, kScatters>, move_line<8, Index, kScatters>,
                                    move_line<16, Index, kScatters>};

using Combiner = Indexing::Combiner;
using LineKernel = void (*)(const IndexedLine&);

// A NaN wins a comparison. Integers wrap.
template <Combiner kCombiner, class T>
T combined(T old, T given) {
  using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  if constexpr (kCombiner == Combiner::kAdd) {
    return static_cast<T>(static_cast<Wrapping>(old) + static_cast<Wrapping>(given));
  } else if constexpr (kCombiner == Combiner::kMultiply) {
    return static_cast<T>(static_cast<Wrapping>(old) * static_cast<Wrapping>(given));
  } else {
    const bool wins = kCombiner == Combiner::kMaximum ? given > old : given < old;
    return wins || std::isnan(given) ? given : old;
  }
}

template <class T, class Index, Combiner kCombiner>
void combine_line(const IndexedLine& shared) {
  constexpr int64_t kSize = sizeof(T);
  const IndexedLine line = shared;
  const auto combine = [](std::byte* place, const std::byte* given) {
    store_element(place, combined<kCombiner>(load_element<T>(place), load_element<T>(given)));
  };
  if (line.is_one_run(kSize)) {
    std::byte* first = line.place_of<Index>(0);
    for (int64_t i = 0; i < line.count; ++i) combine(first + i * kSize, line.plain + i * kSize);
    return;
  }
  for (int64_t i = 0; i < line.count; ++i) {
    combine(line.place_of<Index>(i), line.plain + i * line.plain_stride);
  }
}

template <class T, class Index>
LineKernel line_combiner(Combiner combiner) {
  using enum Indexing::Combiner;
  if constexpr (std::is_arithmetic_v<T>) {
    if (combiner == kMaximum) return combine_line<T, Index, kMaximum>;
    if (combiner == kMinimum) return combine_line<T, Index, kMinimum>;
  }
  return combiner == kAdd ? combine_line<T, Index, kAdd> : combine_line<T, Index, kMultiply>;
}

template <class Index>
LineKernel line_kernel(const Indexing& indexing, DType dtype) {
  const size_t size = size_index(size_of(dtype));
  if (!indexing.scatters) return kLineMovers<Index, false>[size];
  if (indexing.combiner == Combiner::kReplace) return kLineMovers<Index, true>[size];
  if (dtype == DType::kFloat) return line_combiner<float, Index>(indexing.combiner);
  if (dtype == DType::kDouble) return line_combiner<double, Index>(indexing.combiner);
  return dtype == DType::kInt64 ? line_combiner<int64_t, Index>(indexing.combiner)
                                : line_combiner<Complex128, Index>(indexing.combiner);
}

// Calls visit(first, stride, count) for the indices [begin, end) of a view, a line at a time.
template <class Visit>
void for_each_line(const ShapedView& view, Addresses addresses, int64_t begin, int64_t end,
                   Visit visit) {
  for (Odometer position(view.shape, begin); begin < end;) {
    const int64_t count = std::min(end - begin, view.shape[0] - position[0]);
    visit(position.address_in(view, addresses), view.strides[0], count);
    position.advance(count);
    begin += count;
  }
}

template <class Index>
void check_indices(const Machine& machine, const Indexing& indexing, const ShapedView& view,
                   Addresses addresses, int64_t extent) {
  ShapedView distinct = {{view.slot, view.dtype, view.offset, {}}, {}};
  for (size_t axis = 0; axis < view.shape.size(); ++axis) {
    if (view.strides[axis] == 0) continue;
    distinct.shape.push_back(view.shape[axis]);
    distinct.strides.push_back(view.strides[axis]);
  }
  if (distinct.shape.empty()) {
    distinct.shape.push_back(1);
    distinct.strides.push_back(0);
  }
  const int64_t lowest = indexing.wraps ? -extent : 0;
  const int64_t all = count_of(distinct.shape);
  // The top bit is set if any index is past either end. With no branch, the loop vectorises.
  std::atomic<uint64_t> signs = 0;
  const auto look = [&](const std::byte* line, int64_t stride, int64_t count) {
    uint64_t bits = 0;
    for (int64_t i = 0; i < count; ++i) {
      const auto index = static_cast<uint64_t>(load_element<Index>(line + i * stride));
      bits |= (index - static_cast<uint64_t>(lowest)) | (static_cast<uint64_t>(extent - 1) - index);
    }
    if (bits >> 63 != 0) signs = bits;
  };
  parallel_for(team_for(machine.threads, 8 * static_cast<double>(all)), all,
               [&](int /*worker*/, int64_t begin, int64_t end) {
                 for_each_line(distinct, addresses, begin, end, look);
               });
  if (signs == 0) return;
  if (indexing.complaint != nullptr)
    fail(Status::kDeviceFault, "{} {}", indexing.index_name, indexing.complaint);
  for_each_line(distinct, addresses, 0, all,
                [&](const std::byte* line, int64_t stride, int64_t count) {
                  for (int64_t i = 0; i < count; ++i) {
                    const auto index = int64_t{load_element<Index>(line + i * stride)};
                    if (index >= lowest && index < extent) continue;
                    fail(Status::kDeviceFault,
                         "{} holds {}; that axis has {} elements, so each must be from {} to {}",
                         indexing.index_name, index, extent, lowest, extent - 1);
                  }
                });
}

// The axis of a scatter's batch along which threads can share it: the outermost whose places are
// apart in the output, whatever the indices. Equal indices then still take their turns in order.
std::optional<size_t> axis_to_share(const ShapedView& indexed, int threads) {
  constexpr int64_t kShortestLine = 64;
  for (size_t axis = indexed.shape.size(); axis-- > 1;) {
    if (indexed.shape[axis] < threads * (axis == 1 ? kShortestLine : 1)) continue;
    const int64_t stride = indexed.strides[axis];
    int64_t inner_reach = 0;
    int64_t outer_unit = 0;
    for (size_t other = 0; other < indexed.shape.size(); ++other) {
      if (other == axis || indexed.shape[other] == 1) continue;
      if (indexed.strides[other] > stride) {
        outer_unit = std::gcd(outer_unit, indexed.strides[other]);
      } else {
        inner_reach += indexed.strides[other] * (indexed.shape[other] - 1);
      }
    }
    if (inner_reach < stride && (outer_unit == 0 || outer_unit >= stride * indexed.shape[axis]))
      return axis - 1;
  }
  return std::nullopt;
}

template <class Index>
void run_indexing(const Machine& machine, const Indexing& indexing, const PrimitiveStep& step,
                  Addresses addresses) {
  const ShapedView& indexed = indexing.scatters ? step.outputs[0] : step.inputs[0];
  const ShapedView& plain = indexing.scatters ? step.inputs[0] : step.outputs[0];
  const ShapedView& indices = step.inputs[1];
  check_indices<Index>(machine, indexing, indices, addresses, indexed.shape[0]);

  const LineKernel move = line_kernel<Index>(indexing, plain.dtype);
  const bool has_line = !step.batch.empty();
  const int64_t count = step.batch_count();
  const int threads = team_for(machine.threads, 8 * static_cast<double>(count));
  // Entries [begin, end) of a part of the batch, which starts at `corner`.
  const auto run_part = [&](const Axes& batch, const Odometer& corner, int64_t begin, int64_t end) {
    std::byte* const first_indexed = corner.address_in(indexed, addresses);
    std::byte* const first_plain = corner.address_in(plain, addresses);
    const std::byte* const first_index = corner.address_in(indices, addresses);
    for (Odometer position(batch, begin); begin < end;) {
      const int64_t length = has_line ? std::min(end - begin, batch[0] - position[0]) : 1;
      move({first_indexed + position.offset_in(indexed, 1),
            first_plain + position.offset_in(plain, 0),
            first_index + position.offset_in(indices, 0), length, has_line ? indexed.strides[1] : 0,
            has_line ? plain.strides[0] : 0, has_line ? indices.strides[0] : 0, indexed.shape[0],
            indexed.strides[0]});
      position.advance(length);
      begin += length;
    }
  };
  const auto axis =
      indexing.scatters && threads > 1 ? axis_to_share(indexed, threads) : std::nullopt;
  if (!axis) {
    return parallel_for(indexing.scatters ? 1 : threads, count,
                        [&](int /*worker*/, int64_t begin, int64_t end) {
                          run_part(step.batch, {step.batch, 0}, begin, end);
                        });
  }
  parallel_for(threads, step.batch[*axis], [&](int /*worker*/, int64_t begin, int64_t end) {
    Axes part = step.batch;
    part[*axis] = end - begin;
    run_part(part, {step.batch, begin * count_of(std::span(part).first(*axis))}, 0, count_of(part));
  });
}

}  // namespace

void run_primitive(const Machine& machine, const Indexing& indexing, const PrimitiveStep& step,
                   Addresses addresses) {
  const bool is_narrow = step.inputs[1].dtype == DType::kInt32;
  (is_narrow ? run_indexing<int32_t> : run_indexing<int64_t>)(machine, indexing, step, addresses);
}

}  // namespace foothill::cpu
