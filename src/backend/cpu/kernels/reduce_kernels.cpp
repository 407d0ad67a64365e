// Reductions. The loops have a fixed length, so the compiler turns them into vector instructions.
#include "backend/cpu/kernels/block_kernels.h"
#include "backend/cpu/kernels/prelude.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/kernels/reduce_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

using Function = Reduction::Function;

template <Function kFunction, class Total>
FOOTHILL_INLINE Total with_term(Total total, Total term) {
  if constexpr (kFunction == Function::kSum) {
    return total + term;
  } else if constexpr (kFunction == Function::kSumOfSquares) {
    return total + term * term;
  } else {
    const bool wins = kFunction == Function::kMaximum ? term > total : term < total;
    const bool is_nan = term != term;  // NOLINT(misc-redundant-expression)
    const Total winner = wins ? term : total;
    return is_nan ? term : winner;
  }
}

constexpr int64_t kStep = 16;

template <Function kFunction, class Total, class Term>
void across(std::byte* totals_address, const std::byte* terms_address, int64_t count) {
  auto* __restrict totals = reinterpret_cast<Total*>(totals_address);
  const auto* __restrict terms = reinterpret_cast<const Term*>(terms_address);
  int64_t done = 0;
  for (; done + kStep <= count; done += kStep) {
    for (int64_t i = 0; i < kStep; ++i) {
      totals[done + i] = with_term<kFunction, Total>(totals[done + i], terms[done + i]);
    }
  }
  for (; done < count; ++done)
    totals[done] = with_term<kFunction, Total>(totals[done], terms[done]);
}

template <Function kFunction, class Total, class Term>
void along(std::byte* total_address, const std::byte* terms_address, int64_t count) {
  constexpr bool kSums = kFunction == Function::kSum || kFunction == Function::kSumOfSquares;
  constexpr Function kCombine = kSums ? Function::kSum : kFunction;
  const auto* terms = reinterpret_cast<const Term*>(terms_address);
  auto total = load_element<Total>(total_address);
  int64_t done = 0;
  if (count >= 2 * kStep) {
    std::array<Total, kStep> parts;
    parts.fill(kSums ? Total{} : total);
    for (; done + kStep <= count; done += kStep) {
#pragma GCC unroll 4
      for (size_t i = 0; i < kStep; ++i) {
        parts[i] = with_term<kFunction, Total>(parts[i], terms[done + static_cast<int64_t>(i)]);
      }
    }
    for (const Total part : parts) total = with_term<kCombine>(total, part);
  }
  for (; done < count; ++done) total = with_term<kFunction, Total>(total, terms[done]);
  store_element(total_address, total);
}

template <Function kFunction, class... Terms>
constexpr void add(ReduceKernels& table) {
  const auto add_one = [&]<class Term>(Term) {
    using Total = std::conditional_t<std::is_same_v<Term, float>, double, Term>;
    table[static_cast<size_t>(kFunction)][index_of(kDTypeOf<Term>)] = {
        along<kFunction, Total, Term>, across<kFunction, Total, Term>};
  };
  (add_one(Terms{}), ...);
}

const ReduceKernels& kernels() {
  static constexpr ReduceKernels kKernels = [] {
    ReduceKernels table{};
    add<Function::kSum, float, double, int64_t, Complex128>(table);
    add<Function::kSumOfSquares, float, double>(table);
    add<Function::kMaximum, float, double, int64_t>(table);
    add<Function::kMinimum, double>(table);
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const foothill::cpu::ReduceKernels& foothill::cpu::reduce_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}
#endif
