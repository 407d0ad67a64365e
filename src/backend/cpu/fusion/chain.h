// A chain: consecutive float operations of a fused step, run over a strip of a few vectors at a
// time.
//
// The strip's latest value stays in registers from one operation to the next. Beside a pass over a
// block for each operation, that saves most stores, and lets the core overlap one operation's
// divisions and cache misses with the others' work.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "backend/cpu/kernels/kernels.h"

// The functions that a chain can apply, as in plan/map_functions.h: X(name, functor).
// clang-format off
#define FOOTHILL_CHAIN_FUNCTIONS(X)                                                       \
  X(Add, add) X(AddProduct, add_product) X(Divide, divide) X(LerpByScalar, lerp)          \
  X(Maximum, maximum) X(Minimum, minimum) X(Multiply, multiply) X(Negative, negative)     \
  X(MultiplyByScalar, multiply) X(Sqrt, sqrt) X(Subtract, subtract)
// clang-format on

namespace foothill::cpu {

struct Link {
  enum Code : uint8_t {
    kEnd,        // of the chain, which goes on to the next strip
    kLoad,       // the strip becomes operands[0]
    kStore,      // to operands[0]
    kStream,     // the same, around the cache
    kSumAlong,   // into the ChainKernel::Sums at operands[0]
    kSumAcross,  // into the floats at operands[0]
  // A function has a code that loads all its inputs, and then one for each that the strip can be.
#define FOOTHILL_ROW(name, functor) k##name, k##name##First, k##name##Second, k##name##Third,
    FOOTHILL_CHAIN_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
  };

  // Nothing if a chain lacks the function.
  static constexpr std::optional<Code> code_of(MapFunction function) {
#define FOOTHILL_ROW(name, functor) \
  if (function == MapFunction::k##name) return k##name;
    FOOTHILL_CHAIN_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
    return std::nullopt;
  }

  struct Operand {
    [[nodiscard]] std::byte* at(int64_t offset) const { return data + (offset & mask); }

    std::byte* data = nullptr;
    int64_t mask = -1;  // 0 if the same bytes serve every strip
  };

  Code code;
  float parameter = 0;  // no function here has more
  std::array<Operand, kMaxMapInputs> operands = {};
  const void* target = nullptr;  // the kernel notes here where its code for this link begins
};

struct ChainKernel {
  using Sums = std::array<double, 8>;  // as wide as any vector

  void (*run)(Link* first, int64_t strips);
  void (*spread)(std::byte* strip, const std::byte* value);
  int64_t strip;  // in floats
};

const ChainKernel& chain_kernel(SimdTarget target);

}  // namespace foothill::cpu
