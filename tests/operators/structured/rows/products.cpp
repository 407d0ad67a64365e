// Matrix products.
#include <aclnnop/aclnn_ops.h>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

struct Sizes {
  int64_t m;
  int64_t k;
  int64_t n;
};

// A row's large cases take each of these twice, and then each count of rows from 1 to 20, with the
// weight in both layouts.
constexpr Sizes kLargeProducts[] = {{101, 1061, 75}, {1, 1100, 331},  {530, 70, 131},
                                    {3, 2112, 67},   {130, 288, 270}, {2, 8300, 9}};
constexpr int kLargeTurns = 4 * std::size(kLargeProducts);
constexpr int kEveryRowCount = kLargeTurns + 40;

Sizes draw_sizes(Case& c) {
  if (!c.is_large()) {
    return {c.extent(c.pick({4, 20})), c.extent(c.pick({4, 70})), c.extent(c.pick({4, 40}))};
  }
  if (c.turn() < kLargeTurns) return kLargeProducts[c.turn() / 2 % std::size(kLargeProducts)];
  return {(c.turn() - kLargeTurns) / 2 % 20 + 1, c.integer(33, 200), c.integer(17, 100)};
}

View weight_view(const Shape& shape, bool is_k_contiguous, int64_t padding) {
  Shape stored = shape;
  if (is_k_contiguous) std::swap(stored.end()[-1], stored.end()[-2]);
  View view = sliced(stored, 1, padding);
  if (is_k_contiguous) std::swap(view.strides.end()[-1], view.strides.end()[-2]);
  return {shape, view.strides};
}

Array draw_weight(Case& c, std::string_view name, const Shape& shape) {
  if (!c.is_large() || shape.size() < 2) return c.input(name, shape);
  return c.input(name, weight_view(shape, c.turn() % 2 == 0, c.pick({0, 0, 3})),
                 kUpToFloat.contains(c.dtype()) ? c.pick_dtype(kUpToFloat) : c.dtype());
}

Array transpose(const Array& matrix) {
  return tabulate({matrix.shape[1], matrix.shape[0]}, [&](Shape& i) {
    std::swap(i[0], i[1]);
    return matrix.at(i);
  });
}

// The batch axes of both broadcast to `batch`. Imaginary parts are dropped.
Array multiply_reals(const Array& a, const Array& b, const Shape& batch, Sizes s) {
  const std::vector<double> left = a.reals();
  const std::vector<double> right = b.reals();
  Array result{joined(batch, {s.m, s.n}), {}};
  for_each_index(joined(batch, {s.m}), [&](const Shape& index) {
    const size_t row = a.position(joined(index, {0}));
    Shape corner = joined(index, {0});
    corner.end()[-2] = 0;
    const double* const matrix = right.data() + b.position(corner);
    std::vector<double> sums(s.n);
    for (int64_t k = 0; k < s.k; ++k) {
      const double factor = left[row + k];
      for (int64_t n = 0; n < s.n; ++n) sums[n] += factor * matrix[k * s.n + n];
    }
    result.values.insert(result.values.end(), sums.begin(), sums.end());
  });
  return result;
}

Array imaginary_part(Array array) {
  for (Value& value : array.values) value = value.imag();
  return array;
}

Array multiply(const Case& c, const Array& a, const Array& b, const Shape& batch, Sizes s) {
  Array result = multiply_reals(a, b, batch, s);
  if (c.is_large()) return result;  // those are real
  const Array a_imaginary = imaginary_part(a);
  const Array b_imaginary = imaginary_part(b);
  const Line both = multiply_reals(a_imaginary, b_imaginary, batch, s).values;
  const Line left = multiply_reals(a_imaginary, b, batch, s).values;
  const Line right = multiply_reals(a, b_imaginary, batch, s).values;
  for (size_t i = 0; i < both.size(); ++i) {
    result.values[i] += Value(-both[i].real(), left[i].real() + right[i].real());
  }
  return result;
}

Real scale_of_product(Case& c, Sizes s) {
  c.set("cubeMathType", c.integer(0, 4));
  return s.k + 9;
}

void draw_mm(Case& c) {
  const Sizes s = draw_sizes(c);
  const Array self = c.input("self", {s.m, s.k});
  const Array mat2 = draw_weight(c, "mat2", {s.k, s.n});
  c.output("out", multiply(c, self, mat2, {}, s), scale_of_product(c, s));
}

