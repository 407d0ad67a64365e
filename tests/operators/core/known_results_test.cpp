// Results written out in full, independent of the references: the examples in the docs, and
// inputs on which other libraries have failed.
#include <cmath>

#include "operators/core/harness/evaluation.h"
#include "operators/core/harness/floating_point_mode.h"
#include "support/descriptors.h"
#include "support/device_buffer.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Values = std::vector<Value>;

constexpr size_t kLengths[] = {1, 7, 17, 64, 65, 259};
constexpr DtypeSet kSignedModulo = kFloating | DtypeSet{ACL_INT8, ACL_INT32, ACL_INT64};

Elements bfloat16_bits(const std::vector<uint16_t>& bits) {
  return Elements::from_bytes(ACL_BF16, bits.data(), bits.size());
}

Real lowest(aclDataType integer) {
  return -std::ldexp(1.0L, static_cast<int>(8 * traits(integer).size - 1));
}

testing::AssertionResult are_within(double max_ulp, const Elements& actual,
                                    const Elements& expected) {
  for (size_t i = 0; i < expected.size(); ++i) {
    if (identical(actual[i], expected[i])) continue;
    const FloatFormat format = traits(expected.dtype()).format;
    if (max_ulp > 0 &&
        std::abs(actual[i] - expected[i]) <= max_ulp * format.ulp(std::abs(expected[i]))) {
      continue;
    }
    return testing::AssertionFailure()
           << "element " << i << " of " << expected.size() << " is " << to_string(actual[i])
           << " instead of " << to_string(expected[i]);
  }
  return testing::AssertionSuccess();
}

class KnownResults : public RuntimeTest {
 protected:
  // Tries the elements as they are, and repeated to lengths around the vector widths.
  void expect(std::string_view name, const Elements& self, const Elements& other,
              const Elements& expected, double max_ulp = 0) const {
    const Row& row = row_named(name);
    SCOPED_TRACE(row.describe({self.dtype(), other.dtype(), expected.dtype()}));
    std::vector<size_t> lengths = {self.size()};
    lengths.insert(lengths.end(), std::begin(kLengths), std::end(kLengths));
    for (const size_t length : lengths) {
      const Elements others = other.size() > 1 ? other.cycle(length) : other;
      const Elements actual = evaluate(row, self.cycle(length), others, expected.dtype(), stream());
      ASSERT_TRUE(are_within(max_ulp, actual, expected.cycle(length)));
    }
  }

  // For operators whose arguments all have one dtype.
  void expect_in(DtypeSet dtypes, std::string_view name, const Values& self, const Values& other,
                 const Values& expected, double max_ulp = 0) const {
    for (const aclDataType dtype : dtypes.list()) {
      expect(name, Elements(dtype, self), Elements(dtype, other), Elements(dtype, expected),
             max_ulp);
    }
  }

  void expect_equality(const Elements& self, aclDataType scalar_type, Value scalar,
                       const Values& expected) const {
    const Elements other(scalar_type, {scalar});
    expect("aclnnEqScalar", self, other, Elements(ACL_BOOL, expected));
    expect("aclnnInplaceEqScalar", self, other, Elements(self.dtype(), expected));
  }
};

TEST_F(KnownResults, FmodTruncatesAndRemainderFloors) {
  const Values self = {-7, 7, -7, 7};
  const Values other = {3, -3, -3, 3};
  expect_in(kSignedModulo, "aclnnFmodTensor", self, other, {-1, 1, -1, 1});
  expect_in(kSignedModulo, "aclnnRemainderTensorTensor", self, other, {2, -2, -1, 1});
}

TEST_F(KnownResults, ZeroHasTheSignOfSelfInFmodAndOfOtherInRemainder) {
  expect_in(kFloating, "aclnnFmodTensor", {-4, 4, -0.0}, {2, -2, 2}, {-0.0, 0, -0.0});
  expect_in(kFloating, "aclnnRemainderTensorTensor", {-4, 4, -0.0}, {2, -2, 2}, {0, -0.0, 0});
}

