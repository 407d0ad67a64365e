// Properties on random inputs. The seed is fixed; set RC_PARAMS, as in "seed=7 max_success=5000",
// to explore further.
#include <rapidcheck.h>

#include <cmath>
#include <cstdlib>
#include <numeric>

#include "operators/core/harness/evaluation.h"
#include "operators/core/harness/operator_fixture.h"
#include "operators/core/harness/trial.h"

namespace foothill::test {
namespace {

bool holds(const std::function<void()>& property) {
  setenv("RC_PARAMS", "seed=1 max_success=150", /*replace=*/0);
  return rc::check([&] { property(); });
}

void require(const testing::AssertionResult& verdict) {
  if (!verdict) RC_FAIL(verdict.message());
}

// Both ends are included. Shrinks towards `low`.
int64_t any_between(int64_t low, int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

size_t any_index(size_t count) { return any_between(0, static_cast<int64_t>(count) - 1); }
bool one_in(int64_t odds) { return any_between(1, odds) == odds; }

template <class T>
T any_of(const std::vector<T>& choices) {
  return choices[any_index(choices.size())];
}

Shape any_shape() {
  Shape shape(any_between(0, 6));
  for (int64_t& extent : shape) extent = one_in(40) ? 0 : any_between(1, 3);
  for (int i = 0; i < 2 && !shape.empty(); ++i) shape[any_index(shape.size())] = any_between(1, 40);
  return shape;
}

// A view that does not overlap itself: its axes lie in any order, with any gaps.
View any_view(const Shape& shape) {
  std::vector<size_t> inner_first(shape.size());
  std::iota(inner_first.rbegin(), inner_first.rend(), 0);
  for (size_t& axis : inner_first) {
    if (one_in(3)) std::swap(axis, inner_first[any_index(shape.size())]);
  }
  View view{shape, Shape(shape.size()), any_between(0, 9)};
  int64_t stride = one_in(4) ? any_between(2, 3) : 1;
  for (const size_t axis : inner_first) {
    view.strides[axis] = stride;
    stride = stride * shape[axis] + (one_in(4) ? any_between(1, 5) : 0);
  }
  return view;
}

View any_input_view(const Shape& shape) {
  View view = any_view(shape);
  for (int64_t& stride : view.strides) {
    if (one_in(8)) stride = any_between(0, 2);
  }
  return view;
}

Layout any_layout() {
  const Shape shape = any_shape();
  Shape inputs[] = {shape, shape};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (one_in(3)) inputs[any_index(2)][axis] = 1;
  }
  Shape& shorter = inputs[any_index(2)];
  while (!shorter.empty() && shorter.front() == 1) shorter.erase(shorter.begin());
  return {any_input_view(inputs[0]), any_input_view(inputs[1]), any_view(shape)};
}

Elements any_bits(aclDataType dtype, size_t count) {
  const size_t words = (count * traits(dtype).size + 7) / 8;
  const auto word = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>());
  const auto bits = *rc::gen::container<std::vector<uint64_t>>(words, word);
  return Elements::from_bytes(dtype, bits.data(), count);
}

class Properties : public OperatorTest {};
INSTANTIATE_FOR_ROWS(Properties, rows());

TEST_P(Properties, AnyViewsGiveTheSameResults) {
  const std::vector<Signature> signatures = row().varied_signatures();
  EXPECT_TRUE(holds([&] {
    const Signature signature = any_of(signatures);
    Layout layout = any_layout();
    layout.self_shares_out_storage = one_in(4);
    layout.other_shares_out_storage = signature.other == signature.self && one_in(4);
    require(computes(table(signature), layout, stream()));
  }));
}

TEST_P(Properties, AnyRealBitsMatchTheReference) {
  std::vector<Signature> signatures = row().accepted_signatures();
  std::erase_if(signatures, [](const Signature& s) { return is_complex(s.self); });
  EXPECT_TRUE(holds([&] {
    const Signature signature = any_of(signatures);
    const size_t count = any_between(1, 70);
    const Elements self = any_bits(signature.self, count);
    const size_t scalars = entry().other_is_scalar() ? 1 : 0;
    const Elements other = any_bits(signature.other, entry().other_is_tensor() ? count : scalars);
    require(matches_reference(row(), self, other,
                              evaluate(row(), self, other, signature.out, stream())));
  }));
}

class Identities : public RuntimeTest {
 protected:
  static constexpr size_t kCount = 35;

  Elements call(std::string_view name, const Elements& self,
                const Elements& other = Elements()) const {
    return evaluate(row_named(name), self, other, self.dtype(), stream());
  }

  static aclDataType any_input_dtype(std::string_view name) {
    return any_of(row_named(name).rules.inputs.a2.list());
  }
};

TEST_F(Identities, FmodIsSmallerThanTheDivisorAndIdempotent) {
  EXPECT_TRUE(holds([&] {
    const aclDataType dtype = any_input_dtype("aclnnFmodTensor");
    const Elements a = any_bits(dtype, kCount);
    const Elements b = any_bits(dtype, kCount);
    const Elements once = call("aclnnFmodTensor", a, b);
    const Elements twice = call("aclnnFmodTensor", once, b);
    for (size_t i = 0; i < kCount; ++i) {
      RC_ASSERT(identical(once[i], twice[i]));
      const Real rest = once[i].real();
      if (std::isnan(rest) || rest == 0) continue;
      RC_ASSERT(std::abs(rest) < std::abs(b[i].real()));
      RC_ASSERT(std::signbit(rest) == std::signbit(a[i].real()));
    }
  }));
}

TEST_F(Identities, RemainderIsFmodMovedToTheDivisorsSide) {
  EXPECT_TRUE(holds([&] {
    const aclDataType dtype = any_of(std::vector{ACL_INT8, ACL_INT32, ACL_INT64});
    const Elements a = any_bits(dtype, kCount);
    const Elements b = any_bits(dtype, kCount);
    const Elements truncated = call("aclnnFmodTensor", a, b);
    const Elements floored = call("aclnnRemainderTensorTensor", a, b);
    for (size_t i = 0; i < kCount; ++i) {
      const Real rest = truncated[i].real();
      const Real divisor = b[i].real();
      RC_ASSERT(floored[i].real() == (rest * divisor < 0 ? rest + divisor : rest));
    }
  }));
}

TEST_F(Identities, CeilIsTheLeastWholeNumberNotBelow) {
  EXPECT_TRUE(holds([&] {
    const Elements x = any_bits(any_input_dtype("aclnnCeil"), kCount);
    const Elements ceilings = call("aclnnCeil", x);
    for (size_t i = 0; i < kCount; ++i) {
      const Real value = x[i].real();
      const Real ceiling = ceilings[i].real();
      if (identical(value, ceiling) && !std::isfinite(value)) continue;
      RC_ASSERT(ceiling == std::trunc(ceiling));
      RC_ASSERT(ceiling == value || (ceiling - 1 < value && value < ceiling));
    }
  }));
}

}  // namespace
}  // namespace foothill::test
