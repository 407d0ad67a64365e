// The loss of connectionist temporal classification.
#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// A sequence has a state for each of its targets, and one for the blank around and between them.
class CtcSequences {
 public:
  CtcSequences(const Value& log_probs, const Value& targets, const Integers& input_lengths,
               const Integers& target_lengths, Integer blank, const Value& log_alpha)
      : f_(*log_probs.formula) {
    check_rank(log_probs, 2, 3);
    if (log_probs.count == 0) {
      refuse("{} has shape {}; it must not be empty", log_probs.name, to_string(log_probs.shape));
    }
    scores_ = by_sequence(log_probs);
    const int64_t count = scores_.shape[0];
    loss_shape_ = part_of(scores_.shape, 0, log_probs.rank() - 2);
    check_size(input_lengths, static_cast<size_t>(count), "one for each sequence");
    check_size(target_lengths, static_cast<size_t>(count), "one for each sequence");
    check_each_between(input_lengths, 0, scores_.shape[1]);
    checked_between(blank, 0, scores_.shape[2] - 1);

    const Value classes = padded_targets(targets, target_lengths, blank.value);
    const int64_t longest = classes.shape[1];
    labels_ = f_.new_buffer(DType::kInt64, dims_of({count, checked_width(log_alpha, longest)}));
    const int64_t tail = labels_.shape[1] - 2 * longest;
    fill(labels_.sliced(1, 0, longest, 2), blank.value);
    fill(labels_.sliced(1, 1, longest, 2), classes);
    fill(labels_.sliced(1, 2 * longest, tail), blank.value);
    labels_.name = targets.name;

    std::vector<int64_t> in_use;
    for (size_t i = 0; i < input_lengths.value.size(); ++i) {
      in_use.insert(in_use.end(), {input_lengths.value[i], 2 * target_lengths.value[i] + 1});
    }
    in_use_ = f_.constants(std::move(in_use)).split(0, count, 2);
  }

  // [frames, sequences, classes] or [frames, classes] as [sequences, frames, classes].
  static Value by_sequence(const Value& x) {
    return x.rank() == 2 ? x.with_axis(0) : x.moved(1, 0);
  }

  [[nodiscard]] const Value& scores() const { return scores_; }
  [[nodiscard]] const Dims& loss_shape() const { return loss_shape_; }
  // The class of each state, in each frame.
  [[nodiscard]] Value classes() const { return labels_.with_axis(1, scores_.shape[1]); }
  [[nodiscard]] Value is_frame_in_use() const {
    return (f_.arange(scores_.shape[1]) < in_use_.sliced(1, 0, 1)).with_axis(2);
  }

  struct Paths {
    Value table;
    Value losses;
  };
  [[nodiscard]] Paths follow(const CtcPaths& paths) const {
    Paths result = {f_.new_result(DType::kDouble, classes().shape),
                    f_.new_result(DType::kDouble, dims_of({scores_.shape[0]}))};
    f_.add(paths, 1, {gather(scores_, 2, classes()), labels_, in_use_},
           {result.table, result.losses});
    return result;
  }

 private:
  // [sequences, the longest length], with blanks after the end of each.
  [[nodiscard]] Value padded_targets(const Value& targets, const Integers& lengths,
                                     int64_t blank) const {
    check_rank(targets, 1, 2);
    check_each_between(lengths, 0, targets.from_end(0));
    const std::vector<int64_t> sizes(lengths.value.begin(), lengths.value.end());
    const int64_t longest = std::ranges::max(sizes);
    const Value places = f_.arange(longest);
    const Value is_given = places < f_.constants(sizes).with_axis(1);
    if (targets.rank() == 2) {
      check_shape(targets, dims_of({std::ssize(sizes), targets.shape[1]}),
                  "a row for each sequence");
      return where(is_given, targets.sliced(1, 0, longest), blank);
    }
    std::vector<int64_t> starts(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), int64_t{0}, saturated_sum);
    check_shape(targets, dims_of({saturated_sum(starts.back(), sizes.back())}),
                "the sum of targetLengths");
    const Value index = where(is_given, f_.constants(starts).with_axis(1) + places, 0);
    return where(is_given, index_select(targets, 0, index), blank);
  }

  // torch_npu pads the rows of logAlpha for every chip before the 950.
  [[nodiscard]] int64_t checked_width(const Value& log_alpha, int64_t longest) const {
    constexpr int64_t kUnit = 8;
    const int64_t states = saturated_sum(saturated_product(2, longest), 1);
    const bool is_exact = log_alpha.rank() > 0 && log_alpha.from_end(0) == states;
    const int64_t width = is_exact ? states : saturated_sum(states, kUnit - 1) / kUnit * kUnit;
    check_shape(log_alpha, dims_of({scores_.shape[0], scores_.shape[1], width}),
                "whose last axis is twice the longest target and 1, which may be rounded up to 8");
    return width;
  }

  Formula& f_;
  Value scores_;
  Value labels_;
  Value in_use_;
  Dims loss_shape_;
};

}  // namespace

FOOTHILL_OPERATOR(CtcLoss, "?ctc_loss",
                  "minus the log of the probability of each sequence's targets, over all their "
                  "alignments with its frames; zeroInfinity acts only on the gradient",
                  summed(kFloats).with_workspace(), IN(logProbs), INDEX(targets),
                  ARRAY(inputLengths), ARRAY(targetLengths), NUMBER(int64_t, blank),
                  NUMBER(bool, zeroInfinity), OUT(negLogLikelihoodOut), OUT(logAlphaOut)) {
  const CtcSequences sequences(a.logProbs, a.targets, a.inputLengths, a.targetLengths, a.blank,
                               a.logAlphaOut);
  const auto [table, losses] = sequences.follow({.gives_shares = false});
  store(a.negLogLikelihoodOut, reshape(losses, sequences.loss_shape()), "one for each sequence");
  store(a.logAlphaOut, table);
}

// It follows the paths again, since logAlpha has lost too many digits in a long sequence.
FOOTHILL_OPERATOR(CtcLossBackward, "?ctc_loss_backward",
                  "the gradient of CtcLoss for the logits whose log-softmax is logProbs; for an "
                  "infinite loss it is NaN, or 0 with zeroInfinity",
                  summed(kFloats).with_workspace(), IN(gradOut), IN(logProbs), INDEX(targets),
                  ARRAY(inputLengths), ARRAY(targetLengths), IN(negLogLikelihood), IN(logAlpha),
                  NUMBER(int64_t, blank), NUMBER(bool, zeroInfinity), OUT(out)) {
  const CtcSequences sequences(a.logProbs, a.targets, a.inputLengths, a.targetLengths, a.blank,
                               a.logAlpha);
  const Value& scores = sequences.scores();
  check_count(a.negLogLikelihood, sequences.loss_shape());
  check_same_shape(a.out, a.logProbs);
  const auto [shares, losses] = sequences.follow({.gives_shares = true});
  const Value expected = f.new_buffer(f.working(), scores.shape);
  fill(expected, 0);
  scatter_along(expected, 2, sequences.classes(), shares, Combiner::kAdd);
  const Value slopes = (exp(scores) - expected) * per_row(a.gradOut, scores, 1);
  const Value has_no_path =
      equal(losses.padded_to_rank(3), std::numeric_limits<double>::infinity());
  const double without_path = a.zeroInfinity ? 0 : std::numeric_limits<double>::quiet_NaN();
  store(CtcSequences::by_sequence(a.out),
        where(sequences.is_frame_in_use(), where(has_no_path, without_path, slopes), 0));
}

}  // namespace foothill::ops
