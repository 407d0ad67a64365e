// The faults that are particular to an operator, in the notation of harness/notation.h.
#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"

namespace foothill::test::structured {
namespace {

struct Faults {
  const char* valid;
  // Each replaces some arguments. The message must name the first.
  const char* changes[24];
};

constexpr const char* kAttention =
    "FusedInferAttentionScoreV2 query=FLOAT[2,3,4,8] key=FLOAT[2,5,2,8] value=FLOAT[2,5,2,8] "
    "numHeads=4 numKeyValueHeads=2 inputLayout=BSND attentionOut=FLOAT[2,3,4,8]";
constexpr const char* kConvolution =
    "Convolution input=FLOAT[1,4,5] weight=FLOAT[2,2,3] stride=1 padding=0 dilation=1 groups=2 "
    "output=FLOAT[1,2,3]";

constexpr Faults kFaults[] = {
    {"ArgMax self=FLOAT[2,3] dim=1 out=INT64[2]",
     {"dim=2", "dim=-3", "self=FLOAT[2,0]", "out=INT64[2,1]", "out=INT64[2] keepDim=1"}},
    {"Cumsum self=FLOAT[] dim=-1 dtype=FLOAT out=FLOAT[]", {"dim=1", "dim=-2", "out=DOUBLE[]"}},
    {"Mean self=FLOAT[2,3] dim=1 dtype=FLOAT out=FLOAT[2]",
     {"dim=1,1", "dim=1,-1", "dim=2", "dtype=FLOAT16", "out=INT32[2] dtype=INT32"}},
    {"Norm self=FLOAT[2,0] p=2 dim=1 out=FLOAT[2]", {"p=-1", "p=inf", "p=-inf", "dim=1,1"}},
    {"ReduceSum self=INT32[2,3] dims=0,1 dtype=INT64 out=INT64[1]",
     {"dims=0,-2", "out=INT32[1]", "out=INT64[1,1]"}},
    {"PreluBackward gradOutput=FLOAT[2,3] self=FLOAT[2,3] weight=FLOAT[3] gradInput=FLOAT[2,3] "
     "gradWeight=FLOAT[3]",
     {"weight=FLOAT[2] gradWeight=FLOAT[2]", "gradOutput=FLOAT[3,3]"}},
    {"AddRmsNorm x1=FLOAT[2,3] x2=FLOAT[2,3] gamma=FLOAT[3] yOut=FLOAT[2,3] xOut=FLOAT[2,3]",
     {"x2=FLOAT[2,4]", "gamma=FLOAT[2]", "rstdOut=FLOAT[3]"}},
    {"GroupNorm self=FLOAT[2,6,5] N=2 C=6 HxW=5 group=3 out=FLOAT[2,6,5]",
     {"group=4", "group=0", "N=3", "C=3", "HxW=4", "gammaOptional=FLOAT[3]",
      "betaOptional=FLOAT[7]"}},
    {"LayerNorm input=FLOAT[2,3] normalizedShape=3 out=FLOAT[2,3]",
     {"normalizedShape=2", "normalizedShape=1,2,3", "normalizedShape=", "weightOptional=FLOAT[2]",
      "biasOptional=FLOAT[2,3]"}},
    {"RmsNorm x=FLOAT[2,3] gamma=FLOAT[3] yOut=FLOAT[2,3]",
     {"gamma=FLOAT[4]", "gamma=FLOAT[2,2,3]"}},
    {"SoftmaxCrossEntropyWithLogits features=FLOAT[2,3] labels=FLOAT[2,3] loss=FLOAT[2] "
     "backprop=FLOAT[2,3]",
     {"labels=FLOAT[2,4]", "features=FLOAT[6]"}},
    {"BatchMatMul self=FLOAT[2,3,4] mat2=FLOAT[2,4,5] out=FLOAT[2,3,5]",
     {"self=FLOAT[3,4]", "mat2=FLOAT[3,4,5]", "mat2=FLOAT[2,3,5]"}},
    {"Gemm A=FLOAT[2,3] B=FLOAT[3,4] C=FLOAT[4] beta=1 out=FLOAT[2,4]",
     {"C=FLOAT[2]", "C=FLOAT[2,2,4]", "B=FLOAT[3,4] transB=1", "out=FLOAT[2,4] A=COMPLEX64[2,3]"}},
    {"Matmul self=FLOAT[2,3,4] mat2=FLOAT[4] out=FLOAT[2,3]",
     {"mat2=FLOAT[]", "mat2=FLOAT[3]", "mat2=FLOAT[3,4,1]", "out=FLOAT[2,3,1]"}},
    {"Mm self=FLOAT[2,3] mat2=INT8[3,4] out=FLOAT[2,4]",
     {"self=FLOAT[1,2,3]", "mat2=FLOAT[4,4]", "out=INT64[2,4]", "cubeMathType=5",
      "cubeMathType=-1"}},
    {"Mv self=FLOAT[2,3] vec=FLOAT[3] out=FLOAT[2]",
     {"vec=FLOAT[3,1]", "vec=FLOAT[2]", "self=FLOAT[3]"}},
    {"TriangularSolve self=FLOAT[3,2] A=FLOAT[3,3] xOut=FLOAT[3,2] mOut=FLOAT[3,3]",
     {"A=FLOAT[3,2]", "A=FLOAT[2,2] mOut=FLOAT[2,2]", "self=FLOAT[3]",
      "xOut=FLOAT[3,2] self=COMPLEX64[3,2]"}},
    {"WeightQuantBatchMatmulV2 x=FLOAT16[2,6] weight=INT4[6,4] antiquantScale=FLOAT16[2,4] "
     "antiquantGroupSize=4 y=FLOAT16[2,4]",
     {"quantScaleOptional=FLOAT[4]", "quantOffsetOptional=FLOAT[4]", "weight=INT4[6,4]/5,1",
      "weight=INT4[6,4]/1,7", "weight=INT4[6,4]/8,2", "weight=INT4[6,4]+1", "weight=INT8[5,4]",
      "antiquantScale=FLOAT16[1,4]", "antiquantScale=FLOAT16[2,4] antiquantGroupSize=0",
      "antiquantOffsetOptional=FLOAT16[2,3]", "biasOptional=FLOAT16[3]", "antiquantGroupSize=-1"}},
    {kAttention,
     {"inputLayout=TND",
      "inputLayout=",
      "blockSize=128",
      "antiquantMode=1",
      "keyAntiquantMode=1",
      "valueAntiquantMode=1",
      "actualSharedPrefixLen=1",
      "innerPrecise=4",
      "sparseMode=5",
      "attenMask=null sparseMode=1",
      "attenMask=BOOL[3,5] sparseMode=2",
      "attenMask=BOOL[3,4]",
      "attenMask=BOOL[3,3,5]",
      "pseShift=FLOAT[2,2,3,5]",
      "pseShift=FLOAT[1,1,2,5]",
      "numKeyValueHeads=3",
      "actualSeqLengths=4",
      "actualSeqLengths=1,1,1",
      "actualSeqLengthsKv=5,6",
      "actualSeqLengthsKv=-1",
      "key=FLOAT[2,5,2,7]",
      "value=FLOAT[2,4,2,8]",
      "key=FLOAT[1,5,2,8]|FLOAT[1,5,2,8]|FLOAT[1,5,2,8]",
      "softmaxLse=FLOAT[23] softmaxLseFlag=1"}},
    {kAttention,
     {"deqScale1=FLOAT[1]", "quantScale1=FLOAT[1]", "deqScale2=FLOAT[1]", "quantScale2=FLOAT[1]",
      "quantOffset2=FLOAT[1]", "antiquantScale=FLOAT[1]", "antiquantOffset=FLOAT[1]",
      "blockTable=INT32[2,1]", "queryPaddingSize=INT64[1]", "kvPaddingSize=INT64[1]",
      "keyAntiquantScale=FLOAT[1]", "keyAntiquantOffset=FLOAT[1]", "valueAntiquantScale=FLOAT[1]",
      "valueAntiquantOffset=FLOAT[1]", "keySharedPrefix=FLOAT[1,5,2,8]",
      "valueSharedPrefix=FLOAT[1,5,2,8]"}},
    {"RotaryPositionEmbedding x=FLOAT[1,2,3,4] cos=FLOAT[1,2,1,4] sin=FLOAT[1,2,1,4] "
     "yOut=FLOAT[1,2,3,4]",
     {"mode=2", "mode=3", "cos=FLOAT[1,2,1,2]", "sin=FLOAT[1,3,1,4]",
      "x=FLOAT[3] cos=FLOAT[3] sin=FLOAT[3] yOut=FLOAT[3]"}},
    {"Embedding weight=FLOAT[3,2] indices=INT32[4] out=FLOAT[4,2]",
     {"weight=FLOAT[3] out=FLOAT[4]"}},
    {"IndexSelect self=FLOAT[3] index=INT32[4] out=FLOAT[4]", {"index=INT32[2,2] out=FLOAT[2,2]"}},
    {"InplaceIndexCopy selfRef=FLOAT[3,2] index=INT32[1] source=FLOAT[1,2]",
     {"source=FLOAT[2,2]", "source=FLOAT[1,3]", "index=INT32[1,1]"}},
    {"InplaceIndexFillTensor selfRef=FLOAT[3,2] index=-3,2 value=1", {"index=0,3", "index=-4"}},
    {"Topk self=FLOAT[3] k=3 valuesOut=FLOAT[3] indicesOut=INT64[3]",
     {"k=4 valuesOut=FLOAT[4] indicesOut=INT64[4]", "k=-1"}},
    {"Arange start=0 end=4 step=1 out=INT32[4]",
     {"step=0", "step=-1", "step=0.5", "end=1e30", "end=nan"}},
    {"Cat tensors=FLOAT[2,3]|INT8[1,3] out=FLOAT[3,3]",
     {"tensors=FLOAT[2,3]|FLOAT[1,2]", "tensors=FLOAT[2,3]|FLOAT[3]",
      "tensors=UINT16[2,3]|INT8[1,3]", "out=INT32[3,3]"}},
    {"ConstantPadNd self=FLOAT[3] pad=1,-2 value=0 out=FLOAT[2]",
     {"pad=1", "pad=1,-2,0,0", "pad=-2,-2"}},
    {"Permute self=FLOAT[2,2] dims=1,0 out=FLOAT[2,2]", {"dims=0", "dims=0,-2", "dims=0,2"}},
    {"ReflectionPad1d self=FLOAT[1,3] padding=2,1 out=FLOAT[1,6]",
     {"padding=3,0", "padding=-3,-1", "padding=1,1,1"}},
    {"Repeat self=FLOAT[2,3] repeats=1,2 out=FLOAT[2,6]", {"repeats=2", "repeats=-1,2"}},
    {"RepeatInterleaveIntWithDim self=FLOAT[3] repeats=2 outputSize=6 out=FLOAT[6]",
     {"outputSize=5", "repeats=-2"}},
    {"Roll x=FLOAT[2,3] shifts=1,1 dims=0,0 out=FLOAT[2,3]",
     {"shifts=1", "shifts=1,1 dims=", "dims=0,2"}},
    {"Slice self=FLOAT[3] end=3 step=1 out=FLOAT[3]", {"step=0", "step=-1"}},
    {"Tril self=FLOAT[2,2] out=FLOAT[2,2]", {"self=FLOAT[2] out=FLOAT[2]"}},
    {"AvgPool2d self=FLOAT[1,2,2] kernelSize=2 strides=2147483647 paddings=0 out=FLOAT[1,1,1]",
     {"strides=2147483648", "strides=0", "kernelSize=3", "kernelSize=0", "paddings=2",
      "paddings=-1", "kernelSize=2,2,2", "self=FLOAT[2,2] out=FLOAT[1,1]"}},
    {"MaxPool self=FLOAT[1,2,2] kernelShape=2 strides= pads=0,0,0,0 dilations= out=FLOAT[1,1,1]",
     {"autoPad=1", "pads=0,1,0,0", "pads=0,0,1,0", "pads=0,0,0", "pads=2", "dilations=0",
      "dilations=2147483648 kernelShape=1 strides=2", "strides=2147483648"}},
    {"Im2col self=FLOAT[1,2,2] kernelSize=2 dilation=1 padding=0 stride=1 out=FLOAT[4,1]",
     {"kernelSize=2147483648", "padding=2147483648", "stride=2147483648", "stride=0",
      "kernelSize=3"}},
    {"UpsampleNearest2d self=FLOAT[1,1,2,2] outputSize=3,3 out=FLOAT[1,1,3,3]",
     {"outputSize=3,3,3", "outputSize=-3,3", "self=FLOAT[1,1,0,2]"}},
    {kConvolution,
     {"groups=3", "groups=0", "weight=FLOAT[2,3,3]", "weight=FLOAT[2,2,3,1]",
      "biasOptional=FLOAT[3]", "stride=0", "stride=1,1", "padding=-1",
      "stride=2147483648 output=FLOAT[1,2,1]",
      "input=FLOAT[1,4,2147483648]/0,0,0 stride=2147483647 output=FLOAT[1,2,1]",
      "outputPadding=1 transposed=1 weight=FLOAT[4,1,3] output=FLOAT[1,2,8]"}},
};

using RefusalCheck = StructuredTest;

TEST_F(RefusalCheck, EachFaultIsNamed) {
  for (const Faults& faults : kFaults) {
    const Call valid = parse_call(faults.valid);
    EXPECT_TRUE(computes(valid));
    for (const char* change : faults.changes) {
      if (change == nullptr) break;
      const std::string text = change;
      const Call call = parse_call(faults.valid + (" " + text));
      EXPECT_TRUE(Trial(call).is_refused(text.substr(0, text.find('='))));
    }
  }
}

TEST_F(RefusalCheck, AListMayBeLong) {
  Call call = parse_call("Cat tensors=INT8[1]:7 out=INT8[5000]");
  call["tensors"].tensors.resize(5000, Operand(call["tensors"].tensors[0]));
  call["out"].tensors[0].expected.resize(5000, 7);
  EXPECT_TRUE(computes(call));
}

TEST_F(RefusalCheck, ABatchOfDifferentLengthsHasALimit) {
  Call call = parse_call(
      "FusedInferAttentionScoreV2 query=FLOAT[1048577,1,1]/0,0,0 key=FLOAT[1048577,2,1]/0,0,0 "
      "value=FLOAT[1048577,2,1]/0,0,0 numHeads=1 actualSeqLengthsKv=1 "
      "attentionOut=FLOAT[1048577,1,1]");
  call["actualSeqLengthsKv"].array->resize((1 << 20) + 1, 2);
  EXPECT_TRUE(Trial(call).is_refused("actualSeqLengthsKv"));
}

TEST_F(RefusalCheck, BfloatNeedsAtlasA2) {
  restart({{"FOOTHILL_SOC", "Ascend310P3"}});
  const Call call = parse_call("Mm self=FLOAT[1,1] mat2=BFLOAT16[1,1] out=FLOAT[1,1]");
  EXPECT_TRUE(Trial(call).is_refused("mat2"));
}

}  // namespace
}  // namespace foothill::test::structured
