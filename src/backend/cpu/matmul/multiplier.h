// One thread's product of two matrices in memory. No factor is ever converted whole.
#pragma once

#include <cstdint>

#include "backend/cpu/matmul/blocks.h"

namespace foothill::cpu {

// out = a @ b, plus the addend or what out held. See Matmul for the quantisation.
struct Factors {
  // If b is packed along its columns, `column` is even.
  [[nodiscard]] Factors part(const Submatrix& of_out) const;
  [[nodiscard]] Matrix start() const { return accumulates ? out : addend; }

  Matrix out;
  Matrix a;
  Matrix b;
  int64_t rows;
  int64_t columns;
  int64_t depth;
  bool accumulates = false;
  Matmul product = {DType::kFloat};
  Matrix addend = {};
  Matrix scales = {};
  Matrix offsets = {};
};

void multiply(const Machine& machine, const Factors& factors, MatmulBuffers& buffers);

}  // namespace foothill::cpu
