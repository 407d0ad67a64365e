#include "operators/core/harness/samples.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/random.h"

namespace foothill::test {
namespace {

// clang-format off
constexpr Real kWholeNumbers[] = {
    0, 1, -1, 2, 3, -3, 7, -7,
    44, 300, 237, -19, 256,                       // These wrap onto each other in 8 bits.
    2049, 65520, 0x1p24L + 1, 0x1p53L + 1,        // Floating types round these,
    0x1p53L, 0x1p60L + 0x1p52L + 1,               // and this one wrongly by way of double.
    0x1p31L, 3e9L, 0x1p63L, -0x1p63L,             // The integers end here.
    -17, 89, -90, -104, -710, -745,               // So does the range of exp.
};

constexpr Real kFloatingValues[] = {
    -0.0L, kInfinity, -kInfinity, 0.5L, -0.5L, 1.5L, 0.1L, 1e20L, -5e29L, 1e-40L,
    1 + 0x1p-11L + 0x1p-40L, 1 + 0x1p-10L,        // Equal in FLOAT16, unless rounded twice.
};

constexpr Value kComplexValues[] = {
    {0, 1}, {1, 1}, {1, -0.0L}, {3, 1e-300L}, {1e-30L, -1e-30L}, {2, 100}, {-30, 1e6L},
    {-100, 1}, {100, -1}, {-720, 2}, {-7742, 0}, {7742, 1},
    {kInfinity, 1}, {-kInfinity, 1}, {0, kInfinity}, {1, kNan},
};
// clang-format on

Value ordinary_value(const DtypeTraits& type, Random& random) {
  if (type.kind == Kind::kBool) return random.integer(0, 1);
  if (type.kind == Kind::kInteger) {
    const int magnitude = random.integer(1, type.size > 1 && random.sign() > 0 ? 30000 : 100);
    return type.is_signed ? magnitude * random.sign() : magnitude;
  }
  // The imaginary part stays clear of pi, where sigmoid has a pole.
  return {random.real(-12, 12), random.real(-2, 2)};
}

std::vector<Value> special_values(const DtypeTraits& type) {
  std::vector<Value> values(std::begin(kWholeNumbers), std::end(kWholeNumbers));
  if (type.kind <= Kind::kInteger) {
    const Real half_range = std::ldexp(1.0L, static_cast<int>(8 * type.size - 1));
    values.insert(values.end(), {half_range, half_range - 1, half_range + 1});
    return values;
  }
  values.insert(values.end(), std::begin(kFloatingValues), std::end(kFloatingValues));
  const Real smallest = type.format.ulp(0);
  const Real smallest_normal = std::ldexp(1.0L, type.format.min_exponent());
  const Real last_fraction = std::ldexp(1.0L, type.format.precision - 1) - 0.5L;
  for (const Real limit : {smallest, smallest_normal, last_fraction, type.format.largest()}) {
    values.insert(values.end(), {limit, -limit});
  }
  values.insert(values.end(), {smallest_normal - smallest, kNan});
  if (type.kind == Kind::kComplex) {
    values.insert(values.end(), std::begin(kComplexValues), std::end(kComplexValues));
  }
  return values;
}

// Elements that no cast produces.
void append_unusual_bits(Elements& elements) {
  if (elements.dtype() == ACL_BOOL) {
    const uint8_t other_true_bytes[] = {2, 0x80, 0xFF};
    elements.append_bytes(other_true_bytes, std::size(other_true_bytes));
  } else if (!is_integral(elements.dtype())) {
    std::vector<std::byte> signalling_nan = Elements(elements.dtype(), {-kInfinity}).bytes();
    signalling_nan.front() |= std::byte{1};
    elements.append_bytes(signalling_nan.data());
  }
}

Elements make_samples(aclDataType dtype) {
  Elements elements(dtype);
  Random random(dtype);
  while (elements.size() < kOrdinarySamples) elements.append(ordinary_value(traits(dtype), random));

  std::vector<Value> seen;
  for (const Value& special : special_values(traits(dtype))) {
    const Value value = cast_to(dtype, special);
    if (std::any_of(seen.begin(), seen.end(), [&](Value v) { return identical(v, value); })) {
      continue;
    }
    seen.push_back(value);
    elements.append(value);
  }
  append_unusual_bits(elements);
  return elements;
}

}  // namespace

const Elements& samples(aclDataType dtype) {
  static std::map<aclDataType, Elements> made;
  if (!made.contains(dtype)) made.emplace(dtype, make_samples(dtype));
  return made.at(dtype);
}

}  // namespace foothill::test
