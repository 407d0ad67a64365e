// Padding the last one to three axes with a tensor's own elements, and its gradient.
#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

enum class Border : uint8_t { kReflection, kReplication };

// The middle of a padded axis is a plain copy. Only the border on each side needs an index.
struct PaddedAxis {
  struct Side {
    int64_t start;
    int64_t length;
  };

  [[nodiscard]] Value middle_of_plain(const Value& x) const {
    return x.sliced(axis, cropped, kept);
  }
  [[nodiscard]] Value middle_of_padded(const Value& x) const { return x.sliced(axis, begin, kept); }
  [[nodiscard]] std::array<Side, 2> sides() const {
    return {{{0, begin}, {begin + kept, sources.count - begin - kept}}};
  }

  size_t axis;
  int64_t cropped;  // before the middle, in the plain tensor
  int64_t begin;    // of the middle, in the padded one
  int64_t kept;
  Value sources;  // for each padded place, the plain one that it copies
};

// Negative padding crops, but a border still comes from the whole of the axis.
PaddedAxis checked_padded_axis(const Value& x, const Integers& padding, size_t pair,
                               Border border) {
  // Two such pads add up without overflow.
  constexpr int64_t kLongestBorder = int64_t{1} << 61;
  const size_t axis = x.rank() - 1 - pair;
  const int64_t length = x.shape[axis];
  const int64_t last = std::clamp<int64_t>(length - 1, 0, kLongestBorder);
  const int64_t most = border == Border::kReplication && length > 0 ? kLongestBorder : last;
  const int64_t before = padding.value[2 * pair];
  const int64_t after = padding.value[2 * pair + 1];
  if (std::max(before, after) > most || std::min(before, after) < -kLongestBorder ||
      before + after < -length) {
    refuse(
        "{} is {}; on axis {} of {} {}, each side may gain {} at most, and the two together may "
        "crop {} at most",
        padding.name, text_of(padding), axis, x.name, to_string(x.shape), most, length);
  }
  const int64_t growth = before + after;
  const int64_t extent = growth > 0 ? saturated_sum(length, growth) : length + growth;
  const int64_t cropped = std::clamp<int64_t>(-before, 0, length);
  const int64_t begin = std::clamp<int64_t>(before, 0, extent);
  const Value places = x.formula->arange(extent, -before);
  return {axis, cropped, begin, std::min(extent - begin, length - cropped),
          border == Border::kReflection ? last - abs(last - abs(places))
                                        : map(kClampToScalars, {places, 0, last})};
}

std::vector<PaddedAxis> checked_padding(const Value& plain, const Value& padded,
                                        const Integers& padding, size_t count, Border border) {
  check_rank(plain, count + 1, count + 2);
  check_size(padding, 2 * count, "two for each padded axis, from the last");
  std::vector<PaddedAxis> axes;
  Dims shape = plain.shape;
  for (size_t pair = count; pair-- > 0;) {
    const PaddedAxis next = checked_padded_axis(plain, padding, pair, border);
    shape[next.axis] = next.sources.count;
    // With the axes that shrink first, no temporary is larger than both tensors.
    axes.insert(shape[next.axis] < plain.shape[next.axis] ? axes.begin() : axes.end(), next);
  }
  check_same_dtype(padded, plain);
  check_shape(padded, shape, "that of self after padding");
  return axes;
}

void store_with_borders(const Value& out, const Value& self, const Integers& padding, size_t count,
                        Border border) {
  const std::vector<PaddedAxis> axes = checked_padding(self, out, padding, count, border);
  if (out.count == 0) return;
  Value to = out;
  Value from = self;
  for (size_t done = 0; const PaddedAxis& padded : axes) {
    const auto later_axes = std::span(axes).subspan(++done);
    for (const auto [start, length] : padded.sides()) {
      Value part = index_select(from, padded.axis, padded.sources.sliced(0, start, length));
      for (const PaddedAxis& later : later_axes)
        part = index_select(part, later.axis, later.sources);
      fill(to.sliced(padded.axis, start, length), part);
    }
    to = padded.middle_of_padded(to);
    from = padded.middle_of_plain(from);
  }
  fill(to, from);
}

