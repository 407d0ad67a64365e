#include "ops/attention/training.h"

#include <array>
#include <limits>
#include <string_view>

#include "core/quote.h"
#include "ops/operator.h"
#include "ops/random/dropout.h"

namespace foothill::ops {
namespace {

Layout training_layout(Text text) {
  constexpr std::array<std::string_view, 4> kNames = {"BSH", "SBH", "BSND", "BNSD"};
  const std::string_view name = text.value != nullptr ? text.value : "";
  const auto* found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return static_cast<Layout>(found - kNames.begin());
  refuse("{} is {}; it must be BSH, SBH, BSND or BNSD", text.name, quote(name.substr(0, 32)));
}

// The checked arguments that both operators have. Its values are [batch, key heads, ...], and
// those that go with queries have an axis for the heads of a group next.
class FlashAttention {
 public:
  explicit FlashAttention(const AttentionInputs& a)
      : layout_(a.layout), heads_(a.heads), key_heads_{"the number of key's heads", 1} {
    checked_between(a.heads, 1);
    checked_between(a.inner_precise, 0, 3);
    const Value q = by_head(a.query, layout_, heads_);
    check_rank(a.key, a.query.rank(), a.query.rank());
    key_heads_.value = layout_ == Layout::kBnsd
                           ? a.key.shape[1]
                           : a.key.shape[2] / (layout_ == Layout::kBsnd ? 1 : q.shape[3]);
    if (key_heads_.value == 0 || heads_.value % key_heads_.value != 0) {
      refuse("{} has shape {}, which gives {} heads; their number must divide {}, which is {}",
             a.key.name, to_string(a.key.shape), key_heads_.value, heads_.name, heads_.value);
    }
    key = by_head(a.key, layout_, key_heads_);
    value = by_head(a.value, layout_, key_heads_);
    check_by_head(key, dims_of({q.shape[0], key_heads_.value, key.shape[2], q.shape[3]}),
                  "to match query");
    check_by_head(value, joined(part_of(key.shape, 0, 3), std::array{value.shape[3]}),
                  "to match key");
    query = grouped(q);
    rows_ = part_of(q.shape, 0, 3);
    scores_ = joined(rows_, std::array{key.shape[2]});

    bias = over_scores(a.shift ? named(a.shift * a.scale, a.shift.name) : a.shift);
    // On hardware, every query sees every key if there is no mask, whatever the mode.
    checked_between(a.sparse_mode, 0, 5);
    const Integer mode = {a.sparse_mode.name, a.mask ? a.sparse_mode.value : 0};
    mask = over_scores(checked_mask(a.mask, mode, 5));
    primitive = Sparsity(mode, a.mask, a.before, a.after)
                    .window(static_cast<float>(a.scale), scores_[2], scores_[3]);
    if (!(a.keep_chance > 0 && a.keep_chance <= 1))
      refuse("keepProb is {}; it must be above 0, and 1 at most", a.keep_chance);
    if (a.keep_chance == 1 || is_empty()) return;
    primitive.kept_factor = static_cast<float>(1 / a.keep_chance);
    const Value bytes =
        checked_mask_bytes(required(a.kept, "a keepProb below 1"), count_of(scores_));
    kept = bytes.with_axis(0, key_heads_.value).with_axis(0, rows_[0]);
  }

  [[nodiscard]] bool is_empty() const { return count_of(scores_) == 0; }

  // For a tensor with a row for each query, of the size of `model`'s heads.
  [[nodiscard]] Value by_query(const Value& x, const Value& model) const {
    const Value heads = by_head(x, layout_, heads_);
    check_by_head(heads, joined(rows_, std::array{model.from_end(0)}), "to match query and value");
    return grouped(heads);
  }

  [[nodiscard]] Value like_keys(const Value& x, const Value& model) const {
    Value heads = by_head(x, layout_, key_heads_);
    check_by_head(heads, model.shape, "as the input has");
    return heads;
  }

  [[nodiscard]] Value statistic(const Value& x) const {
    check_shape(x, joined(rows_, std::array{kStatisticCopies}),
                "with 8 for each query of each head");
    return grouped(x);
  }

  [[nodiscard]] Value over_scores(const Value& x) const {
    if (!x) return x;
    check_broadcasts_to(x, scores_, "the batch, heads, queries and keys");
    return grouped(x.broadcast_to(scores_));
  }

  Attention primitive{};
  Value query;
  Value key;
  Value value;
  Value bias;
  Value mask;
  Value kept;

 private:
  [[nodiscard]] Value grouped(const Value& x) const {
    return x.split(1, key_heads_.value, heads_.value / key_heads_.value);
  }

