// Random formulas give the same results whether or not they are fused.
#include <numeric>

#include "primitives/kit.h"
#include "support/random.h"

namespace foothill::test {
namespace {

using ops::Value;

// Draws a formula, and the tensors for it. Two of these with one seed draw the same.
class RandomFormula {
 public:
  explicit RandomFormula(uint64_t seed) : random_(seed), shape_(draw_shape()) {
    for (int i = 0; i < 4; ++i) inputs.push_back(draw_tensor(i < 2 ? shape_ : narrowed()));
    state = draw_tensor(shape_);
    outputs = {draw_tensor(shape_), draw_tensor(shape_), draw_tensor(narrowed()),
               draw_tensor(narrowed())};
    if (one_in(3)) outputs[0] = inputs[1];
  }

  void operator()(const Values& given, const Value& in_place, const Values& results) {
    pool_ = given;
    pool_.push_back(in_place);
    Values targets = results;
    targets.insert(targets.begin() + random_.integer(0, 4), in_place);
    const int most = one_in(10) ? 40 : 5;
    for (const Value& target : targets) {
      for (int left = random_.integer(0, most); left > 0; --left) pool_.push_back(draw_operation());
      const Value result = pick();
      Dims shape = result.shape;
      for (size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = std::min(shape[axis], target.shape[axis]);
      fill(target, shape == result.shape ? result : sum_to(result, shape));
    }
  }

  [[nodiscard]] std::vector<std::vector<uint8_t>> bytes() const {
    std::vector<std::vector<uint8_t>> all;
    for (const DeviceBuffer& buffer : buffers_) all.push_back(buffer.read<uint8_t>());
    return all;
  }

  std::vector<Placed> inputs;
  Placed state;
  std::vector<Placed> outputs;

 private:
  bool one_in(int count) { return random_.integer(1, count) == 1; }

  Shape draw_shape() {
    if (one_in(25)) return one_in(2) ? Shape{3, 2, 17001} : Shape{5, 131, 150};
    Shape shape(random_.integer(1, 4));
    for (int64_t& extent : shape) extent = random_.integer(1, 5);
    shape.back() = random_.integer(1, one_in(2) ? 20 : 300);
    return shape;
  }

  // The shape with its last axes made 1, or any.
  Shape narrowed() {
    Shape shape = shape_;
    const bool is_row = one_in(2);
    for (int64_t& extent : shape) extent = !is_row && one_in(2) ? 1 : extent;
    if (is_row) std::fill(shape.end() - (shape.size() > 1 && one_in(4) ? 2 : 1), shape.end(), 1);
    return shape;
  }

  // Its elements are small multiples of 1/8. In BFLOAT16 too, each is half of such a float.
  Placed draw_tensor(const Shape& shape) {
    Shape order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (one_in(6))
      std::swap(order[0], order[random_.integer(0, static_cast<int>(order.size()) - 1)]);
    Shape strides = shape;
    int64_t size = one_in(8) ? 2 : 1;
    for (const int64_t axis : order) {
      strides[axis] = size;
      size = size * shape[axis] + (one_in(8) ? 3 : 0);
    }
    const bool is_half = one_in(5);
    std::vector<uint16_t> words;
    for (int64_t i = 0; i < size; ++i) {
      if (!is_half) words.push_back(0);
      words.push_back(std::bit_cast<uint32_t>(static_cast<float>(random_.integer(-12, 12)) / 8) >>
                      16);
    }
    return {buffers_.emplace_back(words).data(), shape, strides, is_half ? ACL_BF16 : ACL_FLOAT};
  }

  // Mostly a recent one, so that chains form.
  Value pick() {
    const int last = static_cast<int>(pool_.size()) - 1;
    return pool_[random_.integer(one_in(3) ? 0 : std::max(last - 2, 0), last)];
  }

  Dims draw_axes() {
    const Shape kept = narrowed();
    Dims axes;
    for (size_t axis = 0; axis < kept.size(); ++axis) {
      if (kept[axis] == 1) axes.push_back(static_cast<int64_t>(axis));
    }
    return axes;
  }

  // All results are put on a coarse grid, where sums are exact in any order.
  Value draw_operation() {
    using enum MapFunction;
    const Value a = pick();
    const Value b = pick();
    const Value c = pick();
    const auto bounded = [](const Value& x) {
      return ops::map(kFmod, {ops::map(kCeil, {x * 8}), 24}) * 0.125;
    };
    const auto axis = static_cast<size_t>(random_.integer(0, static_cast<int>(a.rank()) - 1));
    switch (random_.integer(0, 12)) {
      case 0:
        return bounded(a + b);
      case 1:
        return bounded(ops::add_product(a, b, c, -2));
      case 2:
        return where(a > b, c, 0.5);
      case 3:
        return where(a <= 0, -1.0, 0.25);
      case 4:
        return ops::map(kMaximum, {a, b});
      case 5:
        return ops::map(kFmod, {a, abs(b) + 1});
      case 6:
        return bounded(a - mean(a, draw_axes()));
      case 7:
        return bounded(sum(a * b, draw_axes()));
      case 8:
        return amax(a, draw_axes());
      case 9:
        return cast(a, one_in(2) ? DType::kFloat16 : DType::kDouble);
      case 10:
        return a.sliced(axis, a.shape[axis] - 1, 1);
      case 11:
        return bounded(ops::map(kSigmoid, {a}));
      default:
        return -a;
    }
  }

  Random random_;
  Shape shape_;
  std::vector<DeviceBuffer> buffers_;
  Values pool_;
};

bool is_fused(const Step& step) { return name_of(step) == "Fusion"; }

using Fusing = FormulaTest;

TEST_F(Fusing, ChangesNoByteOfAnyResult) {
  constexpr int kSeeds = 400;
  std::vector<std::vector<std::vector<uint8_t>>> unfused;
  int fused_plans = 0;
  for (const bool fuses : {false, true}) {
    restart({{"FOOTHILL_FUSION", fuses ? "on" : "off"}, {"FOOTHILL_THREADS", fuses ? "3" : "1"}});
    for (int seed = 0; seed < kSeeds; ++seed) {
      RandomFormula drawn(seed);
      const auto formula = [&](ops::Formula&, const auto&... values) { drawn(values...); };
      const SharedPlan plan = run(formula, drawn.inputs, drawn.state, drawn.outputs);
      fused_plans += std::ranges::any_of(plan->steps, is_fused) ? 1 : 0;
      if (!fuses) unfused.push_back(drawn.bytes());
      ASSERT_TRUE(drawn.bytes() == unfused[seed]) << "seed " << seed << ", " << to_string(*plan);
    }
    EXPECT_TRUE(fuses ? fused_plans > kSeeds * 9 / 10 : fused_plans == 0) << fused_plans;
  }
}

}  // namespace
}  // namespace foothill::test
