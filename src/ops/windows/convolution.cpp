// Convolution, its transpose, and their gradients.
#include <algorithm>
#include <array>

#include "ops/operator.h"
#include "ops/windows/geometry.h"
#include "ops/windows/wide_convolution.h"

namespace foothill::ops {
namespace {

// With this limit, no offset in a window overflows 64 bits.
void check_small_enough(const Value& tensor) {
  if (tensor.count <= INT32_MAX) return;
  refuse("{} has {} elements; a convolution takes fewer than 2^31", tensor.name, tensor.count);
}

// The weight as [groups, outputs, inputs, kernel...].
Value filters_of(const Value& weight, const Value& input, Integer groups, bool transposed) {
  check_rank(weight, input.rank(), input.rank());
  const int64_t channels = input.shape[1];
  if (groups.value < 1 || channels % groups.value != 0 || weight.shape[0] % groups.value != 0) {
    refuse(
        "{} is {}; it must be a positive divisor of the {} channels of {}, and of the first axis "
        "of {} {}",
        groups.name, groups.value, channels, input.name, weight.name, to_string(weight.shape));
  }
  const Value grouped = weight.split(0, groups.value, weight.shape[0] / groups.value);
  Value filters = transposed ? grouped.moved(2, 1) : grouped;
  if (filters.shape[2] != channels / groups.value) {
    refuse("{} has shape {}; since {} has {} channels in {} groups, axis {} must be {}",
           weight.name, to_string(weight.shape), input.name, channels, groups.value,
           transposed ? 0 : 1, transposed ? channels : channels / groups.value);
  }
  for (size_t axis = 2; axis < weight.rank(); ++axis) {
    if (weight.shape[axis] >= 1 && weight.shape[axis] <= kMaxWindowNumber) continue;
    refuse("{} has shape {}; each axis of its kernel must be from 1 to {}", weight.name,
           to_string(weight.shape), kMaxWindowNumber);
  }
  return filters;
}

Dims checked_output_padding(const Integers& given, const WindowGeometry& window, bool transposed) {
  const size_t axes = window.kernel.size();
  const Dims zero = dims_of({0});
  Dims padding = per_axis({given.name, given.value.empty() ? zero : given.value}, axes, 0);
  for (size_t axis = 0; axis < axes; ++axis) {
    if (padding[axis] < (transposed ? std::max(window.stride[axis], window.dilation[axis]) : 1)) {
      continue;
    }
    refuse("{} is {}; it must be {}", given.name, text_of(given),
           transposed ? "below the stride or the dilation" : "0, unless transposed is set");
  }
  return padding;
}

Dims transposed_extents(const Value& input, const WindowGeometry& window,
                        const Dims& output_padding) {
  Dims cropped;
  for (size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const int64_t steps = std::max<int64_t>(input.shape[2 + axis] - 1, 0);
    const int64_t whole =
        saturated_sum(saturated_product(steps, window.stride[axis]), window.span(axis));
    cropped.push_back(saturated_sum(whole, output_padding[axis]) - 2 * window.padding[axis]);
    if (input.shape[2 + axis] > 0 && cropped.back() > 0) continue;
    refuse("{} has shape {}, of which padding {} leaves nothing; each axis must keep an element",
           input.name, to_string(input.shape), to_string(window.padding));
  }
  return cropped;
}

// The checked arguments of a convolution.
struct Convolved {
  WindowGeometry window;
  bool transposed;
  Value input;
  Value filters;
  Dims shape;  // of the result
};

struct ConvolutionSettings {
  Integers stride;
  Integers padding;
  Integers dilation;
  bool transposed;
  Integers output_padding;
  Integer groups;
};

Convolved checked_convolution(const Value& input, const Value& weight,
                              const ConvolutionSettings& settings) {
  const auto& [stride, padding, dilation, transposed, output_padding, groups] = settings;
  check_rank(input, 3, 5);
  const size_t axes = input.rank() - 2;
  const Value filters = filters_of(weight, input, groups, transposed);
  const WindowGeometry window =
      geometry_of(extents_of(weight, axes), per_axis(stride, axes, 1),
                  padding_per_axis(padding, axes), per_axis(dilation, axes, 1));
  const Dims extra = checked_output_padding(output_padding, window, transposed);
  const int64_t channels = saturated_product(groups.value, filters.shape[1]);
  return {window, transposed, input, filters,
          joined(dims_of({input.shape[0], channels}),
                 transposed ? transposed_extents(input, window, extra)
                            : places_of(window, input, weight.name, false))};
}

// Of `input` [time, batch, inputs] and `weight` [kernel, inputs, outputs], with the channels first.
Convolved checked_time_first(const Value& input, const Value& weight, Integer pad) {
  check_rank(input, 3, 3);
  check_rank(weight, 3, 3);
  check_shape(weight, dims_of({weight.shape[0], input.shape[2], weight.shape[2]}),
              fmt::format("with the channels of {} on axis 1", input.name));
  const int64_t padding = checked_between(pad, 0, kMaxWindowNumber);
  const int64_t longest = std::min(saturated_sum(input.shape[0], 2 * padding), kMaxWindowNumber);
  if (input.shape[0] == 0 || weight.shape[0] == 0 || weight.shape[0] > longest) {
    refuse(
        "{} has shape {}, and {} has {}; neither's first axis may be empty, and with {} {} the "
        "kernel may be {} long at most",
        weight.name, to_string(weight.shape), input.name, to_string(input.shape), pad.name, padding,
        longest);
  }
  const Dims one = ones_for(1);
  const Dims sides = dims_of({padding});
  return checked_convolution(input.moved_last(0), weight.permuted(dims_of({2, 1, 0})),
                             {{"", one}, {pad.name, sides}, {"", one}, false, {}, {"", 1}});
}

DType convolution_dtype(const Value& x, const Value& y) {
  if (x.dtype == DType::kInt64) return x.dtype;
  return working_dtype({x.dtype, y.dtype, x.formula->working()});
}

Value zeros_or_bias(Formula& f, const Dims& shape, const Value& bias) {
  return (bias ? bias.padded_to_rank(shape.size() - 1) : f.full({}, Scalar::of(0.0F)))
      .broadcast_to(shape);
}

Value convolve_floats(const Primitive& primitive, const Dims& shape, const Value& x, const Value& y,
                      const Value& bias = {}) {
  Formula& f = *x.formula;
  Value result = f.new_result(DType::kFloat, shape, {.any_strides = false});
  f.add(primitive, 0, {dense(x, x.dtype), dense(y, y.dtype), dense(bias, DType::kFloat)}, {result});
  return result;
}

Value convolve(const Convolution& how, const Dims& shape, const Value& x, const Value& filters,
               const Value& bias = {}) {
  if (x.count == 0 || filters.count == 0) return zeros_or_bias(*x.formula, shape, bias);
  const DType compute = convolution_dtype(x, filters);
  if (compute == DType::kFloat)
    return convolve_floats(how, shape, x, how.transposed ? filters.moved_last(2) : filters, bias);
  const Value result = wide_convolution(how, compute, shape, x, filters);
  return bias ? result + bias.padded_to_rank(shape.size() - 1) : result;
}

// The gradient of a complex product takes the other factor's conjugate.
Value conjugate_factor(const Value& x) {
  if (kind_of(x.dtype) != Kind::kComplex) return x;
  const Value real = cast(x, DType::kDouble);
  return real - x + real;
}

Value input_gradient(const Convolved& forward, const Value& slopes) {
  const Value& input = forward.input;
  const Value filters = conjugate_factor(forward.filters).moved(2, 1);
  if (!forward.transposed) return convolve({forward.window, true}, input.shape, slopes, filters);
  // An output padding of a stride or more gives the window places that the input lacks.
  const Dims places = places_of(forward.window, slopes, "weight", false);
  Value result = convolve({forward.window, false}, joined(part_of(input.shape, 0, 2), places),
                          slopes, filters);
  for (size_t axis = 2; axis < input.rank(); ++axis)
    result = result.sliced(axis, 0, input.shape[axis]);
  return result;
}

// A transposed convolution is the gradient of a plain one, whose two sides it swaps.
Value filter_gradient(const Convolved& forward, const Value& slopes) {
  const Dims shape = (forward.transposed ? forward.filters.moved(2, 1) : forward.filters).shape;
  const Value input = conjugate_factor(forward.input);
  const Value& x = forward.transposed ? slopes : input;
  const Value& y = forward.transposed ? input : slopes;
  if (x.count == 0 || y.count == 0) return zeros_or_bias(*x.formula, shape, {});
  const DType compute = convolution_dtype(x, y);
  return compute == DType::kFloat ? convolve_floats(FilterGradient{forward.window}, shape, x, y)
                                  : wide_filter_gradient(forward.window, compute, shape, x, y);
}

void check_one_kind(const Value& model, std::initializer_list<Value> others) {
  for (const Value& other : others) {
    if (!other || kind_of(other.dtype) == kind_of(model.dtype)) continue;
    refuse("{} is {}, and {} is {}; both must be floating, both complex or both INT64", other.name,
           name_of(other.dtype), model.name, name_of(model.dtype));
  }
}

void store_convolved(const Value& out, const Convolved& forward, const Value& bias) {
  const auto& [window, transposed, input, filters, shape] = forward;
  check_one_kind(input, {filters, bias, out});
  check_shape(bias, dims_of({shape[1]}), "one for each channel of the result");
  check_shape(out, shape, "that of the convolution");
  if (out.count == 0) return;
  for (const Value* tensor : {&input, &filters, &out}) check_small_enough(*tensor);
  store(out, convolve({window, transposed}, shape, input, filters, bias));
}

// The gradients are those of the input, the weight and the bias, and may be absent.
void store_convolution_gradients(const std::array<Value, 3>& gradients, const Convolved& forward,
                                 const Value& slopes) {
  const auto& [dx, dw, db] = gradients;
  check_one_kind(forward.input, {forward.filters, slopes, dx, dw, db});
  check_shape(slopes, forward.shape, "that of the convolution");
  for (const Value* tensor : {&forward.input, &forward.filters, &slopes})
    check_small_enough(*tensor);
  const DType compute = convolution_dtype(slopes, slopes);
  const Value dy = dense(slopes, compute == DType::kFloat ? slopes.dtype : compute);
  if (dx) store(dx, input_gradient(forward, dy), "the shape of input");
  if (dw) store_flat(dw, filter_gradient(forward, dy));
  store_flat(db, sum(slopes, joined(dims_of({0}), axes_between(2, dy.rank()))));
}

constexpr Contract kConvolving = summed(kInexact | DTypeSet{DType::kInt64}).with_workspace();
constexpr Contract kConvolutionGradient = summed(kInexact).with_workspace();

}  // namespace

FOOTHILL_OPERATOR(
    Convolution, "convolution",
    "input convolved with weight over one to three axes, or the transpose of that, plus bias",
    kConvolving.channels_first(), IN(input), IN(weight), OPTIONAL(IN(biasOptional)), ARRAY(stride),
    ARRAY(padding), ARRAY(dilation), NUMBER(bool, transposed), OPTIONAL(ARRAY(outputPadding)),
    NUMBER(int64_t, groups), OUT(output), NUMBER(int8_t, cubeMathType)) {
  check_cube_math_type(a.cubeMathType);
  const Convolved forward = checked_convolution(
      a.input, a.weight,
      {a.stride, a.padding, a.dilation, a.transposed, a.outputPadding, a.groups});
  store_convolved(a.output, forward, a.biasOptional);
}

FOOTHILL_OPERATOR(ConvolutionBackward, "?convolution_backward",
                  "the gradient of Convolution with respect to input; outputMask says which of the "
                  "three gradients to write",
                  kConvolutionGradient.channels_first(), IN(gradOutput), IN(input), IN(weight),
                  OPTIONAL(ARRAY(biasSizes)), ARRAY(stride), ARRAY(padding), ARRAY(dilation),
                  NUMBER(bool, transposed), OPTIONAL(ARRAY(outputPadding)), NUMBER(int64_t, groups),
                  FLAGS(outputMask), NUMBER(int8_t, cubeMathType), OPTIONAL(OUT(gradInput)),
                  OPTIONAL(OUT(gradWeight)), OPTIONAL(OUT(gradBias))) {
  check_cube_math_type(a.cubeMathType);
  const Convolved forward = checked_convolution(
      a.input, a.weight,
      {a.stride, a.padding, a.dilation, a.transposed, a.outputPadding, a.groups});
  const auto gradients = wanted(a.outputMask, a.gradInput, a.gradWeight, a.gradBias);
  check_same_shape(gradients[1], a.weight);
  store_convolution_gradients(gradients, forward, a.gradOutput);
}

FOOTHILL_OPERATOR(ConvDepthwise2d, "?convolution",
                  "Convolution over two axes, with a group for each channel of self",
                  kConvolving.channels_first(), IN(self), IN(weight), ARRAY(kernelSize),
                  OPTIONAL(IN(bias)), ARRAY(stride), ARRAY(padding), ARRAY(dilation), OUT(out),
                  NUMBER(int8_t, cubeMathType)) {
  check_cube_math_type(a.cubeMathType);
  check_rank(a.self, 4, 4);
  check_rank(a.weight, 4, 4);
  check_shape(a.weight, joined(dims_of({a.weight.shape[0], 1}), per_axis(a.kernelSize, 2, 1)),
              "with one input channel and a kernel of kernelSize");
  const Integer groups = {"axis 1 of self", a.self.shape[1]};
  store_convolved(
      a.out,
      checked_convolution(a.self, a.weight, {a.stride, a.padding, a.dilation, false, {}, groups}),
      a.bias);
}

FOOTHILL_OPERATOR(ConvTbc, "?convolution",
                  "self [time, batch, inputs] convolved with weight [kernel, inputs, outputs], "
                  "plus bias",
                  kConvolving, IN(self), IN(weight), IN(bias), NUMBER(int64_t, pad), OUT(output),
                  NUMBER(int8_t, cubeMathType)) {
  check_cube_math_type(a.cubeMathType);
  const Convolved forward = checked_time_first(a.self, a.weight, a.pad);
  check_shape(a.output, dims_of({forward.shape[2], forward.shape[0], forward.shape[1]}),
              "that of the convolution");
  store_convolved(a.output.moved_last(0), forward, a.bias);
}

FOOTHILL_OPERATOR(ConvTbcBackward, "?convolution_backward",
                  "the gradients of ConvTbc, where self is that of its result",
                  kConvolutionGradient, IN(self), IN(input), IN(weight), IN(bias),
                  NUMBER(int64_t, pad), NUMBER(int8_t, cubeMathType), OUT(gradInput),
                  OUT(gradWeight), OUT(gradBias)) {
  check_cube_math_type(a.cubeMathType);
  const Convolved forward = checked_time_first(a.input, a.weight, a.pad);
  check_shape(a.self, dims_of({forward.shape[2], forward.shape[0], forward.shape[1]}),
              "that of the convolution");
  check_shape(a.bias, dims_of({forward.shape[1]}), "one for each channel of the result");
  check_same_shape(a.gradInput, a.input);
  check_same_shape(a.gradWeight, a.weight);
  store_convolution_gradients(
      {a.gradInput.moved_last(0), a.gradWeight.permuted(dims_of({2, 1, 0})), a.gradBias}, forward,
      a.self.moved_last(0));
}

}  // namespace foothill::ops
