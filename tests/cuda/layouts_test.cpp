// Layouts that are large enough for whole tiles, rectangles and 16-byte staging.
#include <aclnnop/aclnn_copy.h>
#include <aclnnop/aclnn_s_where.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "support/device_buffer.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Numbers = std::vector<int64_t>;
using Random = std::mt19937;

// The numbers 0 to 3, in the bytes of a dtype.
struct Encoding {
  aclDataType dtype;
  int64_t size;
  std::array<uint64_t, 4> bits;

  void write(std::byte* to, int value) const {
    std::memcpy(to, &bits[value], static_cast<size_t>(size));
  }
};

constexpr std::array<Encoding, 6> kEncodings = {{
    {ACL_FLOAT, 4, {0, 0x3F800000, 0x40000000, 0x40400000}},
    {ACL_FLOAT16, 2, {0, 0x3C00, 0x4000, 0x4200}},
    {ACL_BF16, 2, {0, 0x3F80, 0x4000, 0x4040}},
    {ACL_DOUBLE, 8, {0, 0x3FF0000000000000, 0x4000000000000000, 0x4008000000000000}},
    {ACL_INT8, 1, {0, 1, 2, 3}},
    {ACL_INT32, 4, {0, 1, 2, 3}},
}};
constexpr Encoding kWritesBools = {ACL_BOOL, 1, {0, 1, 0, 1}};

// A random view, its storage on the host and on the device, and each element's place in that.
class RandomView {
 public:
  RandomView(const Numbers& shape, const Encoding& encoding, bool may_repeat, Random& random)
      : encoding(encoding), strides_(shape.size()) {
    std::vector<size_t> order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (random() % 3 == 0) std::ranges::shuffle(order, random);
    int64_t next = random() % 6 == 0 ? 2 : 1;
    for (const size_t axis : order) {
      if (may_repeat && random() % 6 == 0) continue;
      strides_[axis] = next;
      next = next * shape[axis] + Numbers{0, 0, 0, 0, 1, 16}[random() % 6];
    }
    places = {Numbers{0, 0, 0, 16, encoding.size, 1}[random() % 6]};
    const int64_t start = places[0];
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      Numbers outer = std::exchange(places, {});
      for (const int64_t place : outer) {
        for (int64_t i = 0; i < shape[axis]; ++i)
          places.push_back(place + i * strides_[axis] * encoding.size);
      }
    }
    bytes.assign(static_cast<size_t>(start + next * encoding.size), std::byte{0x77});
    values.resize(bytes.size());
    for (const int64_t place : places)
      encoding.write(&bytes[place], values[place] = static_cast<uint8_t>(random() % 4));
    device = DeviceBuffer(bytes);
    tensor = aclCreateTensor(shape.data(), shape.size(), encoding.dtype, strides_.data(), 0,
                             ACL_FORMAT_ND, &next, 1, device.data() + start);
    name = fmt::format("dtype {}, strides {}, at {}", static_cast<int>(encoding.dtype), strides_,
                       start);
  }
  RandomView(const RandomView&) = delete;
  RandomView& operator=(const RandomView&) = delete;
  ~RandomView() { aclDestroyTensor(tensor); }

  [[nodiscard]] int operator[](size_t element) const { return values[places[element]]; }

  Encoding encoding;
  Numbers places;
  std::vector<std::byte> bytes;
  std::vector<uint8_t> values;  // by place
  DeviceBuffer device{0};
  aclTensor* tensor;
  std::string name;

 private:
  Numbers strides_;
};

using CudaLayouts = RuntimeTest;

TEST_F(CudaLayouts, EveryElementReachesItsPlaceAndNoOtherByteChanges) {
  const std::vector<Numbers> shapes = {{4096},         {8197},   {64, 128},
                                       {67, 131},      {16, 17}, {3, 48, 80},
                                       {2, 33, 3, 65}, {700, 5}, {2, 2, 3, 2, 2, 3, 2, 32}};
  Random random(8);
  for (int trial = 0; trial < 1500; ++trial) {
    const Numbers& shape = shapes[trial % shapes.size()];
    const Encoding& usual = kEncodings[random() % kEncodings.size()];
    const auto input = [&]() -> const Encoding& {
      return usual.dtype == ACL_FLOAT && random() % 2 == 0 ? kEncodings[random() % 3] : usual;
    };
    const RandomView condition(shape, kWritesBools, true, random);
    const RandomView yes(shape, usual, true, random);
    const RandomView no(shape, input(), true, random);
    RandomView out(shape, input(), false, random);
    SCOPED_TRACE(
        fmt::format("{}: {}; {}; {} into {}", shape, condition.name, yes.name, no.name, out.name));

    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_EQ(aclnnSWhereGetWorkspaceSize(condition.tensor, yes.tensor, no.tensor, out.tensor,
                                          &size, &executor),
              0);
    ASSERT_EQ(aclnnSWhere(nullptr, size, executor, stream()), 0);
    ASSERT_EQ(aclrtSynchronizeStream(stream()), 0);
    for (size_t i = 0; i < out.places.size(); ++i)
      out.encoding.write(&out.bytes[out.places[i]], condition[i] % 2 == 1 ? yes[i] : no[i]);
    ASSERT_TRUE(out.device.read<std::byte>() == out.bytes);
  }
}

// Few of its pages are touched.
TEST_F(CudaLayouts, OffsetsPast4GiBInRunsAndInRectangles) {
  constexpr int64_t kSide = 40;
  constexpr int64_t kPitch = (int64_t{5} << 30) / kSide + 3;
  const DeviceBuffer far(static_cast<size_t>(kSide * kPitch));
  std::vector<uint8_t> values(kSide * kSide);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<uint8_t>(i % 251);
  const DeviceBuffer near(values);
  const std::array<int64_t, 2> shape = {kSide, kSide};
  const auto describe = [&](const DeviceBuffer& buffer, std::array<int64_t, 2> strides) {
    const auto storage = static_cast<int64_t>(buffer.size());
    return aclCreateTensor(shape.data(), 2, ACL_UINT8, strides.data(), 0, ACL_FORMAT_ND, &storage,
                           1, buffer.data());
  };
  for (const bool transposes : {false, true}) {
    aclTensor* target = describe(far, {kPitch, 1});
    aclTensor* source = describe(near, {transposes ? 1 : kSide, transposes ? kSide : 1});
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_EQ(aclnnInplaceCopyGetWorkspaceSize(target, source, &size, &executor), 0);
    ASSERT_EQ(aclnnInplaceCopy(nullptr, size, executor, stream()), 0);
    ASSERT_EQ(aclrtSynchronizeStream(stream()), 0);
    for (int64_t row = 0; row < kSide; ++row) {
      std::array<uint8_t, kSide> got = {};
      far.read(got.data(), got.size(), static_cast<size_t>(row * kPitch));
      for (int64_t i = 0; i < kSide; ++i)
        ASSERT_EQ(got[i], values[transposes ? i * kSide + row : row * kSide + i]);
    }
    aclDestroyTensor(target);
    aclDestroyTensor(source);
  }
}

}  // namespace
}  // namespace foothill::test
