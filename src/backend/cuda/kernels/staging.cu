#include "backend/cuda/kernels/access.h"
#include "backend/cuda/kernels/complex_number.h"
#include "backend/cuda/kernels/staging.h"

namespace foothill::cuda {
namespace {

// Where an element of a tile is, in memory and in shared memory.
struct Place {
  std::byte* stored;  // null for one outside the tensor
  std::byte* staged;
};

// Finds an operand's elements in a block's tile.
class TileWalk {
 public:
  FOOTHILL_INLINE TileWalk(const Job& job, const Operand& operand, Thread thread)
      : job_(job), operand_(operand), thread_(thread), origin_(operand.data) {
    if (!job.is_rectangular()) {
      first_ = uint64_t{thread.block} << job.tile_bits;
      size_ = up_to(job.count - first_, job.tile_bits);
    } else if (job.is_wide) {
      find_rectangle<uint64_t>();
    } else {
      find_rectangle<uint32_t>();
    }
  }

  // The number of turns, each for one element.
  [[nodiscard]] FOOTHILL_INLINE uint32_t size() const { return size_; }

  // Consecutive turns go along the operand's own densest axis.
  [[nodiscard]] FOOTHILL_INLINE Place at(uint32_t turn) const {
    if (turn >= size_) return {};
    if (!job_.is_rectangular()) {
      const uint64_t index = first_ + turn;
      return {origin_ + (job_.is_wide ? offset_of<uint64_t>(index, 0)
                                      : offset_of<uint32_t>(static_cast<uint32_t>(index), 0)),
              job_.staged(operand_, operand_.used_size, thread_, turn)};
    }
    const uint32_t inner_bits =
        operand_.is_transposed ? job_.tile_bits - job_.column_bits : job_.column_bits;
    const uint32_t inner = turn & ((1U << inner_bits) - 1);
    const uint32_t column = operand_.is_transposed ? turn >> inner_bits : inner;
    const uint32_t row = operand_.is_transposed ? inner : turn >> inner_bits;
    if (column >= columns_ || row >= rows_) return {};
    return {origin_ + column * operand_.strides[0] + row * operand_.strides[1],
            job_.staged(operand_, operand_.used_size, thread_, (row << job_.column_bits) + column)};
  }

 private:
  FOOTHILL_INLINE static uint32_t up_to(uint64_t count, uint32_t bits) {
    return count >> bits != 0 ? 1U << bits : static_cast<uint32_t>(count);
  }

  // `index` is flattened over the axes from `axis` on.
  template <class Index>
  [[nodiscard]] FOOTHILL_INLINE Index offset_of(Index index, uint32_t axis) const {
    Index offset = 0;
#pragma unroll 1
    for (; axis + 1 < job_.rank; ++axis) {
      offset += job_.axes[axis].take_from(index) * static_cast<Index>(operand_.strides[axis]);
    }
    return offset + index * static_cast<Index>(operand_.strides[axis]);
  }

  template <class Index>
  FOOTHILL_INLINE void find_rectangle() {
    const uint32_t row_bits = job_.tile_bits - job_.column_bits;
    Index rest = thread_.block;
    const uint64_t column = uint64_t{job_.axes[0].take_from(rest)} << job_.column_bits;
    const uint64_t row = uint64_t{job_.rank > 2 ? job_.axes[1].take_from(rest) : rest} << row_bits;
    origin_ += column * operand_.strides[0] + row * operand_.strides[1] +
               (job_.rank > 2 ? offset_of(rest, 2) : 0);
    columns_ = up_to(job_.columns - column, job_.column_bits);
    rows_ = up_to(job_.rows - row, row_bits);
    size_ = 1U << job_.tile_bits;
  }

