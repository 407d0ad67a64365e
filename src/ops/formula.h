// Collects what an operator's body does with values, for the plan compiler.
#pragma once

#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "ops/value.h"

namespace foothill::ops {

// An input of a map: a value, or one number for every element.
struct Term {
  Term(const Value& tensor) : value(&tensor) {}
  Term(const Scalar& given) : number(given) {}
  Term(double given) : number(Scalar::of(given)) {}
  Term(int64_t given) : number(Scalar::of(given)) {}
  Term(int given) : Term(int64_t{given}) {}

  [[nodiscard]] DType dtype() const { return value != nullptr ? value->dtype : number.dtype; }

  const Value* value = nullptr;
  Scalar number = {};
};

// Most bodies use only the functions of functions.h, which come here.
class Formula {
 public:
  Formula(size_t slot_count, DType floats, bool fuses = true)
      : flow_{slot_count}, working_(floats), fuses_(fuses) {}

  // FLOAT or DOUBLE: what floating values are computed in. It starts as the wider of FLOAT and the
  // call's tensors.
  [[nodiscard]] DType working() const { return working_; }
  void compute_in(DType floats) { working_ = floats; }

  // Whether its plan will have fused steps, which the body of a loop must know too.
  [[nodiscard]] bool fuses() const { return fuses_; }

  // The vector of start + i * step, in the dtype of those two: DOUBLE or INT64.
  Value arange(int64_t count, const Scalar& start, const Scalar& step);
  Value arange(int64_t count, int64_t start = 0, int64_t step = 1) {
    return arange(count, Scalar::of(start), Scalar::of(step));
  }
  Value constants(std::vector<int64_t> numbers);
  Value full(const Dims& shape, const Scalar& number);

  // The function's inputs, which broadcast, and then its parameters, which are numbers.
  Value map(MapFunction function, DType compute, std::span<const Term> terms);
  // `from` broadcasts to `to`, which is an output, a buffer or a part of one. Two stores to one
  // output may overlap only if a scatter comes between them.
  void write(const Value& to, const Term& from);

  // For a primitive to write to.
  Value new_result(DType dtype, const Dims& shape, Result::Freedom freedom = {});
  // The first `batch_rank` axes are alike in all views. An output is a view of a new result, or for
  // a scatter of an argument or a buffer. A primitive with nothing to write is left out.
  void add(Primitive primitive, size_t batch_rank, std::initializer_list<Value> inputs,
           std::initializer_list<Value> outputs) {
    add_with_lists(std::move(primitive), batch_rank, inputs, outputs);
  }
  void add_with_lists(Primitive primitive, size_t batch_rank, std::span<const Value> inputs,
                      std::span<const Value> outputs);

  // An output in another shape, for writing in parts, even if strides cannot describe that.
  Value written_as(const Value& output, const Dims& shape);
  // An output in another dtype, in which to gather its value. It is rounded once, at the end.
  Value written_in(const Value& output, DType dtype);
  // For stores and scatters to write to. They must all come before it is read.
  Value new_buffer(DType dtype, const Dims& shape);
  // The caller's descriptor gets `count`, a whole result of one INT64, as its extent on that axis.
  // Several outputs may share one count.
  void report_extent(const Value& output, size_t axis, const Value& count);

  Dataflow finish();

 private:
  void add_map(MapFunction function, DType compute, std::span<const Term> terms,
               const Value& output);

  Dataflow flow_;
  DType working_;
  bool fuses_;
  std::vector<std::pair<Value, Value>> last_writes_;  // to, from
};

}  // namespace foothill::ops
