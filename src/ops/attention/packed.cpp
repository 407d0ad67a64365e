// Fused attention and its gradient over sequences of any lengths, packed along one axis.
#include <algorithm>
#include <array>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include "core/quote.h"
#include "ops/attention/training.h"
#include "ops/random/dropout.h"

namespace foothill::ops {
namespace {

// Neighbouring sequences that are alike, and so make a batch.
struct SequenceRun {
  // As [batch, tokens, ...].
  [[nodiscard]] Value of_queries(const Value& x) const {
    return x.sliced(0, first_query, count * queries).split(0, count, queries);
  }
  [[nodiscard]] Value of_keys(const Value& x) const {
    return x.sliced(0, first_key, count * keys).split(0, count, keys);
  }

  int64_t first_query;
  int64_t first_key;
  int64_t queries;
  int64_t keys;
  int64_t sparse_mode;
  int64_t first_score;  // of the dropout mask, for one head
  int64_t count = 1;
};

void check_running_totals(const Integers& totals, size_t count, const Value& x) {
  const auto used = totals.value.first(count);
  if (std::ranges::is_sorted(used) &&
      (used.empty() || (used.front() >= 0 && used.back() <= x.shape[0])))
    return;
  refuse("{} is {}; it must hold running totals, which rise from 0 to at most the {} tokens of {}",
         totals.name, text_of(totals), x.shape[0], x.name);
}

// Each run of sequences of one length has steps of its own, which the host must hold.
constexpr size_t kMostLengthChanges = size_t{1} << 14;

// Modes 7 and 8 are for a causal batch that was cut between devices. The sequence at the cut is a
// band, and the others keep their mode.
int64_t mode_of_sequence(int64_t mode, bool is_first, bool is_last) {
  if (mode == 7) return is_last ? 4 : 3;
  if (mode == 8) return is_first ? 4 : 2;
  return mode;
}

// The bytes of a dropout mask, from any bit on. `bytes` must have one to spare.
Value mask_bits_from(const Value& bytes, int64_t first, int64_t count) {
  const int64_t length = count / 8 + (count % 8 != 0 ? 1 : 0);
  const auto apply = [&](MapFunction function, const Value& x, const Term& y) {
    return bytes.formula->map(function, DType::kUInt8, std::array{Term(x), y});
  };
  Value low = bytes.sliced(0, first / 8, length);
  if (first % 8 == 0) return low;
  return apply(kBitwiseOr, apply(kShiftRight, low, first % 8),
               apply(kShiftLeft, bytes.sliced(0, first / 8 + 1, length), 8 - first % 8));
}

// The checked arguments, whose tensors are [tokens, heads, head size].
class PackedSequences {
 public:
  PackedSequences(AttentionInputs all, Text layout, const Integers& query_totals,
                  const Integers& key_totals, Text statistics_layout)
      : all_(std::move(all)) {
    check_layouts(layout, statistics_layout);
    check_inputs();
    find_runs(query_totals, key_totals);
    if (all_.keep_chance < 1 && scores_ > 0) {
      const Value bytes = checked_mask_bytes(required(all_.kept, "a keepProb below 1"),
                                             saturated_product(scores_, all_.heads.value));
      all_.kept = bytes.formula->new_buffer(DType::kUInt8, dims_of({bytes.count + 1}));
      fill(all_.kept.sliced(0, 0, bytes.count), bytes);
      fill(all_.kept.sliced(0, bytes.count, 1), 0);
    }
  }

  void store_results(const AttentionResults& to) const {
    check_results(to);
    Formula& f = *all_.query.formula;
    const AttentionResults rows = {to.result, f.written_as(to.maxima, statistic_shape()),
                                   f.written_as(to.sums, statistic_shape())};
    for (const SequenceRun& run : runs_) store_attention(inputs_of(run), results_of(run, rows));
    fill(rest_.of_queries(to.result), 0);
    fill(statistic_of(rest_, rows.maxima), -std::numeric_limits<double>::infinity());
    fill(statistic_of(rest_, rows.sums), 0);
  }

  void store_gradients(const AttentionResults& saved, const Value& dy,
                       const AttentionGradients& to) const {
    check_results(saved);
    check_same_shape(dy, saved.result);
    check_same_shape(to.query, all_.query);
    check_same_shape(to.key, all_.key);
    check_same_shape(to.value, all_.value);
    const AttentionResults rows = {saved.result, reshape(saved.maxima, statistic_shape()),
                                   reshape(saved.sums, statistic_shape())};
    for (const SequenceRun& run : runs_) {
      store_attention_gradients(
          inputs_of(run), results_of(run, rows), run.of_queries(dy),
          {run.of_queries(to.query), run.of_keys(to.key), run.of_keys(to.value), {}});
    }
    fill(rest_.of_queries(to.query), 0);
    fill(rest_.of_keys(to.key), 0);
    fill(rest_.of_keys(to.value), 0);
  }

