// Fused attention, and the rotary embedding of positions.
#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

// A distance between tokens that no sequence reaches, and no sum with a length overflows.
constexpr int64_t kEndless = int64_t{1} << 61;
constexpr int64_t kTriangleSide = 2048;

enum class Layout : uint8_t { kBsh, kBsnd, kBnsd };

// Of the inputs, and of the output.
std::pair<Layout, Layout> layouts_named(Text text) {
  const std::string_view name = text.value != nullptr ? text.value : "BSH";
  if (name == "BSH") return {Layout::kBsh, Layout::kBsh};
  if (name == "BSND") return {Layout::kBsnd, Layout::kBsnd};
  if (name == "BNSD") return {Layout::kBnsd, Layout::kBnsd};
  if (name == "BNSD_BSND") return {Layout::kBnsd, Layout::kBsnd};
  refuse("{} is {:?}; Foothill implements BSH, BSND, BNSD and BNSD_BSND", text.name,
         name.substr(0, 32));
}

// As [batch, heads, tokens, head size].
Operand by_head(const Operand& x, Layout layout, Integer heads) {
  const size_t rank = layout == Layout::kBsh ? 3 : 4;
  check_rank(x, rank, rank);
  const bool fits = layout == Layout::kBsh
                        ? x.shape[2] % heads.value == 0
                        : x.shape[layout == Layout::kBnsd ? 1 : 2] == heads.value;
  if (!fits || x.from_end(0) == 0) {
    refuse(
        "{} has shape {}; since {} is {}, it must have that many heads in this layout, and "
        "they may not be empty",
        x.name, to_string(x.shape), heads.name, heads.value);
  }
  if (layout == Layout::kBnsd) return x;
  return (layout == Layout::kBsh ? x.split(2, heads.value, x.shape[2] / heads.value) : x)
      .moved(2, 1);
}

void check_by_head(const Operand& x, const Dims& shape, const char* why) {
  if (x.shape == shape) return;
  refuse("{} has {} as its batch, heads, tokens and head size; it must have {}, {}", x.name,
         to_string(x.shape), to_string(shape), why);
}

// A bias or a mask, as [batch, heads, queries, keys].
Operand over_scores(Operand x, const Dims& scores) {
  if (!x) return x;
  const Dims given = x.shape;
  if (x.rank() == 2) x = x.with_axis(0);
  if (x.rank() == 3) x = x.with_axis(1);
  const auto repeats = [&](size_t axis) {
    return x.shape[axis] == 1 || x.shape[axis] == scores[axis];
  };
  if (x.rank() != 4 || !repeats(0) || !repeats(1) || x.shape[2] < scores[2] ||
      x.shape[3] < scores[3]) {
    refuse("{} has shape {}; it must cover the scores {}, whose first two axes it may broadcast to",
           x.name, to_string(given), to_string(scores));
  }
  return x.sliced(2, 0, scores[2]).sliced(3, 0, scores[3]).broadcast_to(scores);
}

void check_lengths(const Integers& lengths, int64_t batch, int64_t most) {
  if (lengths.value.size() > 1) {
    check_size(lengths, static_cast<size_t>(batch),
               "one for each of the batch, or else one for all");
  }
  check_each_between(lengths, 0, most);
}

int64_t length_at(const Integers& lengths, int64_t entry, int64_t whole) {
  if (lengths.value.empty()) return whole;
  return lengths.value[lengths.value.size() == 1 ? 0 : static_cast<size_t>(entry)];
}

struct Sparsity {
  [[nodiscard]] Attention window(float scale, int64_t queries, int64_t keys) const {
    const int64_t corner = mode >= 3 ? std::min(keys, kEndless) - std::min(queries, kEndless) : 0;
    if (mode == 2 || mode == 3) return {scale, -kEndless, corner};
    if (mode == 4 || (mode == 0 && masked)) return {scale, corner - before, corner + after};
    return {scale, -kEndless, kEndless};
  }

  int64_t mode;
  bool masked;
  int64_t before;
  int64_t after;
};

