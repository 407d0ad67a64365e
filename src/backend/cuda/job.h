// A map step as a kernel is given it.
//
// A block of threads does one tile, in three phases: it stages inputs in shared memory, computes,
// and stages the output back. An operand that is dense, aligned and of the kernel's own dtype is
// used where it lies, so a block that has only those has only the second phase. Staging is shared
// by all kernels, so one kernel for each function and dtype serves every layout.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/dtype.h"
#include "core/portable.h"

namespace foothill::cuda {

inline constexpr uint32_t kThreads = 256;  // of a block
inline constexpr uint32_t kAccess = 16;    // bytes that a thread moves at once
inline constexpr size_t kMaxAxes = 8;

// Division by a multiplication and a shift (Granlund and Montgomery), of numbers whose top bit is
// clear.
struct Divider {
  template <class Index>
  static Divider by(uint64_t divisor) {
    using Wide = unsigned __int128;
    const auto shift = static_cast<uint32_t>(std::bit_width(divisor - 1));
    const Wide scaled = ((Wide{1} << shift) - divisor) << (8 * sizeof(Index));
    return {divisor, static_cast<uint64_t>(scaled / divisor) + 1, shift};
  }

  // Leaves the quotient in `number`, and returns the remainder.
  template <class Index>
  FOOTHILL_INLINE Index take_from(Index& number) const {
    using Wide = std::conditional_t<sizeof(Index) == 4, uint64_t, unsigned __int128>;
    const auto high =
        static_cast<Index>((Wide{number} * static_cast<Index>(magic)) >> (8 * sizeof(Index)));
    const Index quotient = (high + number) >> shift;
    const Index remainder = number - quotient * static_cast<Index>(divisor);
    number = quotient;
    return remainder;
  }

  uint64_t divisor;
  uint64_t magic;
  uint32_t shift;
};

struct alignas(kAccess) Value {
  std::array<std::byte, kAccess> bytes;
};

struct Operand {
  enum class Route : uint8_t { kDirect, kStaged, kConstant };
  // How staging moves it.
  enum class Grain : uint8_t { kBytes, kElements, kAccesses };

  std::byte* data;
  std::array<uint64_t, kMaxAxes> strides;  // in bytes
  uint32_t staged_at;                      // in shared memory
  DType stored;
  DType used;  // by the kernel
  uint8_t stored_size;
  uint8_t used_size;
  Route route;
  Grain grain;
  bool is_transposed;  // its neighbours in memory are neighbours in a tile's column
};

// A thread of the grid.
struct Thread {
  uint32_t block;
  uint32_t index;
  std::byte* shared;
};

struct Job {
  static constexpr uint32_t kOneRow = 31;

  [[nodiscard]] FOOTHILL_INLINE bool is_rectangular() const { return column_bits != kOneRow; }
  // The last tile may be short, and is then staged whole.
  [[nodiscard]] FOOTHILL_INLINE bool is_staged(const Operand& operand, uint32_t block) const {
    return operand.route == Operand::Route::kStaged ||
           (operand.route == Operand::Route::kDirect && block >= whole_tiles);
  }
  [[nodiscard]] FOOTHILL_INLINE bool stages(uint32_t block) const {
    return always_stages || block >= whole_tiles;
  }

  // Where a tile's element is staged. Rows are padded, so that a column spreads over the banks.
  [[nodiscard]] FOOTHILL_INLINE std::byte* staged(const Operand& operand, uint32_t size,
                                                  Thread thread, uint32_t element) const {
    return thread.shared +
           (operand.staged_at + element * size + (element >> column_bits) * kAccess);
  }

  Operand output;
  std::array<Operand, 3> inputs;
  // A tile is a run of the flattened index, and these are the extents. Or it is a rectangle of the
  // first two axes, and the first two of these count tiles.
  std::array<Divider, kMaxAxes> axes;
  uint64_t count;
  uint64_t columns;
  uint64_t rows;
  uint32_t rank;
  uint32_t input_count;
  uint32_t tile_bits;
  uint32_t column_bits;  // of a rectangular tile, or kOneRow
  uint32_t whole_tiles;
  bool always_stages;
  bool is_wide;    // whether an index or an offset needs more than 31 bits
  Value constant;  // repeated
  std::array<Value, 3> parameters;
};

}  // namespace foothill::cuda
