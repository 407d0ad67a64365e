// Runs the primitives that work on rows. Rows that are not dense, or of another dtype, go through a
// buffer, several at a time: columns of a matrix can then be transposed in vectors.
#include <algorithm>
#include <utility>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

struct RowOperand {
  [[nodiscard]] bool is_staged() const { return pitch > 0; }

  const ShapedView* view;
  size_t axes;
  DType dtype;         // that the kernel takes
  int64_t step = 0;    // in memory, along the batch's first axis
  int64_t pitch = 0;   // from row to row of its buffer; 0 if the kernel uses the view itself
  int64_t buffer = 0;  // where that is in a worker's scratch
};

class RowRunner {
 public:
  RowRunner(const Machine& machine, RowKernel kernel, DType compute, const PrimitiveStep& step,
            Addresses addresses)
      : machine_(machine), step_(step), addresses_(addresses), kernel_(kernel) {
    const bool sorts = std::holds_alternative<Sort>(step.primitive);
    first_.primitive = &step.primitive;
    first_.length = step.own_count(step.inputs[0]);
    const bool searches = std::holds_alternative<Search>(step.primitive);
    if (sorts || std::holds_alternative<Scan>(step.primitive)) {
      first_.second_length = step.own_count(step.outputs.back());
    } else if (step.inputs.size() > 1) {
      first_.second_length = step.own_count(step.inputs[1]);
    }
    if (sorts) reserve(first_.second_length == 1 ? 1 : first_.length, kSortScratch);
    if (std::holds_alternative<CtcPaths>(step.primitive))
      reserve(first_.second_length, size_of(compute));
    for (const ShapedView& view : step.inputs) inputs_.push_back(operand_for(view, compute));
    for (const ShapedView& view : step.outputs) {
      const bool holds_indices = searches || (sorts && !outputs_.empty());
      outputs_.push_back(operand_for(view, holds_indices ? DType::kInt64 : compute));
    }
    place_buffers();
    constexpr double kCostOfRow = 256;
    const bool has_vectors = std::holds_alternative<RowFunction>(step.primitive);
    cost_ = (has_vectors ? 24 : 128) * static_cast<double>(first_.length) + kCostOfRow;
  }

  void run() const {
    const int64_t rows = step_.batch_count();
    const int threads = team_for(machine_.threads, cost_ * static_cast<double>(rows));
    const Scratch scratch(static_cast<int>(std::min<int64_t>(threads, rows)), scratch_size_);
    parallel_for(threads, rows, [&](int worker, int64_t begin, int64_t end) {
      run_rows(scratch.of(worker), begin, end);
    });
  }

 private:
  static constexpr int64_t kBeyondAnyMemory = int64_t{1} << 48;

  // Returns where it starts.
  int64_t reserve(int64_t count, int64_t size) {
    const int64_t bytes = next_multiple(std::min(count, kBeyondAnyMemory) * size, kCacheLine);
    return std::exchange(scratch_size_, scratch_size_ + bytes);
  }

  [[nodiscard]] RowOperand operand_for(const ShapedView& view, DType dtype) const {
    if (!view.has_slot()) return {&view, 0, dtype};
    const size_t axes = step_.own_axes(view);
    const int64_t size = size_of(dtype);
    auto bits = reinterpret_cast<uintptr_t>(addresses_[view.slot] + view.offset);
    const bool is_direct = view.dtype == dtype && bits % static_cast<uintptr_t>(size) == 0 &&
                           (axes == 0 || (axes == 1 && view.strides[0] == size));
    const int64_t bytes = std::min(view.count(axes), kBeyondAnyMemory) * size;
    // Rows a power of two apart would fight over a few cache sets as a transposition fills them.
    const int64_t pitch = bytes % (8 * kCacheLine) == 0 ? bytes + kCacheLine : bytes;
    return {&view, axes, dtype, step_.batch.empty() ? 0 : view.strides[axes],
            is_direct ? 0 : pitch};
  }

  void place_buffers() {
    constexpr int64_t kMostRows = 64;
    constexpr int64_t kFirstLevel = 16 << 10;
    constexpr int64_t kLastLevel = 4 << 20;
    int64_t bytes = 1;
    bool transposes = false;
    for (const auto* operands : {&inputs_, &outputs_}) {
      for (const RowOperand& it : *operands) {
        bytes += it.pitch;
        transposes |= it.axes == 1 && it.step == size_of(it.view->dtype);
      }
    }
    group_ = std::clamp<int64_t>(kFirstLevel / bytes, 1, kMostRows);
    if (transposes && bytes <= kLastLevel / (kMostRows / 2))
      group_ = std::max(group_, kMostRows / 2);
    group_ = std::min(group_, step_.batch.empty() ? 1 : step_.batch[0]);
    for (auto* operands : {&inputs_, &outputs_}) {
      for (RowOperand& it : *operands) {
        if (it.is_staged()) it.buffer = reserve(it.step == 0 ? 1 : group_, it.pitch);
      }
    }
  }

