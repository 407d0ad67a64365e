// Operators in a host that is short of threads or addresses, that forks, or that is ending.
#include <fmt/format.h>
#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <list>
#include <thread>

#include "operators/structured/harness/case.h"
#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"
#include "runtime/process.h"

namespace foothill::test::structured {
namespace {

// A call whose two inputs are all ones, so that every result is the number of its terms.
Call call_on_ones(const std::string& text, int terms) {
  Call call = parse_call(text);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    for (Operand& tensor : call.arguments[i].tensors) {
      const auto count = static_cast<size_t>(count_of(tensor.view.shape));
      if (call.op->parameters[i].writes) {
        tensor.expected.assign(count, terms);
      } else {
        tensor.before = Elements(ACL_FLOAT, std::vector<Value>(count, 1));
      }
    }
  }
  return call;
}

// These take different paths through the products, and are large enough for threads.
std::vector<Call> threaded_calls() {
  const std::string window = "Convolution stride=1 padding=0 dilation=1 ";
  return {
      call_on_ones("Mm self=FLOAT[192,96] mat2=FLOAT[96,192] out=FLOAT[192,192]", 96),
      call_on_ones("Mm self=FLOAT[192,96]/1,192 mat2=FLOAT[96,192] out=FLOAT[192,192]", 96),
      call_on_ones(window + "input=FLOAT[2,6,44,44] weight=FLOAT[6,3,5,5] groups=2 "
                            "output=FLOAT[2,6,40,40]",
                   75),
      call_on_ones(window + "input=FLOAT[1,16,34,34] weight=FLOAT[16,16,3,3] groups=1 "
                            "output=FLOAT[1,16,32,32]",
                   144),
      call_on_ones(window + "input=FLOAT[1,32,32,32] weight=FLOAT[32,32,1,1] groups=1 transposed=1 "
                            "output=FLOAT[1,32,32,32]",
                   32),
  };
}

std::vector<Call> calls_of_every_operator() {
  std::vector<Call> calls = threaded_calls();
  for (const Operator* op : all_operators()) calls.push_back(draw_call(*op, {}));
  return calls;
}

// Calls in device memory, in a process that it starts the runtime of. It is never destroyed.
class Workload {
 public:
  static Workload& start(std::vector<Call> calls) {
    static auto* const only = new Workload(std::move(calls));
    return *only;
  }

  void launch() {
    aclrtSetDevice(0);
    for (Trial& trial : trials_) trial.launch(trial.make_executor(), stream_);
  }

  // It uses nothing of the harness, whose static objects `exit` destroys too.
  void launch_for_ever(std::atomic<int>& rounds) {
    std::vector<std::pair<Entry::PhaseTwo, aclOpExecutor*>> launches;
    auto trial = trials_.begin();
    for (const Call& call : calls_) {
      launches.emplace_back(call.op->row.entry.phase_two, trial++->make_executor());
      aclSetAclOpExecutorRepeatable(launches.back().second);
    }
    std::thread([this, launches, &rounds] {
      for (aclrtSetDevice(0);; ++rounds) {
        for (const auto& [phase_two, executor] : launches) {
          if (phase_two(nullptr, 0, executor, stream_) != 0) _exit(EXIT_FAILURE);
        }
      }
    }).detach();
  }

  void reset() const {
    for (const Trial& trial : trials_) trial.reset();
  }

  [[nodiscard]] testing::AssertionResult has_results() const {
    if (aclrtSynchronizeStream(stream_) != 0) return testing::AssertionFailure() << "the wait";
    for (const Trial& trial : trials_) {
      if (auto result = trial.has_results(); !result) return result;
    }
    return testing::AssertionSuccess();
  }

  testing::AssertionResult computes() {
    aclrtSetDevice(0);
    reset();
    launch();
    return has_results();
  }

 private:
  explicit Workload(std::vector<Call> calls) : calls_(std::move(calls)) {
    aclrtSetDevice(0);
    aclrtCreateStream(&stream_);
    for (const Call& call : calls_) trials_.emplace_back(call);
  }

  std::vector<Call> calls_;
  std::list<Trial> trials_;
  aclrtStream stream_ = nullptr;
};

void expect_threaded_calls_to_compute() {
  EXPECT_TRUE(Workload::start(threaded_calls()).computes());
}

void compute_with(Variables variables) {
  variables.emplace("FOOTHILL_THREADS", "5");
  variables.emplace("OMP_WAIT_POLICY", "passive");
  const ScopedEnvironment environment(variables);
  in_fresh_process(expect_threaded_calls_to_compute);
}

TEST(HostOpenMp, MayAllowOneThread) { compute_with({{"OMP_THREAD_LIMIT", "1"}}); }

TEST(HostOpenMp, MayAllowSomeThreads) { compute_with({{"OMP_THREAD_LIMIT", "3"}}); }

TEST(HostOpenMp, MayAllowNoActiveLevel) { compute_with({{"OMP_MAX_ACTIVE_LEVELS", "0"}}); }

TEST(HostOpenMp, MayBeDynamic) {
  compute_with({{"OMP_DYNAMIC", "true"}, {"FOOTHILL_THREADS", "67"}});
}

TEST(HostOpenMp, MayCallFromItsOwnRegionAndKeepsItsSettings) {
  const ScopedEnvironment environment({{"FOOTHILL_THREADS", "3"}, {"OMP_WAIT_POLICY", "passive"}});
  in_fresh_process([] {
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 1) expect_threaded_calls_to_compute();
    omp_set_num_threads(7);
    omp_set_dynamic(1);
    expect_threaded_calls_to_compute();
    EXPECT_EQ(omp_get_max_threads(), 7);
    EXPECT_NE(omp_get_dynamic(), 0);
  });
}