// The mask that is to be read.
Operand checked_mask(const Operand& mask, Integer mode) {
  if (checked_between(mode, 0, 4) == 1 && !mask) {
    refuse("{} is 1, but attenMask is null; that mode needs a mask", mode.name);
  }
  if (mode.value < 2 || !mask) return mask;
  if (mask.count != kTriangleSide * kTriangleSide || mask.rank() < 2 ||
      mask.from_end(0) != kTriangleSide || mask.from_end(1) != kTriangleSide) {
    refuse("{0} has shape {1}; since {2} is {3}, it must be null or the triangle of [{4}, {4}]",
           mask.name, to_string(mask.shape), mode.name, mode.value, kTriangleSide);
  }
  return {};
}

// All are [batch, heads, tokens, ...].
struct Heads {
  [[nodiscard]] Heads entry(int64_t index) const {
    const auto one = [&](const Operand& x) { return x.sliced(0, index, 1); };
    return {one(query), one(bias), one(mask), one(result), one(log_sums)};
  }

  Operand query;
  Operand bias;
  Operand mask;
  Operand result;
  Operand log_sums;
};

void attend(Builder& builder, const Attention& attention, const Heads& heads, int64_t queries,
            const Operand& key, const Operand& value) {
  const int64_t keys = key.shape[2];
  if (keys == 0) queries = 0;
  const int64_t idle = heads.query.shape[2] - queries;
  builder.clear(heads.result.sliced(2, queries, idle));
  builder.fill(heads.log_sums.sliced(2, queries, idle),
               Scalar::of(-std::numeric_limits<float>::infinity()));
  const auto grouped = [&](const Operand& x) {
    return x.sliced(2, 0, queries).split(1, key.shape[1], heads.query.shape[1] / key.shape[1]);
  };
  builder.add(attention, 2,
              {grouped(heads.query), key, value, grouped(heads.bias.sliced(3, 0, keys)),
               grouped(heads.mask.sliced(3, 0, keys))},
              {grouped(heads.result), grouped(heads.log_sums)});
}

// The members as [batch, heads, tokens, head size], checked against each other and the query.
std::vector<std::pair<Operand, Operand>> keys_and_values(const List& key, const List& value,
                                                         Layout layout, Integer heads,
                                                         const Operand& query) {
  const auto members = std::ssize(key.value);
  if (members != 1 && members != query.shape[0]) {
    refuse("{} has {} tensors; it must have 1, or one for each of the batch of {}", key.name,
           members, query.shape[0]);
  }
  if (std::ssize(value.value) != members) {
    refuse("{} has {} tensors; it must have {}, as {} has", value.name, value.value.size(), members,
           key.name);
  }
  const int64_t batch = members == 1 ? query.shape[0] : 1;
  std::vector<std::pair<Operand, Operand>> pairs;
  pairs.reserve(key.value.size());
  for (size_t i = 0; i < key.value.size(); ++i) {
    const auto& [k, v] = pairs.emplace_back(by_head(key.value[i], layout, heads),
                                            by_head(value.value[i], layout, heads));
    check_by_head(k, dims_of({batch, heads.value, k.shape[2], query.shape[3]}), "to match query");
    check_by_head(v, dims_of({batch, heads.value, k.shape[2], pairs[0].second.shape[3]}),
                  "to match key");
  }
  return pairs;
}

}  // namespace

