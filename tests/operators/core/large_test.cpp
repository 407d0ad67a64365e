// Tensors that 32-bit counts, indices or byte offsets cannot span.
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>

#include <algorithm>
#include <cstring>

#include "support/descriptors.h"
#include "support/device_buffer.h"
#include "support/entry_point.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Bytes = std::vector<uint8_t>;
using Large = RuntimeTest;

// Odd, so that an index which wraps at a power of two lands on another value.
constexpr size_t kPeriod = 251;

template <class Function>
Bytes tabulate(size_t count, Function value_at) {
  Bytes bytes(count);
  for (size_t i = 0; i < count; ++i) bytes[i] = static_cast<uint8_t>(value_at(i));
  return bytes;
}

void write_repeatedly(const DeviceBuffer& buffer, const Bytes& pattern) {
  for (size_t start = 0; start < buffer.size(); start += pattern.size()) {
    buffer.write(pattern.data(), std::min(pattern.size(), buffer.size() - start), start);
  }
}

testing::AssertionResult repeats(const DeviceBuffer& buffer, const Bytes& pattern) {
  Bytes piece(pattern.size());
  for (size_t start = 0; start < buffer.size(); start += pattern.size()) {
    const size_t count = std::min(pattern.size(), buffer.size() - start);
    buffer.read(piece.data(), count, start);
    if (std::memcmp(piece.data(), pattern.data(), count) != 0) {
      return testing::AssertionFailure() << "wrong in the " << count << " bytes from " << start;
    }
  }
  return testing::AssertionSuccess();
}

TEST_F(Large, Contiguous) {
  constexpr int64_t kCount = (int64_t{1} << 31) + 100003;
  constexpr size_t kPatternSize = kPeriod * 1024;
  const auto input = [](size_t i) { return i % kPeriod % 3; };
  const DeviceBuffer buffer(kCount);
  write_repeatedly(buffer, tabulate(kPatternSize, input));
  const Tensor self = make_tensor(buffer.data(), ACL_UINT8, {kCount});
  const uint8_t two = 2;
  const Scalar other = make_scalar(&two, ACL_UINT8);

  ENTRY_POINT(aclnnInplaceEqScalar)
      .launch_and_wait({.self = self.get(), .scalar = other.get()}, stream());

  EXPECT_TRUE(repeats(buffer, tabulate(kPatternSize, [&](size_t i) { return input(i) == two; })));
}

TEST_F(Large, Broadcast) {
  constexpr int64_t kRows = 65536;
  constexpr int64_t kColumns = 32769;
  const Bytes dividends = tabulate(kRows, [](size_t i) { return i % kPeriod + 1; });
  const Bytes divisors = tabulate(kColumns, [](size_t i) { return i % 255 + 1; });
  const DeviceBuffer self_buffer(dividends);
  const DeviceBuffer other_buffer(divisors);
  const DeviceBuffer out_buffer(kRows * kColumns);
  const Tensor self = make_tensor(self_buffer.data(), ACL_UINT8, {kRows, 1});
  const Tensor other = make_tensor(other_buffer.data(), ACL_UINT8, {1, kColumns});
  const Tensor out = make_tensor(out_buffer.data(), ACL_UINT8, {kRows, kColumns});

  ENTRY_POINT(aclnnFmodTensor)
      .launch_and_wait({.self = self.get(), .other = other.get(), .out = out.get()}, stream());

  EXPECT_TRUE(repeats(out_buffer, tabulate(kPeriod * kColumns, [&](size_t i) {
                        return dividends[i / kColumns] % divisors[i % kColumns];
                      })));
}

// Touches only a few pages of its allocation.
TEST_F(Large, StridesAndOffsets) {
  constexpr int64_t kCount = 33;
  constexpr int64_t kStride = (int64_t{1} << 25) + 1;
  constexpr int64_t kOutOffset = kCount * kStride;
  const DeviceBuffer buffer((kOutOffset + kCount) * sizeof(float));
  std::vector<float> expected;
  for (int64_t i = 0; i < kCount; ++i) {
    const float value = static_cast<float>(i) + 0.5F;
    buffer.write(&value, sizeof value, i * kStride * sizeof value);
    expected.push_back(static_cast<float>(i + 1));
  }
  const Tensor self = make_tensor(buffer.data(), ACL_FLOAT, {kCount}, {kStride});
  const Tensor out = make_tensor(buffer.data(), ACL_FLOAT, {kCount}, {1}, kOutOffset);

  ENTRY_POINT(aclnnCeil).launch_and_wait({.self = self.get(), .out = out.get()}, stream());

  std::vector<float> results(kCount);
  buffer.read(results.data(), kCount * sizeof(float), kOutOffset * sizeof(float));
  EXPECT_EQ(results, expected);
}

}  // namespace
}  // namespace foothill::test
