// Fused attention for inference, over lists of keys and actual lengths.
#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "core/quote.h"
#include "ops/attention/heads.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Of the inputs, and of the output.
std::pair<Layout, Layout> layouts_named(Text text) {
  const std::string_view name = text.value != nullptr ? text.value : "BSH";
  if (name == "BSH") return {Layout::kBsh, Layout::kBsh};
  if (name == "BSND") return {Layout::kBsnd, Layout::kBsnd};
  if (name == "BNSD") return {Layout::kBnsd, Layout::kBnsd};
  if (name == "BNSD_BSND") return {Layout::kBnsd, Layout::kBsnd};
  refuse("{} is {}; Foothill implements BSH, BSND, BNSD and BNSD_BSND", text.name,
         quote(name.substr(0, 32)));
}

// A bias or a mask, as [batch, heads, queries, keys].
Value over_scores(Value x, const Dims& scores) {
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

// All are [batch, heads, tokens, ...].
struct Heads {
  [[nodiscard]] Heads entry(int64_t index) const {
    const auto one = [&](const Value& x) { return x.sliced(0, index, 1); };
    return {one(query), one(bias), one(mask), one(result), one(log_sums)};
  }

  Value query;
  Value bias;
  Value mask;
  Value result;
  Value log_sums;
};

void attend(const Attention& attention, const Heads& heads, int64_t queries, const Value& key,
            const Value& value) {
  const int64_t keys = key.shape[2];
  if (keys == 0) queries = 0;
  const int64_t idle = heads.query.shape[2] - queries;
  fill(heads.result.sliced(2, queries, idle), 0);
  fill(heads.log_sums.sliced(2, queries, idle), -std::numeric_limits<double>::infinity());
  const auto grouped = [&](const Value& x) {
    return x.sliced(2, 0, queries).split(1, key.shape[1], heads.query.shape[1] / key.shape[1]);
  };
  Formula& f = *key.formula;
  const Value destination = grouped(heads.result);
  const Value result = f.new_result(DType::kFloat, destination.shape);
  const Value log_sums =
      f.new_result(DType::kFloat, part_of(result.shape, 0, 4), {.is_optional = true});
  f.add(attention, 2,
        {grouped(heads.query),
         key,
         value,
         grouped(heads.bias.sliced(3, 0, keys)),
         grouped(heads.mask.sliced(3, 0, keys)),
         {}},
        {result, log_sums, {}, {}});
  store(destination, result);
  store(grouped(heads.log_sums), log_sums);
}

// The members as [batch, heads, tokens, head size], checked against each other and the query.
std::vector<std::pair<Value, Value>> keys_and_values(const List& key, const List& value,
                                                     Layout layout, Integer heads,
                                                     const Value& query) {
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
  std::vector<std::pair<Value, Value>> pairs;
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

FOOTHILL_OPERATOR(
    FusedInferAttentionScoreV2, "fused_infer_attention_score_v2",
    "softmax(scaleValue * query @ key^T + pseShift) @ value, less the positions that attenMask or "
    "sparseMode leaves out",
    summed(kUpToFloat).with_workspace().with_masks({DType::kBool, DType::kInt8, DType::kUInt8}),
    IN(query), LIST(key), LIST(value), OPTIONAL(IN(pseShift)), OPTIONAL(MASK(attenMask)),
    OPTIONAL(ARRAY(actualSeqLengths)), OPTIONAL(ARRAY(actualSeqLengthsKv)), NULL_ONLY(deqScale1),
    NULL_ONLY(quantScale1), NULL_ONLY(deqScale2), NULL_ONLY(quantScale2), NULL_ONLY(quantOffset2),
    NULL_ONLY(antiquantScale), NULL_ONLY(antiquantOffset), NULL_ONLY(blockTable),
    NULL_ONLY(queryPaddingSize), NULL_ONLY(kvPaddingSize), NULL_ONLY(keyAntiquantScale),
    NULL_ONLY(keyAntiquantOffset), NULL_ONLY(valueAntiquantScale), NULL_ONLY(valueAntiquantOffset),
    NULL_ONLY(keySharedPrefix), NULL_ONLY(valueSharedPrefix),
    OPTIONAL(ARRAY(actualSharedPrefixLen)), NUMBER(int64_t, numHeads), NUMBER(double, scaleValue),
    NUMBER(int64_t, preTokens), NUMBER(int64_t, nextTokens), TEXT(inputLayout),
    NUMBER(int64_t, numKeyValueHeads), NUMBER(int64_t, sparseMode), NUMBER(int64_t, innerPrecise),
    ZERO_ONLY(blockSize), ZERO_ONLY(antiquantMode), NUMBER(bool, softmaxLseFlag),
    ZERO_ONLY(keyAntiquantMode), ZERO_ONLY(valueAntiquantMode), OUT(attentionOut),
    OPTIONAL(OUT(softmaxLse))) {
  check_size(a.actualSharedPrefixLen, 0, "since Foothill implements no shared prefix");
  checked_between(a.innerPrecise, 0, 3);
  checked_between(a.numHeads, 1);
  const Integer key_heads = a.numKeyValueHeads.value == 0 ? a.numHeads : a.numKeyValueHeads;
  if (key_heads.value < 0 || a.numHeads.value % key_heads.value != 0) {
    refuse("{} is {}; it must be 0, or a divisor of {}, which is {}", key_heads.name,
           key_heads.value, a.numHeads.name, a.numHeads.value);
  }
  const Value lse = output_if(a.softmaxLseFlag, a.softmaxLse, "softmaxLseFlag");
  const auto [input_layout, output_layout] = layouts_named(a.inputLayout);
  const Value q = by_head(a.query, input_layout, a.numHeads);
  const auto pairs = keys_and_values(a.key, a.value, input_layout, key_heads, q);
  const Dims rows = part_of(q.shape, 0, 3);
  int64_t most_keys = 0;
  for (const auto& [k, v] : pairs) most_keys = std::max(most_keys, k.shape[2]);
  const Dims scores = joined(rows, std::array{most_keys});
  if (a.pseShift) check_rank(a.pseShift, 4, 4);
  check_count(lse, rows);
  const Heads heads = {q, over_scores(a.pseShift, scores),
                       over_scores(checked_mask(a.attenMask, a.sparseMode), scores),
                       by_head(a.attentionOut, output_layout, a.numHeads), f.written_as(lse, rows)};
  check_by_head(heads.result, joined(rows, std::array{pairs[0].second.shape[3]}),
                "to match query and value");
  check_lengths(a.actualSeqLengths, q.shape[0], q.shape[2]);
  check_lengths(a.actualSeqLengthsKv, q.shape[0], most_keys);

  const Sparsity sparsity(a.sparseMode, a.attenMask, a.preTokens, a.nextTokens);
  const auto varies = [](const Integers& lengths) {
    return std::ranges::adjacent_find(lengths.value, std::not_equal_to()) != lengths.value.end();
  };
  const bool one_by_one =
      pairs.size() > 1 || varies(a.actualSeqLengths) || varies(a.actualSeqLengthsKv);
  if (one_by_one && q.shape[0] > static_cast<int64_t>(kMaxListSize)) {
    refuse("{} gives different lengths in a batch of {}; the limit for that is {}",
           (varies(a.actualSeqLengthsKv) ? a.actualSeqLengthsKv : a.actualSeqLengths).name,
           q.shape[0], kMaxListSize);
  }
  for (int64_t entry = 0; entry < (one_by_one ? q.shape[0] : 1); ++entry) {
    auto [k, v] = pairs[pairs.size() > 1 ? static_cast<size_t>(entry) : 0];
    if (one_by_one && pairs.size() == 1) {
      k = k.sliced(0, entry, 1);
      v = v.sliced(0, entry, 1);
    }
    const int64_t queries = length_at(a.actualSeqLengths, entry, q.shape[2]);
    const int64_t keys = checked_between(
        {a.actualSeqLengthsKv.name, length_at(a.actualSeqLengthsKv, entry, k.shape[2])}, 0,
        k.shape[2]);
    attend(sparsity.window(static_cast<float>(a.scaleValue), queries, keys),
           one_by_one ? heads.entry(entry) : heads, queries, k.sliced(2, 0, keys),
           v.sliced(2, 0, keys));
  }
}

}  // namespace foothill::ops
