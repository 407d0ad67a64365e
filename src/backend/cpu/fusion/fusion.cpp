// Runs a fused step: each thread takes its share of the blocks through all the calls.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "backend/cpu/fusion/program.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/reduce/totals.h"
#include "backend/cpu/scratch.h"
#include "backend/cpu/staging.h"
#include "core/dims.h"
#include "core/float_mode.h"
#include "core/per_thread.h"

namespace foothill::cpu {
namespace {

// How many blocks there are along each axis.
Axes grid_of(const Program& program) {
  Axes grid = program.shape;
  grid[0] = divide_up(grid[0], program.block_columns);
  grid[1] = divide_up(grid[1], program.block_rows);
  return grid;
}

class BlockRunner {
 public:
  BlockRunner(const Machine& machine, const Program& program, std::byte* scratch)
      : machine_(machine), program_(program), scratch_(scratch) {
    for (size_t i = 0; i < program.buffers.size(); ++i)
      starts(Place::Kind::kBuffer)[i] = scratch + program.buffers[i].offset;
    for (size_t i = 0; i < program.constants.size(); ++i) {
      starts(Place::Kind::kConstant)[i] =
          const_cast<std::byte*>(program.constants[i].bytes.data());  // only read
    }
    links_.assign(program.links.data(), program.links.size());
    for (const Chain::Binding& binding : program.bindings) {
      links_[binding.link].operands[binding.operand].data = scratch + binding.offset;
      pending_.push_back({});
    }
  }

  void run(const Axes& grid, int64_t begin, int64_t end) {
    for (const Totals& totals : program_.totals) {
      start_totals(*totals.reduction, scratch_ + totals.offset, totals.count);
    }
    for (Odometer block(grid, begin); begin < end; ++begin, block.advance()) {
      move_to(block);
      const Chain* chain = program_.chains.data();
      for (size_t next = 0; next < program_.calls.size();) {
        const bool is_chain =
            chain != std::to_address(program_.chains.end()) && chain->first_call == next;
        const std::span calls =
            std::span(program_.calls).subspan(next, is_chain ? chain->call_count : 1);
        if (is_chain && program_.packs_rows) {
          run_as_one_row(calls, chain++);
        } else {
          run_calls(calls, is_chain ? chain++ : nullptr);
        }
        next += calls.size();
      }
    }
    for (size_t i = 0; i < program_.bindings.size(); ++i) flush(i);
    if (std::ranges::any_of(program_.calls, &Call::streams)) machine_.move->finish_streaming();
  }

 private:
  // Each input and each result may have a buffer, and each operand two.
  using Starts =
      std::array<std::byte*, Fusion::kMaxInputs + (2 * kMaxMapInputs + 1) * Fusion::kMaxOperations>;

  // Sums in float, which have yet to be added to their totals.
  struct Pending {
    std::byte* totals;
    int64_t columns;
    int64_t terms;
  };

  void move_to(const Odometer& block) {
    const int64_t column = block[0] * program_.block_columns;
    const int64_t row = block[1] * program_.block_rows;
    columns_ = std::min(program_.block_columns, program_.shape[0] - column);
    rows_ = std::min(program_.block_rows, program_.shape[1] - row);
    for (size_t i = 0; const auto& [data, offset, strides] : program_.areas) {
      std::byte* corner =
          (data != nullptr ? data : scratch_ + offset) + column * strides[0] + row * strides[1];
      for (size_t axis = 2; axis < strides.size(); ++axis) corner += block[axis] * strides[axis];
      starts(Place::Kind::kArea)[i++] = corner;
    }
  }

  Starts& starts(Place::Kind kind) { return starts_[static_cast<size_t>(kind)]; }

  [[nodiscard]] std::byte* at(const Place& place, int64_t row, int64_t column) const {
    return starts_[static_cast<size_t>(place.kind)][place.index] + row * place.pitch +
           column * place.stride;
  }

