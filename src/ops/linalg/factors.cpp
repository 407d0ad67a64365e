// Factors, inverses and determinants of matrices.
#include <algorithm>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The matrices of an argument, and the results of one function of them.
class MatrixBatch {
 public:
  MatrixBatch(const Value& matrices, MatrixFunction::Kind kind)
      : a_(matrices), function_{kind, accumulator_dtype(matrices.dtype)} {
    if constexpr (FOOTHILL_EIGEN == 0) {
      refuse(
          "this Foothill was built without Eigen, which the operator needs; install Eigen 3.4 or "
          "later (libeigen3-dev), and build it again");
    }
    check_rank(a_, 2);
  }

  [[nodiscard]] int64_t rows() const { return a_.from_end(1); }
  [[nodiscard]] int64_t columns() const { return a_.from_end(0); }
  [[nodiscard]] int64_t shorter_side() const { return std::min(rows(), columns()); }

  void check_square() const {
    if (rows() == columns()) return;
    refuse("{} has shape {}; its last two axes must be equal", a_.name, to_string(a_.shape));
  }

  [[nodiscard]] Dims shape(std::initializer_list<int64_t> last) const {
    return joined(part_of(a_.shape, 0, a_.rank() - 2), dims_of(last));
  }

  // A matrix for each, which is the identity if they are empty.
  [[nodiscard]] Value result(int64_t height, int64_t width) const {
    Formula& f = *a_.formula;
    const Dims extents = shape({height, width});
    if (a_.count > 0) return f.new_result(function_.compute, extents);
    return equal(f.arange(height).with_axis(1), f.arange(width)).broadcast_to(extents);
  }

  void compute(std::initializer_list<Value> results) const {
    if (a_.count > 0) a_.formula->add(function_, a_.rank() - 2, {a_}, results);
  }

 private:
  Value a_;
  MatrixFunction function_;
};

// For a function that gives a square matrix for a square matrix.
void store_square_function(const Value& out, const Value& self, MatrixFunction::Kind kind) {
  const MatrixBatch batch(self, kind);
  batch.check_square();
  check_castable({&self, 1}, out);
  check_same_shape(out, self);
  const Value result = batch.result(batch.rows(), batch.rows());
  batch.compute({result});
  store(out, result);
}

}  // namespace

FOOTHILL_OPERATOR(Svd, "?svd",
                  "the singular values of each matrix of input, from the largest; with computeUV, "
                  "input = u @ diag(sigma) @ transpose(v), where fullMatrices makes u and v square",
                  summed(kFloats).with_workspace(), IN(input), NUMBER(bool, fullMatrices),
                  NUMBER(bool, computeUV), OUT(sigma), OPTIONAL(OUT(u)), OPTIONAL(OUT(v))) {
  const MatrixBatch batch(a.input, MatrixFunction::Kind::kSvd);
  const int64_t count = batch.shorter_side();
  const auto store_vectors = [&](const Value& out, const Value& vectors) {
    store(output_if(a.computeUV, out, "computeUV"), vectors, "that of the singular vectors");
  };
  const auto vectors_of = [&](int64_t length) {
    return a.computeUV ? batch.result(length, a.fullMatrices ? length : count) : Value();
  };
  const Value values = batch.result(count, 1);
  const Value left = vectors_of(batch.rows());
  const Value right = vectors_of(batch.columns());
  batch.compute({values, left, right});
  store(a.sigma, reshape(values, batch.shape({count})), "that of the singular values");
  store_vectors(a.u, left);
  store_vectors(a.v, right);
}

FOOTHILL_OPERATOR(
    LinalgQr, "?linalg_qr",
    "self = Q @ R, where Q has orthonormal columns and R is upper triangular; mode is "
    "0 for the fewest columns, 1 for a square Q, or 2 for R alone",
    summed(kInexact).with_workspace(), IN(self), NUMBER(int64_t, mode), OPTIONAL(OUT(Q)), OUT(R)) {
  constexpr int64_t kComplete = 1;
  constexpr int64_t kOnlyR = 2;
  const MatrixBatch batch(a.self, MatrixFunction::Kind::kQr);
  const int64_t mode = checked_between(a.mode, 0, kOnlyR);
  const Value q_out = output_if(mode != kOnlyR, a.Q, "mode");
  if (q_out) check_castable({&a.self, 1}, q_out);
  check_castable({&a.self, 1}, a.R);
  const int64_t inner = mode == kComplete ? batch.rows() : batch.shorter_side();
  const Value q = q_out ? batch.result(batch.rows(), inner) : Value();
  const Value r = batch.result(inner, batch.columns());
  batch.compute({r, q});
  store(q_out, q, "that of the factor");
  store(a.R, r, "that of the factor");
}

FOOTHILL_OPERATOR(Inverse, "?inverse", "the inverse of each matrix of self; NaN for a singular one",
                  summed(kInexact).with_workspace(), IN(self), OUT(out)) {
  store_square_function(a.out, a.self, MatrixFunction::Kind::kInverse);
}

FOOTHILL_OPERATOR(LinalgCholesky, "?linalg_cholesky",
                  "the lower triangular L with self = L @ adjoint(L), from the lower triangle of "
                  "self; with upper, the adjoint of L, from the upper triangle; NaN for a matrix "
                  "that is not positive-definite",
                  summed(kInexact).with_workspace(), IN(self), NUMBER(bool, upper), OUT(out)) {
  check_rank(a.self, 2);
  check_same_shape(a.out, a.self);
  // The transpose of a Hermitian matrix is its conjugate, and so has the conjugate factor.
  const bool turns = a.upper && a.self.from_end(0) == a.self.from_end(1);
  const Value matrices = turns ? a.self.transposed() : a.self;
  store_square_function(turns ? a.out.transposed() : a.out, matrices,
                        MatrixFunction::Kind::kCholesky);
}

FOOTHILL_OPERATOR(Slogdet, "?slogdet",
                  "the sign of the determinant of each matrix of self, and the log of its "
                  "magnitude; 0 and -inf for a singular one",
                  summed(kInexact).with_workspace(), IN(self), OUT(signOut), OUT(logOut)) {
  const MatrixBatch batch(a.self, MatrixFunction::Kind::kLogDeterminant);
  batch.check_square();
  check_castable({&a.self, 1}, a.signOut);
  const Value sign = batch.result(1, 1);
  const Value logarithm = a.self.count > 0 ? f.new_result(DType::kDouble, sign.shape)
                                           : f.full(sign.shape, Scalar::of(0.0));
  batch.compute({sign, logarithm});
  store(a.signOut, reshape(sign, batch.shape({})), "that of the batch");
  store(a.logOut, reshape(logarithm, batch.shape({})), "that of the batch");
}

}  // namespace foothill::ops
