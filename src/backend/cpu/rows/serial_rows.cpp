// The functions of whole rows in which each element waits for another.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "backend/cpu/kernels/primitive_kernels.h"

namespace foothill::cpu {
namespace {

template <class T, class Combine>
void scan_row(const Row& row) {
  const T* x = row.input<T>(0);
  T* totals = row.output<T>(0);
  const int64_t stride = row.second_length == 1 ? 0 : 1;
  // A sum starts from +0, as in PyTorch.
  T total = totals[0] = std::is_same_v<Combine, std::plus<>> ? T{} + x[0] : x[0];
  int64_t i = 1;
  if constexpr (std::is_same_v<Combine, std::plus<>> && std::is_same_v<T, double>) {
    // Only one addition in four waits for the total. A term of 0 still repeats the sum before it.
    for (; stride == 1 && i + 4 <= row.length; i += 4) {
      const std::array parts = {x[i], x[i] + x[i + 1], x[i] + x[i + 1] + x[i + 2],
                                x[i] + x[i + 1] + x[i + 2] + x[i + 3]};
      for (size_t j = 0; j < parts.size(); ++j) totals[i + j] = total + parts[j];
      total += parts.back();
    }
  }
  for (; i < row.length; ++i) totals[i * stride] = total = Combine()(total, x[i]);
}

template <class Wins>
struct LatestExtreme {
  template <class T>
  T operator()(T so_far, T next) const {
    return std::isnan(next) || Wins()(next, so_far) ? next : so_far;
  }
};

template <class T>
void substitute(const Row& row) {
  const int64_t size = std::llround(std::sqrt(row.second_length));
  const int64_t width = row.length / size;
  const auto [compute, upper, unit_diagonal] = row.settings<TriangularSolve>();
  T* x = row.output<T>(0);
  if (x != row.input<T>(0)) std::copy_n(row.input<T>(0), row.length, x);
  for (int64_t turn = 0; turn < size; ++turn) {
    const int64_t i = upper ? size - 1 - turn : turn;
    const T* factors = row.input<T>(1) + i * size;
    T* __restrict unknown = x + i * width;
    for (int64_t j = upper ? i + 1 : 0; j < (upper ? size : i); ++j) {
      const T* __restrict known = x + j * width;
      const T factor = factors[j];
      for (int64_t column = 0; column < width; ++column) unknown[column] -= factor * known[column];
    }
    if (unit_diagonal) continue;
    const T pivot = factors[i];
    for (int64_t column = 0; column < width; ++column) unknown[column] /= pivot;
  }
}

RowKernel by_dtype(DType compute, RowKernel floats, RowKernel doubles, RowKernel integers,
                   RowKernel complex) {
  if (compute == DType::kFloat) return floats;
  if (compute == DType::kDouble) return doubles;
  return compute == DType::kInt64 ? integers : complex;
}

// Integers wrap, so they have no sign here.
template <class Combine>
RowKernel arithmetic_scan(DType compute) {
  return by_dtype(compute, nullptr, scan_row<double, Combine>, scan_row<uint64_t, Combine>,
                  scan_row<Complex128, Combine>);
}

template <class Wins>
RowKernel extreme_scan(DType compute) {
  return by_dtype(compute, nullptr, scan_row<double, LatestExtreme<Wins>>,
                  scan_row<int64_t, LatestExtreme<Wins>>, nullptr);
}

}  // namespace

RowKernel scan_kernel(const Scan& scan) {
  constexpr std::array kByFunction = {
      arithmetic_scan<std::plus<>>, arithmetic_scan<std::multiplies<>>,
      extreme_scan<std::greater_equal<>>, extreme_scan<std::less_equal<>>};
  return kByFunction[static_cast<size_t>(scan.function)](scan.compute);
}

RowKernel solve_kernel(DType compute) {
  return by_dtype(compute, substitute<float>, substitute<double>, nullptr, substitute<Complex128>);
}

}  // namespace foothill::cpu
