#include "ops/argument.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace foothill {
namespace {

// "Ascend910A takes" or "Ascend910A and Ascend910B3 take": one chip for each line that qualifies.
template <class Predicate>
std::string chips_that(std::string_view one, std::string_view several, Predicate qualifies) {
  std::vector<std::string_view> names;
  for (const Chip& chip : kChips) {
    if (chip.stands_for_line && qualifies(chip.line)) names.emplace_back(chip.name);
  }
  if (names.empty()) return "";
  return fmt::format("{} {}", fmt::join(names, " and "), names.size() == 1 ? one : several);
}

// `depth` counts from the last axis; missing axes broadcast like extent 1.
int64_t extent_at(const Dims& shape, size_t depth) {
  return depth < shape.size() ? shape[shape.size() - 1 - depth] : 1;
}

Dims broadcast(const Dims& so_far, const char* earlier, const Argument& next) {
  const Dims& shape = next.tensor->shape;
  Dims result = shape.size() > so_far.size() ? shape : so_far;
  for (size_t depth = 0; depth < result.size(); ++depth) {
    const int64_t wanted = extent_at(so_far, depth);
    const int64_t given = extent_at(shape, depth);
    if (given != wanted && given != 1 && wanted != 1) {
      fail(Status::kInvalidArgument,
           "{} has shape {}, which does not broadcast with {} {}: axis {} is {}, need {} or 1",
           next.name, to_string(shape), earlier, to_string(so_far), shape.size() - 1 - depth, given,
           wanted);
    }
    result[result.size() - 1 - depth] = given == 1 ? wanted : given;
  }
  return result;
}

// Names the input that is larger than the tensor written in place.
void refuse_growth(std::span<const Argument* const> inputs, const Argument& output) {
  const Dims& shape = output.tensor->shape;
  for (const Argument* input : inputs) {
    if (!input->broadcasts() || broadcast(shape, output.name, *input) == shape) continue;
    fail(Status::kInvalidArgument,
         "{} has shape {}; it must broadcast to {}, the shape of {}, which is written in place",
         input->name, to_string(input->tensor->shape), to_string(shape), output.name);
  }
}

}  // namespace

void refuse_dtype(const Chip& chip, const Argument& argument, const DTypesByLine& allowed) {
  if (allowed.on(chip.line).empty()) {
    fail(Status::kInvalidArgument, "{} does not support this operator ({} it)", chip.name,
         chips_that("has", "have", [&](ProductLine line) { return !allowed.on(line).empty(); }));
  }
  const DType dtype = argument.dtype;
  const std::string others = chips_that(
      "takes", "take", [&](ProductLine line) { return allowed.on(line).contains(dtype); });
  const std::string taken = names_of(allowed.on(chip.line));
  if (others.empty()) {
    fail(Status::kInvalidArgument, "{} is {}, which Foothill takes there on no chip ({} takes {})",
         argument.name, name_of(dtype), chip.name, taken);
  }
  fail(Status::kInvalidArgument, "{} is {}, which {} does not support (it takes {}; {} {})",
       argument.name, name_of(dtype), chip.name, taken, others, name_of(dtype));
}

void refuse_layout(const Argument& argument) {
  const Tensor& tensor = *argument.tensor;
  if (!tensor.is_strided()) {
    fail(Status::kInvalidArgument,
         "{} has format {}; it must be ND (or NC, NCL, NCHW, NCDHW, NHWC, NDHWC, HWCN, or "
         "FRACTAL_NZ with one storage axis)",
         argument.name, to_string(tensor.format));
  }
  fail(Status::kInvalidArgument, "{} has rank {} (shape {}); operators take rank {} at most",
       argument.name, tensor.shape.size(), to_string(tensor.shape), kMaxOperatorRank);
}

void check_channels_first(const Argument& tensor) {
  if (!tensor.tensor->moves_channels()) return;
  fail(Status::kInvalidArgument,
       "{} has format {}; Foothill takes only channels-first tensors for this operator, so permute "
       "the view's shape and strides, and label it NCL, NCHW, NCDHW or ND",
       tensor.name, to_string(tensor.tensor->format));
}

void check_not_negative(const Argument& scalar) {
  if (scalar.scalar->real() >= 0) return;
  fail(Status::kInvalidArgument, "{} is {}; it must be 0 or more", scalar.name,
       to_string(*scalar.scalar));
}

void check_one_element(const Argument& tensor) {
  if (tensor.tensor->count == 1) return;
  fail(Status::kInvalidArgument, "{} has shape {}; it must have one element", tensor.name,
       to_string(tensor.tensor->shape));
}

DType common_dtype(const Argument& a, DType so_far, const Argument& b) {
  if (so_far == b.dtype) return so_far;
  const std::optional<DType> common = promote(so_far, b.dtype);
  if (!common) {
    fail(Status::kInvalidArgument,
         "{} is {} and {} is {}, which have no common type ({} combine only with themselves)",
         a.name, name_of(a.dtype), b.name, name_of(b.dtype), names_of(kWideUnsigned));
  }
  return *common;
}

void check_cast(DType result, const Argument& output) {
  if (can_cast(result, output.dtype)) return;
  fail(Status::kInvalidArgument, "{} is {}, to which the {} result cannot be cast; it must be {}",
       output.name, name_of(output.dtype), name_of(result),
       kind_of(result) == Kind::kComplex    ? "complex"
       : kind_of(result) == Kind::kFloating ? "floating"
                                            : "an integer or floating");
}

void check_unequal_shapes(std::span<const Argument* const> inputs, const Argument& output) {
  const Argument* first = nullptr;
  const Dims* shape = nullptr;
  Dims combined;
  for (const Argument* input : inputs) {
    if (!input->broadcasts()) continue;
    if (first == nullptr) {
      first = input;
      shape = &input->tensor->shape;
    } else if (input->tensor->shape != *shape) {
      combined =
          broadcast(*shape, shape == &combined ? "the earlier inputs'" : first->name, *input);
      shape = &combined;
    }
  }
  if (first == nullptr || *shape == output.tensor->shape) return;
  if (output.role.access == Access::kReadWrite) refuse_growth(inputs, output);
  fail(Status::kInvalidArgument, "{} has shape {}; it must be {}, the shape {}{}", output.name,
       to_string(output.tensor->shape), to_string(*shape),
       shape == &combined ? "that the inputs broadcast to" : "of ",
       shape == &combined ? "" : first->name);
}

void refuse_unimplemented(const Argument& argument) {
  if (argument.role.is_plain()) {
    fail(Status::kInvalidArgument, "{} is {}; Foothill implements only 0", argument.name,
         argument.number());
  }
  fail(Status::kInvalidArgument,
       "{} is a tensor; Foothill does not implement it, so it must be null", argument.name);
}

void refuse_overlap(const Argument& output) {
  const Tensor& tensor = *output.tensor;
  fail(Status::kInvalidArgument,
       "{} overlaps itself (shape {}, strides {}); each output element needs its own address",
       output.name, to_string(tensor.shape), to_string(tensor.strides));
}

}  // namespace foothill
