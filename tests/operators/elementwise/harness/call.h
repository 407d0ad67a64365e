// Making a call from descriptors, and from plain arrays.
#pragma once

#include <vector>

#include "operators/core/harness/elements.h"
#include "operators/elementwise/harness/typing.h"
#include "support/descriptors.h"

namespace foothill::test::family {

// The arguments for phase one. The settings are in place; the rest are null until they are set.
class Call {
 public:
  explicit Call(const Form& form);

  void set(size_t parameter, Tensor tensor);
  void set(size_t parameter, Scalar scalar);
  Word& operator[](size_t parameter) { return words_[parameter]; }

  // Checks that a refusal leaves phase one's results unwritten. An executor is dropped.
  aclnnStatus status();
  // These throw std::runtime_error if a phase fails.
  aclOpExecutor* make_executor();
  void run(aclrtStream stream);

 private:
  aclnnStatus phase_one(uint64_t& workspace_size, aclOpExecutor*& executor);

  const Operator& op_;
  std::vector<Word> words_;
  std::vector<Tensor> tensors_;
  std::vector<Scalar> scalars_;
};

// A valid call on tensors of one shape (or twice that, if halved) that have no memory.
Call call_without_memory(const Form& form, const Shape& shape = {3, 4});

// Prelu's weight follows the second axis, where other tensors broadcast from the last.
inline bool is_per_channel(const Operator& op, const Parameter& parameter) {
  return op.name() == "aclnnPrelu" && parameter.name == "weight";
}

// The parameter behind each operand, or each result. A halved one comes twice.
std::vector<size_t> operand_parameters(const Operator& op);
std::vector<size_t> result_parameters(const Operator& op);

// Each operand has `count` elements, or one if it must.
std::vector<Elements> evaluate(const Form& form, const std::vector<Elements>& operands,
                               size_t count, aclrtStream stream);

}  // namespace foothill::test::family
