// Gathers and scatters, a line of the batch's first axis at a time.
#include <algorithm>
#include <cstring>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/staging.h"
#include "core/error.h"

namespace foothill::cpu {
namespace {

struct IndexedLine {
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
  const auto place_of = [&](int64_t i) {
    const auto index = int64_t{load_element<Index>(line.indices + i * line.index_stride)};
    return line.indexed + (index < 0 ? index + line.extent : index) * line.pitch +
           i * line.indexed_stride;
  };
  const auto move = [](std::byte* indexed, std::byte* plain, size_t size) {
    std::memcpy(kScatters ? indexed : plain, kScatters ? plain : indexed, size);
  };
  if (line.index_stride == 0 && line.indexed_stride == kSize && line.plain_stride == kSize) {
    return move(place_of(0), line.plain, static_cast<size_t>(line.count) * kSize);
  }
  for (int64_t i = 0; i < line.count; ++i) {
    move(place_of(i), line.plain + i * line.plain_stride, kSize);
  }
}

template <class Index, bool kScatters>
constexpr std::array kLineMovers = {move_line<1, Index, kScatters>, move_line<2, Index, kScatters>,
                                    move_line<4, Index, kScatters>, move_line<8, Index, kScatters>,
                                    move_line<16, Index, kScatters>};

template <class Index>
void check_indices(const Indexing& indexing, const Block& block, Addresses addresses,
                   int64_t extent) {
  Block distinct = block;
  for (size_t axis = 0; axis < block.shape.size(); ++axis) {
    if (block.strides[axis] == 0) distinct.shape[axis] = 1;
  }
  if (distinct.shape.empty()) {
    distinct.shape.push_back(1);
    distinct.strides.push_back(0);
  }
  const int64_t lowest = indexing.wraps ? -extent : 0;
  const int64_t length = distinct.shape[0];
  const int64_t stride = distinct.strides[0];
  Odometer position(std::span(distinct.shape).subspan(1), 0);
  for (int64_t left = distinct.count(distinct.shape.size()); left > 0; left -= length) {
    const std::byte* line = position.address_in(distinct, addresses);
    for (int64_t i = 0; i < length; ++i) {
      const auto index = int64_t{load_element<Index>(line + i * stride)};
      if (index >= lowest && index < extent) continue;
      fail(Status::kDeviceFault,
           "{} holds {}; that axis has {} elements, so each must be from {} to {}",
           indexing.index_name, index, extent, lowest, extent - 1);
    }
    position.advance();
  }
}

template <class Index>
void run_indexing(const Machine& machine, const Indexing& indexing, const BlockStep& step,
                  Addresses addresses) {
  const Block& indexed = indexing.scatters ? step.outputs[0] : step.inputs[0];
  const Block& plain = indexing.scatters ? step.inputs[0] : step.outputs[0];
  const Block& indices = step.inputs[1];
  check_indices<Index>(indexing, indices, addresses, indexed.shape[0]);

  const size_t size = size_index(size_of(plain.dtype));
  const auto move =
      indexing.scatters ? kLineMovers<Index, true>[size] : kLineMovers<Index, false>[size];
  const bool has_line = !step.batch.empty();
  const int64_t count = step.batch_count();
  // A scatter keeps to one thread, since the last of equal indices must win.
  const int threads =
      indexing.scatters ? 1 : team_for(machine.threads, 8 * static_cast<double>(count));
  parallel_for(threads, count, [&](int /*worker*/, int64_t begin, int64_t end) {
    for (Odometer position(step.batch, begin); begin < end;) {
      const int64_t length = has_line ? std::min(end - begin, step.batch[0] - position[0]) : 1;
      move({position.address_in(indexed, addresses), position.address_in(plain, addresses),
            position.address_in(indices, addresses), length, has_line ? indexed.strides[1] : 0,
            has_line ? plain.strides[0] : 0, has_line ? indices.strides[0] : 0, indexed.shape[0],
            indexed.strides[0]});
      position.advance(length);
      begin += length;
    }
  });
}

}  // namespace

void run_primitive(const Machine& machine, const Indexing& indexing, const BlockStep& step,
                   Addresses addresses) {
  const bool is_narrow = step.inputs[1].dtype == DType::kInt32;
  (is_narrow ? run_indexing<int32_t> : run_indexing<int64_t>)(machine, indexing, step, addresses);
}

}  // namespace foothill::cpu