 private:
  void check_layouts(Text layout, Text of_statistics) {
    const auto text = [](Text given) {
      return std::string_view(given.value != nullptr ? given.value : "").substr(0, 32);
    };
    if (text(layout) != "TND") refuse("{} is {}; it must be TND", layout.name, quote(text(layout)));
    is_by_token_ = text(of_statistics) == "same_as_input";
    if (is_by_token_ || text(of_statistics).empty()) return;
    refuse("{} is {}; it must be empty or same_as_input", of_statistics.name,
           quote(text(of_statistics)));
  }

  void check_inputs() const {
    for (const Value* x : {&all_.query, &all_.key, &all_.value}) check_rank(*x, 3, 3);
    check_shape(all_.query,
                dims_of({all_.query.shape[0], checked_between(all_.heads, 1), all_.query.shape[2]}),
                "with headNum heads");
    check_shape(all_.key, dims_of({all_.key.shape[0], all_.key.shape[1], all_.query.shape[2]}),
                "with the head size of query");
    check_shape(all_.value, dims_of({all_.key.shape[0], all_.key.shape[1], all_.value.shape[2]}),
                "with the tokens and heads of key");
    if (all_.shift) {
      refuse("{} has shape {}; it must be null, since Foothill implements no shift for TND",
             all_.shift.name, to_string(all_.shift.shape));
    }
    const int64_t mode = all_.sparse_mode.value;
    if (mode < 0 || mode == 5 || mode == 6 || mode > 8)
      refuse("{} is {}; for TND it must be from 0 to 4, 7 or 8", all_.sparse_mode.name, mode);
  }

  void find_runs(const Integers& query_totals, const Integers& key_totals) {
    size_t count = query_totals.value.size();
    if (count == 0 || count > kMaxListSize)
      refuse("{} has {} entries; it must have from 1 to {}", query_totals.name, count,
             kMaxListSize);
    check_size(key_totals, count, "one for each sequence");
    // Zeros at the end stand for sequences that take no part.
    while (count > 1 && query_totals.value[count - 1] == 0 && key_totals.value[count - 1] == 0)
      --count;
    check_running_totals(query_totals, count, all_.query);
    check_running_totals(key_totals, count, all_.key);
    int64_t query = 0;
    int64_t key = 0;
    for (size_t i = 0; i < count; ++i) {
      const SequenceRun next = {query,
                                key,
                                query_totals.value[i] - query,
                                key_totals.value[i] - key,
                                mode_of_sequence(all_.sparse_mode.value, i == 0, i + 1 == count),
                                scores_};
      if (!runs_.empty() && runs_.back().queries == next.queries &&
          runs_.back().keys == next.keys && runs_.back().sparse_mode == next.sparse_mode) {
        ++runs_.back().count;
      } else {
        if (runs_.size() > kMostLengthChanges) {
          refuse("{} changes its length more than {} times; it may do so that often at most",
                 query_totals.name, kMostLengthChanges);
        }
        runs_.push_back(next);
      }
      query += next.queries;
      key += next.keys;
      scores_ = saturated_sum(scores_, saturated_product(next.queries, next.keys));
    }
    rest_ = {query, key, all_.query.shape[0] - query, all_.key.shape[0] - key, 0, scores_};
  }

  void check_results(const AttentionResults& results) const {
    const Dims rows = part_of(all_.query.shape, 0, 2);
    check_shape(results.result, joined(rows, std::array{all_.value.shape[2]}),
                "to match query and value");
    for (const Value* x : {&results.maxima, &results.sums})
      check_shape(*x, joined(rows, std::array{kStatisticCopies}),
                  "with 8 for each query of each head");
  }

  [[nodiscard]] AttentionInputs inputs_of(const SequenceRun& run) const {
    AttentionInputs inputs = all_;
    inputs.query = run.of_queries(all_.query);
    inputs.key = run.of_keys(all_.key);
    inputs.value = run.of_keys(all_.value);
    inputs.sparse_mode.value = run.sparse_mode;
    if (all_.mask && run.sparse_mode < 2) {
      if (all_.mask.rank() != 2 || all_.mask.shape[0] < run.queries ||
          all_.mask.shape[1] < run.keys) {
        refuse(
            "{} has shape {}; it must be a matrix that covers a sequence's {} queries and {} keys",
            all_.mask.name, to_string(all_.mask.shape), run.queries, run.keys);
      }
      inputs.mask = all_.mask.sliced(0, 0, run.queries).sliced(1, 0, run.keys);
    }
    if (all_.keep_chance < 1 && scores_ > 0) {
      inputs.kept =
          mask_bits_from(all_.kept, saturated_product(run.first_score, all_.heads.value),
                         count_of(std::array{run.count, all_.heads.value, run.queries, run.keys}));
    }
    return inputs;
  }

  [[nodiscard]] Dims statistic_shape() const {
    const int64_t tokens = all_.query.shape[0];
    return is_by_token_ ? dims_of({tokens, all_.heads.value, kStatisticCopies})
                        : dims_of({tokens * all_.heads.value, kStatisticCopies});
  }

