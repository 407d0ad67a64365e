// Reductions. The loops have a fixed length, so the compiler turns them into vector instructions.
#include "backend/cpu/kernels/prelude.h"
#include "backend/cpu/kernels/primitive_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/reduce/reduce_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/kernels/folds.inl"
// clang-format on

using Function = Reduction::Function;

template <Function kFunction, class Total>
FOOTHILL_INLINE Total with_term(Total total, Total term) {
  if constexpr (kFunction == Function::kSum) {
    return total + term;
  } else if constexpr (kFunction == Function::kNorm) {
    return total + term * term;
  } else {
    const bool wins = kFunction == Function::kMaximum ? term > total : term < total;
    const bool is_nan = term != term;  // NOLINT(misc-redundant-expression)
    const Total winner = wins ? term : total;
    return is_nan ? term : winner;
  }
}

constexpr int64_t kStep = 16;

template <class Term>
FOOTHILL_INLINE Term term_at(const std::byte* terms, int64_t index) {
  return load_element<Term>(terms + index * int64_t{sizeof(Term)});
}

template <Function kFunction, class Total, class Term>
FOOTHILL_INLINE void across_row(std::byte* totals_address, const std::byte* __restrict terms,
                                int64_t count) {
  auto* __restrict totals = reinterpret_cast<Total*>(totals_address);
  int64_t done = 0;
  for (; done + kStep <= count; done += kStep) {
    for (int64_t i = 0; i < kStep; ++i) {
      totals[done + i] =
          with_term<kFunction, Total>(totals[done + i], term_at<Term>(terms, done + i));
    }
  }
  for (; done < count; ++done)
    totals[done] = with_term<kFunction, Total>(totals[done], term_at<Term>(terms, done));
}

template <Function kFunction, class Total, class Term>
FOOTHILL_INLINE void along_row(std::byte* total_address, const std::byte* terms, int64_t count) {
  constexpr bool kSums = kFunction == Function::kSum || kFunction == Function::kNorm;
  constexpr Function kCombine = kSums ? Function::kSum : kFunction;
  auto total = load_element<Total>(total_address);
  int64_t done = 0;
  if (count >= 2 * kStep) {
    std::array<Total, kStep> parts;
    parts.fill(kSums ? Total{} : total);
    for (; done + kStep <= count; done += kStep) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < kStep; ++i) {
        parts[i] = with_term<kFunction, Total>(parts[i], term_at<Term>(terms, done + i));
      }
    }
    for (const Total part : parts) total = with_term<kCombine>(total, part);
  }
  for (; done < count; ++done)
    total = with_term<kFunction, Total>(total, term_at<Term>(terms, done));
  store_element(total_address, total);
}

template <Function kFunction, class Total, class Term>
void across(std::byte* totals, const Terms& terms) {
  for (int64_t row = 0; row < terms.rows; ++row)
    across_row<kFunction, Total, Term>(totals, terms.data[row], terms.columns);
}

template <Function kFunction, class Total, class Term>
void along(std::byte* totals, const Terms& terms) {
  for (int64_t row = 0; row < terms.rows; ++row)
    along_row<kFunction, Total, Term>(totals + row * sizeof(Total), terms.data[row], terms.columns);
}

// Compilers widen floats poorly, so their kernels name the instructions.
using Floats = Vocabulary<float>;
using Doubles = Vocabulary<double>;
constexpr int64_t kRowsAtOnce = 8;  // that are combined before the totals are stored again

FOOTHILL_INLINE double center_of(const Terms& terms, int64_t index) {
  return terms.centers != nullptr ? terms.centers[index] : 0;
}

FOOTHILL_INLINE Vec<Doubles> widened_at(const std::byte* terms, int64_t index) {
  return load_lanes<float>(Doubles(), terms + index * int64_t{sizeof(float)});
}

template <bool kSquares, class M>
FOOTHILL_INLINE Vec<M> with_distance(M m, Vec<M> total, Vec<M> term, Vec<M> center) {
  return kSquares ? add_product(m, total, term - center, term - center) : total + term;
}

