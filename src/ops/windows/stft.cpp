// The short-time Fourier transform, from small matrix products in COMPLEX128.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "ops/operator.h"
#include "ops/windows/geometry.h"

namespace foothill::ops {
namespace {

// exp(-2 pi i * turns / period)
Value unit_roots(const Value& turns, int64_t period) {
  const double step = -2 * std::numbers::pi / static_cast<double>(period);
  return map(kPolar, {1.0, map(kRemainder, {turns, period}) * step});
}

Value roots_for_pairs(Formula& f, int64_t rows, int64_t columns, int64_t period) {
  return unit_roots(f.arange(rows).with_axis(1) * f.arange(columns), period);
}

Value fourier_transform(const Value& x);

// Bluestein's method turns a prime length into a circular convolution of any length that is enough.
// NOLINTNEXTLINE(misc-no-recursion): a power of two never comes back here
Value transform_by_chirps(const Value& x) {
  Formula& f = *x.formula;
  const int64_t n = x.shape[1];
  const auto length = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(2 * n - 1)));
  const Value ramp = f.arange(length);
  const Value first = ramp.sliced(0, 0, n);
  const Value chirp = unit_roots(first * first, 2 * n);
  const Value padded = f.new_buffer(DType::kComplex128, dims_of({x.shape[0], length}));
  store(padded.sliced(1, 0, n), x * chirp);
  fill(padded.sliced(1, n, length - n), 0);
  const Value distances = map(kMinimum, {ramp, length - ramp});
  const Value filter = unit_roots(-(distances * distances), 2 * n).with_axis(0);
  // A second transform inverts the first, but for the order and a factor.
  const Value reversed = fourier_transform(fourier_transform(padded) * fourier_transform(filter));
  return index_select(reversed, 1, map(kRemainder, {length - first, length})) * chirp / length;
}

// Of each row of a matrix. Cooley and Tukey's method splits a length into two factors.
// NOLINTNEXTLINE(misc-no-recursion): each level takes a factor of the length
Value fourier_transform(const Value& x) {
  constexpr int64_t kShort = 32;
  Formula& f = *x.formula;
  const int64_t rows = x.shape[0];
  const int64_t n = x.shape[1];
  if (n <= kShort) {
    Value result = f.new_result(DType::kComplex128, x.shape);
    f.add(Matmul{DType::kComplex128}, 0, {x, roots_for_pairs(f, n, n, n)}, {result});
    return result;
  }
  auto outer = static_cast<int64_t>(std::sqrt(static_cast<double>(n)));
  while (n % outer != 0) --outer;
  if (outer == 1) return transform_by_chirps(x);
  const int64_t inner = n / outer;
  Value blocks = x.split(1, outer, inner).transposed();
  blocks = fourier_transform(reshape(blocks, dims_of({rows * inner, outer})));
  blocks = (blocks.split(0, rows, inner) * roots_for_pairs(f, inner, outer, n)).transposed();
  blocks = fourier_transform(reshape(blocks, dims_of({rows * outer, inner})));
  return reshape(blocks.split(0, rows, outer).transposed(), x.shape);
}

// The window lies in the middle of a frame, between zeros.
Value centred_window(Formula& f, const Value& window, int64_t length, int64_t frame) {
  Value whole = f.new_buffer(working_dtype({window.dtype, DType::kDouble}), dims_of({frame}));
  const int64_t start = (frame - length) / 2;
  fill(whole.sliced(0, 0, start), 0);
  fill(whole.sliced(0, start, length), window ? Term(window) : Term(1));
  fill(whole.sliced(0, start + length, frame - start - length), 0);
  return whole;
}

}  // namespace

FOOTHILL_PREFIXED_OPERATOR(
    acl, Stft, "?stft",
    "the Fourier transform of each frame of self, times the window, as [batch, frequencies, "
    "frames]; unless returnComplex is set, a last axis holds the two parts",
    summed(kWideInexact), IN(self), OPTIONAL(IN(windowOptional)), OUT(out), NUMBER(int64_t, nFft),
    NUMBER(int64_t, hopLength), NUMBER(int, winLength), NUMBER(bool, normalized),
    NUMBER(bool, onesided), NUMBER(bool, returnComplex)) {
  constexpr int64_t kLongestFrame = int64_t{1} << 30;  // the squares of a chirp must fit 64 bits
  check_rank(a.self, 1, 2);
  const int64_t n = checked_between(a.nFft, 1, std::min(a.self.from_end(0), kLongestFrame));
  const int64_t hop = checked_between(a.hopLength, 1);
  const int64_t length = checked_between(a.winLength, 1, n);
  check_shape(a.windowOptional, dims_of({length}), "with winLength elements");
  if (a.onesided && working_dtype({a.self.dtype, a.windowOptional.dtype}) == DType::kComplex128)
    refuse("onesided is set; with a complex self or windowOptional it must not be");
  if (kComplexes.contains(a.out.dtype) != a.returnComplex) {
    refuse("{} is {}; it must be complex if returnComplex is set, and otherwise real", a.out.name,
           name_of(a.out.dtype));
  }
  const int64_t frames = (a.self.from_end(0) - n) / hop + 1;
  const int64_t bins = a.onesided ? n / 2 + 1 : n;
  const Dims batch = planes_of(a.self, 1);
  const Dims shape = joined(batch, dims_of({bins, frames}));
  check_shape(a.out, a.returnComplex ? shape : joined(shape, dims_of({2})),
              "that of the transform");
  if (a.out.count == 0) return;

  f.compute_in(DType::kDouble);
  const Value positions = f.arange(frames, 0, hop).with_axis(1) + f.arange(n);
  const Value window = centred_window(f, a.windowOptional, length, n);
  const Value signal = index_select(a.self, batch.size(), positions) *
                       (a.normalized ? window / std::sqrt(static_cast<double>(n)) : window);
  const Value spectra = fourier_transform(reshape(signal, dims_of({count_of(batch) * frames, n})));
  const Value result =
      reshape(spectra, signal.shape).sliced(batch.size() + 1, 0, bins).transposed();
  if (a.returnComplex) return store(a.out, result);
  // A cast keeps the real part.
  store_flat(a.out.sliced(shape.size(), 0, 1), cast(result, DType::kDouble));
  store_flat(a.out.sliced(shape.size(), 1, 1),
             cast(result * Scalar::of(Complex128(0, -1)), DType::kDouble));
}

}  // namespace foothill::ops