  // As [batch, heads, queries, copies].
  [[nodiscard]] Value statistic_of(const SequenceRun& run, const Value& x) const {
    if (is_by_token_) return run.of_queries(x).moved(2, 1);
    const int64_t heads = all_.heads.value;
    const int64_t rows = heads * run.queries;
    return x.sliced(0, run.first_query * heads, run.count * rows)
        .split(0, run.count, rows)
        .split(1, heads, run.queries);
  }

  [[nodiscard]] AttentionResults results_of(const SequenceRun& run,
                                            const AttentionResults& all) const {
    return {run.of_queries(all.result), statistic_of(run, all.maxima), statistic_of(run, all.sums)};
  }

  AttentionInputs all_;
  bool is_by_token_ = false;  // or else each sequence has its statistics as [heads, queries]
  std::vector<SequenceRun> runs_;
  SequenceRun rest_ = {};  // the tokens after the last sequence
  int64_t scores_ = 0;     // of one head
};

PackedSequences packed_sequences(const auto& a, Text statistics_layout = {}) {
  return {AttentionInputs::of(a, Layout::kBsnd), a.inputLayout, a.actualSeqQLenOptional,
          a.actualSeqKvLenOptional, statistics_layout};
}

}  // namespace

#define FOOTHILL_PACKED_SETTINGS                                                                \
  OPTIONAL(ARRAY(prefixOptional)), ARRAY(actualSeqQLenOptional), ARRAY(actualSeqKvLenOptional), \
      FOOTHILL_ATTENTION_SETTINGS
#define FOOTHILL_PACKED_INPUTS \
  IN(query), IN(key), IN(value), FOOTHILL_ATTENTION_MASKS, FOOTHILL_PACKED_SETTINGS
#define FOOTHILL_PACKED_OUTPUTS \
  OUT(softmaxMaxOut), OUT(softmaxSumOut), UNUSED_OUT(softmaxOutOut), OUT(attentionOutOut)
#define FOOTHILL_PACKED_GRADIENT_PARAMETERS                                                        \
  IN(query), IN(key), IN(value), IN(dy), FOOTHILL_ATTENTION_MASKS, IN(softmaxMax), IN(softmaxSum), \
      UNUSED_IN(softmaxIn), IN(attentionIn), FOOTHILL_PACKED_SETTINGS, OUT(dqOut), OUT(dkOut),     \
      OUT(dvOut), UNUSED_OUT(dpseOut)

FOOTHILL_OPERATOR(FlashAttentionVarLenScore, "?flash_attention_score",
                  "FlashAttentionScore for each of the sequences that are packed along the first "
                  "axis; the two arrays hold the running totals of their lengths",
                  kFlashAttention, FOOTHILL_PACKED_INPUTS, FOOTHILL_PACKED_OUTPUTS) {
  packed_sequences(a).store_results({a.attentionOutOut, a.softmaxMaxOut, a.softmaxSumOut});
}

FOOTHILL_OPERATOR(FlashAttentionVarLenScoreV4, "?flash_attention_score",
                  "FlashAttentionVarLenScore, whose statistics are in the order of query if "
                  "softmaxOutLayout is same_as_input",
                  kFlashAttention, FOOTHILL_PACKED_INPUTS, TEXT(softmaxOutLayout),
                  FOOTHILL_PACKED_OUTPUTS) {
  packed_sequences(a, a.softmaxOutLayout)
      .store_results({a.attentionOutOut, a.softmaxMaxOut, a.softmaxSumOut});
}

FOOTHILL_OPERATOR(FlashAttentionUnpaddingScoreGrad, "?flash_attention_score_grad",
                  "the gradient of FlashAttentionVarLenScore with respect to query; the others are "
                  "for key and value",
                  kFlashAttention, FOOTHILL_PACKED_GRADIENT_PARAMETERS) {
  packed_sequences(a).store_gradients({a.attentionIn, a.softmaxMax, a.softmaxSum}, a.dy,
                                      {a.dqOut, a.dkOut, a.dvOut, {}});
}

FOOTHILL_OPERATOR(FlashAttentionUnpaddingScoreGradV4, "?flash_attention_score_grad",
                  "FlashAttentionUnpaddingScoreGrad, whose statistics are in the order of query if "
                  "softmaxInLayout is same_as_input",
                  kFlashAttention, FOOTHILL_PACKED_GRADIENT_PARAMETERS, TEXT(softmaxInLayout)) {
  packed_sequences(a, a.softmaxInLayout)
      .store_gradients({a.attentionIn, a.softmaxMax, a.softmaxSum}, a.dy,
                       {a.dqOut, a.dkOut, a.dvOut, {}});
}

#undef FOOTHILL_PACKED_SETTINGS
#undef FOOTHILL_PACKED_INPUTS
#undef FOOTHILL_PACKED_OUTPUTS
#undef FOOTHILL_PACKED_GRADIENT_PARAMETERS

}  // namespace foothill::ops
