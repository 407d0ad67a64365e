// Matrix products, and the triangular solve.
#include <array>
#include <utility>

#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

// Turns each batch axis along which b repeats into more rows, so that b is read once.
void fold_batch_into_rows(Operand& a, Operand& b, Operand& out) {
  const size_t rows = out.rank() - 2;
  for (size_t axis = rows; axis-- > 0;) {
    const auto continues = [&](const Operand& x) {
      return x.shape[rows] == 1 ||
             x.strides[axis] == saturated_product(x.strides[rows], x.shape[rows]);
    };
    if (out.shape[axis] == 1 || b.strides[axis] != 0 || !continues(a) || !continues(out)) continue;
    for (Operand* x : {&a, &out}) {
      if (x->shape[rows] == 1) x->strides[rows] = x->strides[axis];
      x->shape[rows] *= x->shape[axis];
    }
    for (Operand* x : {&a, &b, &out}) *x = x->sliced(axis, 0, 1);
  }
}

// The operands have rank 2 or more, and their shapes agree.
void multiply(Builder& builder, DType compute, Operand a, Operand b, Operand out) {
  if (a.from_end(0) == 0 || out.count == 0) return builder.clear(out);
  const size_t batch_rank = out.rank() - 2;
  const auto over_batch = [&](const Operand& x) {
    return x.broadcast_to(joined(part_of(out.shape, 0, batch_rank), std::span(x.shape).last(2)));
  };
  a = over_batch(a);
  b = over_batch(b);
  // Kernels for few rows exist, and serve few columns by way of the transposed product.
  constexpr int64_t kFewColumns = 8;
  if (out.from_end(0) < std::min(out.from_end(1), kFewColumns)) {
    a = std::exchange(b, a.transposed()).transposed();
    out = out.transposed();
  }
  fold_batch_into_rows(a, b, out);
  builder.add(Product{compute}, batch_rank, {a, b}, {out});
}

void check_depths(const Operand& a, int64_t depth, const Operand& b, int64_t other_depth) {
  if (depth == other_depth) return;
  refuse("{} has shape {}, which gives {} terms for each sum; it must give {}, as {} {} does",
         b.name, to_string(b.shape), other_depth, depth, a.name, to_string(a.shape));
}

// As bytes, each with two adjacent elements of a row or of a column.
Product::Packing pack_nibbles(Operand& weight) {
  const bool along_depth = weight.strides[0] == 1 || weight.shape[0] == 1;
  for (const size_t axis : {size_t{along_depth ? 0U : 1U}, size_t{1}}) {
    const bool adjacent = weight.strides[axis] == 1 || weight.shape[axis] == 1;
    if (!adjacent || weight.offset % 2 != 0 || weight.strides[1 - axis] % 2 != 0) continue;
    weight.dtype = DType::kUInt8;
    weight.offset /= 2;
    weight.shape[axis] -= weight.shape[axis] / 2;
    weight.strides[1 - axis] /= 2;
    weight.refresh();
    return axis == 0 ? Product::Packing::kAlongDepth : Product::Packing::kAlongColumns;
  }
  refuse(
      "{} is INT4 with strides {} and offset {}; one stride must be 1, and the other and the "
      "offset even",
      weight.name, to_string(weight.strides), weight.offset);
}

// As [groups, columns].
Operand per_group(const Operand& values, int64_t group, int64_t groups, int64_t columns) {
  const Dims shape = dims_of({groups, columns});
  if (group > 0) {
    check_shape(values, shape, "a row for each group of antiquantGroupSize");
  } else {
    check_broadcasts_to(values, shape, "one for each column");
  }
  return values.broadcast_to(shape);
}

}  // namespace

void lower_matmul(Builder& builder, const Operand& self, const Operand& other, const Operand& out,
                  Integer cube_math_type) {
  check_rank(self, 1);
  check_rank(other, 1);
  check_cube_math_type(cube_math_type);
  check_castable(std::array{self, other}, out);
  const Operand a = self.rank() == 1 ? self.with_axis(0) : self;
  const Operand b = other.rank() == 1 ? other.with_axis(1) : other;
  check_depths(self, a.from_end(0), other, b.from_end(1));
  const Dims batch = checked_batch(a, b);
  Dims shape = batch;
  if (self.rank() > 1) shape.push_back(a.from_end(1));
  if (other.rank() > 1) shape.push_back(b.from_end(0));
  check_shape(out, shape, "that of the product");
  multiply(builder, working_dtype({a.dtype, b.dtype, out.dtype}), a, b,
           out.reshaped(joined(batch, dims_of({a.from_end(1), b.from_end(0)}))).value());
}

void lower_mm(Builder& builder, const Operand& self, const Operand& other, const Operand& out,
              Integer cube_math_type) {
  check_rank(self, 2, 2);
  check_rank(other, 2, 2);
  lower_matmul(builder, self, other, out, cube_math_type);
}

void lower_batch_matmul(Builder& builder, const Operand& self, const Operand& other,
                        const Operand& out, Integer cube_math_type) {
  check_rank(self, 3, 3);
  check_rank(other, 3, 3);
  lower_matmul(builder, self, other, out, cube_math_type);
}

void lower_mv(Builder& builder, const Operand& self, const Operand& vector, const Operand& out,
              Integer cube_math_type) {
  check_rank(self, 2, 2);
  check_rank(vector, 1, 1);
  lower_matmul(builder, self, vector, out, cube_math_type);
}

