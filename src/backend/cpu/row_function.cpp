// Runs a function of whole rows. A row that is not dense, or of another dtype, goes through a
// buffer.
#include <algorithm>
#include <utility>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

struct RowOperand {
  const Block* block;
  size_t axes;
  DType dtype;     // that the kernel takes
  int64_t buffer;  // where in a worker's scratch; negative if the kernel uses the block itself
};

class RowRunner {
 public:
  RowRunner(const Machine& machine, const RowFunction& function, const BlockStep& step,
            Addresses addresses)
      : machine_(machine), step_(step), addresses_(addresses) {
    kernel_ = serial_row_kernel(function);
    const bool is_serial = kernel_ != nullptr;
    if (!is_serial) {
      kernel_ =
          machine.rows->by_kind[static_cast<size_t>(function.kind)][index_of(function.compute)];
    }
    first_.function = &function;
    first_.length = step.own_count(step.inputs[0]);
    if (function.solves()) first_.second_length = step.own_count(step.inputs[1]);
    if (function.sorts()) {
      first_.second_length = step.own_count(step.outputs[1]);
      reserve(first_.second_length == 1 ? 1 : first_.length, kSortScratch);
    }
    for (const Block& block : step.inputs) inputs_.push_back(operand_for(block, function.compute));
    for (const Block& block : step.outputs) {
      const bool holds_indices = function.sorts() && !outputs_.empty();
      outputs_.push_back(operand_for(block, holds_indices ? DType::kInt64 : function.compute));
    }
    constexpr double kCostOfRow = 256;
    cost_ = (is_serial ? 128 : 24) * static_cast<double>(first_.length) + kCostOfRow;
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
  // Returns where it starts.
  int64_t reserve(int64_t count, int64_t size) {
    constexpr int64_t kBeyondAnyMemory = int64_t{1} << 48;
    const int64_t bytes = next_multiple(std::min(count, kBeyondAnyMemory) * size, kCacheLine);
    return std::exchange(scratch_size_, scratch_size_ + bytes);
  }

  RowOperand operand_for(const Block& block, DType dtype) {
    if (!block.has_slot()) return {&block, 0, dtype, -1};
    const size_t axes = step_.own_axes(block);
    const int64_t size = size_of(dtype);
    auto bits = reinterpret_cast<uintptr_t>(addresses_[block.slot] + block.offset);
    const bool is_direct = block.dtype == dtype && bits % static_cast<uintptr_t>(size) == 0 &&
                           (axes == 0 || (axes == 1 && block.strides[0] == size));
    return {&block, axes, dtype, is_direct ? -1 : reserve(block.count(axes), size)};
  }

  void run_rows(std::byte* scratch, int64_t begin, int64_t end) const {
    Row row = first_;
    row.scratch = scratch;
    std::array<const std::byte*, 3> staged{};  // a weight is the same for every row
    Odometer position(step_.batch, begin);
    for (; begin < end; ++begin, position.advance()) {
      for (size_t i = 0; i < inputs_.size(); ++i) {
        const auto& [block, axes, dtype, buffer] = inputs_[i];
        std::byte* data = position.address_in(*block, addresses_);
        row.inputs[i] = buffer < 0 ? data : scratch + buffer;
        if (buffer < 0 || std::exchange(staged[i], data) == data) continue;
        read_block(machine_, scratch + buffer, dtype, *block, axes, data);
      }
      for (size_t i = 0; i < outputs_.size(); ++i) {
        const RowOperand& output = outputs_[i];
        row.outputs[i] = output.buffer < 0 ? position.address_in(*output.block, addresses_)
                                           : scratch + output.buffer;
      }
      kernel_(row);
      for (const auto& [block, axes, dtype, buffer] : outputs_) {
        if (buffer < 0) continue;
        write_block(machine_, *block, axes, position.address_in(*block, addresses_),
                    scratch + buffer, dtype);
      }
    }
  }

  const Machine& machine_;
  const BlockStep& step_;
  Addresses addresses_;
  RowKernel kernel_;
  Row first_{};
  InlineVector<RowOperand, 3> inputs_;
  InlineVector<RowOperand, 3> outputs_;
  int64_t scratch_size_ = 0;
  double cost_;  // of a row
};

}  // namespace

void run_primitive(const Machine& machine, const RowFunction& function, const BlockStep& step,
                   Addresses addresses) {
  RowRunner(machine, function, step, addresses).run();
}

}  // namespace foothill::cpu
