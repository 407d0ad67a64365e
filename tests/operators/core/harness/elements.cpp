#include "operators/core/harness/elements.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>

namespace foothill::test {
namespace {

static_assert(std::endian::native == std::endian::little, "an integer's low bytes must come first");

template <class T>
T load(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
void store(T value, std::byte* bytes) {
  std::memcpy(bytes, &value, sizeof value);
}

Real load_floating(FloatFormat format, const std::byte* bytes) {
  if (format.is_half()) return format.decode_half(load<uint16_t>(bytes));
  if (format.precision == kFloatFormat.precision) return load<float>(bytes);
  return load<double>(bytes);
}

void store_floating(FloatFormat format, Real value, std::byte* bytes) {
  if (format.is_half()) {
    store(format.encode_half(static_cast<double>(value)), bytes);
  } else if (format.precision == kFloatFormat.precision) {
    store(static_cast<float>(value), bytes);
  } else {
    store(static_cast<double>(value), bytes);
  }
}

}  // namespace

Elements::Elements(aclDataType dtype, const std::vector<Value>& values)
    : dtype_(dtype), element_size_(traits(dtype).size) {
  for (const Value& value : values) append(value);
}

Elements Elements::from_bytes(aclDataType dtype, const void* bytes, size_t count) {
  Elements elements(dtype);
  elements.append_bytes(bytes, count);
  return elements;
}

Value Elements::operator[](size_t index) const { return decode(dtype_, address(index)); }

void Elements::append(Value value) {
  value = cast_to(dtype_, value);
  std::byte element[16] = {};
  if (!is_integral(dtype_)) {
    const FloatFormat format = traits(dtype_).format;
    store_floating(format, value.real(), element);
    if (is_complex(dtype_)) store_floating(format, value.imag(), element + element_size_ / 2);
  } else if (value.real() < 0) {
    store(static_cast<int64_t>(value.real()), element);
  } else {
    store(static_cast<uint64_t>(value.real()), element);
  }
  append_bytes(element);
}

void Elements::append_bytes(const void* bytes, size_t count) {
  const auto* first = static_cast<const std::byte*>(bytes);
  bytes_.insert(bytes_.end(), first, first + count * element_size_);
}

Elements Elements::cycle(size_t count, size_t first) const {
  Elements result(dtype_);
  for (size_t i = 0; i < count; ++i) result.append_bytes(address((first + i) % size()));
  return result;
}

Value decode(aclDataType dtype, const std::byte* element) {
  const DtypeTraits& type = traits(dtype);
  if (type.kind == Kind::kFloating) return load_floating(type.format, element);
  if (type.kind == Kind::kComplex) {
    return {load_floating(type.format, element),
            load_floating(type.format, element + type.size / 2)};
  }
  uint64_t bits = 0;
  std::memcpy(&bits, element, type.size);
  if (!type.is_signed) return static_cast<Real>(bits);
  const size_t spare_bits = 64 - 8 * type.size;
  return static_cast<Real>(static_cast<int64_t>(bits << spare_bits) >> spare_bits);
}

bool identical(Real a, Real b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
  return a == b && std::signbit(a) == std::signbit(b);
}

bool identical(Value a, Value b) {
  return identical(a.real(), b.real()) && identical(a.imag(), b.imag());
}

std::string to_string(Value value) {
  if (value.imag() == 0) return fmt::format("{:.20g}", value.real());
  return fmt::format("{:.20g}{:+.20g}i", value.real(), value.imag());
}

}  // namespace foothill::test