template <bool kSquares>
void sum_floats_across(std::byte* totals_address, const Terms& shared) {
  const Terms terms = shared;
  auto* totals = reinterpret_cast<double*>(totals_address);
  const Doubles m;
  for (int64_t first = 0; first < terms.rows; first += kRowsAtOnce) {
    const int64_t end = std::min(first + kRowsAtOnce, terms.rows);
    int64_t i = 0;
    for (; i + 2 * Doubles::kLanes <= terms.columns; i += 2 * Doubles::kLanes) {
      const int64_t j = i + Doubles::kLanes;
      const bool has_centers = kSquares && terms.centers != nullptr;
      const auto left_center = has_centers ? load(m, terms.centers + i) : Doubles::splat(0);
      const auto right_center = has_centers ? load(m, terms.centers + j) : Doubles::splat(0);
      auto left = load(m, totals + i);
      auto right = load(m, totals + j);
      for (int64_t row = first; row < end; ++row) {
        left = with_distance<kSquares>(m, left, widened_at(terms.data[row], i), left_center);
        right = with_distance<kSquares>(m, right, widened_at(terms.data[row], j), right_center);
      }
      store(m, left, totals + i);
      store(m, right, totals + j);
    }
    for (; i < terms.columns; ++i) {
      double total = totals[i];
      for (int64_t row = first; row < end; ++row) {
        total = with_distance<kSquares>(Plain<double>(), total, term_at<float>(terms.data[row], i),
                                        center_of(terms, i));
      }
      totals[i] = total;
    }
  }
}

template <bool kSquares>
void sum_floats_along(std::byte* totals, const Terms& shared) {
  const Terms terms = shared;
  constexpr int64_t kLanes = Doubles::kLanes;
  const Doubles m;
  for (int64_t row = 0; row < terms.rows; ++row) {
    const std::byte* x = terms.data[row];
    const auto center = Doubles::splat(center_of(terms, row));
    Vec<Doubles> parts[4] = {Doubles::splat(0), Doubles::splat(0), Doubles::splat(0),
                             Doubles::splat(0)};
    int64_t i = 0;
    for (; i + 4 * kLanes <= terms.columns; i += 4 * kLanes) {
#pragma GCC unroll 4
      for (int64_t v = 0; v < 4; ++v)
        parts[v] = with_distance<kSquares>(m, parts[v], widened_at(x, i + v * kLanes), center);
    }
    for (; i + kLanes <= terms.columns; i += kLanes)
      parts[0] = with_distance<kSquares>(m, parts[0], widened_at(x, i), center);
    double total = reinterpret_cast<double*>(totals)[row];
    for (; i < terms.columns; ++i) {
      total = with_distance<kSquares>(Plain<double>(), total, term_at<float>(x, i),
                                      center_of(terms, row));
    }
    reinterpret_cast<double*>(totals)[row] =
        total + sum_of_lanes(m, (parts[0] + parts[1]) + (parts[2] + parts[3]));
  }
}

template <Function kFunction>
FOOTHILL_INLINE Vec<Floats> with_floats(Vec<Floats> best, const std::byte* terms, int64_t index) {
  const auto x = load_lanes<float>(Floats(), terms + index * int64_t{sizeof(float)});
  const auto wins = kFunction == Function::kMaximum ? best < x : x < best;
  return Floats::select(Floats::either(wins, Floats::is_nan(x)), x, best);
}

