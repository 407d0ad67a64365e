// Resizing one to three axes, and the gradients of that.
#include <cmath>
#include <string_view>

#include "core/quote.h"
#include "ops/operator.h"
#include "ops/windows/geometry.h"
#include "ops/windows/interpolation.h"

namespace foothill::ops {
namespace {

void store_interpolated(const Value& out, const Value& x, const Interpolation& how) {
  if (how.only_moves()) check_same_dtype(out, x);
  if (out.count == 0) return;
  store(out, resampled(x, interpolation_tables(*x.formula, how, x.shape, out.shape)));
}

void store_upsampled(const Value& out, const Value& x, const Integers& sizes,
                     const Interpolation& how) {
  const size_t axes = how.scales.size();
  check_planes(x, axes, true);
  check_shape(out, joined(planes_of(x, axes), checked_extents(sizes, axes, 1)),
              "that of self with outputSize");
  store_interpolated(out, x, how);
}

void store_upsampling_gradient(const Value& out, const Value& slopes, const Integers& output_size,
                               const Integers& input_size, const Interpolation& how) {
  const size_t axes = how.scales.size();
  check_size(input_size, axes + 2, "the whole shape of the input");
  check_each_between(input_size, 0);
  check_shape(out, dims_of(input_size.value), "inputSize");
  check_planes(out, axes, true);
  check_shape(slopes, joined(planes_of(out, axes), checked_extents(output_size, axes, 1)),
              "that of inputSize with outputSize");
  if (out.count == 0) return;
  store(out, resampling_gradient(slopes,
                                 interpolation_tables(*out.formula, how, out.shape, slopes.shape)));
}

// A float holds a scale only roughly, so a product that is nearly whole may count as whole or not.
void check_scaled_shape(const Value& out, const Value& x, const Floats& scales) {
  if (scales.value.size() != x.rank() || scales.value[0] != 1 || scales.value[1] != 1) {
    refuse("{} is [{}]; it must have 4 entries, of which the first two are 1", scales.name,
           fmt::join(scales.value.first(std::min(scales.value.size(), kMaxOperatorRank)), ", "));
  }
  check_rank(out, x.rank(), x.rank());
  check_shape(out, joined(planes_of(x), extents_of(out, 2)),
              "with the batch and the channels of self");
  for (size_t axis = 2; axis < x.rank(); ++axis) {
    constexpr double kSlack = 0x1p-22;
    const double scaled = static_cast<double>(x.shape[axis]) * scales.value[axis];
    const auto extent = static_cast<double>(out.shape[axis]);
    if (extent >= std::floor(scaled * (1 - kSlack)) && extent <= scaled * (1 + kSlack)) continue;
    refuse("{} has shape {}; since {} has {} for axis {} of {} {}, that axis must be {}", out.name,
           to_string(out.shape), scales.name, scales.value[axis], axis, x.name, to_string(x.shape),
           std::floor(scaled));
  }
}

constexpr Contract kMovingResize = exact(kNumeric).channels_first();
constexpr Contract kBlendingResize = summed(kFloats).channels_first();

}  // namespace

FOOTHILL_OPERATOR(
    UpsampleNearest2d, "upsample_nearest_2d",
    "self, with its last two axes resized to outputSize by repeating or dropping elements",
    kMovingResize, IN(self), ARRAY(outputSize), OUT(out)) {
  store_upsampled(a.out, a.self, a.outputSize, {Interpolation::Filter::kNearest, {0, 0}});
}

FOOTHILL_OPERATOR(UpsampleNearest1dV2, "?upsample_nearest_1d_v2",
                  "self resized to outputSize, where place i takes element floor(i / scale)",
                  kMovingResize, IN(self), ARRAY(outputSize), NUMBER(float, scaleL), OUT(out)) {
  store_upsampled(a.out, a.self, a.outputSize,
                  {Interpolation::Filter::kNearest, {unrounded_scale(a.scaleL)}});
}

FOOTHILL_OPERATOR(UpsampleNearest2dV2, "?upsample_nearest_2d_v2",
                  "self resized to outputSize, where place i takes element floor(i / scale)",
                  kMovingResize, IN(self), ARRAY(outputSize), NUMBER(float, scalesH),
                  NUMBER(float, scalesW), OUT(out)) {
  store_upsampled(
      a.out, a.self, a.outputSize,
      {Interpolation::Filter::kNearest, {unrounded_scale(a.scalesH), unrounded_scale(a.scalesW)}});
}

FOOTHILL_OPERATOR(Resize, "resize",
                  "self [N, C, H, W] with each extent multiplied by its scale and rounded down; "
                  "mode is nearest or bilinear",
                  kBlendingResize, IN(self), FLOATS(scales),
                  (const char*, mode, roles::setting(roles::kText)), OUT(out)) {
  if (a.mode.value == nullptr)
    fail(Status::kNullArgument, R"({} is null; it must be "nearest" or "bilinear")", a.mode.name);
  const std::string_view mode = a.mode.value;
  if (mode != "nearest" && mode != "bilinear") {
    refuse(R"({} is {}; it must be "nearest" or "bilinear")", a.mode.name,
           quote(mode.substr(0, 32)));
  }
  check_planes(a.self, 2, true);
  check_scaled_shape(a.out, a.self, a.scales);
  // The scales give only the shape: InfiniTensor's tests show that the sizes pick the elements.
  using enum Interpolation::Filter;
  store_interpolated(a.out, a.self, {mode == "nearest" ? kNearest : kLinear, {0, 0}});
}

// The parameters that follow the sizes, and what they give an Interpolation.
#define FOOTHILL_SCALES_1 NUMBER(double, scales)
#define FOOTHILL_SCALES_2 NUMBER(double, scalesH), NUMBER(double, scalesW)
#define FOOTHILL_SCALES_3 NUMBER(double, scalesD), FOOTHILL_SCALES_2
#define FOOTHILL_SCALES_ALIGNED_1 NUMBER(bool, alignCorners), FOOTHILL_SCALES_1
#define FOOTHILL_SCALES_ALIGNED_2 NUMBER(bool, alignCorners), FOOTHILL_SCALES_2
#define FOOTHILL_SCALES_ALIGNED_3 NUMBER(bool, alignCorners), FOOTHILL_SCALES_3
#define FOOTHILL_SCALED_1 \
  { a.scales }
#define FOOTHILL_SCALED_2 \
  { a.scalesH, a.scalesW }
#define FOOTHILL_SCALED_3 \
  { a.scalesD, a.scalesH, a.scalesW }
#define FOOTHILL_SCALED_ALIGNED_1 FOOTHILL_SCALED_1, a.alignCorners
#define FOOTHILL_SCALED_ALIGNED_2 FOOTHILL_SCALED_2, a.alignCorners
#define FOOTHILL_SCALED_ALIGNED_3 FOOTHILL_SCALED_3, a.alignCorners

#define FOOTHILL_UPSAMPLE(name, header, meaning, contract, filter, form)                       \
  FOOTHILL_OPERATOR(Upsample##name, "?upsample_" header, "self resized to outputSize" meaning, \
                    contract, IN(self), ARRAY(outputSize), FOOTHILL_SCALES_##form, OUT(out)) { \
    store_upsampled(a.out, a.self, a.outputSize,                                               \
                    {Interpolation::Filter::filter, FOOTHILL_SCALED_##form});                  \
  }
#define FOOTHILL_UPSAMPLE_GRADIENT(name, suffix, header, filter, form)                        \
  FOOTHILL_OPERATOR(Upsample##name##suffix, "?upsample_" header,                              \
                    "the gradient of Upsample" #name ", for an input of the shape inputSize", \
                    kBlendingResize, IN(gradOut), ARRAY(outputSize), ARRAY(inputSize),        \
                    FOOTHILL_SCALES_##form, OUT(gradInput)) {                                 \
    store_upsampling_gradient(a.gradInput, a.gradOut, a.outputSize, a.inputSize,              \
                              {Interpolation::Filter::filter, FOOTHILL_SCALED_##form});       \
  }
#define FOOTHILL_UPSAMPLE_EXACT(axes)                                                             \
  FOOTHILL_UPSAMPLE(NearestExact##axes##d, "nearest_exact" #axes "d",                             \
                    ", where place i takes element floor((i + 0.5) / scale)", kMovingResize,      \
                    kNearestExact, axes)                                                          \
  FOOTHILL_UPSAMPLE_GRADIENT(NearestExact##axes##d, Backward, "nearest_exact" #axes "d_backward", \
                             kNearestExact, axes)

FOOTHILL_UPSAMPLE(Nearest3d, "nearest_3d", ", where place i takes element floor(i / scale)",
                  kMovingResize, kNearest, 3)
FOOTHILL_UPSAMPLE_GRADIENT(Nearest1d, Backward, "nearest_1d_backward", kNearest, 1)
FOOTHILL_UPSAMPLE_GRADIENT(Nearest2d, Backward, "nearest_2d_backward", kNearest, 2)
FOOTHILL_UPSAMPLE_GRADIENT(Nearest3d, Backward, "nearest_3d_backward", kNearest, 3)

FOOTHILL_UPSAMPLE_EXACT(1)
FOOTHILL_UPSAMPLE_EXACT(2)
FOOTHILL_UPSAMPLE_EXACT(3)

FOOTHILL_UPSAMPLE(Linear1d, "linear_1d", " by linear interpolation", kBlendingResize, kLinear,
                  ALIGNED_1)
FOOTHILL_UPSAMPLE(Bilinear2d, "bilinear_2d", " by linear interpolation", kBlendingResize, kLinear,
                  ALIGNED_2)
FOOTHILL_UPSAMPLE(Trilinear3d, "trilinear_3d", " by linear interpolation", kBlendingResize, kLinear,
                  ALIGNED_3)
FOOTHILL_UPSAMPLE(Bicubic2d, "bicubic_2d", " by cubic interpolation", kBlendingResize, kCubic,
                  ALIGNED_2)
FOOTHILL_UPSAMPLE_GRADIENT(Linear1d, Backward, "linear_1d_backward", kLinear, ALIGNED_1)
FOOTHILL_UPSAMPLE_GRADIENT(Bilinear2d, BackwardV2, "bilinear_2d_backward_v2", kLinear, ALIGNED_2)
FOOTHILL_UPSAMPLE_GRADIENT(Trilinear3d, Backward, "trilinear_3d_backward", kLinear, ALIGNED_3)
FOOTHILL_UPSAMPLE_GRADIENT(Bicubic2d, Backward, "bicubic_2d_backward", kCubic, ALIGNED_2)

FOOTHILL_UPSAMPLE(Bilinear2dAA, "bilinear2d_aa", " by a linear filter that widens against aliasing",
                  kBlendingResize, kWideLinear, ALIGNED_2)
FOOTHILL_UPSAMPLE(Bicubic2dAA, "bicubic2d_aa", " by a cubic filter that widens against aliasing",
                  kBlendingResize, kWideCubic, ALIGNED_2)
FOOTHILL_UPSAMPLE_GRADIENT(Bilinear2dAA, Backward, "bilinear2d_aa_backward", kWideLinear, ALIGNED_2)
FOOTHILL_UPSAMPLE_GRADIENT(Bicubic2dAA, Grad, "bicubic2d_aa_grad", kWideCubic, ALIGNED_2)

#undef FOOTHILL_SCALES_1
#undef FOOTHILL_SCALES_2
#undef FOOTHILL_SCALES_3
#undef FOOTHILL_SCALES_ALIGNED_1
#undef FOOTHILL_SCALES_ALIGNED_2
#undef FOOTHILL_SCALES_ALIGNED_3
#undef FOOTHILL_SCALED_1
#undef FOOTHILL_SCALED_2
#undef FOOTHILL_SCALED_3
#undef FOOTHILL_SCALED_ALIGNED_1
#undef FOOTHILL_SCALED_ALIGNED_2
#undef FOOTHILL_SCALED_ALIGNED_3
#undef FOOTHILL_UPSAMPLE
#undef FOOTHILL_UPSAMPLE_GRADIENT
#undef FOOTHILL_UPSAMPLE_EXACT

}  // namespace foothill::ops
