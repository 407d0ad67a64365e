#include "api/plan_cache.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>

#include "core/cancellation.h"
#include "ops/binder.h"
#include "plan/print.h"
#include "runtime/runtime.h"

namespace foothill::api {
namespace {

// With these, a thread's plans take some tens of megabytes at the very most.
constexpr size_t kLongestKey = 1024;
constexpr size_t kMostCachedSteps = 24;

[[gnu::noinline]] SharedPlan new_plan(const Operator& op, std::span<const Argument> arguments,
                                      const Chip& chip, PlanSettings settings) {
  auto plan = std::make_shared<const Plan>(
      ops::make_plan(op, arguments, chip, runtime.backend(), settings.fuses));
  if (settings.prints) {
    const NoCancellation no_cancellation;
    std::fprintf(stderr, "foothill: %s", to_string(*plan).c_str());
  }
  return plan;
}

}  // namespace

SharedPlan PlanCache::plan_for(const Operator& op, std::span<const Argument> arguments) {
  const Chip& chip = runtime.chip();
  const PlanSettings settings = runtime.plan_settings();
  const std::array<uint64_t, 3> context = {reinterpret_cast<uintptr_t>(&op),
                                           reinterpret_cast<uintptr_t>(&chip),
                                           std::bit_cast<uint32_t>(settings)};
  if (const SharedPlan* known = find(context, arguments)) return *known;
  SharedPlan plan = new_plan(op, arguments, chip, settings);
  remember(plan);
  return plan;
}

const SharedPlan* PlanCache::find(std::span<const uint64_t> context,
                                  std::span<const Argument> arguments) {
  if (key_.capacity() > 2 * kLongestKey) key_ = std::vector<uint64_t>();
  key_.assign(context.begin(), context.end());
  for (const Argument& argument : arguments) add_to_key(argument);
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  uint64_t hash = 0;
  for (const uint64_t word : key_) hash = std::rotl(hash, 11) + word * kGoldenRatio;
  set_ = &sets_[((hash ^ (hash >> 32)) * kGoldenRatio) >> (64 - kSetBits)];

  auto* found = std::ranges::find(*set_, key_, &Entry::key);
  if (found == set_->end()) return nullptr;
  std::rotate(set_->begin(), found, found + 1);
  return &set_->front().plan;
}

void PlanCache::remember(const SharedPlan& plan) {
  if (key_.size() > kLongestKey || plan->steps.size() > kMostCachedSteps) return;
  set_->back() = {key_, plan};
  std::rotate(set_->begin(), set_->end() - 1, set_->end());
}

// Each argument's first word says how many follow, so no two calls have the same key.
void PlanCache::add_to_key(const Argument& argument) {
  const uint64_t dtype = index_of(argument.dtype);
  if (const Tensor* tensor = argument.tensor) {
    key_.push_back(1 | dtype << 8 | tensor->shape.size() << 16 |
                   uint64_t{tensor->is_strided()} << 24 |
                   uint64_t{static_cast<uint32_t>(tensor->format)} << 32);
    key_.push_back(static_cast<uint64_t>(tensor->offset));
    for (size_t axis = 0; axis < tensor->shape.size(); ++axis) {
      key_.push_back(static_cast<uint64_t>(tensor->shape[axis]));
      key_.push_back(tensor->shape[axis] == 1 ? 0 : static_cast<uint64_t>(tensor->strides[axis]));
    }
  } else if (argument.scalar != nullptr) {
    key_.push_back(2 | dtype << 8);
    add_bytes_to_key(argument.scalar->bytes.data(), static_cast<size_t>(size_of(argument.dtype)));
  } else {
    using enum Role::Kind;
    const Role::Kind kind = argument.role.kind;
    const bool has_text = kind == kText && argument.text() != nullptr;
    const size_t count = has_text ? std::strlen(argument.text()) + 1 : argument.size;
    const size_t size = kind == kIntArray     ? sizeof(int64_t)
                        : kind == kFloatArray ? sizeof(float)
                                              : size_t{kind == kBoolArray || kind == kText};
    key_.push_back(3 | count << 8);
    add_bytes_to_key(argument.entries, count * size);
  }
}

void PlanCache::add_bytes_to_key(const void* bytes, size_t size) {
  const auto* next = static_cast<const std::byte*>(bytes);
  for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), next += sizeof(uint64_t)) {
    key_.push_back(load_element<uint64_t>(next));
  }
  if (size > 0) std::memcpy(&key_.emplace_back(), next, size);
}

}  // namespace foothill::api
