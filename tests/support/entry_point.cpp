#include "support/entry_point.h"

#include <acl/acl.h>

#include <stdexcept>

#include "support/recent_error.h"

namespace foothill::test {

EntryPoint::EntryPoint(std::string_view name, Unary first, PhaseTwo second)
    : name_(name),
      phase_one_(
          [=](const Arguments& a, auto... results) { return first(a.self, a.out, results...); }),
      phase_two_(second) {}

EntryPoint::EntryPoint(std::string_view name, UnaryInPlace first, PhaseTwo second)
    : name_(name),
      in_place_(true),
      phase_one_([=](const Arguments& a, auto... results) { return first(a.self, results...); }),
      phase_two_(second) {}

EntryPoint::EntryPoint(std::string_view name, Binary first, PhaseTwo second)
    : name_(name),
      other_is_tensor_(true),
      phase_one_([=](const Arguments& a, auto... results) {
        return first(a.self, a.other, a.out, results...);
      }),
      phase_two_(second) {}

EntryPoint::EntryPoint(std::string_view name, BinaryInPlace first, PhaseTwo second)
    : name_(name),
      in_place_(true),
      other_is_tensor_(true),
      phase_one_(
          [=](const Arguments& a, auto... results) { return first(a.self, a.other, results...); }),
      phase_two_(second) {}

EntryPoint::EntryPoint(std::string_view name, WithScalar first, PhaseTwo second)
    : name_(name),
      other_is_scalar_(true),
      phase_one_([=](const Arguments& a, auto... results) {
        return first(a.self, a.scalar, a.out, results...);
      }),
      phase_two_(second) {}

EntryPoint::EntryPoint(std::string_view name, WithScalarInPlace first, PhaseTwo second)
    : name_(name),
      in_place_(true),
      other_is_scalar_(true),
      phase_one_(
          [=](const Arguments& a, auto... results) { return first(a.self, a.scalar, results...); }),
      phase_two_(second) {}

aclnnStatus EntryPoint::phase_one(const Arguments& arguments, uint64_t* workspace_size,
                                  aclOpExecutor** executor) const {
  return phase_one_(arguments, workspace_size, executor);
}

aclnnStatus EntryPoint::phase_two(aclOpExecutor* executor, aclrtStream stream) const {
  return phase_two_(nullptr, 0, executor, stream);
}

aclOpExecutor* EntryPoint::make_executor(const Arguments& arguments) const {
  uint64_t workspace_size = 1;
  aclOpExecutor* executor = nullptr;
  require_success(phase_one(arguments, &workspace_size, &executor), "phase one");
  if (workspace_size != 0) throw std::runtime_error("phase one asked for a workspace");
  return executor;
}

void EntryPoint::launch(const Arguments& arguments, aclrtStream stream) const {
  require_success(phase_two(make_executor(arguments), stream), "phase two");
}

void EntryPoint::launch_and_wait(const Arguments& arguments, aclrtStream stream) const {
  launch(arguments, stream);
  require_success(aclrtSynchronizeStream(stream), "aclrtSynchronizeStream");
}

}  // namespace foothill::test
