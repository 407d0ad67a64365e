// The reported rules that are not about dtypes. Where a report gives no status, it is 161002.
#include <string_view>

#include "ops/evidence/evidence.h"

namespace foothill::ops {
namespace {

constexpr auto kLimit = Fact::Kind::kLimit;

bool is_in_3d(const Call& call) { return call["input"].tensor->shape.size() == 5; }

constexpr Fact kLimits[] = {
    {"aclnnBatchNorm", "input", kOnA2, kLimit,
     "an input of four axes must have the format NCHW, and not ND", "candle-org/MindAct#2539",
     [](const Call& call) {
       const Tensor& input = *call["input"].tensor;
       return input.shape.size() == 4 && input.format == Format::kNd;
     },
     Status::kNullExecutor},
    {"aclnnConvolution", "groups", kOnA2, kLimit,
     "a 3-D convolution has 1 group, or one for each channel of its input",
     "Ascend/pytorch#85, with CANN 8.0.RC3",
     [](const Call& call) {
       const int64_t groups = call["groups"].number();
       return is_in_3d(call) && groups != 1 && groups != call["input"].tensor->shape[1];
     }},
    {"aclnnConvolution", "input", kOnInference, kLimit, "there is no 3-D convolution",
     "vllm-project/vllm-ascend#5017", is_in_3d},
    {"aclnnGroupNorm", "meanOut", kOnA2, kLimit, "meanOut and rstdOut may not be null",
     "candle-org/MindAct#2539",
     [](const Call& call) {
       return call["meanOut"].tensor == nullptr || call["rstdOut"].tensor == nullptr;
     },
     Status::kNullArgument},
    {"aclnnMatmul", "cubeMathType", kOnInference, kLimit,
     "a 310B multiplies FLOAT only if cubeMathType lets it lose precision",
     "hiyouga/LlamaFactory#4388",
     [](const Call& call) {
       return std::string_view(call.chip.name).starts_with("Ascend310B") &&
              call["self"].dtype == DType::kFloat && call["cubeMathType"].number() == 0;
     }},
    {"aclnnSwiGlu", "x", kOnTraining, kLimit, "there is no such operator",
     "vllm-project/vllm-ascend#573", [](const Call& /*call*/) { return true; }},
    {"aclnnWeightQuantBatchMatmulV2", "antiquantGroupSize", kOnA2, kLimit,
     "the groups of an INT4 weight in FRACTAL_NZ have a size of 64 or 128",
     "vllm-project/vllm-ascend#8770",
     [](const Call& call) {
       const Tensor& weight = *call["weight"].tensor;
       const int64_t size = call["antiquantGroupSize"].number();
       return weight.dtype == DType::kInt4 && weight.format == Format::kFractalNz && size != 0 &&
              size != 64 && size != 128;
     }},
};

}  // namespace

std::span<const Fact> limits() { return kLimits; }

}  // namespace foothill::ops
