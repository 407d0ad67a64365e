#include "operators/core/harness/evaluation.h"

#include <algorithm>
#include <cmath>

#include "support/descriptors.h"
#include "support/device_buffer.h"

namespace foothill::test {
namespace {

Tensor make_vector(const DeviceBuffer& buffer, aclDataType dtype, size_t count) {
  return make_tensor(buffer.data(), dtype, {static_cast<int64_t>(count)});
}

Value operand(const Elements& elements, size_t index, aclDataType operand_type) {
  const Value value = elements[index];
  return round_to(operand_type, elements.dtype() == ACL_BOOL ? cast_to(ACL_BOOL, value) : value);
}

bool has_nan(Value value) { return std::isnan(value.real()) || std::isnan(value.imag()); }

bool is_close_complex(Value actual, Value exact, aclDataType out, double max_ulp) {
  if (has_nan(exact)) return has_nan(actual);
  return std::abs(actual - exact) <= max_ulp * traits(out).format.ulp(std::abs(exact));
}

// Whether `actual` is the cast to `out` of some value of `result` that is near enough.
bool is_close_real(Value actual, Real exact, aclDataType result, aclDataType out, double max_ulp) {
  const auto stored = [&](Real value) { return cast_to(out, cast_to(result, value)).real(); };
  if (actual.imag() != 0) return false;
  if (identical(actual.real(), stored(exact))) return true;
  if (max_ulp <= 0.5 || !std::isfinite(exact)) return false;
  // Rounding the ends of the interval adds the remaining half.
  const Real slack = (max_ulp - 0.5) * traits(result).format.ulp(exact);
  return std::signbit(actual.real()) == std::signbit(exact) &&
         stored(exact - slack) <= actual.real() && actual.real() <= stored(exact + slack);
}

bool is_close(Value actual, Value exact, aclDataType result, aclDataType out, MaxUlp bound) {
  if (is_complex(result)) return is_close_complex(actual, exact, out, bound.complex);
  if (is_integral(result)) return is_close_real(actual, exact.real(), result, out, 0);
  const double max_ulp = traits(result).format.is_half() ? bound.half : bound.real;
  return is_close_real(actual, exact.real(), result, out, max_ulp);
}

}  // namespace

Elements evaluate(const Row& row, const Elements& self, const Elements& other, aclDataType out,
                  aclrtStream stream) {
  const EntryPoint& entry = row.entry;
  const DeviceBuffer self_buffer(self.bytes());
  const DeviceBuffer other_buffer(other.bytes());
  const DeviceBuffer out_buffer(std::vector(self.size() * traits(out).size, std::byte{0xA5}));
  const Tensor self_tensor = make_vector(self_buffer, self.dtype(), self.size());
  const Tensor other_tensor = make_vector(other_buffer, other.dtype(), other.size());
  const Tensor out_tensor = make_vector(out_buffer, out, self.size());
  const Scalar scalar =
      entry.other_is_scalar() ? make_scalar(other.address(0), other.dtype()) : nullptr;

  entry.launch_and_wait({self_tensor.get(), other_tensor.get(), scalar.get(), out_tensor.get()},
                        stream);

  const DeviceBuffer& results = entry.in_place() ? self_buffer : out_buffer;
  return Elements::from_bytes(entry.in_place() ? self.dtype() : out,
                              results.read<std::byte>().data(), self.size());
}

testing::AssertionResult matches_reference(const Row& row, const Elements& self,
                                           const Elements& other, const Elements& results) {
  const bool has_other = row.entry.has_other();
  const Signature signature{self.dtype(), (has_other ? other : self).dtype(), results.dtype()};
  const Typing typing = row.typing(signature).value();
  for (size_t i = 0; i < self.size(); ++i) {
    const size_t other_index = other.size() == 1 ? 0 : i;
    const Operands operands{operand(self, i, typing.operands),
                            has_other ? operand(other, other_index, typing.operands) : Value(),
                            typing.operands};
    const Value exact = row.rules.reference(operands);
    if (is_close(results[i], exact, typing.result, signature.out, row.rules.max_ulp)) continue;
    return testing::AssertionFailure()
           << row.describe(signature) << " of " << to_string(self[i])
           << (has_other ? " and " + to_string(other[other_index]) : "") << " gave "
           << to_string(results[i]) << ", but the exact result is " << to_string(exact)
           << " (element " << i << " of " << self.size() << ")";
  }
  return testing::AssertionSuccess();
}

}  // namespace foothill::test
