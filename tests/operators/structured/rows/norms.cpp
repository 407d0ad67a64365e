// Norms and softmax.
#include <aclnnop/aclnn_ops.h>

#include <cmath>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

struct Normalized {
  Array values;
  Array mean;
  Array rstd;
  Real scale;
};

// Each element of `groups` stands for a run of consecutive elements of x.
Normalized normalize(const Array& x, const Shape& groups, bool centres, Real epsilon) {
  Normalized result{x, {groups, {}}, {groups, {}}, 0};
  const int64_t length = count_of(x.shape) / std::max<int64_t>(count_of(groups), 1);
  for (int64_t group = 0; group < count_of(groups); ++group) {
    const std::span<Value> run(&result.values.values[group * length], length);
    Real mean = 0;
    Real squares = 0;
    for (const Value& value : run) mean += centres ? value.real() / length : 0;
    for (const Value& value : run) squares += (value.real() - mean) * (value.real() - mean);
    const Real rstd = 1 / std::sqrt(squares / length + epsilon);
    for (Value& value : run) value = (value - mean) * rstd;
    result.mean.values.emplace_back(mean);
    result.rstd.values.emplace_back(rstd);
  }
  // An error in the mean grows by rstd.
  result.scale = 4 + std::sqrt(Real(length)) / 4 + (centres ? x.peak() * result.rstd.peak() : 0);
  return result;
}

struct Split {
  Shape whole;
  Shape outer;
  Shape inner;  // never empty
};

Split draw_split(Case& c) {
  Shape shape = c.shape(1, 7);
  const int64_t outer = c.is_large() ? 2 - c.turn() % 3 : c.integer(0, std::ssize(shape) - 1);
  std::replace(shape.begin() + outer, shape.end(), 0, 3);
  return {shape, Shape(shape.begin(), shape.begin() + outer), part_of(shape, outer)};
}

Real draw_epsilon(Case& c, std::string_view name) {
  return c.set_real(name, c.pick_real({1e-5, 1e-3, 0.5}));
}

// Draws a weight and a bias, or leaves them null. `spread` is the shape that they broadcast as.
Array draw_affine(Case& c, const Array& x, std::string_view weight_name, std::string_view bias_name,
                  const Shape& shape, const Shape& spread) {
  const Array weight =
      c.one_in(3) ? Array{{}, {1}} : Array{spread, c.input(weight_name, shape).values};
  const Array bias = c.one_in(3) ? Array{{}, {0}} : Array{spread, c.input(bias_name, shape).values};
  return tabulate(x.shape, [&](Shape& i) { return x.at(i) * weight.at(i).real() + bias.at(i); });
}

void finish_rms_norm(Case& c, const Array& x, const Split& split) {
  const Array gamma = c.input("gamma", split.inner);
  const Normalized norm = normalize(x, split.outer, false, draw_epsilon(c, "epsilon"));
  c.output("yOut",
           tabulate(x.shape, [&](Shape& i) { return norm.values.at(i) * gamma.at(i).real(); }),
           norm.scale);
  c.statistic("rstdOut", norm.rstd, norm.scale);
}

void draw_rms_norm(Case& c) {
  const Split split = draw_split(c);
  finish_rms_norm(c, c.input("x", split.whole), split);
}

void draw_add_rms_norm(Case& c) {
  constexpr Range kExactSums{-4, 4, 1.0 / 16};
  const Split split = draw_split(c);
  const Array x1 = c.input("x1", split.whole, kExactSums);
  const Array x2 = c.input("x2", split.whole, kExactSums);
  const Array sum = tabulate(split.whole, [&](Shape& i) { return x1.at(i) + x2.at(i); });
  finish_rms_norm(c, sum, split);
  c.output("xOut", sum);
  for (const char* addend : {"x1", "x2"}) c.call[addend].tensors[0].can_widen_the_call = false;
}

