// What a formula gets besides tensors, and the checks that several share.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/scalar.h"
#include "ops/argument.h"
#include "ops/value.h"

namespace foothill::ops {

// The longest tensor list. Each member takes a step, so a plan's size is bounded by it.
inline constexpr size_t kMaxListSize = size_t{1} << 20;

template <class T>
struct Named {
  const char* name;
  T value;
};

using Integer = Named<int64_t>;                    // or an enumerator
using Integers = Named<std::span<const int64_t>>;  // empty if the array is null
using Flags = Named<std::span<const uint8_t>>;
using Floats = Named<std::span<const float>>;
using Number = Named<Scalar>;  // its dtype is kUndefined if the scalar is null
using Numbers = Named<std::vector<Scalar>>;
using Text = Named<const char*>;
using List = Named<std::vector<Value>>;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  fail(Status::kInvalidArgument, message, std::forward<Args>(args)...);
}

// For the checks of argument.h. It points to the value.
Argument argument_for(const Value& value);

// "[1, 2]", cut short if it is long.
std::string text_of(const Integers& numbers);

int64_t checked_between(Integer number, int64_t lowest, int64_t highest = INT64_MAX);
void check_each_between(const Integers& numbers, int64_t lowest, int64_t highest = INT64_MAX);
void check_size(const Integers& numbers, size_t size, std::string_view why);
inline void check_cube_math_type(Integer type) { checked_between(type, 0, 4); }

// It counts from the end if it is negative. A tensor of rank 0 counts as a vector.
size_t checked_axis(const Value& tensor, Integer dim);
// The same, for axes that must differ.
Dims checked_axes(const Value& tensor, const Integers& dims);

// The reduction over those axes has no result for no terms.
void check_has_terms(const Value& tensor, const Dims& axes);

void check_rank(const Value& tensor, size_t lowest, size_t highest = kMaxOperatorRank);
// These pass an absent value. The shape [1] stands for rank 0.
void check_shape(const Value& tensor, const Dims& shape, std::string_view why);
void check_count(const Value& x, const Dims& shape);
void check_same_shape(const Value& tensor, const Value& model);
void check_broadcasts_to(const Value& tensor, const Dims& shape, std::string_view why);
// The shape to which that one and the tensor broadcast.
Dims checked_broadcast(const Dims& shape, const Value& tensor);
// The common shape of two tensors' axes before their last two.
Dims checked_batch(const Value& a, const Value& b);
// `a` gives `depth` terms for each sum of a product, and `b` must give as many.
void check_depths(const Value& a, int64_t depth, const Value& b, int64_t other_depth);

void check_same_dtype(const Value& tensor, const Value& model);
// `dtype` is an aclDataType.
void check_dtype_named(const Value& tensor, Integer dtype);
// The common type of the inputs must cast to the output.
void check_castable(std::span<const Value> inputs, const Value& output);

void check_channels_first(const Value& tensor);
void check_same_size(const char* name, size_t size, const List& model);

// An optional tensor, which must be there because of what `reason` names.
Value required(const Value& tensor, std::string_view reason);

// An optional output, which must be there if `is_wanted`, and is otherwise left as it is.
Value output_if(bool is_wanted, const Value& output, std::string_view flag);

// The same for several, with a flag for each.
template <class... Values>
std::array<Value, sizeof...(Values)> wanted(const Flags& flags, const Values&... outputs) {
  if (flags.value.size() != sizeof...(Values)) {
    refuse("{} has {} entries; it must have {}, one for each output", flags.name,
           flags.value.size(), sizeof...(Values));
  }
  const uint8_t* flag = flags.value.data();
  return {output_if(*flag++ != 0, outputs, flags.name)...};
}

}  // namespace foothill::ops
