#include "backend/cpu/fusion/program.h"

#include <algorithm>
#include <optional>

#include "backend/cpu/reduce/totals.h"
#include "core/dims.h"

namespace foothill::cpu {
namespace {

class ProgramBuilder {
 public:
  ProgramBuilder(const Machine& machine, const Fusion& fusion, const PrimitiveStep& step,
                 Program& program)
      : machine_(machine), fusion_(fusion), step_(step), program_(program) {}

  void build(Addresses addresses) {
    choose_block();
    for (const auto* views : {&step_.inputs, &step_.outputs}) {
      for (const ShapedView& view : *views)
        add_area(addresses[view.slot] + view.offset, 0, view.strides);
    }
    for (size_t i = 0; i < step_.inputs.size(); ++i) {
      const Place place = place_of_area(i, step_.inputs[i].dtype);
      inputs_.push_back(is_overwritten_early(i) ? copied(place, place.dtype) : place);
    }
    for (const Fusion::Operation& operation : fusion_.operations) add(operation);
    const int64_t run = program_.block_columns * (program_.packs_rows ? program_.block_rows : 1);
    if (run >= machine_.chain->strip) find_chains(*machine_.chain, program_);
    place_buffers();
  }

 private:
  using Extent = Fusion::Extent;
  using Source = Fusion::Operand::Source;

  void choose_block() {
    // The best of 512 to 16,384 on Zen 3: with fewer, the calls themselves take a tenth of the
    // time.
    constexpr int64_t kBlockElements = 8192;
    Axes& shape = program_.shape = step_.outputs[0].shape;
    if (shape.size() == 1) shape.push_back(1);
    const bool needs_whole_rows =
        std::ranges::count(fusion_.operations, Extent::kRows, &Fusion::Operation::extent) > 0;
    const bool splits_rows = !needs_whole_rows && shape[0] >= 2 * kBlockElements;
    program_.block_columns = splits_rows ? kBlockElements : shape[0];
    // Starting a row, and finishing what its strips leave, costs as much as some hundred elements.
    constexpr int64_t kShortRow = 128;
    constexpr int64_t kShortRaggedRow = 384;
    const bool is_short =
        shape[0] < (shape[0] % machine_.chain->strip == 0 ? kShortRow : kShortRaggedRow);
    // Packed rows need a buffer for each operand that repeats.
    const int64_t elements = is_short ? kBlockElements / 4 : kBlockElements;
    program_.block_rows = std::clamp<int64_t>(elements / program_.block_columns, 1, shape[1]);
    program_.packs_rows = program_.block_rows > 1 && is_short;
  }

  void add_area(std::byte* data, int64_t offset, Axes strides) {
    if (strides.size() == 1) strides.push_back(0);
    program_.areas.push_back({data, offset, strides});
  }

  [[nodiscard]] Place place_of_area(size_t index, DType dtype) const {
    const Axes& strides = program_.areas[index].strides;
    return {Place::Kind::kArea, dtype, static_cast<uint32_t>(index), strides[0], strides[1]};
  }

  [[nodiscard]] Place output_of(const Fusion::Operation& operation) const {
    return place_of_area(step_.inputs.size() + *operation.output,
                         step_.outputs[*operation.output].dtype);
  }

  static bool reads(const Fusion::Operation& operation, Source source, size_t index) {
    return std::ranges::any_of(operation.operands, [&](Fusion::Operand operand) {
      return operand.source == source && operand.index == index;
    });
  }

  // Whether an output lies on the input, and is written before the input's last reader.
  [[nodiscard]] bool is_overwritten_early(size_t input) const {
    bool is_written = false;
    for (const Fusion::Operation& operation : fusion_.operations) {
      if (is_written && reads(operation, Source::kInput, input)) return true;
      is_written = is_written ||
                   (operation.output &&
                    program_.areas[output_of(operation).index].data == program_.areas[input].data);
    }
    return false;
  }

  Place new_buffer(DType dtype, bool one_column, bool one_row) {
    const int64_t size = size_of(dtype);
    const int64_t pitch = one_column ? size : size * program_.block_columns;
    program_.buffers.push_back(
        {next_multiple(pitch * (one_row ? 1 : program_.block_rows), kCacheLine)});
    return {Place::Kind::kBuffer, dtype, static_cast<uint32_t>(program_.buffers.size() - 1),
            one_column ? 0 : size, one_row ? 0 : pitch};
  }

  Call& add_call(Call::Kind kind, const Place& output, std::span<const Place> inputs,
                 int64_t cost) {
    if (!output.has_one_column() || !inputs[0].has_one_column()) program_.cost += cost;
    program_.calls.push_back({kind, output, {}});
    program_.calls.back().inputs.assign(inputs.data(), inputs.size());
    return program_.calls.back();
  }

