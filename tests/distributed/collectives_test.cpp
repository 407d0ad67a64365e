// Every collective against a sequential model, on seeded ranks, dtypes, sizes and layouts.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <numeric>

#include "distributed/job.h"
#include "support/float_format.h"
#include "support/random.h"

namespace foothill::test {
namespace {

using Bytes = std::vector<std::byte>;
using Counts = std::vector<uint64_t>;

struct Element {
  HcclDataType type;
  size_t size;
};

constexpr size_t kReducedElements = 7;  // they come first
constexpr Element kElements[] = {
    {HCCL_DATA_TYPE_INT8, 1},   {HCCL_DATA_TYPE_INT32, 4},   {HCCL_DATA_TYPE_INT64, 8},
    {HCCL_DATA_TYPE_FP16, 2},   {HCCL_DATA_TYPE_FP32, 4},    {HCCL_DATA_TYPE_INT16, 2},
    {HCCL_DATA_TYPE_BFP16, 2},  {HCCL_DATA_TYPE_UINT8, 1},   {HCCL_DATA_TYPE_UINT16, 2},
    {HCCL_DATA_TYPE_UINT32, 4}, {HCCL_DATA_TYPE_UINT64, 8},  {HCCL_DATA_TYPE_FP64, 8},
    {HCCL_DATA_TYPE_HIF8, 1},   {HCCL_DATA_TYPE_INT128, 16}, {HCCL_DATA_TYPE_FP8E4M3, 1},
    {HCCL_DATA_TYPE_FP8E5M2, 1}};

template <class T>
T combined(HcclReduceOp op, T a, T b) {
  if (op == HCCL_REDUCE_MAX) return std::max(a, b);
  if (op == HCCL_REDUCE_MIN) return std::min(a, b);
  using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  const auto x = static_cast<Wrapping>(+a);
  const auto y = static_cast<Wrapping>(+b);
  return static_cast<T>(op == HCCL_REDUCE_SUM ? x + y : x * y);
}

template <class T, class Change>
void change_each(std::byte* to, const std::byte* from, size_t count, Change change) {
  for (size_t i = 0; i < count * sizeof(T); i += sizeof(T)) {
    T a;
    T b;
    std::memcpy(&a, to + i, sizeof a);
    std::memcpy(&b, from + i, sizeof b);
    a = change(a, b);
    std::memcpy(to + i, &a, sizeof a);
  }
}

void accumulate(HcclDataType type, HcclReduceOp op, std::byte* to, const std::byte* from,
                size_t count) {
  const auto plain = [&](auto a, auto b) { return combined(op, a, b); };
  const FloatFormat half = type == HCCL_DATA_TYPE_FP16 ? kFloat16Format : kBfloat16Format;
  switch (type) {
    case HCCL_DATA_TYPE_INT8:
      return change_each<int8_t>(to, from, count, plain);
    case HCCL_DATA_TYPE_INT16:
      return change_each<int16_t>(to, from, count, plain);
    case HCCL_DATA_TYPE_INT32:
      return change_each<int32_t>(to, from, count, plain);
    case HCCL_DATA_TYPE_INT64:
      return change_each<int64_t>(to, from, count, plain);
    case HCCL_DATA_TYPE_FP32:
      return change_each<float>(to, from, count, plain);
    default:
      return change_each<uint16_t>(to, from, count, [&](uint16_t a, uint16_t b) {
        return half.encode_half(combined(op, half.decode_half(a), half.decode_half(b)));
      });
  }
}

// The model's view of a collective: rank i gives `count` elements, from `from`, to rank j, at `to`.
struct Route {
  uint64_t from = 0;
  uint64_t to = 0;
  uint64_t count = 0;
};

enum class Overlap : uint8_t { kApart, kInPlace, kAny };

class Collectives : public JobTest, public testing::WithParamInterface<int> {
 protected:
  using Routes = std::function<Route(int, int)>;
  using Submit = std::function<HcclResult(const Rank&, void* input, void* output)>;

  static int size() { return GetParam(); }

