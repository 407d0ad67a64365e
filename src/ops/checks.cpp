#include "ops/checks.h"

#include <algorithm>

namespace foothill::ops {
namespace {

std::string range_text(int64_t lowest, int64_t highest) {
  if (lowest == highest) return fmt::format("{}", lowest);
  return highest == INT64_MAX ? fmt::format("{} or more", lowest)
                              : fmt::format("from {} to {}", lowest, highest);
}

}  // namespace

Argument argument_for(const Value& value) {
  return {
      .name = value.name, .role = {Role::Kind::kTensor}, .dtype = value.dtype, .tensor = &value};
}

std::string text_of(const Integers& numbers) {
  constexpr size_t kMostShown = 16;
  if (numbers.value.size() <= kMostShown) return to_string(numbers.value);
  return fmt::format("{} and {} more", to_string(numbers.value.first(kMostShown)),
                     numbers.value.size() - kMostShown);
}

int64_t checked_between(Integer number, int64_t lowest, int64_t highest) {
  if (number.value >= lowest && number.value <= highest) return number.value;
  refuse("{} is {}; it must be {}", number.name, number.value, range_text(lowest, highest));
}

void check_each_between(const Integers& numbers, int64_t lowest, int64_t highest) {
  for (size_t i = 0; i < numbers.value.size(); ++i) {
    if (numbers.value[i] >= lowest && numbers.value[i] <= highest) continue;
    refuse("{}[{}] is {}; it must be {}", numbers.name, i, numbers.value[i],
           range_text(lowest, highest));
  }
}

void check_size(const Integers& numbers, size_t size, std::string_view why) {
  if (numbers.value.size() == size) return;
  refuse("{} is {}; it must have {} {}, {}", numbers.name, text_of(numbers), size,
         size == 1 ? "entry" : "entries", why);
}

size_t checked_axis(const Value& tensor, Integer dim) {
  const auto rank = std::max<int64_t>(std::ssize(tensor.shape), 1);
  if (dim.value < -rank || dim.value >= rank) {
    refuse("{} names axis {}; since {} has shape {}, it must be from {} to {}", dim.name, dim.value,
           tensor.name, to_string(tensor.shape), -rank, rank - 1);
  }
  return static_cast<size_t>(dim.value < 0 ? dim.value + rank : dim.value);
}

Dims checked_axes(const Value& tensor, const Integers& dims) {
  Dims axes;
  for (const int64_t dim : dims.value) {
    const auto axis = static_cast<int64_t>(checked_axis(tensor, {dims.name, dim}));
    if (std::ranges::count(axes, axis) > 0) {
      refuse("{} is {}; it may name axis {} only once", dims.name, text_of(dims), axis);
    }
    axes.push_back(axis);
  }
  return axes;
}

void check_has_terms(const Value& tensor, const Dims& axes) {
  for (const int64_t axis : axes) {
    if (tensor.rank() == 0 || tensor.shape[static_cast<size_t>(axis)] > 0) continue;
    refuse("{} has shape {}; axis {} must have an element, to have a largest or a smallest",
           tensor.name, to_string(tensor.shape), axis);
  }
}

void check_rank(const Value& tensor, size_t lowest, size_t highest) {
  if (tensor.rank() >= lowest && tensor.rank() <= highest) return;
  refuse("{} has shape {}; its rank must be {}", tensor.name, to_string(tensor.shape),
         range_text(static_cast<int64_t>(lowest), static_cast<int64_t>(highest)));
}

void check_shape(const Value& tensor, const Dims& shape, std::string_view why) {
  if (!tensor || tensor.shape == shape) return;
  if (shape.empty() && tensor.rank() == 1 && tensor.count == 1) return;
  refuse("{} has shape {}; it must be {}, {}", tensor.name, to_string(tensor.shape),
         to_string(shape), why);
}

void check_count(const Value& x, const Dims& shape) {
  if (!x || x.count == count_of(shape)) return;
  refuse("{} has shape {}; it must have {} elements, one for each of {}", x.name,
         to_string(x.shape), count_of(shape), to_string(shape));
}

void check_same_shape(const Value& tensor, const Value& model) {
  if (!tensor || tensor.shape == model.shape) return;
  check_shape(tensor, model.shape, fmt::format("the shape of {}", model.name));
}

void check_broadcasts_to(const Value& tensor, const Dims& shape, std::string_view why) {
  bool fits = tensor.rank() <= shape.size();
  for (size_t depth = 0; fits && depth < tensor.rank(); ++depth) {
    fits = tensor.from_end(depth) == 1 || tensor.from_end(depth) == shape[shape.size() - 1 - depth];
  }
  if (fits) return;
  refuse("{} has shape {}; it must broadcast to {}, {}", tensor.name, to_string(tensor.shape),
         to_string(shape), why);
}

Dims checked_broadcast(const Dims& shape, const Value& tensor) {
  const bool is_longer = tensor.rank() > shape.size();
  Dims result = is_longer ? tensor.shape : shape;
  const Dims& shorter = is_longer ? shape : tensor.shape;
  for (size_t i = 0; i < shorter.size(); ++i) {
    int64_t& extent = result[result.size() - shorter.size() + i];
    if (extent == 1) extent = shorter[i];
    if (shorter[i] == 1 || shorter[i] == extent) continue;
    refuse("{} has shape {}, which does not broadcast with the other operands' {}", tensor.name,
           to_string(tensor.shape), to_string(shape));
  }
  return result;
}

Dims checked_batch(const Value& a, const Value& b) {
  const Value& longer = a.rank() >= b.rank() ? a : b;
  Dims batch = part_of(longer.shape, 0, longer.rank() - 2);
  for (size_t depth = 2; depth < std::min(a.rank(), b.rank()); ++depth) {
    const int64_t wanted = a.from_end(depth);
    const int64_t given = b.from_end(depth);
    if (given != wanted && given != 1 && wanted != 1) {
      refuse(
          "{} has shape {}, whose batch does not broadcast with that of {} {}: axis {} is {}, "
          "need {} or 1",
          b.name, to_string(b.shape), a.name, to_string(a.shape), b.rank() - 1 - depth, given,
          wanted);
    }
    batch[longer.rank() - 1 - depth] = given == 1 ? wanted : given;
  }
  return batch;
}

void check_depths(const Value& a, int64_t depth, const Value& b, int64_t other_depth) {
  if (depth == other_depth) return;
  refuse("{} has shape {}, which gives {} terms for each sum; it must give {}, as {} {} does",
         b.name, to_string(b.shape), other_depth, depth, a.name, to_string(a.shape));
}

void check_same_dtype(const Value& tensor, const Value& model) {
  if (tensor.dtype == model.dtype) return;
  refuse("{} is {}; it must be {}, the dtype of {}", tensor.name, name_of(tensor.dtype),
         name_of(model.dtype), model.name);
}

void check_dtype_named(const Value& tensor, Integer dtype) {
  const DTypeInfo& wanted = kDTypes[index_of(tensor.dtype)];
  if (dtype.value != wanted.acl_value) {
    refuse("{} is {}, but {} is {} ({}); they must agree", dtype.name, dtype.value, tensor.name,
           wanted.name, wanted.acl_value);
  }
}

void check_castable(std::span<const Value> inputs, const Value& output) {
  DType common = inputs[0].dtype;
  for (const Value& input : inputs) {
    common = common_dtype(argument_for(inputs[0]), common, argument_for(input));
  }
  check_cast(common, argument_for(output));
}

void check_channels_first(const Value& tensor) {
  foothill::check_channels_first(argument_for(tensor));
}

void check_same_size(const char* name, size_t size, const List& model) {
  if (size == model.value.size()) return;
  refuse("{} has {} members; it must have {}, as {} has", name, size, model.value.size(),
         model.name);
}

Value required(const Value& tensor, std::string_view reason) {
  if (tensor) return tensor;
  fail(Status::kNullArgument, "{} is null; with {} it must be an aclTensor", tensor.name, reason);
}

Value output_if(bool is_wanted, const Value& output, std::string_view flag) {
  return is_wanted ? required(output, flag) : Value();
}

}  // namespace foothill::ops