TEST_F(KnownResults, InputsAreConvertedToTheirCommonType) {
  // In INT16, since neither 8-bit type holds both operands.
  expect("aclnnRemainderTensorTensor", Elements(ACL_INT8, {-1}), Elements(ACL_UINT8, {255}),
         Elements(ACL_INT32, {254}));
  // In FLOAT16, where 2049 is 2048, however wide `out` is.
  expect("aclnnFmodTensor", Elements(ACL_INT32, {2049}), Elements(ACL_FLOAT16, {2}),
         Elements(ACL_DOUBLE, {0}));
  // In FLOAT, since FLOAT16 lacks the range and BFLOAT16 the precision.
  expect("aclnnFmodTensor", Elements(ACL_BF16, {0x1p20}), Elements(ACL_FLOAT16, {1025}),
         Elements(ACL_FLOAT, {1}));
}

TEST_F(KnownResults, InplaceSigmoidOnIntegersGivesZeroOrOne) {
  expect_in(kIntegers.without(ACL_UINT8), "aclnnInplaceSigmoid", {-100, 0, 5, 20, 100}, {},
            {0, 0, 0, 1, 1});
  expect_in(kBool, "aclnnInplaceSigmoid", {0, 1}, {}, {1, 1});
}

TEST_F(KnownResults, SigmoidIsExactAtZeroAndInfinity) {
  expect_in(kFloating, "aclnnSigmoid", {0, -0.0, kInfinity, -kInfinity, kNan}, {},
            {0.5, 0.5, 1, 0, kNan});
}

TEST_F(KnownResults, SmallResultsKeepRelativeAccuracy) {
  expect_in(kFloating, "aclnnSigmoid", {-17, -20}, {},
            {4.1399375473943306009e-8L, 2.0611536181902035814e-9L}, 2);
  expect_in({ACL_DOUBLE}, "aclnnSigmoid", {-700}, {}, {9.8596765437597708567e-305L}, 2);
}

TEST_F(KnownResults, NothingOverflowsInsideAFormula) {
  expect_in(kFloating, "aclnnSigmoid", {89, 5e29, -5e29}, {}, {1, 1, 0});
  expect_in(kFloating, "aclnnSigmoid", {-90, -720}, {},
            {8.1940126239905154304e-40L, 2.0322308024242931529e-313L}, 2);
}

TEST_F(KnownResults, HalfTypesComputeWideAndRoundToNearestEven) {
  expect("aclnnSigmoid", Elements(ACL_BF16, {5.75, 6}), Elements(),
         bfloat16_bits({0x3F7F, 0x3F7F}));
  for (const aclDataType half : {ACL_FLOAT16, ACL_BF16}) {
    const Real ulp = traits(half).format.ulp(1);
    // Two ties, and a value that becomes a tie if it is rounded to float first.
    const Elements wide(ACL_DOUBLE, {1 + ulp / 2, 1 + 3 * ulp / 2, 1 + ulp / 2 + 0x1p-40});
    expect("aclnnFmodTensor", wide, Elements(ACL_DOUBLE, {2}),
           Elements(half, {1, 1 + 2 * ulp, 1 + ulp}));
  }
}

TEST_F(KnownResults, ComplexLimits) {
  expect_in(kComplex, "aclnnSigmoid", {{-7742, 0}, {7742, 0}, {-100, 1}}, {},
            {0, 1, {2.0099656278487281053e-44L, 3.1303359951024496278e-44L}}, 4);
}

TEST_F(KnownResults, TailAgreesWithTheVectorBody) {
  for (const Row& row : rows()) {
    for (const Signature& signature : row.plain_signatures()) {
      const Elements self = Elements(signature.self, {-7.75}).cycle(65);
      const Elements other = Elements(signature.other, {0.3}).cycle(row.entry.has_other() ? 1 : 0);
      const Elements results = evaluate(row, self, other, signature.out, stream());
      EXPECT_TRUE(are_within(0, results, results.cycle(1).cycle(65))) << row.describe(signature);
    }
  }
}

TEST_F(KnownResults, CeilPastTheIntegerRangeAndAtZero) {
  expect_in(kFloating, "aclnnCeil", {2, 3e9, -0.5, kInfinity, -1e19, -0.0}, {},
            {2, 3e9, -0.0, kInfinity, -1e19, -0.0});
}