  // Calls `body` for several seeded cases. The first spans more than one piece of a reduction.
  void for_each_case(bool reduces, const std::function<void()>& body) {
    constexpr int kCases = 12;
    start_job(size());
    reduces_ = reduces;
    for (int i = 0; i < kCases && !HasFailure(); ++i) {
      const bool is_large = i == 0;
      const int last =
          is_large ? 2 : static_cast<int>(reduces ? kReducedElements : std::size(kElements)) - 1;
      const int index = random_.integer(is_large ? 1 : 0, last);
      element_ = kElements[index];
      op_ = static_cast<HcclReduceOp>(random_.integer(0, 3));
      if (index >= 5 && op_ == HCCL_REDUCE_PROD) op_ = HCCL_REDUCE_SUM;
      const int most = std::array{0, 1, 9, 300, 5000}[random_.integer(0, 4)];
      count_ = is_large ? random_.integer(2'200'000, 2'600'000) / element_.size / size()
                        : random_.integer(most / 2, most);
      root_ = random_.integer(0, size() - 1);
      overlap_ = static_cast<Overlap>((i + size()) % 3);
      SCOPED_TRACE(fmt::format("case {}: count {}, type {}, op {}, root {}", i, count_,
                               static_cast<int>(element_.type), static_cast<int>(op_), root_));
      body();
      free_buffers();
    }
  }

  // Each rank has one allocation with its input and its output, all of whose bytes are compared.
  void check(const Routes& route, const Submit& submit) {
    std::vector<Bytes> before;
    std::vector<std::pair<size_t, size_t>> starts;  // of the input and the output, in bytes
    std::vector<const DeviceBuffer*> memory;
    for (const Rank& rank : ranks()) {
      uint64_t room = 1;
      for (int peer = 0; peer < size(); ++peer) {
        const Route out = route(rank.id, peer);
        const Route in = route(peer, rank.id);
        room = std::max({room, out.from + out.count, in.to + in.count});
      }
      const Route own = route(rank.id, rank.id);
      const uint64_t output = overlap_ == Overlap::kApart     ? 0
                              : overlap_ == Overlap::kInPlace ? room + own.from - own.to
                                                              : random_.bits() % (2 * room);
      starts.emplace_back(room * element_.size, output * element_.size);
      before.push_back(random_elements(3 * room));
      memory.push_back(&upload(rank, before.back()));
    }
    for (int turn = 0; turn < size(); ++turn) {
      const int id = (root_ + turn) % size();
      std::byte* base = memory[id]->data();
      ASSERT_OK(submit(rank(id), base + starts[id].first, base + starts[id].second));
    }
    for (const Rank& rank : ranks()) {
      Bytes expected = before[rank.id];
      for (int peer = 0; peer < size(); ++peer) {
        const Route in = route(peer, rank.id);
        std::byte* to = expected.data() + starts[rank.id].second + in.to * element_.size;
        const std::byte* from = before[peer].data() + starts[peer].first + in.from * element_.size;
        if (reduces_ && peer > 0) {
          accumulate(element_.type, op_, to, from, in.count);
        } else {
          std::memcpy(to, from, in.count * element_.size);
        }
      }
      ASSERT_OK(rank.synchronize());
      const Bytes actual = memory[rank.id]->read<std::byte>();
      EXPECT_EQ(std::memcmp(actual.data(), expected.data(), actual.size()), 0)
          << "rank " << rank.id;
    }
  }

  // A floating element is finite and not zero, so that it has one right result, bit for bit.
  Bytes random_elements(size_t count) {
    std::vector<uint64_t> words((count * element_.size + 7) / 8);
    for (uint64_t& word : words) {
      word = random_.bits();
      if (element_.type == HCCL_DATA_TYPE_FP32)
        word = (word & 0x80FFFFFF80FFFFFF) | 0x3F0000003F000000;
      if (element_.type == HCCL_DATA_TYPE_BFP16)
        word = (word & 0x80FF80FF80FF80FF) | 0x3F003F003F003F00;
      if (element_.type == HCCL_DATA_TYPE_FP16)
        word = (word & 0x87FF87FF87FF87FF) | 0x3800380038003800;
    }
    Bytes bytes(count * element_.size);
    std::memcpy(bytes.data(), words.data(), bytes.size());
    return bytes;
  }

