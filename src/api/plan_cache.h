#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ops/argument.h"
#include "ops/schema.h"

namespace foothill::api {

// One thread's recent plans. A model repeats its calls, and a plan holds no address, so a call with
// the same shapes, strides, dtypes and numbers as an earlier one needs no checks and no compiling.
class PlanCache {
 public:
  // Compiles it, or throws the operator's refusal, if no recent call was the same.
  SharedPlan plan_for(const Operator& op, std::span<const Argument> arguments);

 private:
  struct Entry {
    std::vector<uint64_t> key;
    SharedPlan plan;
  };
  using Set = std::array<Entry, 4>;  // the most recently used first
  static constexpr int kSetBits = 8;

  // Null if there is none. `context` is all else that a plan depends on.
  const SharedPlan* find(std::span<const uint64_t> context, std::span<const Argument> arguments);
  // For the call that `find` was last asked about. It keeps no plan that is large.
  void remember(const SharedPlan& plan);
  void add_to_key(const Argument& argument);
  void add_bytes_to_key(const void* bytes, size_t size);

  std::vector<uint64_t> key_;
  Set* set_ = nullptr;  // of the key
  std::array<Set, size_t{1} << kSetBits> sets_;
};

}  // namespace foothill::api