TEST_F(KnownResults, SubnormalInputsCountUnderFlushToZero) {
  const auto flushing = [&](std::string_view name, const Elements& self, const Elements& other,
                            aclDataType out) {
    const ScopedFloatingPointMode mode(kFlushToZero);
    return evaluate(row_named(name), self.cycle(65), other, out, stream());
  };
  EXPECT_TRUE(are_within(0,
                         flushing("aclnnCeil", Elements(ACL_FLOAT, {1e-40}), Elements(), ACL_FLOAT),
                         Elements(ACL_FLOAT, {1}).cycle(65)));
  for (const aclDataType dtype : kFloating.list()) {
    SCOPED_TRACE(traits(dtype).name);
    const Real tiny = traits(dtype).format.ulp(0);
    const Elements self(dtype, {tiny, -tiny, 7 * tiny});
    EXPECT_TRUE(are_within(0, flushing("aclnnCeil", self, Elements(), dtype),
                           Elements(dtype, {1, -0.0, 1}).cycle(65)));
    EXPECT_TRUE(are_within(0, flushing("aclnnEqScalar", self, Elements(dtype, {0}), ACL_BOOL),
                           Elements(ACL_BOOL, {0}).cycle(65)));
    EXPECT_TRUE(are_within(0, flushing("aclnnFmodTensor", self, Elements(dtype, {3 * tiny}), dtype),
                           Elements(dtype, {tiny, -tiny, tiny}).cycle(65)));
  }
}

TEST_F(KnownResults, IntegerDivisionNeverTraps) {
  for (const char* name : {"aclnnFmodTensor", "aclnnRemainderTensorTensor"}) {
    for (const aclDataType dtype : {ACL_INT8, ACL_INT32, ACL_INT64}) {
      expect_in({dtype}, name, {lowest(dtype), 1}, {-1, 0}, {0, 0});
      expect_in({dtype}, name, {lowest(dtype)}, {-1}, {0});
    }
    expect_in(kIntegers.without(ACL_INT16), name, {1, 0, 100}, {0}, {0, 0, 0});
  }
}

TEST_F(KnownResults, QuotientMayOverflow) {
  for (const char* name : {"aclnnFmodTensor", "aclnnRemainderTensorTensor"}) {
    expect_in({ACL_DOUBLE}, name, {1e308}, {0.5}, {0});
    for (const aclDataType dtype : kFloating.list()) {
      const FloatFormat format = traits(dtype).format;
      const Real tiny = format.ulp(0);
      // 2^n mod 3 is 1 for an even n, and 2 for an odd one.
      const Real huge = std::ldexp(1.0L, format.max_exponent);
      const Real rest = (std::ilogb(huge / tiny) % 2 == 0 ? 1 : 2) * tiny;
      expect_in({dtype}, name, {format.largest(), huge}, {0.5, 3 * tiny}, {0, rest});
    }
  }
}

TEST_F(KnownResults, QuotientIsNotRounded) {
  expect_in({ACL_FLOAT}, "aclnnFmodTensor", {1, 1e20, 5.5, -4}, {0.1, 3, kInfinity, 2},
            {0.09999999, 2, 5.5, -0.0});
  expect_in({ACL_DOUBLE}, "aclnnFmodTensor", {1, 1e20}, {0.1, 3}, {0.09999999999999995, 1});
  expect_in(kFloating, "aclnnFmodTensor", {5.5, kInfinity, 1}, {kInfinity, 2, 0},
            {5.5, kNan, kNan});
}

TEST_F(KnownResults, IntegersDoNotPassThroughFloatingPoint) {
  for (const char* name : {"aclnnFmodTensor", "aclnnRemainderTensorTensor"}) {
    expect_in({ACL_INT64}, name, {0x1p53L + 1, 0x1p63L - 1}, {2, 0x1p62L + 1}, {1, 0x1p62L - 2});
    expect_in({ACL_INT32}, name, {0x1p24L + 1, 0x1p31L - 1}, {2, 0x1p30L + 1}, {1, 0x1p30L - 2});
  }
  const Elements neighbours(ACL_INT64, {0x1p53L, 0x1p53L + 1});
  expect_equality(neighbours, ACL_INT64, 0x1p53L + 1, {0, 1});
  expect_equality(neighbours, ACL_DOUBLE, 0x1p53L, {1, 0});
  expect_equality(Elements(ACL_INT64, {0x1p63L - 1, -0x1p63L}), ACL_DOUBLE, 0x1p63L, {0, 0});
}

