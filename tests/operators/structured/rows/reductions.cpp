// Reductions and scans.
#include <aclnnop/aclnn_ops.h>

#include <cmath>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

// The large cases take the inner axis, the outer ones, all, the middle one, and those around it.
Shape draw_axes(Case& c, std::string_view name, int64_t rank) {
  Shape axes = c.permutation(std::max<int64_t>(rank, 1));
  axes.resize(c.integer(0, std::ssize(axes)));
  if (c.is_large()) axes = std::array<Shape, 5>{{{2}, {0, 1}, {}, {1}, {2, 0}}}[c.turn() % 5];
  Shape spelled = axes;
  for (int64_t& axis : spelled) axis = c.spell_axis(axis, rank);
  c.set_array(name, spelled);
  return axes;
}

// The size of the partial sums of `terms` values, times the growth of their error.
Real scale_of_sum(int64_t terms) { return 3 * (terms + 1) * std::sqrt(Real(terms + 1)); }

// Sets `dtype`, and gives self as the sum reads it.
Array draw_summands(Case& c, const Shape& shape, aclDataType dtype) {
  c.set("dtype", dtype);
  // Positive terms show a narrow accumulator, and a negative float saturates in a UINT8.
  Array self = c.input("self", shape, c.is_large() || dtype == ACL_UINT8 ? Range{0, 3} : Range{});
  if (traits(c.call["self"].tensors[0].dtype).kind > traits(dtype).kind) {
    for (Value& value : self.values) value = cast_to(dtype, value);
  }
  return self;
}

void draw_arg_max(Case& c) {
  Shape shape = c.shape(0, 8);
  const int64_t axis = c.set_axis("dim", std::ssize(shape));
  if (!shape.empty() && shape[axis] == 0) shape[axis] = 2;
  const Array self = c.input("self", shape, {-9, 9, 0.5, c.one_in(2)});
  const auto first_largest = [](const Line& line) {
    size_t best = 0;
    for (size_t i = 1; i < line.size() && !std::isnan(line[best].real()); ++i) {
      if (std::isnan(line[i].real()) || line[i].real() > line[best].real()) best = i;
    }
    return Value(best);
  };
  c.output("out", reduce(self, {axis}, c.set_flag("keepDim"), first_largest), 0,
           c.pick_dtype(kIndices));
}

void draw_cumsum(Case& c) {
  const aclDataType dtype = c.next_dtype();
  const Array self = draw_summands(c, c.shape(0, 8), dtype);
  const int64_t axis = c.set_axis("dim", self.rank());
  const auto running = [](const Line& line) {
    Line sums = line;
    for (size_t i = 1; i < sums.size(); ++i) sums[i] += sums[i - 1];
    return sums;
  };
  c.output("out", map_lines(self, axis, self.extent(axis), running),
           scale_of_sum(self.extent(axis)), dtype);
}

void draw_mean(Case& c) {
  const bool keeps = kInexact.contains(c.dtype()) && !c.is_mixed();
  const aclDataType dtype = keeps ? c.dtype() : c.pick_dtype(kInexact);
  const Array self = draw_summands(c, c.shape(0, 8), dtype);
  const auto mean = [](const Line& line) { return sum_of(line) / Real(line.size()); };
  c.output("out", reduce(self, draw_axes(c, "dim", self.rank()), c.set_flag("keepDim"), mean),
           3 * std::sqrt(Real(self.values.size() + 1)), dtype);
}

void draw_sum(Case& c) {
  const aclDataType dtype = c.next_dtype();
  const bool is_huge = c.is_large() && c.turn() == 4;
  const Array self = draw_summands(c, is_huge ? Shape{1, 1, 1000003} : c.shape(0, 8), dtype);
  c.output("out", reduce(self, draw_axes(c, "dims", self.rank()), c.set_flag("keepDims"), sum_of),
           scale_of_sum(count_of(self.shape)), dtype);
}

Value p_norm(const Line& line, double p) {
  Real sum = 0;
  double least = HUGE_VAL;
  double most = 0;
  for (const Value& value : line) {
    const double magnitude = std::abs(std::complex<double>(value));
    least = std::min(least, magnitude);
    most = std::max(most, magnitude);
    sum += p == 0 ? static_cast<double>(magnitude != 0) : std::pow(magnitude, p);
  }
  if (std::isinf(p)) return p > 0 ? most : least;
  return p == 0 ? sum : std::pow(sum, 1 / Real(p));
}

void draw_norm(Case& c) {
  const Array self = c.input("self", c.shape(0, 8), {-3, 3, c.one_in(3) ? 0.5 : 0});
  const bool is_usual = self.values.empty() || c.one_in(2);
  const Real p = c.set_scalar("p", is_usual ? c.pick_real({0, 1, 2, 2, 3, 0.5})
                                            : c.pick_real({kInfinity, -kInfinity, -1, -2.5, 2}));
  const Array norms =
      reduce(self, draw_axes(c, "dim", self.rank()), c.set_flag("keepDim"),
             [&](const Line& line) { return p_norm(line, static_cast<double>(p)); });
  const bool keeps = kFloating.contains(c.dtype()) && !c.is_mixed();
  c.output("out", norms, (norms.peak() + 1) * std::sqrt(Real(self.values.size() + 1)),
           keeps ? c.dtype() : c.pick_dtype(kFloating));
}

void draw_prelu_backward(Case& c) {
  const Shape shape = c.shape(1, 5);
  const bool is_shared = shape.size() < 2 || shape[1] == 0 || c.one_in(3);
  const Array gradient = c.input("gradOutput", shape);
  const Array self = c.input("self", shape, {-3, 3, 0.25});
  const Array weight = c.input("weight", {is_shared ? 1 : shape[1]});
  Array sums{weight.shape, Line(weight.values.size())};
  const auto element = [&](Shape& index) {
    if (self.at(index).real() > 0) return gradient.at(index);
    const int64_t channel = is_shared ? 0 : index[1];
    sums.values[channel] += self.at(index) * gradient.at(index);
    return weight.values[channel] * gradient.at(index);
  };
  c.output("gradInput", tabulate(shape, element), 1);
  c.output("gradWeight", sums, Real(count_of(shape)) / weight.extent(0) + 9);
}

}  // namespace

std::vector<Row> reduction_rows() {
  return {
      {STRUCTURED(ArgMax), draw_arg_max, kReals, Mixing::kSame, 4, kIndices},
      {STRUCTURED(Cumsum), draw_cumsum, kOrdinary, Mixing::kInDouble, 3},
      {STRUCTURED(Mean), draw_mean, kOrdinary, Mixing::kInDouble, 3, kInexact},
      {STRUCTURED(Norm), draw_norm, kInexact, Mixing::kInDouble, 3, kFloating},
      {STRUCTURED(PreluBackward), draw_prelu_backward, kFloating, Mixing::kAny},
      {STRUCTURED(ReduceSum), draw_sum, kOrdinary, Mixing::kInDouble, 6},
  };
}

}  // namespace foothill::test::structured