  // Between some rows of an operand, of which the first is at `data`, and its buffer.
  void stage(const RowOperand& it, std::byte* data, Rows buffer, int64_t rows, bool writes) const {
    const ShapedView& view = *it.view;
    if (it.axes > 1) {
      for (int64_t row = 0; row < rows; ++row, data += it.step) {
        writes ? write_view(machine_, view, it.axes, data, buffer[row], it.dtype)
               : read_view(machine_, buffer[row], it.dtype, view, it.axes, data);
      }
      return;
    }
    const Matrix stored = {data, view.dtype, it.axes > 0 ? view.strides[0] : 0, it.step};
    const Matrix staged = Matrix::of(buffer, it.dtype);
    copy_matrix(machine_, writes ? stored : staged, writes ? staged : stored, rows,
                view.count(it.axes));
  }

  // Where the kernel finds the rows of an operand, of which the first is at `data`.
  static Rows rows_for(const RowOperand& it, std::byte* data, std::byte* scratch) {
    if (!it.is_staged()) return {data, it.step};
    return {scratch + it.buffer, it.step == 0 ? 0 : it.pitch};
  }

  // `latest` is what was staged last. A weight is the same for every row, and is staged once.
  Rows read_rows(const RowOperand& it, const Odometer& position, int64_t count, std::byte* scratch,
                 const std::byte*& latest) const {
    std::byte* data = position.address_in(*it.view, addresses_);
    const Rows rows = rows_for(it, data, scratch);
    if (it.is_staged() && (std::exchange(latest, data) != data || it.step != 0))
      stage(it, data, rows, it.step == 0 ? 1 : count, false);
    return rows;
  }

  void run_rows(std::byte* scratch, int64_t begin, int64_t end) const {
    Row row = first_;
    row.scratch = scratch;
    std::array<const std::byte*, 3> staged{};
    std::array<Rows, 3> inputs{};
    std::array<Rows, 3> outputs{};
    for (Odometer position(step_.batch, begin); begin < end;) {
      const int64_t count =
          group_ == 1 ? 1 : std::min({group_, end - begin, step_.batch[0] - position[0]});
      for (size_t i = 0; i < inputs_.size(); ++i)
        inputs[i] = read_rows(inputs_[i], position, count, scratch, staged[i]);
      for (size_t i = 0; const RowOperand& it : outputs_)
        outputs[i++] = rows_for(it, position.address_in(*it.view, addresses_), scratch);
      for (int64_t next = 0; next < count; ++next) {
        for (size_t i = 0; i < inputs.size(); ++i) {
          row.inputs[i] = inputs[i][next];
          row.outputs[i] = outputs[i][next];
        }
        kernel_(row);
      }
      for (size_t i = 0; i < outputs_.size(); ++i) {
        const RowOperand& it = outputs_[i];
        if (it.is_staged())
          stage(it, position.address_in(*it.view, addresses_), outputs[i], count, true);
      }
      position.advance(count);
      begin += count;
    }
  }

  const Machine& machine_;
  const PrimitiveStep& step_;
  Addresses addresses_;
  RowKernel kernel_;
  Row first_{};
  InlineVector<RowOperand, 3> inputs_;
  InlineVector<RowOperand, 3> outputs_;
  int64_t scratch_size_ = 0;
  int64_t group_ = 1;  // the rows that are staged together
  double cost_;        // of a row
};

}  // namespace

void run_primitive(const Machine& machine, const RowFunction& function, const PrimitiveStep& step,
                   Addresses addresses) {
  const auto& kernels = machine.rows->by_kind[static_cast<size_t>(function.kind)];
  RowRunner(machine, kernels[index_of(function.compute)], function.compute, step, addresses).run();
}

void run_primitive(const Machine& machine, const Scan& scan, const PrimitiveStep& step,
                   Addresses addresses) {
  RowRunner(machine, scan_kernel(scan), scan.compute, step, addresses).run();
}

void run_primitive(const Machine& machine, const Sort& sort, const PrimitiveStep& step,
                   Addresses addresses) {
  const bool takes_extreme =
      sort.compute == DType::kFloat && step.own_count(step.outputs[1]) == 1 &&
      (sort.descending || sort.puts_nan_first) && machine.rows->first_extreme != nullptr;
  const RowKernel kernel = takes_extreme ? machine.rows->first_extreme : sort_kernel(sort.compute);
  RowRunner(machine, kernel, sort.compute, step, addresses).run();
}

void run_primitive(const Machine& machine, const Search& search, const PrimitiveStep& step,
                   Addresses addresses) {
  RowRunner(machine, search_kernel(search.compute), search.compute, step, addresses).run();
}

void run_primitive(const Machine& machine, const TriangularSolve& solve, const PrimitiveStep& step,
                   Addresses addresses) {
  RowRunner(machine, solve_kernel(solve.compute), solve.compute, step, addresses).run();
}

void run_primitive(const Machine& machine, const CtcPaths& /*paths*/, const PrimitiveStep& step,
                   Addresses addresses) {
  RowRunner(machine, follow_ctc_paths, DType::kDouble, step, addresses).run();
}

}  // namespace foothill::cpu