TEST_F(KnownResults, ScalarDoesNotWrap) {
  for (const aclDataType scalar : {ACL_INT16, ACL_INT32, ACL_INT64, ACL_FLOAT, ACL_DOUBLE}) {
    expect_equality(Elements(ACL_UINT8, {0, 237}), scalar, 256, {0, 0});
    expect_equality(Elements(ACL_UINT8, {0, 237}), scalar, -19, {0, 0});
    expect_equality(Elements(ACL_UINT8, {0, 237}), scalar, 237, {0, 1});
    expect_equality(Elements(ACL_INT8, {44}), scalar, 300, {0});
    expect_equality(Elements(ACL_BOOL, {0, 1}), scalar, 2, {0, 0});
  }
  expect_equality(Elements(ACL_INT32, {0, 1}), ACL_INT64, 0x1p32L + 1, {0, 0});
}

TEST_F(KnownResults, ScalarIsRoundedOnlyForAFloatingTensor) {
  for (const aclDataType dtype : (kFloating | kComplex).list()) {
    expect_equality(Elements(dtype, {0.1, 0.2}), ACL_DOUBLE, 0.1, {1, 0});
  }
  expect_equality(Elements(ACL_INT32, {1, 2}), ACL_DOUBLE, 1.5, {0, 0});
  expect_equality(Elements(ACL_FLOAT, {1}), ACL_COMPLEX128, {1, 1e-300}, {0});
}

TEST_F(KnownResults, NanIsNotTakenForInfinity) {
  const Elements only_first(ACL_BOOL, {1, 0, 0, 0});
  expect("aclnnIsNegInf", bfloat16_bits({0xFF80, 0xFFC0, 0xFF81, 0xFF7F}), Elements(), only_first);
  const uint16_t halves[] = {0xFC00, 0xFE00, 0xFC01, 0xFBFF};
  expect("aclnnIsNegInf", Elements::from_bytes(ACL_FLOAT16, halves, 4), Elements(), only_first);
  const uint32_t floats[] = {0xFF800000, 0xFFC00000, 0xFF800001, 0xFF7FFFFF};
  expect("aclnnIsNegInf", Elements::from_bytes(ACL_FLOAT, floats, 4), Elements(), only_first);
  expect("aclnnIsNegInf", Elements::from_bytes(ACL_INT32, floats, 4), Elements(),
         Elements(ACL_BOOL, {0, 0, 0, 0}));
}

TEST_F(KnownResults, OverlappingInputIsReadFirst) {
  const DeviceBuffer x(std::vector<float>(8, 0));
  const Tensor self = make_tensor(x.data(), ACL_FLOAT, {3}, {2});
  const Tensor out = make_tensor(x.data(), ACL_FLOAT, {3}, {2}, 2);
  row_named("aclnnSigmoid").entry.launch_and_wait({.self = self.get(), .out = out.get()}, stream());
  EXPECT_EQ(x.read<float>(), (std::vector<float>{0, 0, 0.5, 0, 0.5, 0, 0.5, 0}));
}

TEST_F(KnownResults, LastVectorRunsOnceInPlace) {
  expect_in(kFloating, "aclnnInplaceSigmoid", {0}, {}, {0.5});
  expect_equality(Elements(ACL_INT8, {0}), ACL_INT8, 0, {1});
}

TEST_F(KnownResults, EmptyAxisBroadcastsAgainstOne) {
  const DeviceBuffer divisors(std::vector<float>{1, 2});
  const Tensor self = make_tensor(nullptr, ACL_FLOAT, {2, 0});
  const Tensor other = make_tensor(divisors.data(), ACL_FLOAT, {2, 1});
  const Tensor out = make_tensor(nullptr, ACL_FLOAT, {2, 0});
  const EntryPoint& fmod = row_named("aclnnFmodTensor").entry;
  EXPECT_NO_THROW(fmod.launch_and_wait({self.get(), other.get(), nullptr, out.get()}, stream()));
  EXPECT_EQ(divisors.read<float>(), (std::vector<float>{1, 2}));
}

}  // namespace
}  // namespace foothill::test