  Place copy(const Place& to, const Place& from) {
    add_call(Call::Kind::kCopy, to, {&from, 1}, size_of(to.dtype) + size_of(from.dtype));
    return to;
  }

  Place copied(const Place& place, DType dtype) {
    return copy(new_buffer(dtype, place.has_one_column(), place.has_one_row()), place);
  }

  // Whether its rows are dense, as a kernel wants them. A column counts as one row.
  [[nodiscard]] bool is_dense(const Place& place) const {
    const int64_t size = size_of(place.dtype);
    if (place.has_one_column()) return place.has_one_row() || place.pitch == size;
    return place.stride == size &&
           (!program_.packs_rows || place.pitch == size * program_.block_columns);
  }

  // The operand in that dtype, dense, and with an element for each column if it must have.
  Place fetch(const Fusion::Operation& operation, size_t index, DType dtype, bool needs_columns) {
    const Fusion::Operand operand = operation.operands[index];
    Place place = {Place::Kind::kConstant, dtype, static_cast<uint32_t>(program_.constants.size()),
                   0, 0};
    if (operand.source == Source::kConstant) {
      program_.constants.push_back(std::get<MapCall>(operation.work).constant.cast(dtype));
    } else {
      place = operand.source == Source::kInput ? inputs_[operand.index] : results_[operand.index];
    }
    const bool is_per_row = operation.extent == Extent::kRows && operation.work.index() == 0;
    const bool is_uniform = place.has_one_column() && place.has_one_row();
    const bool expands = needs_columns || (program_.packs_rows && !is_per_row && !is_uniform);
    if (place.dtype == dtype && is_dense(place) && !(expands && place.has_one_column()))
      return place;

    const Staging wanted = {operand.source, operand.index, dtype, expands, is_per_row, {}};
    for (const Staging& earlier : stagings_) {
      if (earlier.is_for(wanted) && operand.source != Source::kConstant) return earlier.place;
    }
    // Converting comes before expanding, while the elements are few.
    if (expands && place.dtype != dtype && place.has_one_column()) place = copied(place, dtype);
    const Place buffer = expands ? new_buffer(dtype, is_per_row, false)
                                 : new_buffer(dtype, place.has_one_column(), place.has_one_row());
    stagings_.push_back(wanted);
    return stagings_.back().place = copy(buffer, place);
  }

  [[nodiscard]] bool is_read_later(size_t operation) const {
    return std::ranges::any_of(fusion_.operations, [&](const Fusion::Operation& reader) {
      return reads(reader, Source::kOperation, operation);
    });
  }

  [[nodiscard]] bool is_worth_streaming(const Place& output) const {
    const Area& area = program_.areas[output.index];
    const auto in_place = [&](const Area& input) { return input.data == area.data; };
    auto bits = reinterpret_cast<uintptr_t>(area.data);
    for (const int64_t stride : std::span(area.strides).subspan(1))
      bits |= static_cast<uintptr_t>(stride);
    // The threshold counts all bytes moved, and most steps read about two tensors for one written.
    constexpr int64_t kStreams = 3;
    return bits % kCacheLine == 0 && !is_read_later(results_.size()) &&
           count_of(program_.shape) >=
               machine_.stream_runs_from / (kStreams * size_of(output.dtype)) &&
           std::ranges::none_of(std::span(program_.areas).first(step_.inputs.size()), in_place);
  }

  Place add_map(const Fusion::Operation& operation, const MapCall& map) {
    const MapKernel& kernel =
        *(*machine_.map)[index_of(map.function)][index_of(map.compute)].natural;
    InlineVector<Place, kMaxMapInputs> inputs;
    for (size_t i = 0; i < operation.operands.size(); ++i) {
      inputs.push_back(fetch(operation, i, kernel.input_dtype(i),
                             !kernel.can_repeat(i) && needs_expanding(operation, i)));
    }
    const bool is_per_row = operation.extent == Extent::kRows;
    std::optional<Place> target;
    if (operation.output) target = output_of(operation);
    const bool is_direct = target && target->dtype == kernel.result && is_dense(*target) &&
                           !is_per_row && !target->has_one_column();
    const bool streams = is_direct && is_worth_streaming(*target);
    const Place result = is_direct ? *target : new_buffer(kernel.result, is_per_row, false);
    Call& call = add_call(Call::Kind::kMap, result, inputs, kernel.cost);
    call.kernel = &kernel;
    call.map = &map;
    call.streams = streams;
    if (target && !is_direct) copy(*target, result);
    return result;
  }

  // Whether an operand has one element where the operation works on several.
  [[nodiscard]] bool needs_expanding(const Fusion::Operation& operation, size_t index) const {
    const auto [source, number] = operation.operands[index];
    if (source == Source::kConstant) return true;
    const Place& place = source == Source::kInput ? inputs_[number] : results_[number];
    const bool is_per_row = operation.extent == Extent::kRows && operation.work.index() == 0;
    return is_per_row ? place.has_one_row() : place.has_one_column();
  }

