#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "ops/structured/operand.h"
#include "plan/plan.h"

namespace foothill::structured {

// Adds steps to a plan whose arguments all have their slots. A step with an empty output is left
// out.
class Builder {
 public:
  // An input of a map: a tensor, or one value for every element.
  struct Term {
    Term(const Operand& operand) : tensor(&operand) {}
    Term(const Scalar& value) : constant(value) {}

    const Operand* tensor = nullptr;
    Scalar constant = {};
  };

  explicit Builder(Plan& plan) : plan_(plan) {}

  Operand temporary(DType dtype, const Dims& shape);
  Operand table(std::vector<int64_t> numbers);
  // A new vector of start + i * step, in the dtype of those two: DOUBLE or INT64.
  Operand ramp(int64_t count, const Scalar& start, const Scalar& step);
  // The input itself if it is contiguous and of that dtype, or else a copy that is.
  Operand dense(const Operand& input, DType dtype);
  // The same elements in another shape, by way of a temporary if strides cannot describe that.
  Operand read_as(const Operand& input, const Dims& shape);
  Operand written_as(const Operand& output, const Dims& shape);
  // The same, for an output that may be absent, and may have any shape with that many elements.
  Operand statistic(const Operand& output, const Dims& shape);

  // The inputs broadcast to the output.
  void map(MapFunction function, DType compute, const Operand& output,
           std::initializer_list<Term> inputs, std::initializer_list<Scalar> parameters = {});
  void copy(const Operand& to, const Operand& from) {
    map(MapFunction::kCopy, to.dtype, to, {from});
  }
  void fill(const Operand& to, const Scalar& value) {
    map(MapFunction::kCopy, to.dtype, to, {value});
  }
  void clear(const Operand& to) { fill(to, Scalar::zero(to.dtype)); }
  // Copies `from` so that it starts at `corner`, less what lies outside, and fills the rest.
  void place(Operand to, Operand from, const Dims& corner, const Scalar& background);

  // The operands' first `batch_rank` axes are the batch, and alike in all.
  void add(const Primitive& primitive, size_t batch_rank, std::initializer_list<Operand> inputs,
           std::initializer_list<Operand> outputs);
  // The output has the input's first axes; the others are reduced. Only a sum may be of nothing.
  void reduce(Reduction reduction, const Operand& output, const Operand& input);

  // Adds the copies that `written_as` needs, and clears the footprints of unused arguments.
  void finish();

 private:
  Plan& plan_;
  std::vector<std::pair<Operand, Operand>> last_copies_;  // to, from
};

}  // namespace foothill::structured