TEST(HostOpenMp, KeepsItsThreadsAcrossAForkWhoseChildComputes) {
  const ScopedEnvironment environment(Variables{{"FOOTHILL_THREADS", "2"}});
  in_fresh_process([] {
    static thread_local int mark = 0;
#pragma omp parallel num_threads(2)
    mark = 1;
    in_forked_child([] {
      expect_threaded_calls_to_compute();
      on_new_thread(expect_threaded_calls_to_compute);
    });
    std::atomic<int> marks = 0;
#pragma omp parallel num_threads(2)
    marks += mark;
    EXPECT_EQ(marks, 2);
  });
}

// The handler is older than any static object of an operator's, so it runs when they are gone.
void compute_at_exit(bool exits_on_main_thread) {
  const ScopedEnvironment environment({{"FOOTHILL_STREAMS", "lazy"}, {"FOOTHILL_THREADS", "2"}});
  in_fresh_process([=] {
    static Workload& workload = Workload::start(calls_of_every_operator());
    std::atexit([] {
      aclrtSetDevice(0);
      if (!workload.has_results() || !workload.computes()) _exit(EXIT_FAILURE);
    });
    ASSERT_TRUE(workload.computes());
    workload.reset();
    workload.launch();
    if (!exits_on_main_thread) on_new_thread([] { std::exit(EXIT_SUCCESS); });
  });
}

TEST(HostExit, DrainsAndCallsEveryOperator) { compute_at_exit(true); }

TEST(HostExit, DrainsAndCallsEveryOperatorOnAnotherThread) { compute_at_exit(false); }

#ifndef __SANITIZE_ADDRESS__  // It reports a running thread's memory, and needs addresses itself.

TEST(HostExit, MayComeWhileAThreadComputes) {
  const ScopedEnvironment environment({{"FOOTHILL_THREADS", "2"}, {"OMP_WAIT_POLICY", "passive"}});
  for (int turn = 0; turn < 12; ++turn) {
    in_fresh_process([=] {
      static Workload& workload = Workload::start(calls_of_every_operator());
      static std::atomic<int> rounds = 0;
      // Whatever was destroyed, the thread must get through every operator again.
      std::atexit([] {
        for (const int goal = rounds + 2; rounds < goal;) usleep(1000);
      });
      workload.launch_for_ever(rounds);
      // The first turns end during the first round.
      while (turn >= 8 && rounds == 0) usleep(1000);
      usleep(turn * 5000);
      if (turn % 3 != 0) on_new_thread([] { std::exit(EXIT_SUCCESS); });
    });
  }
}

// Leaves the process that many bytes more than it has, by one of the columns of statm.
void limit_growth(decltype(RLIMIT_AS) resource, int column, rlim_t room) {
  std::ifstream statm("/proc/self/statm");
  rlim_t pages = 0;
  for (int i = 0; i <= column; ++i) statm >> pages;
  const rlimit limit = {pages * static_cast<rlim_t>(getpagesize()) + room, RLIM_INFINITY};
  ASSERT_EQ(setrlimit(resource, &limit), 0);
}

void compute_within(const Call& call, bool limits_data, bool is_warm, rlim_t room) {
  aclrtSetDevice(0);
  if (is_warm) expect_threaded_calls_to_compute();
  Trial trial(call);
  const auto resource = limits_data ? RLIMIT_DATA : RLIMIT_AS;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(trial.phase_one(&size, &executor), 0);
  limit_growth(resource, limits_data ? 5 : 0, room);
  int status = call.op->row.entry.phase_two(nullptr, 0, executor, nullptr);
  if (status == 0) status = aclrtSynchronizeStream(nullptr);
  limit_growth(resource, 0, rlim_t{1} << 50);
  if (status == 200000 || status == 207001) return;
  ASSERT_EQ(status, 0);
  EXPECT_TRUE(trial.has_results());
}

TEST(HostLimit, GivesTheResultOrAStatus) {
  const ScopedEnvironment environment({{"FOOTHILL_THREADS", "3"}, {"OMP_WAIT_POLICY", "passive"}});
  in_fresh_process([] {
    int turn = 0;
    for (const Call& call : threaded_calls()) {
      for (rlim_t room = 0; room < rlim_t{600} << 20; room = 2 * room + (200 << 10), ++turn) {
        SCOPED_TRACE(fmt::format("{} with {} bytes to spare", write_call(call), room));
        in_forked_child([&] { compute_within(call, turn % 5 == 0, turn % 3 == 0, room); });
      }
      ++turn;
    }
  });
}

#endif

}  // namespace
}  // namespace foothill::test::structured
