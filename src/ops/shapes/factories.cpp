// Ramps and diagonals, which come from numbers alone.
#include <algorithm>
#include <cmath>

#include "ops/operator.h"
#include "ops/shapes/diagonal.h"

namespace foothill::ops {
namespace {

long double checked_ramp_bound(const Number& bound, bool must_fit_int64) {
  const long double value = bound.value.real();
  const bool fits = kind_of(bound.value.dtype) != Kind::kComplex && std::isfinite(value) &&
                    (!must_fit_int64 || (value >= -0x1p63L && value < 0x1p63L));
  if (fits) return value;
  refuse("{} is {}; it must be {}", bound.name, to_string(bound.value),
         must_fit_int64 ? "a real number in the range of INT64, since out is an integer"
                        : "a finite real number");
}

template <class Real>
int64_t ramp_length(long double start, long double end, long double step, bool includes_end) {
  const Real steps = (static_cast<Real>(end) - static_cast<Real>(start)) / static_cast<Real>(step);
  return convert<int64_t>(includes_end ? std::floor(steps + 1) : std::ceil(steps));
}

void store_stepped_ramp(const Value& out, const Number& start, const Number& end,
                        const Number& step, bool includes_end) {
  const bool is_integer = kind_of(out.dtype) == Kind::kInteger;
  const long double from = checked_ramp_bound(start, is_integer);
  const long double to = checked_ramp_bound(end, is_integer);
  const long double by = checked_ramp_bound(step, is_integer);
  if (is_integer && std::abs(by) < 1) {
    refuse("{} is {}; since out is an integer, its size must be 1 or more", step.name,
           to_string(step.value));
  }
  if (by == 0 || (to - from) * by < 0) {
    refuse("{} is {}; it must lead from start, {}, towards end, {}", step.name,
           to_string(step.value), to_string(start.value), to_string(end.value));
  }
  const auto is_whole = [](long double number) { return number == std::trunc(number); };
  const int64_t count = is_integer && is_whole(from) && is_whole(to) && is_whole(by)
                            ? ramp_length<long double>(from, to, by, includes_end)
                            : ramp_length<double>(from, to, by, includes_end);
  // A caller may have counted in the type that it adds in, INT64 or FLOAT.
  int64_t callers_count = count;
  if (is_integer) {
    callers_count =
        ramp_length<long double>(std::trunc(from), std::trunc(to), std::trunc(by), includes_end);
  } else if (step.value.dtype == DType::kFloat || (includes_end && kHalves.contains(out.dtype))) {
    callers_count = ramp_length<float>(from, to, by, includes_end);
  }
  if (out.rank() == 0 || out.from_end(0) != out.count ||
      (out.count != count && out.count != callers_count)) {
    refuse("{} has shape {}; it must be [{}], the steps from start to end, after any axes of 1",
           out.name, to_string(out.shape), count);
  }
  // As in PyTorch, the start and the step of integers lose their fractions.
  const DType compute = accumulator_dtype(out.dtype);
  store_flat(out,
             out.formula->arange(out.count, start.value.cast(compute), step.value.cast(compute)));
}

Value spacing_bound(const Number& bound, const Value& out) {
  const bool is_complex = kComplexes.contains(out.dtype);
  if (!is_complex && kComplexes.contains(bound.value.dtype)) {
    refuse("{} is {}; since {} is {}, it must be a real number", bound.name, to_string(bound.value),
           out.name, name_of(out.dtype));
  }
  return out.formula->full({}, bound.value.cast(is_complex ? DType::kComplex128 : DType::kDouble));
}

Value evenly_spaced(const Number& start, const Number& end, Integer steps, const Value& out) {
  const int64_t count = checked_between(steps, 0);
  check_count(out, dims_of({count}));
  Formula& f = *out.formula;
  f.compute_in(DType::kDouble);
  Value first = spacing_bound(start, out);
  Value last = spacing_bound(end, out);
  if (count <= 1) return first.with_axis(0, count);
  if (kIntegers.contains(out.dtype)) {
    // As in PyTorch, the bounds lose their fractions first.
    first = map(kTrunc, {first});
    last = map(kTrunc, {last});
  }
  const Value step = (last - first) / (count - 1);
  const Value place = f.arange(count);
  // Each half counts from its own end, so that both ends are exact.
  return where(place < count / 2, first + step * place, last - step * (count - 1 - place));
}

}  // namespace

FOOTHILL_OPERATOR(Arange, "arange", "start, start + step and so on, up to but without end",
                  rounded(kFloats | kIntegers), PARAMETER(start), PARAMETER(end), PARAMETER(step),
                  OUT(out)) {
  store_stepped_ramp(a.out, a.start, a.end, a.step, false);
}

FOOTHILL_OPERATOR(Range, "?range", "start, start + step and so on, up to and with end",
                  rounded(kFloats | kIntegers), PARAMETER(start), PARAMETER(end), PARAMETER(step),
                  OUT(out)) {
  store_stepped_ramp(a.out, a.start, a.end, a.step, true);
}

FOOTHILL_OPERATOR(Linspace, "?linspace", "steps numbers, evenly spaced from start to end",
                  rounded(kSigned), PARAMETER(start), PARAMETER(end), NUMBER(int64_t, steps),
                  OUT(out)) {
  store_flat(a.out, evenly_spaced(a.start, a.end, a.steps, a.out));
}

FOOTHILL_OPERATOR(LogSpace, "?logspace", "base to steps powers, evenly spaced from start to end",
                  rounded(kSigned), PARAMETER(start), PARAMETER(end), NUMBER(int64_t, steps),
                  NUMBER(double, base), OUT(out)) {
  store_flat(a.out, pow(a.base, evenly_spaced(a.start, a.end, a.steps, a.out)));
}

FOOTHILL_OPERATOR(Eye, "?eye",
                  "n rows and m columns, with ones on the diagonal and zeros elsewhere",
                  exact(kNumeric), NUMBER(int64_t, n), NUMBER(int64_t, m), OUT(out)) {
  check_shape(a.out, dims_of({checked_between(a.n, 0), checked_between(a.m, 0)}), "n by m");
  store(a.out, equal(f.arange(a.n.value).with_axis(1), f.arange(a.m.value)));
}

FOOTHILL_OPERATOR(InplaceFillDiagonal, "?fill_diagonal",
                  "self, with fillValue on its diagonal; with wrap, that of a tall matrix starts "
                  "again after a gap of one row",
                  exact(kNumeric), IN_OUT(selfRef), PARAMETER(fillValue), NUMBER(bool, wrap)) {
  const Value& x = a.selfRef;
  check_rank(x, 2);
  if (x.rank() > 2 && std::ranges::min(x.shape) != std::ranges::max(x.shape)) {
    refuse("{} has shape {}; with more than two axes, they must all be equal", x.name,
           to_string(x.shape));
  }
  if (x.count == 0) return;
  int64_t done = 0;
  if (a.wrap && x.shape[0] > x.shape[1]) {
    const int64_t period = x.shape[1] + 1;
    const int64_t turns = x.shape[0] / period;
    done = turns * period;
    fill(leading_diagonal(x.sliced(0, 0, done).split(0, turns, period), 1), a.fillValue.value);
  }
  fill(leading_diagonal(x.sliced(0, done, x.shape[0] - done)), a.fillValue.value);
}

}  // namespace foothill::ops
