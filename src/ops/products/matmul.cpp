// Matrix products.
#include <array>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The operands have rank 2 or more, and their batches broadcast to that one.
Value matmul(DType compute, const Value& a, const Value& b, const Dims& batch) {
  const Dims shape = joined(batch, dims_of({a.from_end(1), b.from_end(0)}));
  if (a.from_end(0) == 0) return a.formula->full(shape, Scalar::zero(compute));
  const auto over_batch = [&](const Value& x) {
    return x.broadcast_to(joined(batch, std::span(x.shape).last(2)));
  };
  Value result = a.formula->new_result(compute, shape);
  a.formula->add(Matmul{compute}, batch.size(), {over_batch(a), over_batch(b)}, {result});
  return result;
}

// Either operand may be a vector.
void store_product(const Value& out, const Value& self, const Value& other,
                   Integer cube_math_type) {
  check_cube_math_type(cube_math_type);
  check_castable(std::array{self, other}, out);
  const Value a = self.rank() == 1 ? self.with_axis(0) : self;
  const Value b = other.rank() == 1 ? other.with_axis(1) : other;
  check_depths(self, a.from_end(0), other, b.from_end(1));
  const Dims batch = checked_batch(a, b);
  Dims shape = batch;
  if (self.rank() > 1) shape.push_back(a.from_end(1));
  if (other.rank() > 1) shape.push_back(b.from_end(0));
  check_shape(out, shape, "that of the product");
  store_flat(out, matmul(working_dtype({a.dtype, b.dtype, out.dtype}), a, b, batch));
}

Scalar checked_factor(const Number& factor, const Value& out) {
  const Kind kind = kind_of(out.dtype);
  if (can_cast(factor.value.dtype, out.dtype) || factor.value.equal_in(working_dtype({out.dtype})))
    return factor.value;
  refuse("{} is {}; since {} is {}, it must be a {} number", factor.name, to_string(factor.value),
         out.name, name_of(out.dtype), kind == Kind::kInteger ? "whole" : "real");
}

// As in PyTorch, a factor of a product of integers loses its fraction.
Scalar truncated_factor(const Number& factor, const Value& out) {
  const bool truncates = kIntegers.contains(out.dtype) && kFloats.contains(factor.value.dtype);
  if (!truncates) return checked_factor(factor, out);
  return checked_factor({factor.name, factor.value.to_integer(factor.value.real() < 0)}, out);
}

// The dtype in which the product of those two, of that shape, is scaled and added to.
DType checked_affine_dtype(const Value& out, const Value& left, const Value& right,
                           const Value& addend, const Dims& shape) {
  check_castable(std::array{left, right, addend}, out);
  check_shape(out, shape, "that of the product");
  check_broadcasts_to(addend, out.shape, "the shape of the product");
  return working_dtype({left.dtype, right.dtype, addend.dtype, out.dtype});
}

bool is_in_dtype(const Scalar& number, double wanted, DType compute) {
  return number.cast(compute).bytes == Scalar::of(wanted).cast(compute).bytes;
}

// `addend` is not read if beta is 0.
void store_scaled_sum(const Value& out, Value product, const Scalar& alpha, const Value& addend,
                      const Scalar& beta) {
  const DType compute = product.dtype;
  const auto is = [&](const Scalar& number, double wanted) {
    return is_in_dtype(number, wanted, compute);
  };
  Formula& f = *out.formula;
  if (!is(alpha, 1))
    product = f.map(kMultiplyByScalar, compute, std::array<Term, 2>{product, alpha});
  const bool adds = !is(beta, 0) && !is(beta, -0.0);
  store(out, adds ? f.map(kAdd, compute, std::array<Term, 3>{product, addend, beta}) : product);
}

void store_affine_product(const Value& out, const Value& left, const Value& right,
                          const Scalar& alpha, const Value& addend, const Scalar& beta) {
  const Dims batch = checked_batch(left, right);
  const Dims shape = joined(batch, dims_of({left.from_end(1), right.from_end(0)}));
  const DType compute = checked_affine_dtype(out, left, right, addend, shape);
  const bool is_plain_sum = is_in_dtype(alpha, 1, compute) && is_in_dtype(beta, 1, compute);
  // A bias goes into the product's own sums, which saves a pass over them.
  if (!is_plain_sum || !batch.empty() || left.count == 0 || addend.count == out.count)
    return store_scaled_sum(out, matmul(compute, left, right, batch), alpha, addend, beta);
  const Value sums = out.formula->new_result(compute, shape);
  out.formula->add(Matmul{compute}, 0, {left, right, cast(addend, compute).broadcast_to(shape)},
                   {sums});
  store(out, sums);
}