void lower_attention(Builder& builder, const Operand& query, const List& key, const List& value,
                     const Operand& bias, const Operand& mask, Integers query_lengths,
                     Integers key_lengths, Integers prefix_length, Integer head_count, double scale,
                     Integer tokens_before, Integer tokens_after, Text layout, Integer key_heads,
                     Integer sparse_mode, Integer inner_precise, bool wants_log_sums,
                     const Operand& out, const Operand& log_sums) {
  check_size(prefix_length, 0, "since Foothill implements no shared prefix");
  checked_between(inner_precise, 0, 3);
  checked_between(head_count, 1);
  if (key_heads.value == 0) key_heads = head_count;
  if (key_heads.value < 0 || head_count.value % key_heads.value != 0) {
    refuse("{} is {}; it must be 0, or a divisor of {}, which is {}", key_heads.name,
           key_heads.value, head_count.name, head_count.value);
  }
  if (wants_log_sums && !log_sums) {
    fail(Status::kNullArgument, "softmaxLse is null; with softmaxLseFlag it must be an aclTensor");
  }
  const auto [input_layout, output_layout] = layouts_named(layout);
  const Operand q = by_head(query, input_layout, head_count);
  const auto pairs = keys_and_values(key, value, input_layout, key_heads, q);
  const Dims rows = part_of(q.shape, 0, 3);
  int64_t most_keys = 0;
  for (const auto& [k, v] : pairs) most_keys = std::max(most_keys, k.shape[2]);
  const Dims scores = joined(rows, std::array{most_keys});
  if (bias) check_rank(bias, 4, 4);
  const Heads heads = {q, over_scores(bias, scores),
                       over_scores(checked_mask(mask, sparse_mode), scores),
                       by_head(out, output_layout, head_count),
                       wants_log_sums ? builder.statistic(log_sums, rows) : Operand()};
  check_by_head(heads.result, joined(rows, std::array{pairs[0].second.shape[3]}),
                "to match query and value");
  check_lengths(query_lengths, q.shape[0], q.shape[2]);
  check_lengths(key_lengths, q.shape[0], most_keys);

  const Sparsity sparsity = {sparse_mode.value, bool{mask},
                             std::clamp(tokens_before.value, -kEndless, kEndless),
                             std::clamp(tokens_after.value, -kEndless, kEndless)};
  const auto varies = [](const Integers& lengths) {
    return std::ranges::adjacent_find(lengths.value, std::not_equal_to()) != lengths.value.end();
  };
  const bool one_by_one = pairs.size() > 1 || varies(query_lengths) || varies(key_lengths);
  if (one_by_one && q.shape[0] > static_cast<int64_t>(kMaxListSize)) {
    refuse("{} gives different lengths in a batch of {}; the limit for that is {}",
           (varies(key_lengths) ? key_lengths : query_lengths).name, q.shape[0], kMaxListSize);
  }
  for (int64_t entry = 0; entry < (one_by_one ? q.shape[0] : 1); ++entry) {
    auto [k, v] = pairs[pairs.size() > 1 ? static_cast<size_t>(entry) : 0];
    if (one_by_one && pairs.size() == 1) {
      k = k.sliced(0, entry, 1);
      v = v.sliced(0, entry, 1);
    }
    const int64_t queries = length_at(query_lengths, entry, q.shape[2]);
    const int64_t keys = checked_between(
        {key_lengths.name, length_at(key_lengths, entry, k.shape[2])}, 0, k.shape[2]);
    attend(builder, sparsity.window(static_cast<float>(scale), queries, keys),
           one_by_one ? heads.entry(entry) : heads, queries, k.sliced(2, 0, keys),
           v.sliced(2, 0, keys));
  }
}

void lower_rotary(Builder& builder, const Operand& x, const Operand& cos, const Operand& sin,
                  Integer mode, const Operand& y) {
  check_rank(x, 1);
  if (x.from_end(0) % 2 != 0) {
    refuse("{} has shape {}; its last axis holds pairs, and must be even", x.name,
           to_string(x.shape));
  }
  check_broadcasts_to(cos, x.shape, "the shape of x");
  check_broadcasts_to(sin, x.shape, "the shape of x");
  check_same_shape(y, x);
  const auto kind = checked_between(mode, 0, 1) == 0 ? RowFunction::Kind::kRotateHalves
                                                     : RowFunction::Kind::kRotatePairs;
  builder.add(RowFunction{kind, working_dtype({x.dtype, cos.dtype, sin.dtype, y.dtype})},
              x.rank() - 1, {x, cos.broadcast_to(x.shape), sin.broadcast_to(x.shape)}, {y});
}

}  // namespace foothill::structured
