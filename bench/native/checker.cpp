// What the checker costs: the same calls in fresh processes, with it and without, in turns.
//
// Usage: bench_checker [--quick]
#include <acl/acl.h>
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_isneginf.h>
#include <aclnnop/aclnn_sigmoid.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr int64_t kLarge = 1 << 20;
constexpr int kRounds = 15;

void require(bool succeeded) {
  if (!succeeded) std::_Exit(1);
}

double nanoseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::nano>(Clock::now() - start).count();
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Twice kLarge elements, none of them zero.
template <class T>
void* filled(int period) {
  std::vector<T> values(2 * kLarge);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<T>(1 + i % period);
  const size_t size = values.size() * sizeof(T);
  void* data = nullptr;
  require(aclrtMalloc(&data, size, ACL_MEM_MALLOC_HUGE_FIRST) == 0 &&
          aclrtMemcpy(data, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE) == 0);
  return data;
}

aclTensor* vector_at(void* data, aclDataType dtype, int64_t count, int64_t stride = 1,
                     int64_t offset = 0) {
  const int64_t storage = 2 * kLarge;
  return aclCreateTensor(&count, 1, dtype, &stride, offset, ACL_FORMAT_ND, &storage, 1, data);
}

template <class PhaseOne, class PhaseTwo, class... Arguments>
void run(PhaseOne phase_one, PhaseTwo phase_two, aclrtStream stream, Arguments... arguments) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  require(phase_one(arguments..., &size, &executor) == 0 &&
          phase_two(nullptr, size, executor, stream) == 0);
}

// The median, in nanoseconds, of both phases and the wait.
template <class PhaseOne, class PhaseTwo, class... Arguments>
double timed(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
  std::vector<double> times;
  for (const auto begin = Clock::now(); nanoseconds_since(begin) < 3e7;) {
    const auto start = Clock::now();
    run(phase_one, phase_two, nullptr, arguments...);
    require(aclrtSynchronizeStream(nullptr) == 0);
    times.push_back(nanoseconds_since(start));
  }
  return median_of(times);
}

constexpr std::array kCases = {
    "sigmoid f32", "ceil f32", "ceil f32, every second", "fmod f32",
    "fmod i32",    "eq f32",   "isneginf f32",           "ceil f32, 8 elements"};
using Times = std::array<double, kCases.size()>;

Times time_cases() {
  void* x = filled<float>(997);
  void* y = filled<float>(13);
  void* z = filled<float>(1);
  const auto floats = [](void* data) { return vector_at(data, ACL_FLOAT, kLarge); };
  const auto integers = [](void* data) { return vector_at(data, ACL_INT32, kLarge); };
  aclTensor* truths = vector_at(z, ACL_BOOL, kLarge);
  float one = 1;
  return {timed(aclnnSigmoidGetWorkspaceSize, aclnnSigmoid, floats(y), floats(z)),
          timed(aclnnCeilGetWorkspaceSize, aclnnCeil, floats(x), floats(z)),
          timed(aclnnCeilGetWorkspaceSize, aclnnCeil, vector_at(x, ACL_FLOAT, kLarge, 2),
                vector_at(z, ACL_FLOAT, kLarge, 2)),
          timed(aclnnFmodTensorGetWorkspaceSize, aclnnFmodTensor, floats(x), floats(y), floats(z)),
          timed(aclnnFmodTensorGetWorkspaceSize, aclnnFmodTensor, integers(filled<int32_t>(997)),
                integers(filled<int32_t>(13)), integers(z)),
          timed(aclnnEqScalarGetWorkspaceSize, aclnnEqScalar, floats(x),
                aclCreateScalar(&one, ACL_FLOAT), truths),
          timed(aclnnIsNegInfGetWorkspaceSize, aclnnIsNegInf, floats(x), truths),
          timed(aclnnCeilGetWorkspaceSize, aclnnCeil, vector_at(x, ACL_FLOAT, 8),
                vector_at(z, ACL_FLOAT, 8))};
}

// The checker's worst case: two streams, no wait ever, and each launch on other bytes.
void launch_ten_million() {
  constexpr int kMillion = 1'000'000;
  void* data = filled<float>(997);
  std::array<aclrtStream, 2> streams = {};
  for (aclrtStream& stream : streams) require(aclrtCreateStream(&stream) == 0);
  std::printf("\n| Launches | Time for one | Peak memory |\n|---|---|---|\n");
  for (int millions = 1; millions <= 10; ++millions) {
    const auto start = Clock::now();
    for (int i = 0; i < kMillion; ++i) {
      aclTensor* tensor = vector_at(data, ACL_FLOAT, 2, 1, int64_t{2} * i);
      run(aclnnInplaceCeilGetWorkspaceSize, aclnnInplaceCeil, streams[i % 2], tensor);
      aclDestroyTensor(tensor);
    }
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("| %d million | %.0f ns | %ld KiB |\n", millions,
                nanoseconds_since(start) / kMillion, usage.ru_maxrss);
  }
}

// It ends with no summary, and so with no word of the leaks.
template <class Body>
void in_fresh_process(bool checked, Body body) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    setenv("FOOTHILL_CHECK", checked ? "on" : "off", 1);
    require(aclInit(nullptr) == 0 && aclrtSetDevice(0) == 0);
    body();
    std::fflush(stdout);
    std::_Exit(0);
  }
  int status = 1;
  require(waitpid(child, &status, 0) == child && status == 0);
}

}  // namespace

int main(int argc, char** argv) {
  void* shared =
      mmap(nullptr, sizeof(Times), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED);
  Times& times = *static_cast<Times*>(shared);
  std::array<std::array<std::vector<double>, 2>, kCases.size()> samples;
  for (int turn = 0; turn < 2 * kRounds; ++turn) {
    in_fresh_process(turn % 2 == 1, [&] { times = time_cases(); });
    for (size_t i = 0; i < times.size(); ++i) samples[i][turn % 2].push_back(times[i]);
  }
  std::printf("\n| 2^20 elements | Unchecked | Checked | Cost |\n|---|---|---|---|\n");
  for (size_t i = 0; i < kCases.size(); ++i) {
    const double off = median_of(samples[i][0]);
    const double on = median_of(samples[i][1]);
    std::printf("| %s | %.2f us | %.2f us | %.2fx |\n", kCases[i], off / 1e3, on / 1e3, on / off);
  }
  if (argc < 2 || std::string_view(argv[1]) != "--quick")
    in_fresh_process(true, launch_ten_million);
}
