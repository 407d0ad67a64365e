// The functions of whole rows that gain from vectors: softmax, norms and rotations.
#include "backend/cpu/kernels/prelude.h"
#include "backend/cpu/kernels/primitive_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/rows/row_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/kernels/folds.inl"
#include "backend/cpu/kernels/library.inl"
#include "math/elementary.inl"
#include "backend/cpu/rows/first_extreme.inl"
#include "backend/cpu/rows/linear_rows.inl"
// clang-format on

// Calls body(m, i) for each vector of a row, and then for each element that is left.
template <class T, class Body>
FOOTHILL_INLINE void for_each_vector(int64_t count, Body body) {
  constexpr int64_t kLanes = Vocabulary<T>::kLanes;
  int64_t i = 0;
  for (; i + kLanes <= count; i += kLanes) body(Vocabulary<T>(), i);
  for (; i < count; ++i) body(Plain<T>(), i);
}

// The sum of term(m, i). Short stretches are added in T, and their sums in double.
template <class T, class Term>
FOOTHILL_INLINE double sum_over(int64_t count, Term term) {
  using M = Vocabulary<T>;
  constexpr int64_t kStretch = 64 * M::kLanes;
  const M m;
  double total = 0;
  int64_t i = 0;
  while (i + 2 * M::kLanes <= count) {
    Vec<M> first = m.splat(0);
    Vec<M> second = m.splat(0);
    for (const int64_t end = std::min(count, i + kStretch); i + 2 * M::kLanes <= end;
         i += 2 * M::kLanes) {
      first = first + term(m, i);
      second = second + term(m, i + M::kLanes);
    }
    total += sum_of_lanes(m, first + second);
  }
  if (i + M::kLanes <= count) {
    total += sum_of_lanes(m, term(m, i));
    i += M::kLanes;
  }
  for (; i < count; ++i) total += term(Plain<T>(), i);
  return total;
}

// It passes over NaN, which the exponentials then spread.
template <class T>
FOOTHILL_INLINE T largest(const T* x, int64_t count) {
  using M = Vocabulary<T>;
  const M m;
  Vec<M> first = m.splat(-LimitsOf<M>::infinity());
  Vec<M> second = first;
  int64_t i = 0;
  for (; i + 2 * M::kLanes <= count; i += 2 * M::kLanes) {
    first = m.at_least(first, load(m, x + i));
    second = m.at_least(second, load(m, x + i + M::kLanes));
  }
  if (i + M::kLanes <= count) {
    first = m.at_least(first, load(m, x + i));
    i += M::kLanes;
  }
  if (i < count)
    second = m.at_least(second, load_first(m, x + i, count - i, -LimitsOf<M>::infinity()));
  return largest_lane(m, m.at_least(first, second));
}

// exp(x) for x <= 0, and 0 below the cut. Masks make half of all scores -inf, and an exponential
// that underflows is slow on some cores.
template <int kFloatCut, class M>
FOOTHILL_INLINE Vec<M> exp_above(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const auto is_nothing = x < m.splat(kFloatCut);
    return m.select(is_nothing, m.splat(0), scaled_exp<0>(m, m.select(is_nothing, m.splat(0), x)));
  } else if constexpr (M::kLanes == 1) {
    return std::exp(x);
  } else {
    return exp(m, x);
  }
}

constexpr int kUnderflow = -104;

// The sum of exp(x - reference). With kWrites, those go to y too.
template <int kFloatCut, bool kWrites = true, class T>
FOOTHILL_INLINE double write_exponentials(T* y, const T* x, int64_t count, T reference) {
  using M = Vocabulary<T>;
  const int64_t whole = count / M::kLanes * M::kLanes;
  const double sum = sum_over<T>(whole, [=](auto m, int64_t i) HWY_ATTR {
    const auto power = exp_above<kFloatCut>(m, load(m, x + i) - m.splat(reference));
    if (kWrites) store(m, power, y + i);
    return power;
  });
  if (whole == count) return sum;
  const auto last = load_first(M(), x + whole, count - whole, -LimitsOf<M>::infinity());
  const auto power = exp_above<kFloatCut>(M(), last - M::splat(reference));
  if (kWrites) store_first(M(), power, y + whole, count - whole);
  return sum + sum_of_lanes(M(), power);
}

// y = function(x), with the end of the row in a vector too.
template <class T, class Function>
FOOTHILL_INLINE void transform_row(T* y, const T* x, int64_t count, Function function) {
  const Vocabulary<T> m;
  int64_t i = 0;
  for (; i + Vocabulary<T>::kLanes <= count; i += Vocabulary<T>::kLanes)
    store(m, function(m, load(m, x + i)), y + i);
  if (i < count) store_first(m, function(m, load_first(m, x + i, count - i, 0)), y + i, count - i);
}

