// Reductions: along the terms of one result at a time, or across neighbouring results.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/reduce/totals.h"
#include "backend/cpu/scratch.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kMostTotals = 1024;  // in a tile
using TotalsBuffer = std::array<std::byte, kMostTotals * sizeof(Complex128)>;

// A tile is some neighbouring results. If tiles are few, their terms are cut into segments, whose
// number does not depend on that of the threads.
class Reducer {
 public:
  Reducer(const Machine& machine, const Reduction& reduction, const PrimitiveStep& step,
          Addresses addresses)
      : machine_(machine),
        reduction_(reduction),
        input_(step.inputs[0]),
        centers_(step.inputs.size() > 1 ? &step.inputs[1] : nullptr),
        output_(step.outputs[0]),
        addresses_(addresses),
        batch_(step.batch),
        own_axes_(step.own_axes(input_)),
        terms_(input_.count(own_axes_)),
        line_(batch_.empty() ? 1 : batch_[0]) {
    constexpr int64_t kShortRun = 32;
    constexpr int64_t kWorthVectors = 8;
    constexpr int64_t kEnoughTasks = 64;
    constexpr int64_t kTermsPerSegment = 64 << 10;
    term_dtype_ = term_dtype_for(reduction_, input_.dtype);
    across_ = own_axes_ == 0 ||
              (line_ >= kWorthVectors &&
               (input_.shape[0] < kShortRun || input_.strides[own_axes_] < input_.strides[0]));
    // Along the terms, a tile has enough results for its own cost not to show.
    constexpr int64_t kTermsPerTile = 16 << 10;
    width_ = std::min(
        line_, across_ ? kMostTotals : std::clamp<int64_t>(kTermsPerTile / terms_, 1, kMostTotals));
    tiles_ = step.batch_count() / line_ * divide_up(line_, width_);
    segments_ = std::clamp<int64_t>(terms_ / (kTermsPerSegment / width_), 1,
                                    std::max<int64_t>(kEnoughTasks / tiles_, 1));
    // One thread adds the segments up, which takes long if they are wide.
    if (across_) segments_ = std::min(segments_, std::max<int64_t>(terms_ / 256, 1));
    segments_ = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(segments_)));
  }

  void run() const {
    const double terms = static_cast<double>(terms_) * static_cast<double>(tiles_ * width_);
    const int threads = team_for(machine_.threads, 8 * terms);
    if (segments_ == 1) {
      return parallel_for(threads, tiles_, [&](int /*worker*/, int64_t begin, int64_t end) {
        alignas(kCacheLine) TotalsBuffer totals;
        Odometer position = position_of(begin);
        for (int64_t tile = begin; tile < end; ++tile, position.advance(width_at(position))) {
          accumulate(totals.data(), position, 0, terms_);
          write(totals.data(), position);
        }
      });
    }
    const Scratch partials(static_cast<int>(tiles_ * segments_), width_ * total_size());
    parallel_for(threads, tiles_ * segments_, [&](int /*worker*/, int64_t begin, int64_t end) {
      const int64_t share = divide_up(terms_, segments_);
      for (int64_t task = begin; task < end; ++task) {
        const int64_t first = task % segments_ * share;
        accumulate(partials.of(static_cast<int>(task)), position_of(task / segments_), first,
                   std::min(first + share, terms_));
      }
    });
    parallel_for(1, tiles_, [&](int /*worker*/, int64_t begin, int64_t end) {
      for (int64_t tile = begin; tile < end; ++tile) combine(partials, tile);
    });
  }

 private:
  using Function = Reduction::Function;

  [[nodiscard]] const ReduceKernel& kernel_for(Function function, DType terms) const {
    return reduce_kernel(machine_, function, terms);
  }
  [[nodiscard]] int64_t total_size() const { return size_of(reduction_.compute); }

  [[nodiscard]] Odometer position_of(int64_t tile) const {
    const int64_t tiles_in_line = divide_up(line_, width_);
    return {batch_, tile / tiles_in_line * line_ + tile % tiles_in_line * width_};
  }
  [[nodiscard]] int64_t width_at(const Odometer& position) const {
    return width_ == 1 ? 1 : std::min(width_, line_ - position[0]);
  }

  // Of terms [begin, end) of each result.
  void accumulate(std::byte* totals, const Odometer& position, int64_t begin, int64_t end) const {
    const ReduceKernel& kernel = kernel_for(reduction_.function, term_dtype_);
    const int64_t width = width_at(position);
    start_totals(reduction_, totals, width);
    std::byte* const data = position.address_in(input_, addresses_);
    const auto [run, term_stride] = own_axes_ > 0 ? std::pair(input_.shape[0], input_.strides[0])
                                                  : std::pair<int64_t, int64_t>(1, 0);
    const int64_t result_stride = width > 1 ? input_.strides[own_axes_] : 0;
    std::array<double, kMostTotals> buffer;
    const double* centers = read_centers(buffer.data(), position);
    Odometer term(std::span(input_.shape).first(own_axes_), begin);
    while (begin < end) {
      const int64_t count = std::min(end - begin, run - (own_axes_ > 0 ? term[0] : 0));
      const Matrix by_result = {data + term.offset_in(input_, 0), input_.dtype, term_stride,
                                result_stride};
      across_ ? absorb(kernel, totals, centers, by_result.transposed(), count, width)
              : absorb(kernel, totals, centers, by_result, width, count);
      term.advance(count);
      begin += count;
    }
  }

  const double* read_centers(double* to, const Odometer& position) const {
    if (centers_ == nullptr) return nullptr;
    copy_matrix(machine_, Matrix::of({reinterpret_cast<std::byte*>(to), 0}, DType::kDouble),
                results_at(*centers_, position), 1, width_at(position));
    return to;
  }

  [[nodiscard]] Matrix results_at(const ShapedView& view, const Odometer& position) const {
    return {position.address_in(view, addresses_), view.dtype, batch_.empty() ? 0 : view.strides[0],
            0};
  }

  // Terms that a kernel cannot take where they lie go through a buffer, a block at a time.
  void absorb(const ReduceKernel& kernel, std::byte* totals, const double* centers, Matrix terms,
              int64_t rows, int64_t columns) const {
    const auto add = across_ ? kernel.across : kernel.along;
    if (terms.serves_as(term_dtype_)) return add(totals, {terms.rows(), rows, columns, centers});
    alignas(kCacheLine) TotalsBuffer buffer;
    const int64_t size = size_of(term_dtype_);
    const int64_t width = std::min(columns, std::ssize(buffer) / size);
    const int64_t height = std::ssize(buffer) / size / width;
    for (int64_t row = 0; row < rows; row += height) {
      const int64_t first = across_ ? 0 : row;
      for (int64_t column = 0; column < columns; column += width) {
        const int64_t count = std::min(width, columns - column);
        const Terms staged = {{buffer.data(), count * size},
                              std::min(height, rows - row),
                              count,
                              centers != nullptr ? centers + first : nullptr};
        copy_matrix(machine_, Matrix::of(staged.data, term_dtype_), terms.from(row, column),
                    staged.rows, count);
        add(totals + first * total_size(), staged);
      }
    }
  }

  void combine(const Scratch& partials, int64_t tile) const {
    const bool has_squares =
        reduction_.function == Function::kNorm || reduction_.function == Function::kSpread;
    const Function function = has_squares ? Function::kSum : reduction_.function;
    const Odometer position = position_of(tile);
    const auto first = static_cast<int>(tile * segments_);
    for (int segment = 1; segment < segments_; ++segment) {
      kernel_for(function, reduction_.compute)
          .across(partials.of(first), {{partials.of(first + segment), 0}, 1, width_at(position)});
    }
    write(partials.of(first), position);
  }

  // The sum of (term * scale)^2 over the terms that start at `data`.
  [[nodiscard]] double scaled_squares(std::byte* data, double scale) const {
    std::array<double, kMostTotals> buffer;
    const Matrix staged =
        Matrix::of({reinterpret_cast<std::byte*>(buffer.data()), 0}, DType::kDouble);
    const int64_t length = own_axes_ > 0 ? input_.shape[0] : 1;
    const int64_t stride = own_axes_ > 0 ? input_.strides[0] : 0;
    double total = 0;
    Odometer term(std::span(input_.shape).first(own_axes_), 0);
    for (int64_t done = 0; done < terms_;) {
      const int64_t count = std::min(length - done % length, kMostTotals);
      copy_matrix(machine_, staged, {data + term.offset_in(input_, 0), input_.dtype, stride, 0}, 1,
                  count);
      for (int64_t i = 0; i < count; ++i) buffer[i] *= scale;
      kernel_for(Function::kNorm, DType::kDouble)
          .along(reinterpret_cast<std::byte*>(&total), {staged.rows(), 1, count});
      term.advance(count);
      done += count;
    }
    return total;
  }

  // Only squares of doubles can overflow or underflow. Such a sum is made again, scaled.
  void take_roots(double* sums, const Odometer& position) const {
    for (int64_t i = 0; i < width_at(position); ++i) {
      double scale = 1;
      if (input_.dtype == DType::kDouble && (std::isinf(sums[i]) || sums[i] < 0x1p-900)) {
        scale = std::isinf(sums[i]) ? 0x1p-600 : 0x1p600;
        const int64_t offset = i > 0 ? i * input_.strides[own_axes_] : 0;
        sums[i] = scaled_squares(position.address_in(input_, addresses_) + offset, scale);
      }
      sums[i] = std::sqrt(sums[i]) / scale;
    }
  }

  void write(std::byte* totals, const Odometer& position) const {
    if (reduction_.function == Function::kNorm)
      take_roots(reinterpret_cast<double*>(totals), position);
    divide_totals(reduction_, totals, width_at(position));
    copy_matrix(machine_, results_at(output_, position),
                Matrix::of({totals, 0}, reduction_.compute), 1, width_at(position));
  }

  const Machine& machine_;
  const Reduction& reduction_;
  const ShapedView& input_;
  const ShapedView* centers_;
  const ShapedView& output_;
  Addresses addresses_;
  const Axes& batch_;
  size_t own_axes_;
  int64_t terms_;  // of each result
  int64_t line_;   // results along the batch's first axis
  DType term_dtype_;
  bool across_;
  int64_t width_;
  int64_t tiles_;
  int64_t segments_;
};

}  // namespace

void run_primitive(const Machine& machine, const Reduction& reduction, const PrimitiveStep& step,
                   Addresses addresses) {
  Reducer(machine, reduction, step, addresses).run();
}

}  // namespace foothill::cpu
