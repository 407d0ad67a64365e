#include "operators/elementwise/harness/call.h"

#include <stdexcept>

#include "support/device_buffer.h"
#include "support/recent_error.h"

namespace foothill::test::family {
namespace {

std::vector<size_t> parameters_where(const Operator& op, bool (Parameter::*property)() const) {
  std::vector<size_t> indices;
  for (size_t i = 0; i < op.parameters.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    if ((parameter.*property)()) indices.insert(indices.end(), parameter.halved ? 2 : 1, i);
  }
  return indices;
}

Shape shape_for(const Operator& op, const Parameter& parameter, Shape shape) {
  if (parameter.is_one_value()) return {};
  if (is_per_channel(op, parameter)) return {shape.size() > 1 ? shape[1] : 1};
  if (parameter.halved) shape.back() *= 2;
  return shape;
}

}  // namespace

Call::Call(const Form& form) : op_(*form.op), words_(op_.parameters.size() + 2) {
  size_t setting = 0;
  for (size_t i = 0; i < op_.parameters.size(); ++i) {
    const Parameter& parameter = op_.parameters[i];
    if (!parameter.is_setting()) continue;
    const Real value = form.settings.at(setting++);
    words_[i] = {value == 0 ? "none" : "tanh", value};
    if (parameter.type == "aclDataType") words_[i].number = form.dtypes[op_.first_output()];
    if (parameter.is_scalar()) {
      set(i, make_scalar(Elements(form.dtypes[i], {value}).address(0), form.dtypes[i]));
    }
  }
}

void Call::set(size_t parameter, Tensor tensor) {
  words_[parameter].pointer = tensors_.emplace_back(std::move(tensor)).get();
}

void Call::set(size_t parameter, Scalar scalar) {
  words_[parameter].pointer = scalars_.emplace_back(std::move(scalar)).get();
}

aclnnStatus Call::phase_one(uint64_t& workspace_size, aclOpExecutor*& executor) {
  words_.end()[-2].pointer = &workspace_size;
  words_.end()[-1].pointer = &executor;
  return op_.entry->phase_one(words_);
}

aclnnStatus Call::status() {
  uint64_t workspace_size = 7;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus result = phase_one(workspace_size, executor);
  EXPECT_EQ(workspace_size, result == OK ? 0 : 7);
  EXPECT_EQ(executor != nullptr, result == OK);
  aclDestroyAclOpExecutor(executor);
  return result;
}

aclOpExecutor* Call::make_executor() {
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  require_success(phase_one(workspace_size, executor), "phase one");
  return executor;
}

void Call::run(aclrtStream stream) {
  require_success(op_.entry->phase_two(nullptr, 0, make_executor(), stream), "phase two");
  require_success(aclrtSynchronizeStream(stream), "aclrtSynchronizeStream");
}

Call call_without_memory(const Form& form, const Shape& shape) {
  Call call(form);
  for (size_t i = 0; i < form.dtypes.size(); ++i) {
    const Parameter& parameter = form.op->parameters[i];
    if (!parameter.is_operand() && !parameter.is_output()) continue;
    if (parameter.is_scalar()) {
      call.set(i, make_scalar(Elements(form.dtypes[i], {1}).address(0), form.dtypes[i]));
    } else {
      call.set(i, make_tensor(nullptr, form.dtypes[i], shape_for(*form.op, parameter, shape)));
    }
  }
  return call;
}

std::vector<size_t> operand_parameters(const Operator& op) {
  return parameters_where(op, &Parameter::is_operand);
}

std::vector<size_t> result_parameters(const Operator& op) {
  return parameters_where(op, &Parameter::is_output);
}

std::vector<Elements> evaluate(const Form& form, const std::vector<Elements>& operands,
                               size_t count, aclrtStream stream) {
  const Operator& op = *form.op;
  std::vector<std::vector<std::byte>> bytes(op.parameters.size());
  size_t next = 0;
  for (const size_t i : operand_parameters(op)) {
    const std::vector<std::byte>& part = operands[next++].bytes();
    bytes[i].insert(bytes[i].end(), part.begin(), part.end());
  }
  const std::vector<size_t> outputs = result_parameters(op);
  for (const size_t i : outputs) {
    if (op.parameters[i].reads) continue;
    bytes[i].insert(bytes[i].end(), count * traits(form.dtypes[i]).size, std::byte{0xA5});
  }

  Call call(form);
  std::vector<DeviceBuffer> buffers;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const Parameter& parameter = op.parameters[i];
    std::byte* const data = buffers.emplace_back(bytes[i]).data();
    if (bytes[i].empty()) continue;
    if (parameter.is_scalar()) {
      call.set(i, make_scalar(bytes[i].data(), form.dtypes[i]));
    } else {
      const Shape shape = shape_for(op, parameter, {1, static_cast<int64_t>(count)});
      call.set(i, make_tensor(data, form.dtypes[i], shape));
    }
  }
  call.run(stream);

  std::vector<Elements> results;
  for (size_t k = 0; k < outputs.size(); ++k) {
    const aclDataType dtype = form.dtypes[outputs[k]];
    const size_t start = k > 0 && outputs[k - 1] == outputs[k] ? count * traits(dtype).size : 0;
    results.push_back(
        Elements::from_bytes(dtype, &buffers[outputs[k]].read<std::byte>()[start], count));
  }
  return results;
}

}  // namespace foothill::test::family