template <class T>
FOOTHILL_INLINE void scale_row(T* y, int64_t count, T factor) {
  transform_row(y, y, count, [=](auto m, auto x) HWY_ATTR { return x * m.splat(factor); });
}

template <class T>
void log_softmax(const Row& row) {
  const T* x = row.input<T>(0);
  T* y = row.output<T>(0);
  const T peak = largest(x, row.length);
  const auto log_sum =
      static_cast<T>(std::log(write_exponentials<kUnderflow, false>(y, x, row.length, peak)));
  transform_row(y, x, row.length, [=](auto m, auto score) HWY_ATTR {
    return score - m.splat(peak) - m.splat(log_sum);
  });
}

template <class T>
void softmax(const Row& row) {
  const T* x = row.input<T>(0);
  T* y = row.output<T>(0);
  const double sum = write_exponentials<kUnderflow>(y, x, row.length, largest(x, row.length));
  scale_row(y, row.length, static_cast<T>(1 / sum));
}

constexpr int kNegligible = -64;  // so that no product of a weight with a value is subnormal

void weigh_scores(float* scores, int64_t count, float reference, float factor) {
  transform_row(scores, scores, count, [=](auto m, auto score) HWY_ATTR {
    return exp_above<kNegligible>(m, score - m.splat(reference)) * m.splat(factor);
  });
}

void absorb_scores(RunningSoftmax& softmax, float* scores, int64_t count, float* sums,
                   int64_t width) {
  const float maximum = std::max(softmax.maximum, largest(scores, count));
  const float reference = maximum == -std::numeric_limits<float>::infinity() ? 0 : maximum;
  if (maximum != softmax.maximum && softmax.sum != 0) {
    const float decay = exp_above<kNegligible>(Plain<float>(), softmax.maximum - reference);
    softmax.sum *= decay;
    scale_row(sums, width, decay);
  }
  softmax.maximum = maximum;
  softmax.sum +=
      static_cast<float>(write_exponentials<kNegligible>(scores, scores, count, reference));
}

template <class T>
void cross_entropy(const Row& row) {
  const T* x = row.input<T>(0);
  const T* labels = row.input<T>(1);
  T* gradient = row.output<T>(0);
  const T maximum = largest(x, row.length);
  const double weight =
      sum_over<T>(row.length, [=](auto m, int64_t i) HWY_ATTR { return load(m, labels + i); });
  const double shortfall = sum_over<T>(row.length, [=](auto m, int64_t i) HWY_ATTR {
    return load(m, labels + i) * (m.splat(maximum) - load(m, x + i));
  });
  const double sum = write_exponentials<kUnderflow>(gradient, x, row.length, maximum);
  *row.output<T>(1) = static_cast<T>(shortfall + weight * std::log(sum));
  const auto factor = static_cast<T>(1 / sum);
  for_each_vector<T>(row.length, [=](auto m, int64_t i) HWY_ATTR {
    store(m, load(m, gradient + i) * m.splat(factor) - load(m, labels + i), gradient + i);
  });
}

// A row's mean is `rough_mean + correction`, which one T could not hold.
template <class T>
struct Moments {
  T rough_mean;
  T correction;
  double variance;
};

template <class T, bool kCentres>
Moments<T> moments_of(const T* x, int64_t length) {
  const auto count = static_cast<double>(length);
  const auto term = [=](auto m, int64_t i) HWY_ATTR { return load(m, x + i); };
  const T mean = kCentres ? static_cast<T>(sum_over<T>(length, term) / count) : 0;
  const auto centred = [=](auto m, int64_t i) HWY_ATTR {
    return kCentres ? load(m, x + i) - m.splat(mean) : load(m, x + i);
  };
  const auto square = [=](auto m, int64_t i) HWY_ATTR { return centred(m, i) * centred(m, i); };
  const double variance = sum_over<T>(length, square) / count;
  // The mean's rounding error shows only where the mean is larger than the spread.
  if (!kCentres || static_cast<double>(mean) * mean < variance) return {mean, 0, variance};
  const double error = sum_over<T>(length, centred) / count;
  return {mean, static_cast<T>(error), std::max(variance - error * error, 0.0)};
}

// Writes x / 2^exponent, whose largest magnitude is near 1, and returns that exponent.
template <class T>
int write_scaled(T* y, const T* x, int64_t length) {
  T peak = 0;
  for (int64_t i = 0; i < length; ++i) peak = std::max(peak, std::abs(x[i]));
  const int exponent = peak > 0 && std::isfinite(peak) ? std::ilogb(peak) : 0;
  for (int64_t i = 0; i < length; ++i) y[i] = std::ldexp(x[i], -exponent);
  return exponent;
}

