// Where a checker is easily fooled, or gets in the program's way.
#include <aclnnop/aclnn_fused_infer_attention_score_v2.h>
#include <aclnnop/aclnn_s_where.h>
#include <aclnnop/aclnn_tril.h>
#include <unistd.h>

#include "kit.h"

namespace mistakes {

PROGRAM(dereference_in_logger) {
  const Memory x;
  const Pinned pinned;
  flockfile(stderr);
  *static_cast<volatile char*>(faulty ? static_cast<void*>(x) : pinned) = 1;  // <-
  funlockfile(stderr);
}

// What a mask leaves out need not have been written.
PROGRAM(unwritten_mask) {
  const Memory lower(16, false);
  ok(aclrtMemset(lower, 4, 0, 4));
  ok(aclrtMemset(lower.floats() + 2, 8, 0, 8));
  LAUNCH(InplaceTril, nullptr, Tensor(lower, {{2, 2}, {2, 1}}), 0);

  const Memory mask(kCount, !faulty);
  const Memory unchosen(kBytes, false);
  const Memory x;
  const Tensor condition(mask, {{kCount}, {1}, 0, ACL_BOOL});
  LAUNCH(SWhere, nullptr, condition, Tensor(unchosen), Tensor(x), Tensor(x));  // <-
}

aclOpExecutor* plan_causal(const aclTensor* query, const aclTensorList* keys, aclTensor* out) {
  std::string layout = "BNSD";
  const std::nullptr_t none = nullptr;
  return plan(aclnnFusedInferAttentionScoreV2GetWorkspaceSize, query, keys, keys, none, none, none,
              none, none, none, none, none, none, none, none, none, none, none, none, none, none,
              none, none, none, none, 1, 1.0, 0, 0, layout.data(), 1, 2, 0, 0, 0, false, 0, 0, out,
              none);
}

PROGRAM(causal_query) {
  const Layout layout = {{1, 1, 4, 4}, {16, 16, 4, 1}, 0, ACL_FLOAT16};
  const Memory query(kBytes, !faulty);
  const Memory key;
  const Memory out;
  const aclTensor* member = describe(key, layout);
  const Owned<aclTensorList*, aclDestroyTensorList> keys(aclCreateTensorList(&member, 1));
  aclOpExecutor* executor = plan_causal(Tensor(query, layout), keys, Tensor(out, layout));
  launch(aclnnFusedInferAttentionScoreV2, executor, nullptr);  // <-
}

// As a daemon does. Its next files get the numbers that the checker's had.
PROGRAM(after_closing_descriptors) {
  const Memory x(kBytes, !faulty);
  for (int descriptor = 3; descriptor < 16; ++descriptor) dup2(STDOUT_FILENO, descriptor);
  download(x);  // <-
}

}  // namespace mistakes