  Counts random_counts() {
    Counts counts(size());
    for (uint64_t& count : counts)
      count = random_.integer(0, 4) == 0 ? 0 : random_.bits() % (2 * count_ + 1);
    return counts;
  }

  // The parts start with a random rank's, and have gaps between them.
  Counts random_displacements(const Counts& counts) {
    Counts displacements(size());
    uint64_t end = 0;
    for (int i = 0, first = random_.integer(0, size() - 1); i < size(); ++i) {
      const int id = (first + i) % size();
      displacements[id] = end + random_.integer(0, 3);
      end = displacements[id] + counts[id];
    }
    return displacements;
  }

  Random random_{static_cast<uint64_t>(GetParam())};
  Element element_ = {};
  HcclReduceOp op_ = HCCL_REDUCE_SUM;
  uint64_t count_ = 0;
  int root_ = 0;
  Overlap overlap_ = Overlap::kApart;

 private:
  bool reduces_ = false;
};

INSTANTIATE_TEST_SUITE_P(Ranks, Collectives, testing::Range(1, 9),
                         testing::PrintToStringParamName());

TEST_P(Collectives, ThatReduceMatchTheModel) {
  for_each_case(true, [&] {
    const HcclDataType type = element_.type;
    const uint64_t whole = count_ * size() + root_;
    check(
        [&](int, int) {
          return Route{0, 0, whole};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclAllReduce(in, out, whole, type, op_, rank.comm, rank.stream);
        });
    check(
        [&](int, int to) {
          return Route{0, 0, to == root_ ? count_ : 0};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclReduce(in, rank.id == root_ ? out : nullptr, count_, type, op_, root_,
                            rank.comm, rank.stream);
        });
    check(
        [&](int, int to) {
          return Route{to * count_, 0, count_};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclReduceScatter(in, out, count_, type, op_, rank.comm, rank.stream);
        });
    const Counts counts = random_counts();
    const Counts places = random_displacements(counts);
    check(
        [&](int, int to) {
          return Route{places[to], 0, counts[to]};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclReduceScatterV(in, counts.data(), places.data(), out, counts[rank.id], type,
                                    op_, rank.comm, rank.stream);
        });
  });
}

TEST_P(Collectives, ThatMoveMatchTheModel) {
  for_each_case(false, [&] {
    const HcclDataType type = element_.type;
    check(
        [&](int from, int to) {
          return from == root_ ? Route{to * count_, 0, count_} : Route();
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclScatter(rank.id == root_ ? in : nullptr, out, count_, type, root_, rank.comm,
                             rank.stream);
        });
    check(
        [&](int from, int) {
          return Route{0, from * count_, count_};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclAllGather(in, out, count_, type, rank.comm, rank.stream);
        });
    const Counts counts = random_counts();
    const Counts places = random_displacements(counts);
    check(
        [&](int from, int) {
          return Route{0, places[from], counts[from]};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclAllGatherV(in, counts[rank.id], out, counts.data(), places.data(), type,
                                rank.comm, rank.stream);
        });
    overlap_ = Overlap::kInPlace;
    check(
        [&](int from, int) {
          return Route{0, 0, from == root_ ? count_ : 0};
        },
        [&](const Rank& rank, void* in, void* /*out*/) {
          return HcclBroadcast(in, count_, type, root_, rank.comm, rank.stream);
        });
  });
}

TEST_P(Collectives, FromAllToAllMatchTheModel) {
  for_each_case(false, [&] {
    const HcclDataType type = element_.type;
    check(
        [&](int from, int to) {
          return Route{to * count_, from * count_, count_};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclAlltoAll(in, count_, type, out, count_, type, rank.comm, rank.stream);
        });

    std::vector<Counts> rows(size());
    std::vector<Counts> columns(size());
    Counts matrix;
    for (Counts& row : rows) {
      row = random_counts();
      matrix.insert(matrix.end(), row.begin(), row.end());
      for (int to = 0; to < size(); ++to) columns[to].push_back(row[to]);
    }
    std::vector<Counts> sources;
    std::vector<Counts> targets;
    for (int id = 0; id < size(); ++id) {
      sources.push_back(random_displacements(rows[id]));
      targets.push_back(random_displacements(columns[id]));
    }
    const auto spaced = [&](int from, int to) {
      return Route{sources[from][to], targets[to][from], rows[from][to]};
    };
    check(spaced, [&](const Rank& rank, void* in, void* out) {
      const int id = rank.id;
      return HcclAlltoAllV(in, rows[id].data(), sources[id].data(), type, out, columns[id].data(),
                           targets[id].data(), type, rank.comm, rank.stream);
    });

    const auto sum = [](const Counts& counts, int first) {
      return std::accumulate(counts.begin(), counts.begin() + first, uint64_t{0});
    };
    check(
        [&](int from, int to) {
          return Route{sum(rows[from], to), sum(columns[to], from), rows[from][to]};
        },
        [&](const Rank& rank, void* in, void* out) {
          return HcclAlltoAllVC(in, matrix.data(), type, out, type, rank.comm, rank.stream);
        });

    // The same exchange as sends and receives: even ranks make a batch, and odd ones nested groups.
    overlap_ = Overlap::kApart;
    check(spaced, [&](const Rank& rank, void* in, void* out) {
      std::vector<HcclSendRecvItem> items;
      for (uint32_t peer = 0; peer < rows.size(); ++peer) {
        items.push_back({HCCL_SEND,
                         static_cast<std::byte*>(in) + sources[rank.id][peer] * element_.size,
                         rows[rank.id][peer], type, peer});
        items.push_back({HCCL_RECV,
                         static_cast<std::byte*>(out) + targets[rank.id][peer] * element_.size,
                         columns[rank.id][peer], type, peer});
      }
      if (rank.id % 2 == 0)
        return HcclBatchSendRecv(items.data(), items.size(), rank.comm, rank.stream);
      EXPECT_OK(HcclGroupStart());
      for (const auto& [way, buffer, count, item_type, peer] : items) {
        EXPECT_OK(HcclGroupStart());
        EXPECT_OK((way == HCCL_SEND ? HcclSend : HcclRecv)(buffer, count, item_type, peer,
                                                           rank.comm, rank.stream));
        EXPECT_OK(HcclGroupEnd());
      }
      return HcclGroupEnd();
    });
  });
}

using Job = JobTest;

TEST_F(Job, AReductionOfManyPiecesIsRightInPlace) {
  constexpr size_t kCount = 3'000'001;
  start_job(3);
  std::vector<const DeviceBuffer*> buffers;
  for (const Rank& rank : ranks()) {
    std::vector<float> values(kCount);
    std::iota(values.begin(), values.end(), static_cast<float>(rank.id));
    buffers.push_back(&upload(rank, values));
    ASSERT_OK(rank.all_reduce(*buffers.back()));
  }
  std::vector<float> expected(kCount);
  for (size_t i = 0; i < kCount; ++i) expected[i] = static_cast<float>(3 * i + 3);
  for (const Rank& rank : ranks()) {
    ASSERT_OK(rank.synchronize());
    EXPECT_TRUE(buffers[rank.id]->read<float>() == expected);
  }
}

TEST_F(Job, SendsMeetReceivesInTheirOrderWhetherBatchedOrNot) {
  start_job(2);
  const DeviceBuffer& first = floats(rank(0), 3, 1);
  const DeviceBuffer& second = floats(rank(0), 3, 2);
  const DeviceBuffer& answer = floats(rank(0), 3, 0);
  ASSERT_OK(HcclGroupStart());
  ASSERT_OK(rank(0).receive(answer, 1));
  ASSERT_OK(rank(0).send(first, 1));
  ASSERT_OK(rank(0).send(second, 1));
  ASSERT_OK(HcclGroupEnd());
  const DeviceBuffer& early = floats(rank(1), 3, 0);
  const DeviceBuffer& late = floats(rank(1), 3, 0);
  ASSERT_OK(rank(1).receive(early, 0));
  ASSERT_OK(rank(1).receive(late, 0));
  ASSERT_OK(rank(1).send(late, 0));
  for (const Rank& rank : ranks()) ASSERT_OK(rank.synchronize());
  EXPECT_EQ(early.read<float>(), std::vector<float>(3, 1));
  EXPECT_EQ(answer.read<float>(), std::vector<float>(3, 2));
}

}  // namespace
}  // namespace foothill::test