void draw_mv(Case& c) {
  Sizes s = draw_sizes(c);
  s.n = 1;
  const Array self = draw_weight(c, "self", {s.m, s.k});
  const Array vec{{s.k, 1}, c.input("vec", {s.k}).values};
  c.output("out", {{s.m}, multiply(c, self, vec, {}, s).values}, scale_of_product(c, s));
}

void draw_batch_matmul(Case& c) {
  const Sizes s = draw_sizes(c);
  const int64_t batch = c.is_large() ? 2 : c.extent(4);
  const int64_t lone = c.integer(0, 3);
  const Array self = c.input("self", {lone == 0 ? 1 : batch, s.m, s.k});
  const Array mat2 = draw_weight(c, "mat2", {lone == 1 ? 1 : batch, s.k, s.n});
  c.output("out", multiply(c, self, mat2, {batch}, s), scale_of_product(c, s));
}

struct Batches {
  Shape left;
  Shape right;
  Shape both;
};

Batches draw_batches(Case& c, int64_t rank) {
  Batches batches;
  for (int64_t axis = 0; axis < rank; ++axis) {
    const int64_t size = c.extent(rank > 2 ? 2 : 3);
    const int64_t lone = c.integer(0, 3);
    // Leading axes of extent 1 are left out.
    if (lone != 0 || !batches.left.empty()) batches.left.push_back(lone == 0 ? 1 : size);
    if (lone != 1 || !batches.right.empty()) batches.right.push_back(lone == 1 ? 1 : size);
    batches.both.push_back(size);
  }
  return batches;
}

void draw_matmul(Case& c) {
  Sizes s = draw_sizes(c);
  const Batches batches = draw_batches(c, c.is_large() ? 1 : c.pick({0, 0, 1, 1, 2, 4}));
  const bool is_row = !c.is_large() && batches.left.empty() && c.one_in(3);
  const bool is_column = !c.is_large() && batches.right.empty() && c.one_in(3);
  s = {is_row ? 1 : s.m, s.k, is_column ? 1 : s.n};
  const Shape left = joined(batches.left, {s.m, s.k});
  const Shape right = joined(batches.right, {s.k, s.n});
  const Array self{left, c.input("self", is_row ? Shape{s.k} : left).values};
  const Array mat2{right, draw_weight(c, "mat2", is_column ? Shape{s.k} : right).values};
  Array result = multiply(c, self, mat2, batches.both, s);
  if (is_row) result.shape.erase(result.shape.end() - 2);
  if (is_column) result.shape.pop_back();
  c.output("out", result, scale_of_product(c, s));
}

void draw_gemm(Case& c) {
  const Sizes s = draw_sizes(c);
  const Array a = c.set("transA", c.pick({0, 0, 1, INT64_MIN})) != 0
                      ? transpose(c.input("A", {s.k, s.m}))
                      : c.input("A", {s.m, s.k});
  const Array b = c.set("transB", c.pick({0, 0, 1, int64_t{1} << 32})) != 0
                      ? transpose(draw_weight(c, "B", {s.n, s.k}))
                      : draw_weight(c, "B", {s.k, s.n});
  const Real alpha = c.set_real("alpha", c.pick_real({1, -0.75, 0}));
  const Real beta = c.set_real("beta", c.pick_real({1, 1.5, 0}));
  const Array addend = c.input("C", part_of(c.narrowed({s.m, s.n}), c.pick({0, 0, 1, 2})),
                               beta == 0 ? kAnything : Range{});
  const Array product = multiply(c, a, b, {}, s);
  const auto element = [&](Shape& i) {
    return alpha * product.at(i) + (beta == 0 ? 0 : beta * addend.at(i));
  };
  c.output("out", tabulate(product.shape, element), scale_of_product(c, s));
}

void draw_trans_matmul_weight(Case& c) {
  c.output("mmWeightRef", c.input("mmWeightRef", c.shape(2, 2), kAnything));
}

