// The order check against a model that lists every command's predecessors and every byte.
#include <gtest/gtest.h>

#include <bitset>
#include <random>

#include "observe/checks/happens_before.h"

namespace foothill::test {
namespace {

constexpr size_t kWalkSteps = 700;
constexpr int kWalkBytes = 256;

using Commands = std::bitset<kWalkSteps>;
using Conflicts = std::vector<std::pair<int64_t, size_t>>;  // the other stream, and the touch

class OrderWalk {
 public:
  explicit OrderWalk(unsigned seed) : random_(seed) {
    streams_.resize(seed % 4 == 0 ? 5 : 20 + below(30));
    for (Modelled& stream : streams_) stream.id = new_id();
  }

  void step() {
    // A hand-over to the next stream makes the long chains that the index groups.
    const size_t previous = current_;
    if (below(100) >= staying_) current_ = below(streams_.size());
    Modelled& stream = streams_[current_];
    if (current_ != previous && below(100) < chaining_) {
      record(streams_[previous], events_[0]);
      wait(stream, events_[0]);
    }
    const size_t choice = below(200);
    if (choice < 140) return submit(stream.id, &stream.known);
    if (choice < 144) return submit({}, nullptr);
    if (choice < 164) return record(stream, events_[below(events_.size())]);
    if (choice < 184) return wait(stream, events_[below(events_.size())]);
    if (choice < 188) return free_some();
    if (choice < 194) return capture(stream);
    if (below(100) < waiting_) host_waits(stream);
  }

  size_t conflicts_seen = 0;

 private:
  struct Modelled {
    StreamId id;
    Commands known;
  };
  struct Record {
    observe::VectorClock clock;
    Commands known;
  };
  struct Access {
    size_t command;
    StreamId stream;
    bool writes;
    std::bitset<kWalkBytes> bytes;
    uintptr_t begin;
    uintptr_t end;
  };

  size_t below(size_t limit) { return random_() % limit; }
  StreamId new_id() { return {++created_, static_cast<Owner>(below(2))}; }

  void record(const Modelled& stream, Record& event) {
    event = {order_.clock_of(stream.id), stream.known};
  }

  void wait(Modelled& stream, const Record& event) {
    order_.stream_waits(stream.id, event.clock);
    stream.known |= event.known;
  }

  void host_waits(Modelled& stream) {
    switch (below(8)) {
      case 0:
        order_.host_waits_for_device(stream.id.device);
        for (const Modelled& other : streams_) {
          if (other.id.device == stream.id.device) host_ |= other.known;
        }
        return;
      case 1:
        order_.host_waits(events_[1].clock);
        host_ |= events_[1].known;
        return;
      case 2:
        order_.host_waits_for_stream(stream.id);
        host_ |= stream.known;
        return;
      default:
        order_.close(stream.id);
        host_ |= stream.known;
        stream = {new_id(), {}};
    }
  }

  // Two captured streams wait for events, and one has a command. Then `replayer` replays the graph.
  void capture(Modelled& replayer) {
    const auto* graph = reinterpret_cast<const Graph*>(this);
    Modelled first = {{1, 0, graph}, {}};
    Modelled second = {{2, 0, graph}, {}};
    wait(first, events_[below(events_.size())]);
    wait(second, events_[below(events_.size())]);
    submit(second.id, &second.known);
    wait(replayer, {order_.end_capture(graph), first.known | second.known});
    std::erase_if(accesses_, [](const Access& access) { return access.stream.capture != nullptr; });
  }

  void free_some() {
    const uintptr_t begin = below(kWalkBytes);
    order_.forget_inside(begin, begin + 8);
    std::erase_if(accesses_, [&](const Access& access) {
      return access.begin < begin + 8 && access.end > begin;
    });
  }

  Access add_touch(Description& work, StreamId stream) {
    const uintptr_t begin = 8 * below(spread_) + below(2);
    const size_t run = 1 + below(4);
    const size_t stride = 2 + below(8);
    const size_t extent = 1 + below(4);
    const Region region(begin, static_cast<int64_t>(run),
                        {{static_cast<int64_t>(stride), static_cast<int64_t>(extent)}});
    Access access = {commands_, stream, below(3) == 0,
                     {},        begin,  begin + (extent - 1) * stride + run};
    for (size_t i = 0; i < run * extent; ++i) access.bytes.set(begin + i / run * stride + i % run);
    work.touches.push_back({0, region, access.writes, true});
    return access;
  }

  [[nodiscard]] Conflicts expected_of(const std::vector<Access>& touches,
                                      const Commands& known) const {
    std::map<int64_t, size_t> first;
    for (size_t i = 0; i < touches.size(); ++i) {
      for (const Access& earlier : accesses_) {
        if (!known[earlier.command] && earlier.stream.capture == touches[i].stream.capture &&
            (earlier.writes || touches[i].writes) && (earlier.bytes & touches[i].bytes).any())
          first.emplace(earlier.stream.number, i);
      }
    }
    return {first.begin(), first.end()};
  }

  void submit(StreamId stream, Commands* known) {
    const auto work = std::make_shared<Description>(Description{Site()});
    std::vector<Access> touches;
    for (size_t left = 1 + below(3); left > 0; --left) touches.push_back(add_touch(*work, stream));
    Conflicts found;
    for (const auto& conflict : order_.add(work, stream, nullptr, observe::HappensBefore::kNever))
      found.emplace_back(conflict.other.number, conflict.touch - work->touches.data());
    ASSERT_EQ(found, expected_of(touches, known != nullptr ? host_ | *known : host_));
    conflicts_seen += found.size();
    if (known == nullptr) return;
    known->set(commands_++);
    accesses_.insert(accesses_.end(), touches.begin(), touches.end());
  }

  std::mt19937 random_;
  size_t chaining_ = 30 + below(90);  // in percent
  size_t staying_ = 45 * below(3);
  size_t waiting_ = below(100);
  size_t spread_ = 1 + below(26);
  observe::HappensBefore order_;
  std::vector<Modelled> streams_;
  std::array<Record, 6> events_;
  std::vector<Access> accesses_;
  Commands host_;
  size_t commands_ = 0;
  size_t current_ = 0;
  int64_t created_ = 0;
};

TEST(OrderCheck, FindsExactlyTheConflictsOfANaiveModel) {
  size_t conflicts = 0;
  for (unsigned seed = 0; seed < 32; ++seed) {
    OrderWalk walk(seed);
    for (size_t step = 0; step < kWalkSteps; ++step)
      ASSERT_NO_FATAL_FAILURE(walk.step()) << "seed " << seed << ", step " << step;
    conflicts += walk.conflicts_seen;
  }
  EXPECT_GT(conflicts, 1000);
}

}  // namespace
}  // namespace foothill::test