  Layout layout_;
  Integer heads_;
  Integer key_heads_;
  Dims rows_;
  Dims scores_;
};

}  // namespace

void store_attention(const AttentionInputs& inputs, const AttentionResults& to) {
  Formula& f = *inputs.query.formula;
  const FlashAttention it(inputs);
  const Value out = it.by_query(to.result, it.value);
  const Value maxima_out = it.statistic(to.maxima);
  const Value sums_out = it.statistic(to.sums);
  if (it.is_empty()) {
    fill(maxima_out, -std::numeric_limits<double>::infinity());
    fill(sums_out, 0);
    return fill(out, 0);
  }
  const Value result = f.new_result(DType::kFloat, out.shape);
  const Value maxima = f.new_result(DType::kFloat, part_of(out.shape, 0, 4));
  const Value sums = f.new_result(DType::kFloat, maxima.shape);
  f.add(it.primitive, 2, {it.query, it.key, it.value, it.bias, it.mask, it.kept},
        {result, {}, maxima, sums});
  store(out, result);
  fill(maxima_out, maxima.with_axis(4));
  fill(sums_out, sums.with_axis(4));
}

void store_attention_gradients(const AttentionInputs& inputs, const AttentionResults& saved,
                               const Value& gradient, const AttentionGradients& to) {
  Formula& f = *inputs.query.formula;
  const FlashAttention it(inputs);
  const std::array outs = {it.by_query(to.query, it.query), it.like_keys(to.key, it.key),
                           it.like_keys(to.value, it.value)};
  const Value dy = it.by_query(gradient, it.value);
  const Value dots = sum(dy * it.by_query(saved.result, it.value), dims_of({4}));
  const Value sums = it.statistic(saved.sums).sliced(4, 0, 1);
  const Value sees_none = equal(sums, 0);
  const Value maxima = where(sees_none, 0, it.statistic(saved.maxima).sliced(4, 0, 1));
  const auto per_query = [](const Value& x) {
    return reshape(cast(x, DType::kFloat), part_of(x.shape, 0, 4));
  };
  const Value shift_out = it.bias ? unless_empty(to.shift) : Value();
  check_same_shape(shift_out, inputs.shift);
  const Value of_bias = shift_out ? f.new_buffer(DType::kFloat, shift_out.shape) : Value();
  fill(of_bias, 0);
  if (it.is_empty()) {
    for (const Value& out : outs) fill(out, 0);
    return fill(shift_out, 0);
  }
  const Value dq = f.new_result(DType::kFloat, it.query.shape, {.any_dtype = false});
  const Value dk = f.new_result(DType::kFloat, it.key.shape);
  const Value dv = f.new_result(DType::kFloat, it.value.shape);
  f.add(AttentionGradient{it.primitive}, 2,
        {it.query, it.key, it.value, it.bias, it.mask, it.kept, dy, per_query(maxima),
         per_query(where(sees_none, 0, 1 / sums)), per_query(dots)},
        {dq, dk, dv, it.over_scores(of_bias)});
  for (size_t i = 0; const Value& result : {dq, dk, dv}) store(outs[i++], result);
  if (shift_out) store(shift_out, of_bias * inputs.scale);
}

FOOTHILL_OPERATOR(
    FlashAttentionScore, "?flash_attention_score",
    "each query's largest score, which is scaleValue * (query @ key^T + realShiftOptional); "
    "attentionOutOut = dropout(softmax(scores)) @ value, less the positions that attenMaskOptional "
    "or sparseMode leaves out",
    kFlashAttention, IN(query), IN(key), IN(value), FOOTHILL_ATTENTION_MASKS,
    OPTIONAL(ARRAY(prefixOptional)), FOOTHILL_ATTENTION_SETTINGS, OUT(softmaxMaxOut),
    OUT(softmaxSumOut), UNUSED_OUT(softmaxOutOut), OUT(attentionOutOut)) {
  store_attention(AttentionInputs::of(a, training_layout(a.inputLayout)),
                  {a.attentionOutOut, a.softmaxMaxOut, a.softmaxSumOut});
}

FOOTHILL_OPERATOR(FlashAttentionScoreGrad, "?flash_attention_score_grad",
                  "the gradient of FlashAttentionScore with respect to query; the others are for "
                  "key, value and realShiftOptional",
                  kFlashAttention, IN(query), IN(key), IN(value), IN(dy), FOOTHILL_ATTENTION_MASKS,
                  IN(softmaxMax), IN(softmaxSum), UNUSED_IN(softmaxIn), IN(attentionIn),
                  OPTIONAL(ARRAY(prefixOptional)), FOOTHILL_ATTENTION_SETTINGS, OUT(dqOut),
                  OUT(dkOut), OUT(dvOut), OPTIONAL(OUT(dpseOut))) {
  store_attention_gradients(AttentionInputs::of(a, training_layout(a.inputLayout)),
                            {a.attentionIn, a.softmaxMax, a.softmaxSum}, a.dy,
                            {a.dqOut, a.dkOut, a.dvOut, a.dpseOut});
}

}  // namespace foothill::ops