// The triangle is drawn with a heavy diagonal, so that the solution stays small.
void draw_triangular_solve(Case& c) {
  const int64_t n = c.is_large() ? 67 : c.extent(12);
  const int64_t columns = c.is_large() ? 90 : c.extent(20);
  const Batches batches = c.is_large() ? Batches{{3}, {3}, {3}} : draw_batches(c, c.integer(0, 2));
  const bool upper = c.set_flag("upper");
  const bool transposes = c.set_flag("transpose");
  const bool is_unit = c.set_flag("unitriangular");
  const Array b = c.input("self", joined(batches.left, {n, columns}));
  Array a = tabulate(joined(batches.right, {n, n}), [&](Shape& i) {
    const Value value(c.integer(-99, 99), c.integer(-99, 99));
    return i.end()[-1] == i.end()[-2] ? value / Real(200) + c.pick_real({-2, 2})
                                      : value / Real(99 * n);
  });
  c.given("A", a, c.next_dtype());
  Array x = tabulate(joined(batches.both, {n, columns}), [&](Shape& i) { return b.at(i); });
  for_each_index(joined(batches.both, {1, 1}), [&](const Shape& corner) {
    const Value* const matrix = a.values.data() + a.position(corner);
    Value* const rows = x.values.data() + x.position(corner);
    const auto nth = [&](int64_t step) { return upper != transposes ? n - 1 - step : step; };
    for_each_index({n, columns}, [&](const Shape& index) {
      const int64_t i = nth(index[0]);
      Value& unknown = rows[i * columns + index[1]];
      for (int64_t step = 0; step < index[0]; ++step) {
        const int64_t j = nth(step);
        unknown -= matrix[transposes ? j * n + i : i * n + j] * rows[j * columns + index[1]];
      }
      if (!is_unit) unknown /= matrix[i * n + i];
    });
  });
  c.output("xOut", x, 9);
  c.output("mOut", tabulate(joined(batches.both, {n, n}), [&](Shape& i) { return a.at(i); }));
  c.call["mOut"].tensors[0].can_widen_the_call = false;
}

Array draw_quantized_weight(Case& c, Sizes s) {
  const bool is_k_contiguous = c.turn() % 2 == 0;
  if (c.one_in(2)) {
    const int64_t padding = (is_k_contiguous ? s.k : s.n) % 2 + c.pick({0, 0, 2});
    const View view = weight_view({s.k, s.n}, is_k_contiguous, padding).at_offset(c.pick({0, 6}));
    return c.input("weight", view, ACL_INT4, {-8, 7, 1});
  }
  const View view =
      c.is_large() ? weight_view({s.k, s.n}, is_k_contiguous, 0) : c.next_view({s.k, s.n});
  return c.input("weight", view, ACL_INT8, {-128, 127, 1});
}

void draw_quantized_matmul(Case& c) {
  Sizes s = draw_sizes(c);
  if (c.is_large() && c.one_in(3)) s.k -= s.k % 32;
  const int64_t group = c.set("antiquantGroupSize", c.pick({0, 0, 32, 32, 32, 64, 7, 33, 48}));
  const Array x = c.input("x", {s.m, s.k});
  const Array weight = draw_quantized_weight(c, s);
  const Shape scales = group != 0 ? Shape{(s.k + group - 1) / group, s.n}
                                  : part_of({1, c.one_in(3) ? 1 : s.n}, c.integer(0, 1));
  const Array scale = c.input("antiquantScale", scales, {-0.03, 0.03});
  const Array offset = c.one_in(2) ? Array{{}, {0}} : c.input("antiquantOffsetOptional", scales);
  const Array bias = c.one_in(2) ? Array{{}, {0}} : c.input("biasOptional", {s.n});
  const Array widened = tabulate(weight.shape, [&](Shape& i) {
    const Real stored = weight.at(i).real();
    i[0] = group == 0 ? 0 : i[0] / group;
    return (stored + offset.at(i).real()) * scale.at(i).real();
  });
  const Array product = multiply_reals(x, widened, {}, s);
  c.output("y", tabulate(product.shape, [&](Shape& i) { return product.at(i) + bias.at(i); }),
           s.k + 9);
}

}  // namespace

std::vector<Row> product_rows() {
  constexpr DtypeSet kSigned = kOrdinary.without(ACL_BOOL);
  return {
      {STRUCTURED(BatchMatMul), draw_batch_matmul, kSigned, Mixing::kAny},
      {STRUCTURED(Gemm), draw_gemm, kInexact, Mixing::kAny, 3},
      {STRUCTURED(Matmul), draw_matmul, kSigned, Mixing::kAny},
      {STRUCTURED(Mm), draw_mm, kSigned, Mixing::kAny, kEveryRowCount + 40},
      {STRUCTURED(Mv), draw_mv, kSigned, Mixing::kAny, 6},
      {STRUCTURED(TransMatmulWeight), draw_trans_matmul_weight, kFloating | DtypeSet{ACL_INT8},
       Mixing::kSame, 1},
      {STRUCTURED(TriangularSolve), draw_triangular_solve, kInexact, Mixing::kAny},
      {STRUCTURED(WeightQuantBatchMatmulV2), draw_quantized_matmul, kUpToFloat, Mixing::kAny,
       kEveryRowCount + 80},
  };
}

}  // namespace foothill::test::structured