template <class T, bool kCentres>
void normalize(const Row& row) {
  using Limits = std::numeric_limits<T>;
  const T* x = row.input<T>(0);
  const T* gamma = row.input<T>(1);
  const T* beta = row.input<T>(2);
  T* y = row.output<T>(0);
  const double epsilon = row.settings<RowFunction>().epsilon;
  Moments<T> moments = moments_of<T, kCentres>(x, row.length);
  const double spread = moments.variance + epsilon;
  auto rstd = static_cast<T>(1 / std::sqrt(spread));
  T mean = moments.rough_mean + moments.correction;
  T factor = rstd;
  // Where the squares overflow or underflow, a scaled copy of the row is normalised instead.
  if (!std::isfinite(spread) || spread < Limits::min() / Limits::epsilon()) {
    const int exponent = write_scaled(y, x, row.length);
    x = y;
    moments = moments_of<T, kCentres>(x, row.length);
    const long double scale = std::ldexp(1.0L, exponent);
    const long double exact = 1 / std::sqrt(moments.variance * scale * scale + epsilon);
    rstd = static_cast<T>(exact);
    mean = static_cast<T>((moments.rough_mean + moments.correction) * scale);
    // Only a constant row has a larger factor, and its zeros must stay zeros.
    const bool is_too_large = std::isfinite(exact) && exact * scale > Limits::max();
    factor = is_too_large ? Limits::max() : static_cast<T>(exact * scale);
  }
  for_each_vector<T>(row.length, [=](auto m, int64_t i) HWY_ATTR {
    auto result = load(m, x + i);
    if (kCentres) result = result - m.splat(moments.rough_mean) - m.splat(moments.correction);
    result = result * m.splat(factor);
    if (gamma != nullptr) result = result * load(m, gamma + i);
    if (beta != nullptr) result = result + load(m, beta + i);
    store(m, result, y + i);
  });
  if (row.outputs[1] != nullptr) *row.output<T>(1) = rstd;
  if (row.outputs[2] != nullptr) *row.output<T>(2) = mean;
}

template <class T>
void rotate_halves(const Row& row) {
  const T* x = row.input<T>(0);
  const T* cos = row.input<T>(1);
  const T* sin = row.input<T>(2);
  T* y = row.output<T>(0);
  const int64_t half = row.length / 2;
  for_each_vector<T>(half, [=](auto m, int64_t i) HWY_ATTR {
    const int64_t j = i + half;
    const auto a = load(m, x + i);
    const auto b = load(m, x + j);
    store(m, a * load(m, cos + i) - b * load(m, sin + i), y + i);
    store(m, b * load(m, cos + j) + a * load(m, sin + j), y + j);
  });
}

template <class T>
void rotate_pairs(const Row& row) {
  const T* x = row.input<T>(0);
  const T* cos = row.input<T>(1);
  const T* sin = row.input<T>(2);
  T* y = row.output<T>(0);
  int64_t i = 0;
#if FOOTHILL_HAS_VECTORS
  const Simd<T> m;
  for (; i + Simd<T>::kLanes <= row.length; i += Simd<T>::kLanes) {
    const auto pairs = load(m, x + i);
    const auto swapped = hn::Reverse2(typename Simd<T>::Tag(), pairs);
    const auto turned = hn::OddEven(swapped, m.neg(swapped));
    store(m, pairs * load(m, cos + i) + turned * load(m, sin + i), y + i);
  }
#endif
  for (; i < row.length; i += 2) {
    const T a = x[i];
    const T b = x[i + 1];
    y[i] = a * cos[i] - b * sin[i];
    y[i + 1] = b * cos[i + 1] + a * sin[i + 1];
  }
}

template <class T>
constexpr void add(RowKernels& table) {
  using enum RowFunction::Kind;
  const auto entry = [&](RowFunction::Kind kind) -> RowKernel& {
    return table.by_kind[static_cast<size_t>(kind)][index_of(kDTypeOf<T>)];
  };
  entry(kSoftmax) = softmax<T>;
  entry(kLogSoftmax) = log_softmax<T>;
  entry(kCrossEntropy) = cross_entropy<T>;
  entry(kRmsNorm) = normalize<T, false>;
  entry(kLayerNorm) = normalize<T, true>;
  entry(kRotateHalves) = rotate_halves<T>;
  entry(kRotatePairs) = rotate_pairs<T>;
  entry(kSoftmaxGradient) = softmax_gradient<T>;
  entry(kAffine) = affine<T>;
  entry(kMoments) = gradient_moments<T>;
}

const RowKernels& kernels() {
  static constexpr RowKernels kKernels = [] {
    RowKernels table{};
    add<float>(table);
    add<double>(table);
    table.absorb_scores = absorb_scores;
    table.weigh_scores = weigh_scores;
#if FOOTHILL_HAS_VECTORS
    table.first_extreme = first_extreme;
#endif
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const foothill::cpu::RowKernels& foothill::cpu::row_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}
#endif