  Place add_reduction(const Fusion::Operation& operation, const Reduction& reduction) {
    const auto [source, index] = operation.operands[0];
    const DType given = (source == Source::kInput ? inputs_[index] : results_[index]).dtype;
    const Place terms =
        fetch(operation, 0, term_dtype_for(reduction, given), needs_expanding(operation, 0));
    const bool is_per_row = operation.extent == Extent::kRows;
    const Place result = is_per_row ? new_buffer(reduction.compute, true, false)
                                    : add_totals(reduction, step_.outputs[*operation.output]);
    const auto kind = is_per_row ? Call::Kind::kReduceRows : Call::Kind::kAccumulate;
    add_call(kind, result, {&terms, 1}, 2 * size_of(terms.dtype)).reduction = &reduction;
    if (is_per_row && operation.output) copy(output_of(operation), result);
    return result;
  }

  Place add_totals(const Reduction& reduction, const ShapedView& output) {
    const int64_t size = size_of(reduction.compute);
    int64_t count = 1;
    Axes strides = output.strides;
    for (size_t axis = 0; axis < strides.size(); ++axis) {
      if (strides[axis] == 0) continue;
      strides[axis] = count * size;
      count *= output.shape[axis];
    }
    const int64_t offset = program_.reserve(count * size);
    program_.totals.push_back({&reduction, &output, offset, count});
    add_area(nullptr, offset, strides);
    return place_of_area(program_.areas.size() - 1, reduction.compute);
  }

  void add(const Fusion::Operation& operation) {
    const auto* map = std::get_if<MapCall>(&operation.work);
    results_.push_back(map != nullptr
                           ? add_map(operation, *map)
                           : add_reduction(operation, std::get<Reduction>(operation.work)));
  }

  // The latest buffer whose bytes a call's output can take. A map may write over its input. Calls
  // in a chain alternate strip by strip, so only buffers whose elements lie alike can share.
  Program::Buffer* buffer_to_replace(size_t now) {
    const Call& call = program_.calls[now];
    const size_t unread_from = call.kind == Call::Kind::kMap ? now + 1 : now;
    for (size_t earlier = now; earlier-- > 0;) {
      const Place& place = program_.calls[earlier].output;
      if (place.kind != Place::Kind::kBuffer || place.has_one_column() || place.has_one_row() ||
          place.stride != call.output.stride || place.pitch != call.output.pitch) {
        continue;
      }
      Program::Buffer& buffer = program_.buffers[place.index];
      if (buffer.last_read < unread_from && !buffer.is_replaced) return &buffer;
    }
    return nullptr;
  }

  void place_buffers() {
    for (size_t now = 0; now < program_.calls.size(); ++now) {
      for (const Place& input : program_.calls[now].inputs) {
        if (input.kind == Place::Kind::kBuffer) program_.buffers[input.index].last_read = now;
      }
    }
    for (size_t now = 0; now < program_.calls.size(); ++now) {
      const Place& output = program_.calls[now].output;
      if (output.kind != Place::Kind::kBuffer) continue;
      Program::Buffer& wanted = program_.buffers[output.index];
      Program::Buffer* replaced = buffer_to_replace(now);
      // The extra line keeps buffers from all starting in the same sets of the cache.
      wanted.offset =
          replaced != nullptr ? replaced->offset : program_.reserve(wanted.size + kCacheLine);
      if (replaced != nullptr) replaced->is_replaced = true;
    }
  }

  // A copy of an operand, which later operations use too.
  struct Staging {
    [[nodiscard]] bool is_for(const Staging& other) const {
      return source == other.source && index == other.index && dtype == other.dtype &&
             expands == other.expands && is_per_row == other.is_per_row;
    }

    Source source;
    uint8_t index;
    DType dtype;
    bool expands;
    bool is_per_row;
    Place place;
  };

  const Machine& machine_;
  const Fusion& fusion_;
  const PrimitiveStep& step_;
  Program& program_;
  InlineVector<Place, Fusion::kMaxInputs> inputs_;
  InlineVector<Place, Fusion::kMaxOperations> results_;
  InlineVector<Staging, Fusion::kMaxOperations * kMaxMapInputs> stagings_;
};

}  // namespace

void Program::build(const Machine& machine, const Fusion& fusion, const PrimitiveStep& step,
                    Addresses addresses) {
  scratch_size = cost = 0;
  areas.clear();
  buffers.clear();
  constants.clear();
  calls.clear();
  totals.clear();
  chains.clear();
  links.clear();
  bindings.clear();
  ProgramBuilder(machine, fusion, step, *this).build(addresses);
}

}  // namespace foothill::cpu
