#include <aclnnop/aclnn_exp.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_log.h>
#include <aclnnop/aclnn_matmul.h>
#include <aclnnop/aclnn_sigmoid.h>

#include "kit.h"

namespace mistakes {

PROGRAM(shifted_output) {
  const Memory x;
  LAUNCH(Ceil, nullptr, Tensor(x), Tensor(x));
  LAUNCH(Ceil, nullptr, Tensor(x, {{3}, {2}}), Tensor(x, {{3}, {2}, faulty ? 2 : 1}));  // <-
}

PROGRAM(transposed_in_place) {
  const Memory x;
  const Tensor self(x, {{2, 1, 2}, {2, 9, 1}});
  LAUNCH(Ceil, nullptr, self, Tensor(x, {{2, 1, 2}, {faulty ? 1 : 2, 5, faulty ? 2 : 1}}));  // <-
}

PROGRAM(zero_divisor) {
  const Memory x;
  const Memory y(std::vector<int32_t>{1, 0, 3, 0, 5, 0, faulty ? 0 : 7, 0});
  const Tensor other(y, {{2, 2}, {4, 2}, 0, ACL_INT32});
  LAUNCH(InplaceFmodTensor, nullptr, Tensor(x, {{2, 2}, {2, 1}, 0, ACL_INT32}), other);  // <-
}

PROGRAM(zero_among_many) {
  constexpr int64_t kLength = 300'001;
  std::vector<int64_t> divisors(kLength, INT64_MIN);
  divisors[kLength - 2] = faulty ? 0 : int64_t{1} << 32;
  const Memory x(divisors);
  const Tensor self(x, {{kLength}, {1}, 0, ACL_INT64});
  LAUNCH(InplaceFmodTensor, nullptr, self, self);  // <-
}

PROGRAM(zero_divisor_on_host) {
  const Memory x;
  int64_t divisor = faulty ? 0 : 256;
  const Tensor other(&divisor, {{1}, {1}, 0, ACL_INT64});
  LAUNCH(InplaceFmodTensor, nullptr, Tensor(x, {{4}, {1}, 0, ACL_INT64}), other);  // <-
}

PROGRAM(integer_sigmoid) {
  const Memory x;
  const Tensor self(x, {{kCount}, {1}, 0, faulty ? ACL_INT32 : ACL_FLOAT});
  LAUNCH(InplaceSigmoid, nullptr, self);  // <-
}

// The operators that follow the first only pass its NaN on.
PROGRAM(logarithm_of_negative) {
  const Memory x(std::vector<float>{1, 2, 3, 4, faulty ? -5.0F : 5.0F, 6});
  const Tensor self(x, {{3, 2}, {1, 3}, 0});
  LAUNCH(InplaceLog, nullptr, self);  // <-
  LAUNCH(InplaceExp, nullptr, self);
}

PROGRAM(product_overflows_half) {
  const Memory x(std::vector<float>{1, 2, 3, faulty ? 300.0F : 200.0F});
  const Memory y;
  const Tensor self(x, {{2, 2}, {2, 1}});
  const Tensor out(y, {{2, 2}, {2, 1}, 0, ACL_FLOAT16});
  LAUNCH(Matmul, nullptr, self, self, out, int8_t{0});  // <-
}

struct Planned {
  explicit Planned(const aclTensor* tensor) {
    ok(aclnnInplaceCeilGetWorkspaceSize(const_cast<aclTensor*>(tensor), &size, &executor));
  }

  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
};

PROGRAM(no_workspace) {
  const Memory x;
  const Planned call{Tensor(x)};
  const Memory workspace(call.size + 1, false);
  void* given = faulty ? nullptr : workspace.floats();
  show(aclnnInplaceCeil(given, call.size, call.executor, nullptr));  // <-
}

PROGRAM(workspace_of_smaller_call) {
  const Memory x(4096);
  const Planned small{Tensor(x)};
  const Planned large{Tensor(x, {{1024}})};
  const Memory workspace((faulty ? small.size : large.size) + 1, false);
  ok(aclnnInplaceCeil(workspace, small.size, small.executor, nullptr));
  show(aclnnInplaceCeil(workspace, large.size, large.executor, nullptr));  // <-
}

}  // namespace mistakes