void check_matrix_operands(const Value& left, const Value& right, size_t rank,
                           Integer cube_math_type) {
  check_rank(left, rank, rank);
  check_rank(right, rank, rank);
  check_cube_math_type(cube_math_type);
  check_depths(left, left.from_end(0), right, right.from_end(1));
}

void store_affine_outer_product(const Value& out, const Value& column, const Value& row,
                                const Number& alpha, const Value& addend, const Number& beta) {
  check_rank(column, 1, 1);
  check_rank(row, 1, 1);
  const DType compute =
      checked_affine_dtype(out, column, row, addend, joined(column.shape, row.shape));
  // Truth values are added as integers, so a negative factor must not cancel one.
  const auto factor = [&](const Number& number) {
    return checked_factor(number, out).cast(out.dtype == DType::kBool ? DType::kBool : compute);
  };
  const Value upright = column.with_axis(1);
  const Value product = out.formula->map(kMultiply, compute, std::array<Term, 2>{upright, row});
  store_scaled_sum(out, product, factor(alpha), addend, factor(beta));
}

}  // namespace

FOOTHILL_OPERATOR(Matmul, "matmul", "self @ mat2; either may be a vector, and batch axes broadcast",
                  summed(kSigned).with_workspace(), IN(self), IN(mat2), OUT(out),
                  NUMBER(int8_t, cubeMathType)) {
  check_rank(a.self, 1);
  check_rank(a.mat2, 1);
  store_product(a.out, a.self, a.mat2, a.cubeMathType);
}

FOOTHILL_OPERATOR(Mm, "mm", "self @ mat2, both of rank 2", summed(kSigned).with_workspace(),
                  IN(self), IN(mat2), OUT(out), NUMBER(int8_t, cubeMathType)) {
  check_rank(a.self, 2, 2);
  check_rank(a.mat2, 2, 2);
  store_product(a.out, a.self, a.mat2, a.cubeMathType);
}

FOOTHILL_OPERATOR(BatchMatMul, "batch_matmul",
                  "self @ mat2, both of rank 3; a batch of 1 broadcasts",
                  summed(kSigned).with_workspace(), IN(self), IN(mat2), OUT(out),
                  NUMBER(int8_t, cubeMathType)) {
  check_rank(a.self, 3, 3);
  check_rank(a.mat2, 3, 3);
  store_product(a.out, a.self, a.mat2, a.cubeMathType);
}

FOOTHILL_OPERATOR(Mv, "mv", "the matrix self times the vector vec",
                  summed(kSigned).with_workspace(), IN(self), IN(vec), OUT(out),
                  NUMBER(int8_t, cubeMathType)) {
  check_rank(a.self, 2, 2);
  check_rank(a.vec, 1, 1);
  store_product(a.out, a.self, a.vec, a.cubeMathType);
}

FOOTHILL_OPERATOR(Gemm, "?gemm",
                  "alpha * A @ B + beta * C, with A or B transposed if its flag is not 0",
                  summed(kInexact).with_workspace(), IN(A), IN(B), IN(C), NUMBER(float, alpha),
                  NUMBER(float, beta), NUMBER(int64_t, transA), NUMBER(int64_t, transB), OUT(out),
                  NUMBER(int8_t, cubeMathType)) {
  check_rank(a.A, 2, 2);
  check_rank(a.B, 2, 2);
  check_cube_math_type(a.cubeMathType);
  const Value left = a.transA.value != 0 ? a.A.transposed() : a.A;
  const Value right = a.transB.value != 0 ? a.B.transposed() : a.B;
  check_depths(a.A, left.shape[1], a.B, right.shape[0]);
  store_affine_product(a.out, left, right, Scalar::of(a.alpha), a.C, Scalar::of(a.beta));
}

FOOTHILL_OPERATOR(
    Addmm, "?addmm",
    "beta * self + alpha * mat1 @ mat2; self broadcasts, and is not read if beta is 0",
    summed(kSigned).with_workspace(), IN(self), IN(mat1), IN(mat2), PARAMETER(beta),
    PARAMETER(alpha), OUT(out), NUMBER(int8_t, cubeMathType)) {
  check_matrix_operands(a.mat1, a.mat2, 2, a.cubeMathType);
  store_affine_product(a.out, a.mat1, a.mat2, truncated_factor(a.alpha, a.out), a.self,
                       truncated_factor(a.beta, a.out));
}