void draw_layer_norm(Case& c) {
  const Split split = draw_split(c);
  // Far from zero, a variance from the mean of the squares would cancel.
  const Array x = c.input("input", split.whole, c.one_in(4) ? Range{200, 208} : Range{});
  c.set_array("normalizedShape", split.inner);
  const Normalized norm = normalize(x, split.outer, true, draw_epsilon(c, "eps"));
  c.output("out",
           draw_affine(c, norm.values, "weightOptional", "biasOptional", split.inner, split.inner),
           norm.scale);
  c.statistic("meanOutOptional", norm.mean, norm.scale);
  c.statistic("rstdOutOptional", norm.rstd, norm.scale);
}

void draw_group_norm(Case& c) {
  const int64_t batch = c.set("N", c.extent(3));
  const int64_t groups = c.set("group", c.is_large() ? 4 : c.integer(1, 4));
  const int64_t channels = c.set("C", groups * (c.is_large() ? 5 : c.integer(1, 3)));
  Shape plane(c.integer(0, 3));
  for (int64_t& size : plane) size = c.integer(1, 7);
  if (c.is_large()) plane = {61, 67};
  c.set("HxW", count_of(plane));
  const Array x = c.input("self", joined({batch, channels}, plane));
  const Normalized norm = normalize(x, {batch, groups}, true, draw_epsilon(c, "eps"));
  const Shape spread = joined({channels}, Shape(plane.size(), 1));
  c.output("out", draw_affine(c, norm.values, "gammaOptional", "betaOptional", {channels}, spread),
           norm.scale);
  c.statistic("meanOut", norm.mean, norm.scale);
  c.statistic("rstdOut", norm.rstd, norm.scale);
}

Real exp_in_double(Real x) { return std::exp(static_cast<double>(x)); }

Line softmax_of(const Line& line) {
  Real most = -kInfinity;
  for (const Value& value : line) most = std::max(most, value.real());
  Line result = line;
  for (Value& value : result) value = exp_in_double(value.real() - most);
  const Real sum = sum_of(result).real();
  for (Value& value : result) value /= sum;
  return result;
}

// exp overflows on some of these, unless the largest is subtracted first.
Range draw_logits(Case& c) { return c.one_in(4) ? Range{-200, 200} : Range{-6, 6}; }

void draw_softmax(Case& c) {
  const Array self = c.input("self", c.shape(0, 8), draw_logits(c));
  const int64_t axis = c.set_axis("dim", self.rank());
  const Array result = map_lines(self, axis, self.extent(axis), softmax_of);
  c.output("out", result, result.peak());
}

void draw_cross_entropy(Case& c) {
  Shape shape = c.shape(2, 2);
  shape[1] = std::max<int64_t>(shape[1], 1);
  const Array features = c.input("features", shape, draw_logits(c));
  const Array labels = c.input("labels", shape, {0, 1});
  const Array chances = map_lines(features, 1, shape[1], softmax_of);
  const Array terms = tabulate(shape, [&](Shape& i) {
    return -labels.at(i) * Real(std::log(static_cast<double>(chances.at(i).real())));
  });
  c.output("loss", reduce(terms, {1}, false, sum_of), shape[1] * (features.peak() + 1));
  c.output("backprop", tabulate(shape, [&](Shape& i) { return chances.at(i) - labels.at(i); }), 1);
}

}  // namespace

std::vector<Row> norm_rows() {
  return {
      {STRUCTURED(AddRmsNorm), draw_add_rms_norm, kFloating, Mixing::kAny},
      {STRUCTURED(GroupNorm), draw_group_norm, kFloating, Mixing::kAny},
      {STRUCTURED(LayerNorm), draw_layer_norm, kFloating, Mixing::kAny, 3},
      {STRUCTURED(RmsNorm), draw_rms_norm, kFloating, Mixing::kAny, 3},
      {STRUCTURED(Softmax), draw_softmax, kFloating, Mixing::kAny, 4},
      {STRUCTURED(SoftmaxCrossEntropyWithLogits), draw_cross_entropy, kFloating, Mixing::kAny},
  };
}

}  // namespace foothill::test::structured
