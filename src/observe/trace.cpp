#include "observe/trace.h"

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "observe/finding.h"
#include "observe/source_lines.h"
#include "observe/trace_file.h"

namespace foothill::observe {
namespace {

class Trace final : public Observer {
 public:
  explicit Trace(const std::string& path) : file_(path) {
    add({{"ph", "M"},
         {"name", "process_name"},
         {"args", {{"name", program_invocation_short_name}}}});
    file_.flush();
  }

  void exiting(bool /*is_orderly*/) override { file_.flush(); }

  void phase_one_began() override { in_phase_one = true; }

  void called(const char* function, Clock::time_point start, int status) override {
    std::string name = function;
    if (std::exchange(in_phase_one, false)) name += "GetWorkspaceSize";
    if (name == "aclFinalize") file_.flush();  // a worker process may go on to _exit
    // Descriptors' calls would be most of the file.
    if (!name.starts_with("aclrt") && !name.starts_with("aclnn") && !name.starts_with("aclmdl") &&
        !name.starts_with("Hccl")) {
      return;
    }
    Json event = slice(track_of({}), name, "call", start, Clock::now());
    if (status != 0) event["args"]["status"] = status;
    add(std::move(event));
  }

  void ran(const Run& run, Clock::time_point start, Clock::time_point end) override {
    const char* category = run.work.is_launch       ? "operator"
                           : run.work.is_collective ? "collective"
                                                    : "transfer";
    Json event = slice(track_of(run.stream), run.work.site.function, category, start, end);
    Json::object_t arguments;
    double bytes = 0;
    for (const MemoryUse& use : run.work.uses) {
      // The labels differ, and operator[] would compare each with all before it.
      if (use.is_used()) arguments.emplace_back(use.slot.label(), layout_of(use));
    }
    for (const Touch& touch : run.work.touches) {
      // A transfer's bytes count once, as bandwidths are quoted.
      const bool adds = run.work.is_launch || run.work.is_collective;
      if (touch.is_exact) bytes = (adds ? bytes : 0) + touch.region.size();
    }
    arguments["bytes"] = static_cast<uint64_t>(bytes);
    if (end > start)
      arguments["GB/s"] = bytes / std::chrono::duration<double, std::nano>(end - start).count();
    if (run.work.site.python != nullptr) arguments["python"] = python_place(run.work.site);
    event["args"] = std::move(arguments);
    add(std::move(event));
  }

  void record_ran(StreamId stream, RecordId record) override {
    if (record_order_.size() == kRememberedRecords) {
      records_.erase(record_order_.front());
      record_order_.pop_front();
    }
    record_order_.push_back(record);
    records_[record] = mark(stream, "record");
  }

  void wait_passed(StreamId stream, RecordId record) override {
    const Mark wait = mark(stream, "wait");
    const auto source = records_.find(record);
    if (source == records_.end()) return;
    ++arrows_;
    for (const auto& [phase, end] : {std::pair("s", source->second), std::pair("f", wait)}) {
      add({{"ph", phase},
           {"bp", "e"},
           {"name", "event"},
           {"cat", "event"},
           {"id", arrows_},
           {"tid", end.track},
           {"ts", microseconds(end.time - origin_)}});
    }
  }

  void allocated(const Allocation& allocation) override {
    count_memory(allocation.owner, memory_[allocation.owner] + allocation.size);
  }
  void freed(const Allocation& allocation) override {
    count_memory(allocation.owner, memory_[allocation.owner] - allocation.size);
  }

 private:
  using Json = nlohmann::ordered_json;

  // Where an arrow can end: inside a slice.
  struct Mark {
    int64_t track;
    Clock::time_point time;
  };

  static constexpr size_t kRememberedRecords = 1 << 14;
  static constexpr int64_t kStreamTracks = 10'000'000;  // above every thread's id

  static double microseconds(Clock::duration time) {
    return std::chrono::duration<double, std::micro>(time).count();
  }

  const std::string& python_place(const Site& site) {
    const auto [known, is_new] = python_places_.try_emplace(site.python);
    if (is_new) known->second = source_lines_.summary_of(site);
    return known->second;
  }

  void add(Json event) {
    event["pid"] = process_;
    file_.add(event.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  [[nodiscard]] Json slice(int64_t track, const std::string& name, const char* category,
                           Clock::time_point start, Clock::time_point end) const {
    return {{"ph", "X"},
            {"name", name},
            {"cat", category},
            {"tid", track},
            {"ts", microseconds(start - origin_)},
            {"dur", microseconds(end - start)}};
  }

  Mark mark(StreamId stream, const char* name) {
    constexpr auto kHalf = std::chrono::nanoseconds(10);
    const Mark middle = {track_of(stream), Clock::now() + kHalf};
    add(slice(middle.track, name, "event", middle.time - kHalf, middle.time + kHalf));
    return middle;
  }

  // With no stream, the calling thread's.
  int64_t track_of(StreamId stream) {
    const int64_t number = stream.number;
    const int64_t track = number == 0 ? syscall(SYS_gettid)
                                      : kStreamTracks + (number > 0 ? 2 * number : -2 * number - 1);
    if (named_tracks_.insert(track).second) {
      const std::string name = number == 0 ? "thread"
                               : number > 0
                                   ? fmt::format("{} of device {}", name_of(stream), stream.device)
                                   : name_of(stream);
      add({{"ph", "M"}, {"name", "thread_name"}, {"tid", track}, {"args", {{"name", name}}}});
    }
    return track;
  }

  void count_memory(Owner owner, size_t bytes) {
    memory_[owner] = bytes;
    add({{"ph", "C"},
         {"name", owner == kPinnedHost ? "pinned memory" : fmt::format("device {} memory", owner)},
         {"ts", microseconds(Clock::now() - origin_)},
         {"args", {{"bytes", bytes}}}});
  }

  static inline constinit thread_local bool in_phase_one = false;

  TraceFile file_;
  int process_ = getpid();
  Clock::time_point origin_ = Clock::now();
  SourceLines source_lines_;
  std::map<const PythonFrame*, std::string> python_places_;
  std::set<int64_t> named_tracks_;
  std::map<RecordId, Mark> records_;
  std::deque<RecordId> record_order_;
  uint64_t arrows_ = 0;
  std::array<size_t, kPinnedHost + 1> memory_ = {};
};

}  // namespace

std::unique_ptr<Observer> trace_to(const std::string& path) {
  return std::make_unique<Trace>(path);
}

}  // namespace foothill::observe