void lower_gemm(Builder& builder, const Operand& left, const Operand& right, const Operand& addend,
                double alpha, double beta, Integer transposes_left, Integer transposes_right,
                const Operand& out, Integer cube_math_type) {
  check_rank(left, 2, 2);
  check_rank(right, 2, 2);
  check_cube_math_type(cube_math_type);
  check_castable(std::array{left, right, addend}, out);
  const Operand a = transposes_left.value != 0 ? left.transposed() : left;
  const Operand b = transposes_right.value != 0 ? right.transposed() : right;
  check_depths(left, a.shape[1], right, b.shape[0]);
  check_shape(out, dims_of({a.shape[0], b.shape[1]}), "that of the product");
  check_broadcasts_to(addend, out.shape, "the shape of the product");

  const DType compute = working_dtype({a.dtype, b.dtype, addend.dtype, out.dtype});
  if (alpha == 1 && beta == 0) return multiply(builder, compute, a, b, out);
  const Operand product = builder.temporary(compute, out.shape);
  multiply(builder, compute, a, b, product);
  if (alpha != 1) {
    builder.map(MapFunction::kMultiplyByScalar, compute, beta == 0 ? out : product, {product},
                {Scalar::of(alpha)});
  }
  if (beta != 0)
    builder.map(MapFunction::kAdd, compute, out, {product, addend}, {Scalar::of(beta)});
}

void lower_quantized_matmul(Builder& builder, const Operand& x, const Operand& weight,
                            const Operand& scale, const Operand& offset, const Operand& bias,
                            Integer group_size, const Operand& y) {
  check_rank(x, 2, 2);
  check_rank(weight, 2, 2);
  const int64_t depth = x.shape[1];
  const int64_t columns = weight.shape[1];
  check_depths(x, depth, weight, weight.shape[0]);
  const int64_t group = checked_between(group_size, 0);
  const int64_t groups = group > 0 ? depth / group + (depth % group != 0 ? 1 : 0) : 1;
  const Operand scales = per_group(scale, group, groups, columns);
  const Operand offsets = per_group(offset, group, groups, columns);
  check_broadcasts_to(bias, dims_of({1, columns}), "one for each column");
  check_shape(y, dims_of({x.shape[0], columns}), "that of the product");

  const Operand sums = bias ? builder.temporary(DType::kFloat, y.shape) : y;
  if (weight.count == 0) {
    builder.clear(sums);
  } else {
    Product product{DType::kFloat, group > 0 ? group : depth};
    Operand stored = weight;
    if (weight.dtype == DType::kInt4) product.packing = pack_nibbles(stored);
    builder.add(product, 0, {x, stored, scales, offsets}, {sums});
  }
  if (bias) builder.map(MapFunction::kAdd, DType::kFloat, y, {sums, bias}, {Scalar::of(1.0F)});
}

void lower_trans_matmul_weight(Builder& /*builder*/, const Operand& weight) {
  check_rank(weight, 2);
}

uint64_t padded_weight_count(const Integers& shape, Integer dtype) {
  const std::optional<DType> type = dtype_from_acl(static_cast<int>(dtype.value));
  if (!type || !kWeightDTypes.contains(*type)) {
    refuse("{} is {}; it must be one of {}", dtype.name, dtype.value, names_of(kWeightDTypes));
  }
  if (shape.value.size() < 2 || shape.value.size() > kMaxOperatorRank) {
    refuse("{} is {}; it must have from 2 to {} entries", shape.name, text_of(shape),
           kMaxOperatorRank);
  }
  check_each_between(shape, 0);
  Dims padded = dims_of(shape.value);
  const auto round_up = [](int64_t& extent, int64_t unit) {
    extent = saturated_sum(extent, (unit - extent % unit) % unit);
  };
  round_up(padded[padded.size() - 2], 16);
  round_up(padded.back(), 32 / size_of(*type));
  if (count_of(padded) == INT64_MAX) {
    refuse("{} is {}; it must have fewer than 2^63 elements", shape.name, text_of(shape));
  }
  return static_cast<uint64_t>(count_of(padded));
}

void lower_triangular_solve(Builder& builder, const Operand& self, const Operand& matrix,
                            bool upper, bool transpose, bool unit_diagonal, const Operand& solution,
                            const Operand& matrix_copy) {
  check_rank(self, 2);
  check_rank(matrix, 2);
  if (matrix.from_end(0) != self.from_end(1) || matrix.from_end(1) != self.from_end(1)) {
    refuse("{} has shape {}; since {} has shape {}, its last two axes must both be {}", matrix.name,
           to_string(matrix.shape), self.name, to_string(self.shape), self.from_end(1));
  }
  const Dims batch = checked_batch(self, matrix);
  check_shape(solution, joined(batch, std::span(self.shape).last(2)), "that of the solutions");
  check_shape(matrix_copy, joined(batch, std::span(matrix.shape).last(2)),
              "that of A over the whole batch");
  check_castable(std::array{self, matrix}, solution);
  check_castable({&matrix, 1}, matrix_copy);

  const RowFunction solve = {
      .kind = upper != transpose ? RowFunction::Kind::kSolveUpper : RowFunction::Kind::kSolveLower,
      .compute = working_dtype({self.dtype, matrix.dtype, solution.dtype}),
      .unit_diagonal = unit_diagonal};
  const Operand a = matrix.broadcast_to(matrix_copy.shape);
  builder.add(solve, batch.size(),
              {self.broadcast_to(solution.shape), transpose ? a.transposed() : a}, {solution});
  builder.copy(matrix_copy, matrix);
}

}  // namespace foothill::structured
