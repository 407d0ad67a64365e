// What is full spills or refuses, and scratch follows the job.
#include <numeric>

#include "plan/map_builder.h"
#include "primitives/kit.h"
#include "runtime/work.h"

namespace foothill::test {
namespace {

using Capacities = FormulaTest;

TEST_F(Capacities, AFullInlineVectorRefusesMore) {
  InlineVector<int, 2> list;
  list.push_back(1);
  list.push_back(2);
  EXPECT_THROW(list.push_back(3), std::length_error);
  EXPECT_THROW(list.emplace_back(3), std::length_error);
  EXPECT_THROW(list.assign(std::array{1, 2, 3}.data(), 3), std::length_error);
  EXPECT_THAT(std::vector(list.begin(), list.end()), testing::ElementsAre(1, 2));
}

TEST_F(Capacities, AMapStepRefusesASecondConstant) {
  MapStep step;
  const ops::Value output(nullptr, "", 0, DType::kFloat, dims_of({1}));
  MapBuilder map(step, MapFunction::kMultiply, DType::kFloat, 0, output);
  map.add_constant(foothill::Scalar::of(1.0F));
  EXPECT_THROW(map.add_constant(foothill::Scalar::of(2.0F)), std::length_error);
}

TEST_F(Capacities, EachOfManyOutputsMayLieOnAnInputThatIsReadLater) {
  constexpr int kCount = 100;
  Floats values(kCount + 1);
  std::iota(values.begin(), values.end(), 0.0F);
  const DeviceBuffer memory(values);
  std::vector<Placed> all;
  for (int i = 0; i <= kCount; ++i) all.push_back({memory.data() + i * sizeof(float), {1}});
  const auto negate_each = [](ops::Formula&, const Values& inputs, const ops::Value&,
                              const Values& outputs) {
    for (size_t i = 0; i < inputs.size(); ++i) store(outputs[i], -inputs[i]);
  };
  run(negate_each, {all.begin(), all.end() - 1}, all[0], {all.begin() + 1, all.end()});
  for (int i = 0; i < kCount; ++i) values[i + 1] = -static_cast<float>(i);
  EXPECT_EQ(memory.read<float>(), values);
}

TEST_F(Capacities, AStepOfTooManyAxesIsRefused) {
  const DeviceBuffer memory(Floats(1));
  const auto sum_many = [](ops::Formula& f, const Values& inputs, const ops::Value&,
                           const Values& outputs) {
    ops::Value x = inputs[0];
    while (x.rank() <= kMaxStepRank) x = x.with_axis(0, 2);
    const ops::Value count = f.new_result(DType::kInt64, {});
    f.add(Nonzero{}, 0, {dense(x, DType::kBool)}, {{}, count});
    store(outputs[0], count);
  };
  const Placed one = {memory.data(), {}};
  EXPECT_THROW(run(sum_many, {one}, one, {one}), std::runtime_error);
}

// Throws what no standard library would.
class ThrowingBackend final : public Backend {
 public:
  void run(std::span<const Step> /*steps*/, Addresses /*addresses*/) override {
    if (++runs == 1) throw 42;  // NOLINT(misc-throw-by-value-catch-by-reference)
  }
  void copy(void* /*to*/, const void* /*from*/, size_t /*size*/) override {}
  void fill(void* /*to*/, uint8_t /*value*/, size_t /*size*/) override {}
  [[nodiscard]] Traits traits() const override { return {"throwing", true}; }
  [[nodiscard]] bool supports(const Step& step) const override { return step.index() == 0; }
  [[nodiscard]] const char* description() const override { return ""; }
  [[nodiscard]] size_t memory_size() const override { return 0; }
  std::byte* allocate(size_t /*size*/, Owner /*owner*/) override { return nullptr; }
  size_t retire(std::byte* /*address*/) override { return 0; }
  void reclaim(std::byte* /*address*/, size_t /*size*/) override {}
  [[nodiscard]] Location locate(const void* /*address*/) const override {
    return {Location::Kind::kHost};
  }
  VirtualMemory& virtual_memory() override { throw std::logic_error("it has none"); }

  int runs = 0;
};

TEST_F(Capacities, AForeignExceptionIsAFaultAfterWhichTheStreamGoesOn) {
  ThrowingBackend backend;
  Device device(backend, 0);
  static auto* const stream = new Stream;  // the scheduler expects streams to last
  const StreamUse use = {*stream, stream};
  open_stream(use.stream, use.handle, device, StreamKind::kCreated);
  const auto plan = std::make_shared<const Plan>();
  for (int i = 0; i < 2; ++i) queue_launch(use, {*plan, plan, {}, {}}, {});
  EXPECT_THROW(synchronize(use), Error);
  EXPECT_NO_THROW(synchronize(use));
  EXPECT_EQ(backend.runs, 2);
  close_stream(use, Closing::kFinishWork);
}

}  // namespace
}  // namespace foothill::test
