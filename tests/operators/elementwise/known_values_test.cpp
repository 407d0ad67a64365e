// Results worked out by hand or with mpmath: the kinds of input on which other libraries have
// failed, and the arguments that the table does not vary.
#include <gmock/gmock.h>

#include <cmath>
#include <list>

#include "operators/elementwise/harness/call.h"
#include "support/device_buffer.h"

namespace foothill::test::family {
namespace {

using testing::ElementsAre;
using testing::FloatEq;

struct Known {
  const char* op;
  aclDataType dtype;
  std::vector<Value> operands;
  Value result;
  Real tolerance = 0;  // relative
  Settings settings = {};
  aclDataType scalar_dtype = ACL_DOUBLE;
};

using KnownValues = RuntimeTest;

TEST_F(KnownValues, OfOneElement) {
  constexpr Real kLowest = -0x1p31L;
  const Known cases[] = {
      // Small results keep relative accuracy.
      {"aclnnGeluV2", ACL_FLOAT, {-10}, -7.619853024e-23L, 1e-4, {0}},
      {"aclnnGelu", ACL_FLOAT, {-3}, -3.637392082e-3L, 1e-5},
      {"aclnnSilu", ACL_FLOAT, {-50}, -9.643749240e-21L, 1e-6},
      {"aclnnLogSigmoid", ACL_FLOAT, {30}, -9.357622969e-14L, 1e-6},
      {"aclnnErfc", ACL_FLOAT, {9}, 4.137031747e-37L, 1e-6},
      // Overflow inside a formula, and limits.
      {"aclnnCosh", ACL_FLOAT, {89}, 2.244806410e38L, 1e-6},
      {"aclnnAsinh", ACL_DOUBLE, {1e300L}, 691.4686750787736505L, 1e-15},
      {"aclnnLogAddExp", ACL_FLOAT, {1000, 1000}, 1000.693147L, 1e-6},
      {"aclnnLogAddExp", ACL_FLOAT, {-kInfinity, -kInfinity}, -kInfinity},
      {"aclnnLogAddExp2", ACL_FLOAT, {kInfinity, kInfinity}, kInfinity},
      {"aclnnLogAddExp", ACL_FLOAT, {-kInfinity, 2}, 2},
      {"aclnnGeluBackwardV2", ACL_FLOAT, {2, 1e30L}, 2, 0, {1}},
      {"aclnnGeluBackward", ACL_FLOAT, {2, kInfinity}, 2},
      {"aclnnMishBackward", ACL_FLOAT, {2, kInfinity}, 2, 1e-6},
      {"aclnnSiluBackward", ACL_FLOAT, {2, -kInfinity}, 0},
      {"aclnnSwiGlu", ACL_FLOAT, {-kInfinity, 2}, 0, 0, {-1}},
      {"aclnnRoundDecimals", ACL_FLOAT, {0x1p120L}, 0x1p120L, 0, {5}},
      // Half types compute wide, with the scalar unrounded.
      {"aclnnMuls", ACL_FLOAT16, {0x1p-10L, 0x1p20L}, 1024},
      {"aclnnAddcmul", ACL_FLOAT16, {0, 1024, 1024}, 1024, 0, {0x1p-10L}},
      {"aclnnAdds", ACL_BF16, {256, 1.001L}, 258, 0, {1}},
      // Whole powers and logarithms are exact.
      {"aclnnPowTensorTensor", ACL_FLOAT, {-3, 5}, -243},
      {"aclnnPowScalarTensor", ACL_FLOAT, {10, 7}, 1e7},
      {"aclnnLog10", ACL_FLOAT, {1000}, 3},
      {"aclnnExp", ACL_FLOAT, {0}, 1},
      {"aclnnCos", ACL_FLOAT, {0}, 1},
      // The quotient is rounded; integer division traps; integers pass through floating point.
      {"aclnnFloorDivide", ACL_FLOAT, {1, 0.1L}, 9},
      {"aclnnFloorDivide", ACL_INT32, {kLowest, -1}, kLowest},
      {"aclnnDivMod", ACL_INT32, {7, 0}, 0, 0, {1}},
      {"aclnnFloorDivide", ACL_INT64, {0x1p53L + 3, 1}, 0x1p53L + 3},
      {"aclnnGtScalar", ACL_INT64, {0x1p53L + 1, 0x1p53L}, 1},
      {"aclnnIsClose", ACL_INT64, {0x1p53L + 1, 0x1p53L}, 0, 0, {0, 0, 0}},
      // A scalar wraps.
      {"aclnnAddRelu", ACL_INT8, {100, 1}, 0, 0, {128}, ACL_INT64},
      {"aclnnLtScalar", ACL_UINT8, {237, 256}, 1, 0, {}, ACL_INT64},
      {"aclnnNeScalar", ACL_UINT8, {237, -19}, 1, 0, {}, ACL_INT64},
      {"aclnnClamp", ACL_INT8, {100, -300, 300}, 100, 0, {}, ACL_INT64},
      {"aclnnFloorDivides", ACL_INT8, {100, 300}, 0, 0, {}, ACL_INT64},
      {"aclnnFmodScalar", ACL_INT8, {100, 300}, 100, 0, {}, ACL_INT64},
      {"aclnnLeftShifts", ACL_INT8, {1, 257}, 0, 0, {}, ACL_INT64},
      {"aclnnAdds", ACL_UINT8, {5, -1}, 4, 0, {1}, ACL_INT64},
      // The two sides of a bound.
      {"aclnnHardswishBackward", ACL_FLOAT, {2, 3}, 3},
      {"aclnnHardswishBackwardV2", ACL_FLOAT, {2, 3}, 2},
      {"aclnnHardswishBackward", ACL_FLOAT, {2, -3}, -1},
      {"aclnnHardswishBackwardV2", ACL_FLOAT, {2, -3}, 0},
      // An infinite part leaves the other alone.
      {"aclnnAdd", ACL_COMPLEX64, {{1, 2}, {kInfinity, 1}}, {kInfinity, 3}, 0, {1}},
  };
  for (const Known& known : cases) {
    const Operator& op = operator_named(known.op);
    Form form{&op, {}, known.settings};
    for (const Parameter& p : op.parameters)
      form.dtypes.push_back(p.is_tensor() ? known.dtype : known.scalar_dtype);
    std::vector<Elements> operands;
    for (const size_t i : operand_parameters(op)) {
      operands.emplace_back(form.dtypes[i], std::vector{known.operands.at(operands.size())});
    }
    const Value result = evaluate(form, operands, 1, stream())[0][0];
    EXPECT_TRUE(result == known.result || std::abs(result / known.result - 1.0L) <= known.tolerance)
        << form.describe() << " gave " << to_string(result) << ", not " << to_string(known.result);
  }
}

class FloatCall : public Call {
 public:
  explicit FloatCall(const char* name, const Settings& settings = {})
      : Call({&operator_named(name), Dtypes(8, ACL_FLOAT), settings}) {}

