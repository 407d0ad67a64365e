// One rank of a job of several processes, for the scripts beside it. It ends with 1 if a call
// fails.
//
// Usage: foothill_rank <file for the root info> <ranks> <rank> <step>...
#include <hccl/hccl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace {

using namespace std::chrono_literals;

constexpr size_t kCount = 1 << 20;
constexpr size_t kSize = kCount * sizeof(float);

void require(int status) {
  if (status == 0) return;
  std::printf("status %d\n", status);
  std::fflush(stdout);
  std::quick_exit(1);
}

HcclRootInfo share_root_info(const std::string& path, bool makes) {
  HcclRootInfo root = {};
  if (makes) {
    require(HcclGetRootInfo(&root));
    std::ofstream(path + ".new").write(root.internal, sizeof root);
    std::filesystem::rename(path + ".new", path);
  }
  while (!std::filesystem::exists(path)) std::this_thread::sleep_for(10ms);
  std::ifstream(path).read(root.internal, sizeof root);
  return root;
}

struct Process {
  void all_reduce() const {
    require(HcclAllReduce(data, data, kCount, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream));
  }

  void fill(float value) const {
    const std::vector<float> values(kCount, value);
    require(aclrtMemcpy(data, kSize, values.data(), kSize, ACL_MEMCPY_HOST_TO_DEVICE));
  }

  void print() const {
    float value = 0;
    require(aclrtMemcpy(&value, sizeof value, data + kCount - 1, sizeof value,
                        ACL_MEMCPY_DEVICE_TO_HOST));
    std::printf("sum %g\n", value);
    std::fflush(stdout);
  }

  void take(const std::string& step) const {
    if (step == "fill") fill(static_cast<float>(rank + 1));
    if (step == "reduce") all_reduce();
    if (step == "receive")
      require(HcclRecv(data, kCount, HCCL_DATA_TYPE_FP32, rank - 1, comm, stream));
    if (step == "wait") require(aclrtSynchronizeStream(stream));
    if (step == "print") print();
    if (step == "sleep") std::this_thread::sleep_for(1s);
    if (step == "die") std::raise(SIGKILL);
    if (step == "exit") std::exit(0);
    // Like a data loader's worker, it outlives its parent. The script ends it.
    if (step == "fork" && fork() == 0) {
      alarm(120);
      pause();
      _exit(0);
    }
    for (int round = 0; step == "train" && round < 100'000; ++round) {
      all_reduce();
      require(aclrtSynchronizeStream(stream));
    }
  }

  uint32_t rank;
  HcclComm comm = nullptr;
  aclrtStream stream = nullptr;
  float* data = nullptr;
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test, as it should
int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments, arguments + count);
  Process process = {static_cast<uint32_t>(std::stoi(words.at(3)))};
  require(aclInit(nullptr));
  require(aclrtSetDevice(0));
  require(aclrtCreateStream(&process.stream));
  require(aclrtMalloc(reinterpret_cast<void**>(&process.data), kSize, ACL_MEM_MALLOC_HUGE_FIRST));
  const HcclRootInfo root = share_root_info(words[1], process.rank == 0);
  require(HcclCommInitRootInfo(std::stoi(words[2]), &root, process.rank, &process.comm));
  for (size_t i = 4; i < words.size(); ++i) process.take(words[i]);
  require(HcclCommDestroy(process.comm));
  require(aclrtFree(process.data));
  require(aclrtDestroyStream(process.stream));
  require(aclFinalize());
}
