// Fmod and remainder, on every pair of 8- or 16-bit inputs and on 10^9 wider pairs each.
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_remainder.h>
#include <fmt/format.h>

#include <type_traits>

#include "accuracy/bit_patterns.h"
#include "accuracy/division_pairs.h"
#include "accuracy/sweep.h"

namespace foothill::test {
namespace {

constexpr size_t kWideBatchSize = 25'000;
constexpr uint64_t kWideBatches = 10'000;  // For each of four dtypes.

struct Modulo {
  const char* name;
  EntryPoint entry;
  bool floors;

  // The operator's result, given that of a truncated division.
  template <class T>
  T from_truncated(T rest, T divisor) const {
    if (!floors) return rest;
    if constexpr (std::is_floating_point_v<T>) {
      if (rest == 0) return std::copysign(T{0}, divisor);
    }
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
  }

  template <class T>
  T exact(T dividend, T divisor) const {
    if constexpr (std::is_floating_point_v<T>) {
      // On x86 this is far quicker in long double, and just as exact.
      const long double rest = std::fmod(static_cast<long double>(dividend), divisor);
      return from_truncated(static_cast<T>(rest), divisor);
    } else {
      return divisor == 0 || divisor == -1 ? 0 : from_truncated<T>(dividend % divisor, divisor);
    }
  }
};

template <class T>
bool is_same_result(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) return identical(a, b);
  return a == b;
}

template <class A, class B, class Out>
void sweep_bytes(Batch& batch, const Modulo& modulo) {
  const auto dtype_of = []<class T>(T) {
    if (sizeof(T) > 1) return ACL_INT32;
    return std::is_signed_v<T> ? ACL_INT8 : ACL_UINT8;
  };
  std::vector<A> a(kPatterns16);
  std::vector<B> b(kPatterns16);
  for (size_t i = 0; i < kPatterns16; ++i) {
    a[i] = static_cast<A>(i);
    b[i] = static_cast<B>(i >> 8);
  }
  const auto y =
      batch.bench.run<Out>(modulo.entry, dtype_of(Out{}), {dtype_of(A{}), a}, {dtype_of(B{}), b});
  batch.tally.require(
      a.size(), [&](size_t i) { return y[i] == modulo.exact<int>(a[i], b[i]); },
      [&](size_t i) { return fmt::format("{} by {} -> {}", a[i], b[i], y[i]); });
}

// The truncated remainder of each non-negative value of a 16-bit format, by its bits.
//
// Within a binade the values rise in equal steps, so each remainder follows from the one before
// by an exact addition, and only the first needs a division.
std::vector<double> remainders_of_magnitudes(FloatFormat format, double divisor) {
  const size_t binade = size_t{1} << (format.precision - 1);
  const auto divide = [&](long double value) {
    return static_cast<double>(std::fmod(value, divisor));
  };
  std::vector<double> rests(kPatterns16 / 2);
  for (size_t first = 0; first < rests.size(); first += binade) {
    const double start = format.decode_half(static_cast<uint16_t>(first));
    const double step = divide(format.decode_half(static_cast<uint16_t>(first + 1)) - start);
    double rest = divide(start);
    for (size_t i = first; i < first + binade; ++i) {
      rests[i] = rest;
      rest += step;
      rest -= rest >= divisor ? divisor : 0;
    }
  }
  return rests;
}

// The batch's index is the divisor's bits.
void sweep_halves(Batch& batch, const Modulo& modulo, const HalfType& type, size_t divisor_count) {
  const FloatFormat format = type.format;
  const std::vector<uint16_t> a = every_16_bit_pattern();
  const std::vector<uint16_t> b(divisor_count, static_cast<uint16_t>(batch.index));
  const auto y =
      batch.bench.run<uint16_t>(modulo.entry, type.dtype, {type.dtype, a}, {type.dtype, b});

  const double divisor = format.decode_half(b.front());
  const std::vector<double> rests = remainders_of_magnitudes(format, std::abs(divisor));
  const auto is_right = [&](size_t i) {
    const double rest = i < rests.size() ? rests[i] : -rests[i - rests.size()];
    // Double is so much wider that rounding a sum to it first does no harm.
    const double exact = modulo.from_truncated(rest, divisor);
    return std::isnan(exact) ? std::isnan(format.decode_half(y[i]))
                             : y[i] == format.encode_half(exact);
  };
  batch.tally.require(a.size(), is_right, [&](size_t i) {
    return fmt::format("{} by {} -> {}", format.decode_half(a[i]), divisor,
                       format.decode_half(y[i]));
  });
}

// Most batches keep to one way of drawing, so that a kernel which picks a path for a whole vector
// takes each of its paths.
template <class T>
void sweep_wide(Batch& batch, const Modulo& modulo, aclDataType dtype) {
  Random& random = batch.random;
  const Draw usual = any_draw(random);
  const int variant = random.integer(0, 7);
  const bool has_one_divisor = variant < 2;
  const bool is_mixed = variant == 2;

  std::vector<T> a(kWideBatchSize);
  std::vector<T> b(has_one_divisor ? 1 : kWideBatchSize);
  const auto divisor = [&](size_t i) { return b[has_one_divisor ? 0 : i]; };
  for (size_t i = 0; i < a.size(); ++i) {
    const Draw draw = is_mixed && random.integer(0, 7) == 0 ? any_draw(random) : usual;
    if (i < b.size()) b[i] = draw_divisor<T>(random, draw);
    a[i] = draw_dividend(random, draw, divisor(i));
  }
  const auto y = batch.bench.run<T>(modulo.entry, dtype, {dtype, a}, {dtype, b});
  batch.tally.require(
      a.size(), [&](size_t i) { return is_same_result(y[i], modulo.exact(a[i], divisor(i))); },
      [&](size_t i) { return fmt::format("{} by {} -> {}", a[i], divisor(i), y[i]); });
}

void add_sweeps(std::vector<Sweep>& sweeps, const Modulo& modulo) {
  const auto add = [&](const std::string& inputs, uint64_t batches, uint64_t sampled, auto run) {
    sweeps.push_back({fmt::format("{}/{}", modulo.name, inputs), batches, sampled,
                      [=](Batch& batch) { run(batch, modulo); }});
  };
  add("int8", 1, 1, sweep_bytes<int8_t, int8_t, int8_t>);
  add("uint8", 1, 1, sweep_bytes<uint8_t, uint8_t, uint8_t>);
  add("int8-by-uint8", 1, 1, sweep_bytes<int8_t, uint8_t, int32_t>);
  add("uint8-by-int8", 1, 1, sweep_bytes<uint8_t, int8_t, int32_t>);
  for (const HalfType& type : kHalfTypes) {
    add(type.name, kPatterns16, 64, [&type](Batch& batch, const Modulo& m) {
      sweep_halves(batch, m, type, kPatterns16);
      // A lone divisor may have a kernel of its own.
      if (batch.random.integer(0, 15) == 0) sweep_halves(batch, m, type, 1);
    });
  }
  const auto add_wide = [&](const char* name, aclDataType dtype, auto sweep) {
    add(name, kWideBatches, 64, [=](Batch& batch, const Modulo& m) { sweep(batch, m, dtype); });
  };
  add_wide("float", ACL_FLOAT, sweep_wide<float>);
  add_wide("double", ACL_DOUBLE, sweep_wide<double>);
  add_wide("int32", ACL_INT32, sweep_wide<int32_t>);
  add_wide("int64", ACL_INT64, sweep_wide<int64_t>);
}

}  // namespace

std::vector<Sweep> modulo_sweeps() {
  std::vector<Sweep> sweeps;
  add_sweeps(sweeps, {"fmod", ENTRY_POINT(aclnnFmodTensor), /*floors=*/false});
  add_sweeps(sweeps, {"remainder", ENTRY_POINT(aclnnRemainderTensorTensor), /*floors=*/true});
  return sweeps;
}

}  // namespace foothill::test