  // One call, or those of a chain. That takes the whole strips of each row, and the calls the rest.
  void run_calls(std::span<const Call> calls, const Chain* chain) {
    for (const Call& call : calls) {
      if (call.kind == Call::Kind::kReduceRows)
        start_totals(*call.reduction, at(call.output, 0, 0), rows_);
    }
    const int64_t done = chain != nullptr ? columns_ & -machine_.chain->strip : 0;
    for (int64_t row = 0; row < rows_ && done > 0; ++row) run_chain(*chain, row, done);
    for (const Call& call : calls) {
      if (call.kind == Call::Kind::kCopy) {
        copy(call);
      } else if (done < columns_) {
        call.kind == Call::Kind::kMap ? map(call, done) : accumulate(call, done);
      }
      if (call.kind == Call::Kind::kReduceRows)
        divide_totals(*call.reduction, at(call.output, 0, 0), rows_);
    }
  }

  void run_as_one_row(std::span<const Call> calls, const Chain* chain) {
    const int64_t rows = std::exchange(rows_, 1);
    columns_ *= rows;
    run_calls(calls, chain);
    columns_ /= rows;
    rows_ = rows;
  }

  void run_chain(const Chain& chain, int64_t row, int64_t columns) {
    const ChainKernel& kernel = *machine_.chain;
    const size_t end = chain.first_binding + chain.binding_count;
    for (size_t i = chain.first_binding; i < end; ++i) prepare(i, row, columns);
    kernel.run(&links_[chain.first_link], columns >> size_index(kernel.strip));
    for (size_t i = chain.first_binding; i < end; ++i) {
      const Chain::Binding& binding = program_.bindings[i];
      if (binding.kind != Chain::Binding::Kind::kSumAlong) continue;
      const auto& x = *reinterpret_cast<const ChainKernel::Sums*>(scratch_ + binding.offset);
      *reinterpret_cast<double*>(at(binding.place, row, 0)) +=
          ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
    }
  }

  // Points a link's operand at what it stands for in that row.
  void prepare(size_t index, int64_t row, int64_t columns) {
    using enum Chain::Binding::Kind;
    constexpr int64_t kMostFloatTerms = 64;
    const Chain::Binding& binding = program_.bindings[index];
    std::byte* const data = at(binding.place, row, 0);
    std::byte* const own = scratch_ + binding.offset;
    Pending& pending = pending_[index];
    if (binding.kind == kRow) {
      links_[binding.link].operands[binding.operand].data = data;
    } else if (binding.kind == kSpread) {
      machine_.chain->spread(own, data);
    } else if (binding.kind == kSumAlong) {
      *reinterpret_cast<ChainKernel::Sums*>(own) = {};
    } else if (pending.totals != data || ++pending.terms > kMostFloatTerms) {
      flush(index);
      pending = {data, columns, 1};
      std::memset(own, 0, static_cast<size_t>(columns) * sizeof(float));
    }
  }

  void flush(size_t index) const {
    if (const Pending& pending = pending_[index]; pending.totals != nullptr) {
      reduce_kernel(machine_, Reduction::Function::kSum, DType::kFloat)
          .across(pending.totals,
                  {{scratch_ + program_.bindings[index].offset, 0}, 1, pending.columns});
    }
  }

  void copy(const Call& call) const {
    const auto matrix = [&](const Place& place) {
      return Matrix{at(place, 0, 0), place.dtype, place.stride, place.pitch};
    };
    const int64_t rows = call.output.has_one_row() ? 1 : rows_;
    copy_matrix(machine_, matrix(call.output), matrix(call.inputs[0]), rows,
                call.output.has_one_column() ? 1 : columns_);
  }

