// What the operators that scatter share.
#pragma once

#include "ops/functions.h"

namespace foothill::ops {

// Stands for `out`, and starts with the elements of `self`, which may be `out`. It has a dtype in
// which scatters can combine elements that way.
inline Value scatter_target(const Value& out, const Value& self, Combiner combiner) {
  check_same_dtype(out, self);
  check_same_shape(out, self);
  Value to = combiner == Combiner::kReplace
                 ? out
                 : out.formula->written_in(out, working_dtype({out.dtype}));
  if (to.source != self.source) fill(to, self);
  return to;
}

// Stands for `out` in that dtype, and starts with zeros.
inline Value zeroed_sums(const Value& out, DType dtype) {
  Value sums = out.formula->written_in(out, dtype);
  fill(sums, 0);
  return sums;
}

inline Value filled_buffer(Formula& f, DType dtype, const Dims& shape, const Term& start) {
  Value buffer = f.new_buffer(dtype, shape);
  fill(buffer, start);
  return buffer;
}

// How often `index` names each of that many places.
inline Value uses_of_places(const Value& index, int64_t places) {
  Formula& f = *index.formula;
  Value uses = filled_buffer(f, DType::kInt64, dims_of({places}), 0);
  index_copy(uses, 0, index, f.full({}, Scalar::of(int64_t{1})), Combiner::kAdd);
  return uses;
}

// The run that each of that many places is in, where each run ends before its entry of `ends`.
inline Value runs_of_places(const Value& ends, int64_t places) {
  Formula& f = *ends.formula;
  if (ends.count == 0) return f.full(dims_of({places}), Scalar::zero(DType::kInt64));
  Value runs = f.new_result(DType::kInt64, dims_of({places}));
  f.add(Search{DType::kInt64, true}, 0, {f.arange(places), ends}, {runs});
  return runs;
}

inline Value as_one_vector(const Value& x) { return named(reshape(x, dims_of({x.count})), x.name); }

}  // namespace foothill::ops
