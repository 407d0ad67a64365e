// Running an operator on views, and comparing it with the same values in plain arrays.
#pragma once

#include <functional>

#include "operators/core/harness/layout.h"
#include "operators/elementwise/harness/typing.h"

namespace foothill::test::family {

struct Placement {
  using Arrange = std::function<View(const Shape&)>;

  Shape shape;
  // The tensor inputs take these in turn, over and over. One that does not broadcast is dense.
  std::vector<Arrange> inputs = {dense};
  Arrange output = dense;
  size_t split_axis = 1;  // for the tensors that are halved
  // Whether the inputs lie in the first output's storage.
  bool shares_storage = false;
};

// Whether the results are those of a dense call on the same values in reverse order, and every
// other byte is as it was. `around_call` runs the call itself.
testing::AssertionResult agrees_with_arrays(
    const Form& form, const Placement& placement, aclrtStream stream,
    const std::function<void(const std::function<void()>&)>& around_call = [](const auto& call) {
      call();
    });

}  // namespace foothill::test::family
