// Linear systems.
#include <array>

#include "ops/operator.h"

namespace foothill::ops {

FOOTHILL_OPERATOR(TriangularSolve, "triangular_solve",
                  "the solution of A @ xOut = self, from one triangle of A; mOut is a copy of A",
                  summed(kInexact), IN(self), IN(A), NUMBER(bool, upper), NUMBER(bool, transpose),
                  NUMBER(bool, unitriangular), OUT(xOut), OUT(mOut)) {
  check_rank(a.self, 2);
  check_rank(a.A, 2);
  if (a.A.from_end(0) != a.self.from_end(1) || a.A.from_end(1) != a.self.from_end(1)) {
    refuse("{} has shape {}; since {} has shape {}, its last two axes must both be {}", a.A.name,
           to_string(a.A.shape), a.self.name, to_string(a.self.shape), a.self.from_end(1));
  }
  const Dims batch = checked_batch(a.self, a.A);
  check_shape(a.xOut, joined(batch, std::span(a.self.shape).last(2)), "that of the solutions");
  check_shape(a.mOut, joined(batch, std::span(a.A.shape).last(2)),
              "that of A over the whole batch");
  check_castable(std::array{a.self, a.A}, a.xOut);
  check_castable({&a.A, 1}, a.mOut);

  const DType compute = working_dtype({a.self.dtype, a.A.dtype, a.xOut.dtype});
  const Value matrices = a.A.broadcast_to(a.mOut.shape);
  const Value x = f.new_result(compute, a.xOut.shape);
  f.add(TriangularSolve{compute, a.upper != a.transpose, a.unitriangular}, batch.size(),
        {a.self.broadcast_to(x.shape), a.transpose ? matrices.transposed() : matrices}, {x});
  store(a.xOut, x);
  store(a.mOut, matrices);
}

}  // namespace foothill::ops