// The transpose of the steps above, in the opposite order.
// NOLINTNEXTLINE(misc-no-recursion): one level for each axis
void fold_borders(const Value& sums, const Value& slopes, std::span<const PaddedAxis> axes) {
  if (axes.empty()) return fill(sums, slopes);
  const PaddedAxis& padded = axes[0];
  const int64_t end = padded.cropped + padded.kept;
  fill(sums.sliced(padded.axis, 0, padded.cropped), 0);
  fill(sums.sliced(padded.axis, end, sums.shape[padded.axis] - end), 0);
  fold_borders(padded.middle_of_plain(sums), padded.middle_of_padded(slopes), axes.subspan(1));
  for (const auto [start, length] : padded.sides()) {
    Value part = slopes.sliced(padded.axis, start, length);
    for (size_t i = axes.size(); i-- > 1;) {
      Dims shape = part.shape;
      shape[axes[i].axis] = sums.shape[axes[i].axis];
      const Value folded = filled_buffer(*sums.formula, sums.dtype, shape, 0);
      index_copy(folded, axes[i].axis, axes[i].sources, part, Combiner::kAdd);
      part = folded;
    }
    index_copy(sums, padded.axis, padded.sources.sliced(0, start, length), part, Combiner::kAdd);
  }
}

void store_padding_gradient(const Value& out, const Value& slopes, const Value& self,
                            const Integers& padding, size_t count, Border border) {
  const std::vector<PaddedAxis> axes = checked_padding(self, slopes, padding, count, border);
  check_same_dtype(out, self);
  check_same_shape(out, self);
  if (slopes.count == 0) return fill(out, 0);
  fold_borders(out.formula->written_in(out, working_dtype({out.dtype})), slopes, axes);
}

}  // namespace

#define FOOTHILL_PADDING(kind, count, header, backward_header, meaning)                           \
  FOOTHILL_OPERATOR(kind##Pad##count##d, header, "self, with " meaning "; a negative side crops", \
                    exact(kNumeric).channels_first(), IN(self), ARRAY(padding), OUT(out)) {       \
    store_with_borders(a.out, a.self, a.padding, count, Border::k##kind);                         \
  }                                                                                               \
  FOOTHILL_OPERATOR(kind##Pad##count##dBackward, backward_header,                                 \
                    "the gradient of " #kind "Pad" #count "d; self is not read",                  \
                    summed(kSigned).channels_first(), IN(gradOutput), IN(self), ARRAY(padding),   \
                    OUT(gradInput)) {                                                             \
    store_padding_gradient(a.gradInput, a.gradOutput, a.self, a.padding, count, Border::k##kind); \
  }

FOOTHILL_PADDING(Reflection, 1, "reflection_pad1d", "?reflection_pad1d_backward",
                 "its last axis mirrored at each end by padding")
FOOTHILL_PADDING(Reflection, 2, "?reflection_pad2d", "?reflection_pad2d_backward",
                 "its last two axes mirrored at each end by padding")
FOOTHILL_PADDING(Reflection, 3, "?reflection_pad3d", "?reflection_pad3d_backward",
                 "its last three axes mirrored at each end by padding")
FOOTHILL_PADDING(Replication, 1, "?replication_pad1d", "?replication_pad1d_backward",
                 "the ends of its last axis repeated by padding")
FOOTHILL_PADDING(Replication, 2, "?replication_pad2d", "?replication_pad2d_backward",
                 "the ends of its last two axes repeated by padding")
FOOTHILL_PADDING(Replication, 3, "?replication_pad3d", "?replication_pad3d_backward",
                 "the ends of its last three axes repeated by padding")

#undef FOOTHILL_PADDING

}  // namespace foothill::ops
