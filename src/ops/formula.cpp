#include "ops/formula.h"

#include <algorithm>

#include "ops/checks.h"

namespace foothill::ops {
namespace {

Dims broadcast_shape(std::span<const Term> terms) {
  Dims shape;
  for (const Term& term : terms) {
    if (term.value != nullptr) shape = checked_broadcast(shape, *term.value);
  }
  return shape;
}

// These are mistakes of a formula's author, which the harness finds.
void check_call(MapFunction function, DType compute, std::span<const Term> terms) {
  const auto [inputs, parameters, result, dtypes] = signature_of(function);
  const auto is_number = [](const Term& term) { return term.value == nullptr; };
  const auto is_absent = [](const Term& term) { return term.value != nullptr && !*term.value; };
  if (terms.size() != size_t{inputs} + parameters || std::ranges::any_of(terms, is_absent) ||
      !std::ranges::all_of(terms.last(parameters), is_number)) {
    fail(Status::kInternal, "its formula must give {} {} inputs that are present, and {} numbers",
         name_of(function), inputs, parameters);
  }
  if (!dtypes.contains(compute)) {
    fail(Status::kInternal, "its formula computes {} in {}; that function takes {}",
         name_of(function), name_of(compute), names_of(dtypes));
  }
}

}  // namespace

Value Formula::new_result(DType dtype, const Dims& shape, Result::Freedom freedom) {
  flow_.results.push_back({dtype, shape, freedom});
  return {this, "a result", static_cast<SourceId>(flow_.source_count() - 1), dtype, shape};
}

Value Formula::arange(int64_t count, const Scalar& start, const Scalar& step) {
  Value result = new_result(start.dtype, dims_of({count}));
  add(Arange{start, step}, 0, {}, {result});
  return result;
}

Value Formula::constants(std::vector<int64_t> numbers) {
  Value result = new_result(DType::kInt64, dims_of({std::ssize(numbers)}), {.any_dtype = false});
  add(Constants{std::move(numbers)}, 0, {}, {result});
  return result;
}

// NOLINTNEXTLINE(misc-no-recursion): a fill has one constant, so it goes no deeper
Value Formula::full(const Dims& shape, const Scalar& number) {
  Value result = new_result(number.dtype, shape);
  write(result, number);
  return result;
}

Value Formula::map(MapFunction function, DType compute, std::span<const Term> terms) {
  check_call(function, compute, terms);
  Value result = new_result(result_dtype(function, compute), broadcast_shape(terms));
  add_map(function, compute, terms, result);
  return result;
}

// NOLINTNEXTLINE(misc-no-recursion): see full
void Formula::write(const Value& to, const Term& from) {
  if (to) add_map(MapFunction::kCopy, to.dtype, {&from, 1}, to);
}

// NOLINTNEXTLINE(misc-no-recursion): see full
void Formula::add_map(MapFunction function, DType compute, std::span<const Term> terms,
                      const Value& output) {
  if (output.count == 0) return;
  const MapSignature& signature = signature_of(function);
  MapCall call = {function, compute, {}, {}};
  std::vector<TensorView> inputs;
  inputs.reserve(signature.inputs);
  bool has_constant = false;
  for (const Term& term : terms.first(signature.inputs)) {
    const bool is_mask = inputs.empty() && signature.result == MapResult::kChoice;
    if (term.value != nullptr) {
      inputs.push_back(*term.value);
    } else if (is_mask || std::exchange(has_constant, true)) {
      // A step holds only one constant, and not as its mask, so this one becomes a tensor.
      inputs.push_back(full({}, term.number.cast(is_mask ? DType::kBool : compute)));
    } else {
      call.constant = term.number.cast(compute);
      inputs.push_back(Value());
    }
  }
  for (const Term& term : terms.subspan(signature.inputs)) {
    call.parameters.push_back(term.number.cast(parameter_dtype(compute)));
  }
  flow_.nodes.push_back({call, 0, std::move(inputs), {output}});
}

void Formula::add_with_lists(Primitive primitive, size_t batch_rank, std::span<const Value> inputs,
                             std::span<const Value> outputs) {
  // With nothing to write, a scatter must still fault on its indices.
  const bool has_work = std::holds_alternative<Indexing>(primitive)
                            ? inputs[1].count > 0
                            : std::ranges::any_of(outputs, [](const Value& output) {
                                return output && output.count > 0;
                              });
  if (!has_work) return;
  flow_.nodes.push_back({std::move(primitive),
                         batch_rank,
                         {inputs.begin(), inputs.end()},
                         {outputs.begin(), outputs.end()}});
}

Value Formula::written_as(const Value& output, const Dims& shape) {
  if (const std::optional<Value> view = output.reshaped(shape)) return *view;
  return last_writes_.emplace_back(output, new_buffer(output.dtype, output.shape))
      .second.reshaped(shape)
      .value();
}

Value Formula::written_in(const Value& output, DType dtype) {
  if (!output || output.dtype == dtype) return output;
  return last_writes_.emplace_back(output, new_buffer(dtype, output.shape)).second;
}

Value Formula::new_buffer(DType dtype, const Dims& shape) {
  Value buffer = new_result(dtype, shape);
  flow_.results.back().is_assembled = true;
  return buffer;
}

void Formula::report_extent(const Value& output, size_t axis, const Value& count) {
  flow_.data_extents.push_back({output.source, axis, count.source});
}

Dataflow Formula::finish() {
  for (const auto& [to, from] : last_writes_) write(to, from);
  return std::move(flow_);
}

}  // namespace foothill::ops
