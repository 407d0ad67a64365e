// Reductions: along the terms of one result at a time, or across neighbouring results.
#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kMostTotals = 1024;  // in a tile; and the most terms that are staged at once
using TotalsBuffer = std::array<std::byte, kMostTotals * sizeof(Complex128)>;

// A tile is some neighbouring results. If tiles are few, their terms are cut into segments, whose
// number does not depend on that of the threads.
class Reducer {
 public:
  Reducer(const Machine& machine, const Reduction& reduction, const BlockStep& step,
          Addresses addresses)
      : machine_(machine),
        reduction_(reduction),
        input_(step.inputs[0]),
        output_(step.outputs[0]),
        addresses_(addresses),
        batch_(step.batch),
        own_axes_(step.own_axes(input_)),
        terms_(step.own_count(input_)),
        line_(batch_.empty() ? 1 : batch_[0]) {
    constexpr int64_t kShortRun = 32;
    constexpr int64_t kWorthVectors = 8;
    constexpr int64_t kEnoughTasks = 64;
    constexpr int64_t kTermsPerSegment = 64 << 10;
    const bool reads_floats = input_.dtype == DType::kFloat &&
                              kernel_for(reduction.function, DType::kFloat).along != nullptr &&
                              reduction.compute == DType::kDouble;
    term_dtype_ = reads_floats ? DType::kFloat : reduction.compute;
    across_ = own_axes_ == 0 ||
              (line_ >= kWorthVectors &&
               (input_.shape[0] < kShortRun || input_.strides[own_axes_] < input_.strides[0]));
    width_ = across_ ? std::min(line_, kMostTotals) : 1;
    tiles_ = step.batch_count() / line_ * divide_up(line_, width_);
    segments_ = std::clamp<int64_t>(terms_ / (kTermsPerSegment / width_), 1,
                                    std::max<int64_t>(kEnoughTasks / tiles_, 1));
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
    return (*machine_.reduce)[static_cast<size_t>(function)][index_of(terms)];
  }
  [[nodiscard]] int64_t total_size() const { return size_of(reduction_.compute); }

  [[nodiscard]] Odometer position_of(int64_t tile) const {
    const int64_t tiles_in_line = divide_up(line_, width_);
    return {batch_, tile / tiles_in_line * line_ + tile % tiles_in_line * width_};
  }
  [[nodiscard]] int64_t width_at(const Odometer& position) const {
    return width_ == 1 ? 1 : std::min(width_, line_ - position[0]);
  }

  void start(std::byte* totals, int64_t count) const {
    std::memset(totals, 0, static_cast<size_t>(count * total_size()));
    if (reduction_.function != Function::kMaximum && reduction_.function != Function::kMinimum)
      return;
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const Scalar extreme =
        Scalar::of(reduction_.function == Function::kMaximum ? -kInfinity : kInfinity)
            .cast(reduction_.compute);
    std::fill_n(reinterpret_cast<uint64_t*>(totals), count,
                load_element<uint64_t>(extreme.bytes.data()));
  }

  // Of terms [begin, end) of each result.
  void accumulate(std::byte* totals, const Odometer& position, int64_t begin, int64_t end) const {
    const ReduceKernel& kernel = kernel_for(reduction_.function, term_dtype_);
    const int64_t width = width_at(position);
    start(totals, width);
    std::byte* const data = position.address_in(input_, addresses_);
    const int64_t stride = !across_ ? input_.strides[0] : width > 1 ? input_.strides[own_axes_] : 0;
    alignas(kCacheLine) TotalsBuffer buffer;
    const Matrix staged = Matrix::of({buffer.data(), 0}, term_dtype_);
    Odometer term(std::span(input_.shape).first(own_axes_), begin);
    while (begin < end) {
      const Matrix run = {data + term.offset_in(input_, 0), input_.dtype, stride, 0};
      const bool is_direct = run.serves_as(term_dtype_);
      const int64_t steps = across_ ? 1
                                    : std::min({end - begin, input_.shape[0] - term[0],
                                                is_direct ? INT64_MAX : kMostTotals});
      const int64_t count = across_ ? width : steps;
      if (!is_direct) copy_matrix(machine_, staged, run, 1, count);
      (across_ ? kernel.across : kernel.along)(totals, is_direct ? run.data : staged.data, count);
      term.advance(steps);
      begin += steps;
    }
  }

  void combine(const Scratch& partials, int64_t tile) const {
    const Function function =
        reduction_.function == Function::kSumOfSquares ? Function::kSum : reduction_.function;
    const Odometer position = position_of(tile);
    const auto first = static_cast<int>(tile * segments_);
    for (int segment = 1; segment < segments_; ++segment) {
      kernel_for(function, reduction_.compute)
          .across(partials.of(first), partials.of(first + segment), width_at(position));
    }
    write(partials.of(first), position);
  }

  void write(std::byte* totals, const Odometer& position) const {
    const Matrix out = {position.address_in(output_, addresses_), output_.dtype,
                        batch_.empty() ? 0 : output_.strides[0], 0};
    copy_matrix(machine_, out, Matrix::of({totals, 0}, reduction_.compute), 1, width_at(position));
  }

  const Machine& machine_;
  const Reduction& reduction_;
  const Block& input_;
  const Block& output_;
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

void run_primitive(const Machine& machine, const Reduction& reduction, const BlockStep& step,
                   Addresses addresses) {
  Reducer(machine, reduction, step, addresses).run();
}

}  // namespace foothill::cpu
