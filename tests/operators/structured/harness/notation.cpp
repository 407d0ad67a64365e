#include "operators/structured/harness/notation.h"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace foothill::test::structured {
namespace {

std::string_view dtype_name(aclDataType dtype) {
  return dtype == ACL_INT4 ? "INT4" : traits(dtype).name;
}

class Reader {
 public:
  explicit Reader(const char* text) : next_(text) {}

  bool at_end() const { return *next_ == '\0'; }

  bool skip(char mark) {
    if (*next_ != mark) return false;
    ++next_;
    return true;
  }

  std::string until(const char* marks) {
    const char* const first = next_;
    next_ += std::strcspn(next_, marks);
    return {first, next_};
  }

  Line numbers() {
    Line values;
    do {
      char* end = nullptr;
      const Real value = std::strtold(next_, &end);
      if (end != next_) values.emplace_back(value);
      next_ = end;
    } while (skip(','));
    return values;
  }

  Shape integers() {
    Shape values;
    for (const Value& value : numbers()) values.push_back(static_cast<int64_t>(value.real()));
    return values;
  }

  aclDataType dtype() {
    const std::string name = until("[");
    for (const aclDataType dtype : kEveryDtype.list()) {
      if (name == dtype_name(dtype)) return dtype;
    }
    if (name != "INT4") throw std::invalid_argument(name + " is no dtype");
    return ACL_INT4;
  }

  Operand tensor(const Operator& op) {
    const aclDataType type = dtype();
    skip('[');
    Operand result(type, dense(integers()));
    skip(']');
    if (skip('/')) result.view.strides = integers();
    if (skip('+')) result.view.offset = integers().at(0);
    if (skip('~')) result.view.misalignment = integers().at(0);
    if (skip('@')) result.host = op.index_of(until("+:>"));
    if (skip('+')) result.shift = integers().at(0);
    if (skip(':')) result.before = Elements(held_as(type), numbers());
    if (skip('>')) result.expected = numbers();
    return result;
  }

 private:
  const char* next_;
};

Argument parse_argument(const Operator& op, const Parameter& parameter, const std::string& text) {
  Argument argument;
  if (text == "null") return argument;
  Reader reader(text.c_str());
  if (parameter.is_tensor_or_list()) {
    do {
      argument.tensors.push_back(reader.tensor(op));
    } while (reader.skip('|'));
  } else if (parameter.is_array()) {
    argument.array = reader.integers();
  } else if (parameter.is_scalar()) {
    const Line value = reader.numbers();
    const bool is_whole = std::fmod(value.at(0).real(), 1) == 0;
    argument.scalar.emplace(is_whole ? ACL_INT64 : ACL_DOUBLE, value);
  } else if (parameter.type == "char*") {
    argument.text = reader.until("");
  } else if (parameter.type == "aclDataType") {
    argument.number = reader.dtype();
  } else {
    argument.number = reader.numbers().at(0).real();
  }
  if (!reader.at_end()) throw std::invalid_argument("cannot read " + text);
  return argument;
}

void write_integers(std::ostream& out, const Shape& values) {
  for (size_t i = 0; i < values.size(); ++i) out << (i == 0 ? "" : ",") << values[i];
}

void write_tensor(std::ostream& out, const Operator& op, const Operand& tensor) {
  const View& view = tensor.view;
  write_integers(out << dtype_name(tensor.dtype) << '[', view.shape);
  out << ']';
  if (view.strides != contiguous_strides(view.shape)) write_integers(out << '/', view.strides);
  if (view.offset != 0) out << '+' << view.offset;
  if (view.misalignment != 0) out << '~' << view.misalignment;
  if (tensor.host) out << '@' << op.parameters[*tensor.host].name << '+' << tensor.shift;
}

}  // namespace

Call parse_call(const std::string& text) {
  Reader reader(text.c_str());
  Call call(operator_named(reader.until(" ")));
  while (reader.skip(' ')) {
    const size_t index = call.op->index_of(reader.until("="));
    reader.skip('=');
    call.arguments[index] = parse_argument(*call.op, call.op->parameters[index], reader.until(" "));
  }
  return call;
}

std::string write_call(const Call& call) {
  std::ostringstream out;
  out.precision(20);
  out << call.op->name().substr(std::strlen("aclnn"));
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Argument& argument = call.arguments[i];
    const Parameter& parameter = call.op->parameters[i];
    const std::string label = ' ' + parameter.name + '=';
    for (const Operand& tensor : argument.tensors) {
      write_tensor(out << (&tensor == argument.tensors.data() ? label : "|"), *call.op, tensor);
    }
    if (argument.array) write_integers(out << label, *argument.array);
    if (argument.scalar) out << label << (*argument.scalar)[0].real();
    if (argument.text) out << label << *argument.text;
    if (parameter.type == "aclDataType") {
      out << label << dtype_name(static_cast<aclDataType>(static_cast<int>(argument.number)));
    } else if (argument.number != 0) {
      out << label << argument.number;
    }
  }
  return out.str();
}

}  // namespace foothill::test::structured