// Rows need not be a whole number of vectors, since an extreme may see a term twice.
template <Function kFunction>
void compare_floats_across(std::byte* totals, const Terms& shared) {
  const Terms terms = shared;
  if (terms.columns < Floats::kLanes || terms.rows == 1)
    return across<kFunction, double, float>(totals, terms);
  constexpr int64_t kChunk = 1024;
  alignas(kCacheLine) std::array<float, kChunk + Floats::kLanes> best;
  for (int64_t begin = 0, count = 0; begin < terms.columns; begin += count) {
    count = terms.columns - begin < std::ssize(best) ? terms.columns - begin : kChunk;
    const Rows rows = {terms.data.data + begin * int64_t{sizeof(float)}, terms.data.pitch};
    std::memcpy(best.data(), rows[0], static_cast<size_t>(count) * sizeof(float));
    for (int64_t first = 1; first < terms.rows; first += kRowsAtOnce) {
      const int64_t end = std::min(first + kRowsAtOnce, terms.rows);
      for (int64_t next = 0; next < count; next += Floats::kLanes) {
        const int64_t i = std::min(next, count - Floats::kLanes);
        auto so_far = load(Floats(), best.data() + i);
#pragma GCC unroll 8
        for (int64_t row = first; row < first + kRowsAtOnce; ++row)
          so_far = with_floats<kFunction>(so_far, rows[std::min(row, end - 1)], i);
        store(Floats(), so_far, best.data() + i);
      }
    }
    across_row<kFunction, double, float>(totals + begin * int64_t{sizeof(double)},
                                         reinterpret_cast<const std::byte*>(best.data()), count);
  }
}

template <Function kFunction>
void compare_floats_along(std::byte* totals, const Terms& shared) {
  const Terms terms = shared;
  constexpr int64_t kLanes = Floats::kLanes;
  if (terms.columns < 4 * kLanes) return along<kFunction, double, float>(totals, terms);
  const Floats m;
  constexpr float kSign = kFunction == Function::kMaximum ? 1 : -1;
  for (int64_t row = 0; row < terms.rows; ++row) {
    const std::byte* x = terms.data[row];
    Vec<Floats> parts[4];
#pragma GCC unroll 4
    for (Vec<Floats>& part : parts) part = load_lanes<float>(m, x);
    for (int64_t next = 0; next < terms.columns; next += 4 * kLanes) {
      const int64_t i = std::min(next, terms.columns - 4 * kLanes);
#pragma GCC unroll 4
      for (int64_t v = 0; v < 4; ++v)
        parts[v] = with_floats<kFunction>(parts[v], x, i + v * kLanes);
    }
    bool has_nan = false;
    auto best = parts[0] * Floats::splat(kSign);
#pragma GCC unroll 4
    for (const Vec<Floats>& part : parts) {
      has_nan = has_nan || !Floats::all(Floats::negate(Floats::is_nan(part)));
      best = Floats::at_least(best, part * Floats::splat(kSign));
    }
    const double extreme =
        has_nan ? std::numeric_limits<double>::quiet_NaN() : kSign * largest_lane(m, best);
    double& total = reinterpret_cast<double*>(totals)[row];
    total = with_term<kFunction>(total, extreme);
  }
}

template <Function kFunction, class... Types>
constexpr void add(ReduceKernels& table, ReduceKernel of_floats) {
  auto& kernels = table[static_cast<size_t>(kFunction)];
  kernels[index_of(DType::kFloat)] = of_floats;
  ((kernels[index_of(kDTypeOf<Types>)] = {along<kFunction, Types, Types>,
                                          across<kFunction, Types, Types>}),
   ...);
}

const ReduceKernels& kernels() {
  static constexpr ReduceKernels kKernels = [] {
    constexpr Function kMaximum = Function::kMaximum;
    constexpr Function kMinimum = Function::kMinimum;
    constexpr ReduceKernel kSquares = {sum_floats_along<true>, sum_floats_across<true>};
    ReduceKernels table{};
    add<Function::kSum, double, int64_t, Complex128>(
        table, {sum_floats_along<false>, sum_floats_across<false>});
    add<Function::kNorm, double>(table, kSquares);
    add<Function::kSpread>(table, kSquares);
    add<kMaximum, double, int64_t>(
        table, {compare_floats_along<kMaximum>, compare_floats_across<kMaximum>});
    add<kMinimum, double, int64_t>(
        table, {compare_floats_along<kMinimum>, compare_floats_across<kMinimum>});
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
