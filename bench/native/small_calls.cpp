// What a warm call on 8 elements costs, both phases together, beside Add.
#include <acl/acl.h>
#include <aclnnop/aclnn_add.h>
#include <aclnnop/aclnn_embedding.h>
#include <aclnnop/aclnn_mean.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr int kCalls = 20000;
constexpr int kRounds = 31;

void require(int status) {
  if (status != 0) std::_Exit(1);
}

aclTensor* zeros(aclDataType dtype, const std::vector<int64_t>& shape) {
  constexpr size_t kSize = 1024;
  void* data = nullptr;
  require(aclrtMalloc(&data, kSize, ACL_MEM_MALLOC_HUGE_FIRST));
  require(aclrtMemset(data, kSize, 0, kSize));
  return aclCreateTensor(shape.data(), shape.size(), dtype, nullptr, 0, ACL_FORMAT_ND, shape.data(),
                         shape.size(), data);
}

template <class PhaseOne, class PhaseTwo, class... Arguments>
double nanoseconds_for(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < kCalls; ++call) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    require(phase_one(arguments..., &size, &executor));
    require(phase_two(nullptr, size, executor, nullptr));
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
             .count() /
         kCalls;
}

}  // namespace

int main() {
  require(aclInit(nullptr));
  require(aclrtSetDevice(0));
  aclTensor* x = zeros(ACL_FLOAT, {2, 4});
  aclTensor* y = zeros(ACL_FLOAT, {2, 4});
  aclTensor* means = zeros(ACL_FLOAT, {2});
  aclTensor* indices = zeros(ACL_INT64, {2});
  float one = 1;
  aclScalar* alpha = aclCreateScalar(&one, ACL_FLOAT);
  const int64_t axis = 1;
  aclIntArray* axes = aclCreateIntArray(&axis, 1);

  std::array<std::vector<double>, 3> times;
  for (int round = 0; round < kRounds; ++round) {
    times[0].push_back(nanoseconds_for(aclnnAddGetWorkspaceSize, aclnnAdd, x, x, alpha, y));
    times[1].push_back(
        nanoseconds_for(aclnnMeanGetWorkspaceSize, aclnnMean, x, axes, false, ACL_FLOAT, means));
    times[2].push_back(
        nanoseconds_for(aclnnEmbeddingGetWorkspaceSize, aclnnEmbedding, x, indices, y));
  }
  std::printf("\n| 8 elements | ns | Against Add |\n|---|---|---|\n");
  for (size_t i = 0; const char* name : {"Add", "Mean", "Embedding"}) {
    std::ranges::sort(times[i]);
    const double median = times[i++][kRounds / 2];
    std::printf("| %s | %.0f | %.1f× |\n", name, median, median / times[0][kRounds / 2]);
  }
}