  const Job& job_;
  const Operand& operand_;
  Thread thread_;
  std::byte* origin_;
  uint64_t first_ = 0;
  uint32_t size_ = 0;
  uint32_t columns_ = 0;
  uint32_t rows_ = 0;
};

// Moves the turns from `begin` to `end`, kUnit at a time. A thread starts kBatch loads before it
// waits for the first.
template <bool kOut, class Stored, class Used, uint32_t kUnit, uint32_t kBatch>
FOOTHILL_INLINE void move_units(const TileWalk& walk, Thread thread, uint32_t begin, uint32_t end) {
  using From = std::conditional_t<kOut, Used, Stored>;
  using To = std::conditional_t<kOut, Stored, Used>;
  constexpr uint32_t kStep = kThreads * kUnit;
#pragma unroll 1
  for (uint32_t turn = begin + thread.index * kUnit; turn < end; turn += kBatch * kStep) {
    std::byte* targets[kBatch];
    Pack<From, kUnit> values[kBatch] = {};
#pragma unroll
    for (uint32_t i = 0; i < kBatch; ++i) {
      const Place place = turn + i * kStep < end ? walk.at(turn + i * kStep) : Place{};
      targets[i] = kOut ? place.stored : place.staged;
      if (place.stored != nullptr)
        values[i] = load_aligned<Pack<From, kUnit>>(kOut ? place.staged : place.stored);
    }
#pragma unroll
    for (uint32_t i = 0; i < kBatch; ++i) {
      Pack<To, kUnit> converted;
#pragma unroll
      for (uint32_t k = 0; k < kUnit; ++k) converted.items[k] = convert<To>(values[i].items[k]);
      if (targets[i] != nullptr) store_aligned(targets[i], converted);
    }
  }
}

template <bool kOut, class Stored, class Used = Stored>
FOOTHILL_NOT_INLINE void move_as(const Job& job, const Operand& operand, Thread thread) {
  constexpr uint32_t kUnit = kAccess / sizeof(Stored);
  const TileWalk walk(job, operand, thread);
  const uint32_t whole =
      operand.grain == Operand::Grain::kAccesses ? walk.size() / kUnit * kUnit : 0;
  move_units<kOut, Stored, Used, kUnit, kOut ? 1 : 2>(walk, thread, 0, whole);
  move_units<kOut, Stored, Used, 1, kOut || kUnit == 1 ? 1 : 4>(walk, thread, whole, walk.size());
}

template <class From>
FOOTHILL_INLINE void convert_to(DType dtype, From value, Value& result) {
  switch (dtype) {
#define FOOTHILL_ROW(enumerator, type, ...) \
  case DType::enumerator:                   \
    return store_element(&result, convert<OnGpuAs<type>>(value));
    FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW
    default:
      return;
  }
}

FOOTHILL_NOT_INLINE Value converted(Value value, DType from, DType to) {
  Value result = {};
  if (from == to) return value;
  switch (from) {
#define FOOTHILL_ROW(enumerator, type, ...)                      \
  case DType::enumerator:                                        \
    convert_to(to, load_element<OnGpuAs<type>>(&value), result); \
    break;
    FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW
    default:
      break;
  }
  return result;
}

// Calls visit(an unsigned integer or a Value of that size).
template <class Visit>
FOOTHILL_INLINE void with_size(uint32_t size, Visit visit) {
  if (size == 1) return visit(uint8_t{});
  if (size == 2) return visit(uint16_t{});
  if (size == 4) return visit(uint32_t{});
  return size == 8 ? visit(uint64_t{}) : visit(Value{});
}

// Any two dtypes, at any alignment.
FOOTHILL_NOT_INLINE void move_any(const Job& job, const Operand& operand, Thread thread, bool out) {
  const TileWalk walk(job, operand, thread);
  const bool by_bytes = operand.grain == Operand::Grain::kBytes;
#pragma unroll 1
  for (uint32_t turn = thread.index; turn < walk.size(); turn += kThreads) {
    const Place place = walk.at(turn);
    if (place.stored == nullptr) continue;
    const std::byte* from = out ? place.staged : place.stored;
    std::byte* to = out ? place.stored : place.staged;
    Value value = {};
    with_size(out ? operand.used_size : operand.stored_size, [&]<class Bits>(Bits /*type*/) {
      store_element(&value, by_bytes ? load_element<Bits>(from) : load_aligned<Bits>(from));
    });
    value =
        converted(value, out ? operand.used : operand.stored, out ? operand.stored : operand.used);
    with_size(out ? operand.stored_size : operand.used_size, [&]<class Bits>(Bits /*type*/) {
      const auto bits = load_element<Bits>(&value);
      by_bytes ? store_element(to, bits) : store_aligned(to, bits);
    });
  }
}

template <bool kOut>
FOOTHILL_INLINE void stage(const Job& job, const Operand& operand, Thread thread) {
  if (!job.is_staged(operand, thread.block)) return;
  const bool is_aligned = operand.grain != Operand::Grain::kBytes;
  const bool is_float = is_aligned && operand.used == DType::kFloat;
  if (is_aligned && operand.stored == operand.used) {
    with_size(operand.used_size,
              [&]<class Bits>(Bits /*type*/) { move_as<kOut, Bits>(job, operand, thread); });
  } else if (is_float && operand.stored == DType::kFloat16) {
    move_as<kOut, Float16, float>(job, operand, thread);
  } else if (is_float && operand.stored == DType::kBFloat16) {
    move_as<kOut, BFloat16, float>(job, operand, thread);
  } else {
    move_any(job, operand, thread, kOut);
  }
}

}  // namespace

FOOTHILL_PORTABLE void stage_inputs(const Job& job, Thread thread) {
#pragma unroll 1
  for (uint32_t i = 0; i < job.input_count; ++i) stage<false>(job, job.inputs[i], thread);
}

FOOTHILL_PORTABLE void stage_output(const Job& job, Thread thread) {
  stage<true>(job, job.output, thread);
}

}  // namespace foothill::cuda
