// Fused attention with dropout, and its gradient, for a batch of sequences of one length.
#pragma once

#include <cstdint>

#include "ops/attention/heads.h"
#include "ops/operator.h"

namespace foothill::ops {

// How often softmaxMax and softmaxSum repeat each number.
inline constexpr int64_t kStatisticCopies = 8;

inline constexpr Contract kFlashAttention = summed(kUpToFloat).with_workspace().only_on_a2();

// torch_npu passes an empty tensor for some that are absent.
inline Value unless_empty(const Value& x) { return x.count > 0 ? x : Value(); }

struct AttentionInputs {
  static AttentionInputs of(const auto& a, Layout layout) {
    return {.layout = layout,
            .query = a.query,
            .key = a.key,
            .value = a.value,
            .shift = unless_empty(a.realShiftOptional),
            .mask = unless_empty(a.attenMaskOptional),
            .kept = a.dropMaskOptional,
            .scale = a.scaleValue,
            .keep_chance = a.keepProb,
            .heads = a.headNum,
            .sparse_mode = a.sparseMode,
            .before = a.preTokens,
            .after = a.nextTokens,
            .inner_precise = a.innerPrecise};
  }

  Layout layout;
  Value query;
  Value key;
  Value value;
  Value shift;
  Value mask;
  Value kept;
  double scale;
  double keep_chance;
  Integer heads;
  Integer sparse_mode;
  Integer before;
  Integer after;
  Integer inner_precise;
};

struct AttentionResults {
  Value result;
  Value maxima;  // [batch, heads, queries, copies]
  Value sums;
};

struct AttentionGradients {
  Value query;
  Value key;
  Value value;
  Value shift;
};

void store_attention(const AttentionInputs& inputs, const AttentionResults& to);
void store_attention_gradients(const AttentionInputs& inputs, const AttentionResults& saved,
                               const Value& gradient, const AttentionGradients& to);

}  // namespace foothill::ops

// The parameters that `AttentionInputs::of` reads.
#define FOOTHILL_ATTENTION_MASKS                                     \
  OPTIONAL(IN(realShiftOptional)), OPTIONAL(MASK(dropMaskOptional)), \
      NULL_ONLY(paddingMaskOptional), OPTIONAL(MASK(attenMaskOptional))
#define FOOTHILL_ATTENTION_SETTINGS                                                 \
  NUMBER(double, scaleValue), NUMBER(double, keepProb), NUMBER(int64_t, preTokens), \
      NUMBER(int64_t, nextTokens), NUMBER(int64_t, headNum), TEXT(inputLayout),     \
      NUMBER(int64_t, innerPrecise), NUMBER(int64_t, sparseMode)
