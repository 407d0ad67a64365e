#include "core/scalar.h"

#include <fmt/format.h>

#include <cstring>

#include "core/float_mode.h"

namespace foothill {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "it must hold any integer exactly");
using Exact = std::complex<long double>;

template <class To, class From>
Scalar cast_as(const Scalar& scalar) {
  Scalar result = Scalar::zero(kDTypeOf<To>);
  store_element(result.bytes.data(), convert<To>(load_element<From>(scalar.bytes.data())));
  return result;
}

template <class T>
Exact exact_as(const Scalar& scalar) {
  const auto value = load_element<T>(scalar.bytes.data());
  if constexpr (Complex<T>) {
    return {value.real(), value.imag()};
  } else if constexpr (Half<T>) {
    return widen(value);
  } else {
    return convert<long double>(value);
  }
}

// Calls through these tables also keep the arithmetic inside a StandardFloatMode's scope.
struct Operations {
  Exact (*exact)(const Scalar&);
  std::array<Scalar (*)(const Scalar&), kNumericDTypeCount> cast_to;
};

constexpr auto kOperations = [] {
  std::array<Operations, kNumericDTypeCount> table{};
  for_each_dtype([&]<class From>(From) {
    Operations& operations = table[index_of(kDTypeOf<From>)];
    operations.exact = exact_as<From>;
    for_each_dtype(
        [&]<class To>(To) { operations.cast_to[index_of(kDTypeOf<To>)] = cast_as<To, From>; });
  });
  return table;
}();

Exact exact_value(const Scalar& scalar) {
  return kOperations[index_of(scalar.dtype)].exact(scalar);
}

[[gnu::noinline]] bool stands_for(const Scalar& converted, const Scalar& original) {
  switch (kind_of(converted.dtype)) {
    case Kind::kComplex:
      return true;
    case Kind::kFloating:
      return kind_of(original.dtype) != Kind::kComplex || exact_value(original).imag() == 0;
    default:
      return exact_value(converted) == exact_value(original);
  }
}

[[gnu::noinline]] Scalar rounded(const Scalar& scalar, bool upwards) {
  const auto value = static_cast<double>(exact_value(scalar).real());
  return Scalar::of(upwards ? std::ceil(value) : std::floor(value));
}

}  // namespace

Scalar Scalar::from_bytes(DType dtype, const void* value) {
  Scalar scalar = zero(dtype);
  std::memcpy(scalar.bytes.data(), value, static_cast<size_t>(size_of(dtype)));
  return scalar;
}

long double Scalar::real() const {
  const StandardFloatMode mode;
  return exact_value(*this).real();
}

Scalar Scalar::to_integer(bool upwards) const {
  if (kind_of(dtype) != Kind::kFloating) return *this;
  const StandardFloatMode mode;
  return rounded(*this, upwards);
}

std::string to_string(const Scalar& scalar) {
  const StandardFloatMode mode;
  const Exact value = exact_value(scalar);
  if (kind_of(scalar.dtype) <= Kind::kInteger) return fmt::format("{:.0f}", value.real());
  if (value.imag() == 0) return fmt::format("{:.9g}", value.real());
  return fmt::format("{:.9g}{:+.9g}i", value.real(), value.imag());
}

Scalar Scalar::converted(DType target) const {
  const StandardFloatMode mode;
  return kOperations[index_of(dtype)].cast_to[index_of(target)](*this);
}

std::optional<Scalar> Scalar::equal_in(DType target) const {
  if (target == dtype) return *this;
  const StandardFloatMode mode;
  const Scalar result = converted(target);
  return stands_for(result, *this) ? std::optional(result) : std::nullopt;
}

}  // namespace foothill
