#include "operators/structured/harness/call.h"

namespace foothill::test::structured {

std::vector<int64_t> offsets_of(const View& view) {
  std::vector<int64_t> offsets = {view.offset};
  for (size_t axis = view.shape.size(); axis-- > 0;) {
    const size_t inner = offsets.size();
    offsets.resize(inner * view.shape[axis]);
    for (size_t i = inner; i < offsets.size(); ++i) {
      offsets[i] = offsets[i - inner] + view.strides[axis];
    }
  }
  return offsets;
}

Operand::Operand(aclDataType type, View placement)
    : dtype(type), view(std::move(placement)), before(held_as(type)) {}

Call::Call(const Operator& called) : op(&called), arguments(called.parameters.size()) {}

Real Call::roundoff() const {
  bool is_wide = op->row.mixing == Mixing::kInDouble;
  for (const Argument& argument : arguments) {
    for (const Operand& tensor : argument.tensors) {
      if (!tensor.can_widen_the_call) continue;
      is_wide |= tensor.dtype == ACL_DOUBLE || kComplex.contains(tensor.dtype);
    }
  }
  return is_wide ? 0x1p-53L : 0x1p-24L;
}

}  // namespace foothill::test::structured