  // Gives the parameter's memory.
  const DeviceBuffer& give(size_t parameter, const Shape& shape, const std::vector<float>& values) {
    const DeviceBuffer& buffer = buffers_.emplace_back(values);
    set(parameter, make_tensor(buffer.data(), ACL_FLOAT, shape));
    return buffer;
  }

 private:
  std::list<DeviceBuffer> buffers_;
};

TEST_F(KnownValues, ClampWithOneBound) {
  const float bound = 2;
  for (const size_t given : {1, 2}) {
    for (const bool as_tensor : {false, true}) {
      FloatCall call(as_tensor ? "aclnnClampTensor" : "aclnnClamp");
      call.give(0, {2}, {1, 3});
      if (as_tensor) {
        call.give(given, {}, {bound});
      } else {
        call.set(given, make_scalar(&bound, ACL_FLOAT));
      }
      const DeviceBuffer& out = call.give(3, {2}, {0, 0});
      call.run(stream());
      EXPECT_THAT(out.read<float>(), given == 1 ? ElementsAre(2, 3) : ElementsAre(1, 2));
    }
  }
}

TEST_F(KnownValues, PreluHasAWeightForEachChannel) {
  FloatCall call("aclnnPrelu");
  call.give(0, {2, 2, 2}, {-1, -1, -1, 5, -2, 6, -2, -2});
  call.give(1, {2}, {10, 100});
  const DeviceBuffer& out = call.give(2, {2, 2, 2}, std::vector<float>(8));
  call.run(stream());
  EXPECT_THAT(out.read<float>(), ElementsAre(-10, -10, -100, 5, -20, 6, -200, -200));
}

TEST_F(KnownValues, ClippedSwigluPairsNeighboursIfInterleaved) {
  FloatCall call("aclnnClippedSwiglu", {-1, 0, 7, 1, 1});  // with alpha 0, the sigmoid is 1/2
  call.give(0, {4}, {2, 3, 10, -20});
  const DeviceBuffer& out = call.give(7, {2}, {0, 0});
  call.run(stream());
  EXPECT_THAT(out.read<float>(), ElementsAre(4, -21));
}

TEST_F(KnownValues, LogSigmoidLeavesItsBufferAlone) {
  FloatCall call("aclnnLogSigmoidForward");
  call.give(0, {1}, {0});
  const DeviceBuffer& out = call.give(1, {1}, {0});
  call.set(2, make_tensor(nullptr, ACL_FLOAT, {0}));
  call.run(stream());
  EXPECT_THAT(out.read<float>(), ElementsAre(FloatEq(-std::log(2.0F))));
}

TEST_F(KnownValues, AFillsOneValueMayHaveAnyRankAndLieOnTheHost) {
  FloatCall call("aclnnInplaceFillTensor");
  const DeviceBuffer& self = call.give(0, {2}, {0, 0});
  double value = 2.5;
  call.set(1, make_tensor(&value, ACL_DOUBLE, {1, 1, 1}));
  call.run(stream());
  EXPECT_THAT(self.read<float>(), ElementsAre(2.5, 2.5));
}

}  // namespace
}  // namespace foothill::test::family