  // From that column on.
  void map(const Call& call, int64_t first) const {
    // A value for each row is computed as one run down the block.
    const bool is_per_row = call.output.has_one_column();
    const int64_t columns = columns_ - first;
    bool is_one_run = true;
    // Field by field, since copying a structure that was just written so stalls the CPU.
    const auto describe = [&](const Place& place, MapRows& rows) {
      rows.ahead.data = rows.data = at(place, 0, first);
      rows.ahead.pitch = rows.pitch = place.pitch;
      rows.repeats = is_per_row ? place.has_one_row() : place.has_one_column();
      is_one_run = is_one_run && place.pitch == place.stride * columns;
    };
    MapTile tile;
    tile.traffic = call.streams ? Traffic::kStreamed : Traffic::kInCache;
    tile.kernel = call.kernel;
    tile.parameters = call.map->parameters.begin();
    describe(call.output, tile.output);
    for (size_t i = 0; i < call.inputs.size(); ++i) describe(call.inputs[i], tile.inputs[i]);
    tile.rows = is_per_row || is_one_run ? 1 : rows_;
    tile.columns = is_per_row ? rows_ : is_one_run ? rows_ * columns : columns;
    const bool last_repeats = tile.inputs[call.inputs.size() - 1].repeats;
    (last_repeats ? call.kernel->over_run_and_scalar : call.kernel->over_runs)(tile);
  }

  void accumulate(const Call& call, int64_t first) const {
    const ReduceKernel& kernel =
        reduce_kernel(machine_, call.reduction->function, call.inputs[0].dtype);
    const bool is_along = call.output.has_one_column();
    const auto add = is_along ? kernel.along : kernel.across;
    const bool is_one_call = call.output.pitch == (is_along ? size_of(call.output.dtype) : 0);
    const int64_t rows = is_one_call ? rows_ : 1;
    for (int64_t row = 0; row < rows_; row += rows) {
      add(at(call.output, row, first),
          {{at(call.inputs[0], row, first), call.inputs[0].pitch}, rows, columns_ - first});
    }
  }

  const Machine& machine_;
  const Program& program_;
  std::byte* scratch_;
  int64_t columns_ = 0;  // of this block
  int64_t rows_ = 0;
  std::array<Starts, 3> starts_;  // by the kind of place
  InlineVector<Link, 3 * Fusion::kMaxOperations> links_;
  InlineVector<Pending, (kMaxMapInputs + 1) * Fusion::kMaxOperations> pending_;  // by binding
};

// Adds up the totals of all shares, in their order.
void finish(const Machine& machine, const Totals& totals, const Scratch& scratch, int shares,
            Addresses addresses) {
  const Reduction& reduction = *totals.reduction;
  std::byte* const sums = scratch.of(0) + totals.offset;
  for (int share = 1; share < shares; ++share) {
    reduce_kernel(machine, reduction.function, reduction.compute)
        .across(sums, {{scratch.of(share) + totals.offset, 0}, 1, totals.count});
  }
  divide_totals(reduction, sums, totals.count);
  ShapedView output = *totals.output;
  for (size_t axis = 0; axis < output.shape.size(); ++axis) {
    if (output.strides[axis] == 0) output.shape[axis] = 1;
  }
  write_view(machine, output, output.shape.size(), addresses[output.slot] + output.offset, sums,
             reduction.compute);
}

}  // namespace

void run_primitive(const Machine& machine, const Fusion& fusion, const PrimitiveStep& step,
                   Addresses addresses) {
  Program& program = PerThread<Program>::get();
  program.build(machine, fusion, step, addresses);
  const Axes grid = grid_of(program);
  const int64_t blocks = count_of(grid);
  const int64_t count = count_of(program.shape);
  const int threads =
      team_for(machine.threads, static_cast<double>(count) * static_cast<double>(program.cost));

  // The shares do not depend on how many threads OpenMP grants, so neither do the sums.
  int64_t most = std::min<int64_t>(threads, blocks);
  for (const Totals& totals : program.totals)
    most = std::clamp<int64_t>(count / totals.count / 4, 1, most);
  const auto shares = static_cast<int>(most);
  const Scratch scratch(shares, program.scratch_size);
  parallel_for(threads, shares, [&](int /*worker*/, int64_t begin, int64_t end) {
    const auto start_of = [&](int64_t share) {
      return blocks / shares * share + std::min(share, blocks % shares);
    };
    for (int64_t share = begin; share < end; ++share) {
      BlockRunner(machine, program, scratch.of(static_cast<int>(share)))
          .run(grid, start_of(share), start_of(share + 1));
    }
  });
  if (program.totals.empty()) return;
  const StandardFloatMode mode;
  for (const Totals& totals : program.totals) finish(machine, totals, scratch, shares, addresses);
}

}  // namespace foothill::cpu
