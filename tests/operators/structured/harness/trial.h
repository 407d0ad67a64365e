// Placing a call in device memory, running it, and judging every byte afterwards.
#pragma once

#include <gtest/gtest.h>

#include "operators/structured/harness/call.h"
#include "support/device_buffer.h"
#include "support/runtime_fixture.h"

namespace foothill::test::structured {

inline constexpr aclnnStatus kNullArgument = 161001;
inline constexpr aclnnStatus kInvalidArgument = 161002;

// Each tensor has an allocation of its own, unless it names a host. Outputs lie between guard
// bytes. Inputs end with their allocation, so that ASan sees a read past them, and have NaN in
// their gaps.
class Trial {
 public:
  // The call must outlive the trial.
  explicit Trial(const Call& call);

  // Leaves the argument's handle dangling.
  void destroy(size_t parameter);
  aclTensor* tensor(size_t parameter) const { return handles_[parameter].tensor.get(); }
  aclTensorList* list(size_t parameter) const { return handles_[parameter].list.get(); }
  std::byte* address(size_t parameter, size_t member = 0) const;

  aclnnStatus phase_one(uint64_t* workspace_size, aclOpExecutor** executor);
  // These throw std::runtime_error if a phase fails.
  aclOpExecutor* make_executor();
  void launch(aclOpExecutor* executor, aclrtStream stream) const;

  // Puts back every byte as it was before the call.
  void reset() const;

  // Whether the outputs are as expected, and every other byte is as it was.
  testing::AssertionResult has_results() const { return inspect(true); }
  testing::AssertionResult is_untouched() const { return inspect(false); }
  // Whether phase one gives `status`, writes nothing, and names the operator and `culprit`.
  testing::AssertionResult is_refused(std::string_view culprit,
                                      aclnnStatus status = kInvalidArgument);

 private:
  using Bytes = std::vector<std::byte>;

  struct Place {
    size_t parameter;
    const Operand* tensor;
    size_t block;
    int64_t start;  // in bytes
  };

  struct Handles {
    Tensor tensor;
    TensorList list;
    IntArray array;
    Scalar scalar;
  };

  const Place& place_of(size_t parameter, size_t member) const;
  void reserve(size_t parameter, const Operand& tensor);
  void describe(size_t parameter);
  testing::AssertionResult inspect(bool has_run) const;
  testing::AssertionResult failure(const std::string& reason) const;

  const Call& call_;
  std::vector<Place> places_;
  std::vector<Bytes> images_;
  std::vector<DeviceBuffer> blocks_;
  std::vector<Handles> handles_;
  std::vector<Word> words_;
};

class StructuredTest : public RuntimeTest {
 protected:
  // One thread, since a team of spinning ones is slow while other tests hold the cores.
  void SetUp() override { restart({{"FOOTHILL_THREADS", "1"}}); }

  // Runs both phases, waits, and judges.
  testing::AssertionResult computes(const Call& call) const;
};

// A test that runs once for each operator.
class RowTest : public StructuredTest, public testing::WithParamInterface<const Operator*> {
 protected:
  static const Operator& op() { return *GetParam(); }
};

#define INSTANTIATE_FOR_STRUCTURED(suite)                               \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(all_operators()), \
                           [](const auto& test) { return std::string(test.param->name()); })

}  // namespace foothill::test::structured
