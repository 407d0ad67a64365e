// What a lowering gets besides tensors, and the checks that several share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/scalar.h"
#include "ops/structured/operand.h"

namespace foothill::structured {

// The longest tensor list, since each member takes a step.
inline constexpr size_t kMaxListSize = 4096;

template <class T>
struct Named {
  const char* name;
  T value;
};

using Integer = Named<int64_t>;                    // or an enumerator
using Integers = Named<std::span<const int64_t>>;  // empty if the array is null
using Value = Named<Scalar>;
using Text = Named<const char*>;
using List = Named<std::vector<Operand>>;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  fail(Status::kInvalidArgument, message, std::forward<Args>(args)...);
}

// "[1, 2]", cut short if it is long.
std::string text_of(const Integers& numbers);

int64_t checked_between(Integer number, int64_t lowest, int64_t highest = INT64_MAX);
void check_each_between(const Integers& numbers, int64_t lowest, int64_t highest = INT64_MAX);
void check_size(const Integers& numbers, size_t size, std::string_view why);
inline void check_cube_math_type(Integer type) { checked_between(type, 0, 4); }

// It counts from the end if it is negative. A tensor of rank 0 counts as a vector.
size_t checked_axis(const Operand& tensor, Integer dim);
// The same, for axes that must differ.
Dims checked_axes(const Operand& tensor, const Integers& dims);

void check_rank(const Operand& tensor, size_t lowest, size_t highest = kMaxOperatorRank);
// These pass an absent operand. The shape [1] stands for rank 0.
void check_shape(const Operand& tensor, const Dims& shape, std::string_view why);
void check_same_shape(const Operand& tensor, const Operand& model);
void check_broadcasts_to(const Operand& tensor, const Dims& shape, std::string_view why);
// The common shape of two tensors' axes before their last two.
Dims checked_batch(const Operand& a, const Operand& b);

void check_same_dtype(const Operand& tensor, const Operand& model);
// The common type of the inputs must cast to the output.
void check_castable(std::span<const Operand> inputs, const Operand& output);

// FLOAT, DOUBLE, INT64 or COMPLEX128: the first that holds the operands' kind and precision.
DType working_dtype(std::initializer_list<DType> dtypes);
// The same, without FLOAT.
inline DType accumulator_dtype(DType dtype) {
  return kind_of(dtype) == Kind::kFloating ? DType::kDouble : working_dtype({dtype});
}

}  // namespace foothill::structured
