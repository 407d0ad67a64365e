#include <acl/acl.h>
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_sigmoid.h>
#include <foothill/foothill.h>

#include <cmath>
#include <memory>

#include "catalog.h"
#include "commands.h"
#include "devices.h"
#include "failure.h"

namespace foothill::cli {
namespace {

// Long enough for several threads, and no multiple of a vector.
constexpr int64_t kCount = 100'003;
constexpr size_t kBytes = kCount * sizeof(float);

class Vector {
 public:
  explicit Vector(const std::vector<float>& values) {
    void* data = nullptr;
    check(aclrtMalloc(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
    data_.reset(data);
    check(aclrtMemcpy(data, kBytes, values.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
    tensor_.reset(
        aclCreateTensor(&kCount, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &kCount, 1, data));
  }

  [[nodiscard]] aclTensor* tensor() const { return tensor_.get(); }

  [[nodiscard]] std::vector<float> read() const {
    std::vector<float> values(kCount);
    check(aclrtMemcpy(values.data(), kBytes, data_.get(), kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
  }

 private:
  std::unique_ptr<void, decltype(&aclrtFree)> data_{nullptr, aclrtFree};
  std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)> tensor_{nullptr, aclDestroyTensor};
};

// Runs three operators that every chip has, and compares their results with the C library's.
void test_operators() {
  std::vector<float> inputs(kCount);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = static_cast<float>(i) / 2000 - 25;
  const Vector x(inputs);
  const Vector y(std::vector<float>(kCount, 3));

  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const auto expect = [&](const char* name, auto launch, double tolerance, auto reference) {
    check(launch(nullptr, size, executor, nullptr));
    check(aclrtSynchronizeStream(nullptr));
    const std::vector<float> results = y.read();
    for (size_t i = 0; i < inputs.size(); ++i) {
      const double wanted = reference(static_cast<double>(inputs[i]));
      if (std::abs(results[i] - wanted) <= tolerance * std::abs(wanted)) continue;
      throw Failure(fmt::format("{} of {} gave {}, not {}", name, inputs[i], results[i], wanted));
    }
  };
  check(aclnnFmodTensorGetWorkspaceSize(x.tensor(), y.tensor(), y.tensor(), &size, &executor));
  expect("fmod", aclnnFmodTensor, 0, [](double value) { return std::fmod(value, 3); });
  check(aclnnCeilGetWorkspaceSize(x.tensor(), y.tensor(), &size, &executor));
  expect("ceil", aclnnCeil, 0, [](double value) { return std::ceil(value); });
  check(aclnnSigmoidGetWorkspaceSize(x.tensor(), y.tensor(), &size, &executor));
  expect("sigmoid", aclnnSigmoid, 0x1p-22, [](double value) { return 1 / (1 + std::exp(-value)); });
}

}  // namespace

int info(const SettingFlags& settings) {
  settings.apply();
  const Quiet quiet;
  const Devices devices = Devices::query();
  fmt::print("Version      {}\n", foothillGetVersion());
  fmt::print("Prefix       {}\n", printable(prefix()));
  fmt::print("CANN         {}\n", FOOTHILL_CANN_VERSION);
  const std::string stand_in = catalog().at("stand_ins").value(devices.chip, "");
  fmt::print("Chip         {} (emulated{})\n", devices.chip,
             stand_in.empty() ? "" : ", with the operators and dtypes of " + stand_in);
  fmt::print("Devices      {} of {} MiB\n", devices.count, devices.memory >> 20);
  fmt::print("Back end     {}\n", foothillGetBackend());
  fmt::print("SIMD target  {}\n", foothillGetSimdTarget());
  fmt::print("Threads      {}\n", foothillGetThreadCount());
  try {
    check(aclrtSetDevice(0));
    test_operators();
  } catch (const Failure& failure) {
    fmt::print("Self-test    FAILED: {}\n", failure.what());
    return 1;
  }
  fmt::print("Self-test    passed\n");
  return 0;
}

}  // namespace foothill::cli