FOOTHILL_OPERATOR(InplaceAddmm, "?addmm",
                  "beta * self + alpha * mat1 @ mat2; self is not read if beta is 0",
                  summed(kSigned).with_workspace(), IN_OUT(selfRef), IN(mat1), IN(mat2),
                  PARAMETER(beta), PARAMETER(alpha), NUMBER(int8_t, cubeMathType)) {
  check_matrix_operands(a.mat1, a.mat2, 2, a.cubeMathType);
  store_affine_product(a.selfRef, a.mat1, a.mat2, truncated_factor(a.alpha, a.selfRef), a.selfRef,
                       truncated_factor(a.beta, a.selfRef));
}

FOOTHILL_OPERATOR(
    Baddbmm, "?baddbmm",
    "beta * self + alpha * batch1 @ batch2; self broadcasts, and is not read if beta is 0",
    summed(kSigned).with_workspace(), IN(self), IN(batch1), IN(batch2), PARAMETER(beta),
    PARAMETER(alpha), OUT(out), NUMBER(int8_t, cubeMathType)) {
  check_matrix_operands(a.batch1, a.batch2, 3, a.cubeMathType);
  store_affine_product(a.out, a.batch1, a.batch2, truncated_factor(a.alpha, a.out), a.self,
                       truncated_factor(a.beta, a.out));
}

FOOTHILL_OPERATOR(
    Addbmm, "?addbmm",
    "beta * self + alpha * the sum of batch1 @ batch2 over the batch; self broadcasts, and is not "
    "read if beta is 0",
    summed(kSigned).with_workspace(), IN(self), IN(batch1), IN(batch2), PARAMETER(beta),
    PARAMETER(alpha), OUT(out), NUMBER(int8_t, cubeMathType)) {
  check_matrix_operands(a.batch1, a.batch2, 3, a.cubeMathType);
  const int64_t batch = a.batch1.shape[0];
  check_shape(a.batch2, dims_of({batch, a.batch2.shape[1], a.batch2.shape[2]}),
              "with the batch of batch1");
  // The batch joins the axis that is summed, so that one product does it all.
  const int64_t depth = saturated_product(batch, a.batch1.shape[2]);
  const Value left = reshape(a.batch1.moved(0, 1), dims_of({a.batch1.shape[1], depth}));
  const Value right = reshape(a.batch2, dims_of({depth, a.batch2.shape[2]}));
  store_affine_product(a.out, named(left, a.batch1.name), named(right, a.batch2.name),
                       truncated_factor(a.alpha, a.out), a.self, truncated_factor(a.beta, a.out));
}

FOOTHILL_OPERATOR(Addmv, "?addmv",
                  "beta * self + alpha * mat @ vec; self broadcasts, and is not read if beta is 0",
                  summed(kSigned).with_workspace(), IN(self), IN(mat), IN(vec), PARAMETER(alpha),
                  PARAMETER(beta), OUT(out), NUMBER(int8_t, cubeMathType)) {
  check_rank(a.mat, 2, 2);
  check_rank(a.vec, 1, 1);
  check_cube_math_type(a.cubeMathType);
  check_depths(a.mat, a.mat.shape[1], a.vec, a.vec.shape[0]);
  const Dims shape = part_of(a.mat.shape, 0, 1);
  const DType compute = checked_affine_dtype(a.out, a.mat, a.vec, a.self, shape);
  store_scaled_sum(a.out, reshape(matmul(compute, a.mat, a.vec.with_axis(1), {}), shape),
                   truncated_factor(a.alpha, a.out), a.self, truncated_factor(a.beta, a.out));
}

FOOTHILL_OPERATOR(Addr, "?addr",
                  "beta * self + alpha * the outer product of vec1 and vec2; self broadcasts, and "
                  "is not read if beta is 0",
                  rounded(kOrdinary), IN(self), IN(vec1), IN(vec2), PARAMETER(beta),
                  PARAMETER(alpha), OUT(out)) {
  store_affine_outer_product(a.out, a.vec1, a.vec2, a.alpha, a.self, a.beta);
}

FOOTHILL_OPERATOR(
    InplaceAddr, "?addr",
    "beta * self + alpha * the outer product of vec1 and vec2; self is not read if beta is 0",
    rounded(kOrdinary), IN_OUT(selfRef), IN(vec1), IN(vec2), PARAMETER(beta), PARAMETER(alpha)) {
  store_affine_outer_product(a.selfRef, a.vec1, a.vec2, a.alpha, a.selfRef, a.beta);
}

}  // namespace foothill::ops
