// The rules of docs/structured-operators.md, on values worked out by hand.
#include <aclnnop/aclnn_ops.h>

#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"

namespace foothill::test::structured {
namespace {

class Rules : public StructuredTest {
 protected:
  // The calls are in the notation of harness/notation.h, and each continues `start`.
  void expect_results(std::initializer_list<const char*> calls, const char* start = "") const {
    for (const char* text : calls) {
      Call call = parse_call(std::string(start) + text);
      for (Argument& argument : call.arguments) {
        for (Operand& tensor : argument.tensors) tensor.scale = 1;
      }
      EXPECT_TRUE(computes(call));
    }
  }
};

TEST_F(Rules, HugeWindowsOverSmallTensorsNeedLittleMemory) {
  restart({{"FOOTHILL_MEMORY", "1M"}});
  expect_results({
      ("MaxPool self=FLOAT[1,2,2]:1,2,3,4 kernelShape=3 strides=1 pads=8000 dilations=8000 "
       "out=FLOAT[1,2,2]>1,2,3,4"),
      "MaxPool self=INT8[1,1,1]:5 kernelShape=2 strides=1 pads=1 dilations=2 out=INT8[1,1,1]>-128",
      ("AvgPool2d self=FLOAT[1,2,2]:1,2,3,4 kernelSize=2000000000 strides= paddings=0 ceilMode=1 "
       "out=FLOAT[1,1,1]>2.5"),
      ("Im2col self=FLOAT[1,2,2]:1,2,3,4 kernelSize=1 dilation=1 padding=8000 stride=8000 "
       "out=FLOAT[1,9]>0,0,0,0,1,0,0,0,0"),
      "UpsampleNearest2d self=FLOAT[1,1,15000,1] outputSize=1,15000 out=FLOAT[1,1,1,15000]",
      ("Convolution input=FLOAT[1,1,3,3]:1,2,3,4,5,6,7,8,9 weight=FLOAT[1,1,1,1]:2 stride=8000 "
       "padding=8000 dilation=1 transposed=1 groups=1 output=FLOAT[1,1,1,1]>10"),
  });
}

TEST_F(Rules, SumsAreKeptInAWideTypeAndRoundedOnce) {
  expect_results({
      "ReduceSum self=FLOAT[3]:16777216,1,-16777216 dims= dtype=FLOAT out=FLOAT[]>1",
      "ReduceSum self=FLOAT16[3]:60000,60000,-60000 dims= dtype=FLOAT16 out=FLOAT16[1]>60000",
      "ReduceSum self=INT32[2]:2147483647,1 dims=0 dtype=INT64 out=INT64[1]>2147483648",
      "ReduceSum self=INT64[2]:9007199254740992,1 dims=0 dtype=INT64 out=INT64[]>9007199254740993",
      "ReduceSum self=FLOAT[2]:1.75,1.75 dims= dtype=INT32 out=INT32[]>2",
      "ReduceSum self=INT8[2]:1,-1 dims= dtype=BOOL out=BOOL[]>1",
      "Cumsum self=BFLOAT16[3]:256,1,1 dtype=BFLOAT16 out=BFLOAT16[3]>256,256,258",
      "Mean self=INT8[2]:127,126 dim= dtype=FLOAT out=FLOAT[]>126.5",
      "Norm self=FLOAT[2]:0x3p100,0x4p100 p=2 dim= out=FLOAT[]>0x5p100",
      ("AvgPool2d self=FLOAT[1,1,3]:16777216,3,-16777216 kernelSize=1,3 strides= paddings=0 "
       "out=FLOAT[1,1,1]>1"),
      "Mv self=FLOAT16[1,3]:2048,1,1 vec=FLOAT16[3]:1,1,1 out=FLOAT16[1]>2050",
      "Mv self=FLOAT[1,2]:16777216,1 vec=DOUBLE[2]:1,1 out=DOUBLE[1]>16777217",
      "Mv self=FLOAT[1,1]:4097 vec=FLOAT[1]:1 out=FLOAT[1]>4097 cubeMathType=2",
      "Mv self=INT64[1,2]:4611686018427387905,1 vec=INT64[2]:4,3 out=INT64[1]>7",
      ("AddRmsNorm x1=FLOAT[2]:257,256 x2=FLOAT[2] gamma=FLOAT[2]:1,1 xOut=BFLOAT16[2]>256,256 "
       "yOut=FLOAT[2]>1,1"),
      "RmsNorm x=FLOAT16[2]:60000,-60000 gamma=FLOAT16[2]:1,2 yOut=FLOAT16[2]>1,-2",
  });
}

TEST_F(Rules, EmptyReductions) {
  expect_results({
      "ReduceSum self=FLOAT[2,0] dims=1 dtype=FLOAT out=FLOAT[2]>0,0",
      "Mean self=FLOAT[2,0] dim=1 dtype=FLOAT out=FLOAT[2]>nan,nan",
      "Norm self=FLOAT[0] p=2 dim= out=FLOAT[]>0",
      "Mm self=FLOAT[1,0] mat2=FLOAT[0,2] out=FLOAT[1,2]>0,0",
      "Gemm A=FLOAT[1,0] B=FLOAT[0,2] C=FLOAT[]:3 alpha=1 beta=2 out=FLOAT[1,2]>6,6",
  });
}

TEST_F(Rules, NanAndInfinities) {
  expect_results({
      "ArgMax self=FLOAT[4]:inf,nan,1,nan out=INT32[]>1",
      "ArgMax self=FLOAT[2]:-inf,-inf out=INT32[]>0",
      "Argsort self=FLOAT[5]:nan,0,inf,-0,nan out=INT64[5]>1,3,2,0,4",
      "Argsort self=FLOAT[5]:nan,0,inf,-0,nan descending=1 out=INT64[5]>0,4,2,1,3",
      ("Topk self=FLOAT[4]:1,nan,3,3 k=3 largest=1 valuesOut=FLOAT[3]>nan,3,3 "
       "indicesOut=INT32[3]>1,2,3"),
      "Norm self=FLOAT[2,2]:nan,1,1,nan p=inf dim=1 out=FLOAT[2]>nan,nan",
      "Norm self=FLOAT[2,2]:nan,1,1,nan p=-inf dim=1 out=FLOAT[2]>nan,nan",
      "ReduceSum self=FLOAT[2,2]:inf,1,inf,-inf dims=1 dtype=FLOAT out=FLOAT[2]>inf,nan",
      ("Softmax self=FLOAT[4,2]:-inf,5,-inf,-inf,nan,1,inf,1 dim=1 "
       "out=FLOAT[4,2]>0,1,nan,nan,nan,nan,nan,nan"),
      "Mm self=FLOAT[2,1]:0,1 mat2=FLOAT16[1,2]:inf,1 out=FLOAT[2,2]>nan,0,inf,1",
      "Gemm A=FLOAT[1,1]:2 B=FLOAT[1,1]:3 C=FLOAT[1]:nan alpha=1 out=FLOAT[1,1]>6",
      "Tril self=FLOAT[2,2]:-inf,-inf,nan,1 out=FLOAT[2,2]>-inf,0,nan,1",
      ("MaxPool self=FLOAT[1,1,4]:nan,1,-inf,-inf kernelShape=1,2 strides= pads= dilations= "
       "out=FLOAT[1,1,2]>nan,-inf"),
      ("TriangularSolve self=FLOAT[2,1]:1,5 A=FLOAT[2,2]:nan,nan,2,nan unitriangular=1 "
       "xOut=FLOAT[2,1]>1,3 mOut=FLOAT[2,2]>nan,nan,2,nan"),
  });
}

TEST_F(Rules, Indices) {
  expect_results({
      "GatherV2 self=INT8[3]:5,6,7 index=INT32[2]:-1,-3 out=INT8[2]>7,5",
      "InplaceIndexFillTensor selfRef=INT8[3]:5,6,7>5,6,9 index=-1 value=9",
      "InplaceIndexCopy selfRef=INT8[2]:5,6>5,3 index=INT64[3]:1,1,1 source=INT8[3]:1,2,3",
      "Arange start=3 end=0 step=-2 out=INT8[1,1,2]>3,1",
      "Roll x=INT8[3]:5,6,7 shifts=1,1 dims=0,-1 out=INT8[3]>6,7,5",
      ("Arange start=9007199254740993 end=9007199254740995 step=1 "
       "out=INT64[2]>9007199254740993,9007199254740994"),
  });
}

TEST_F(Rules, OverlapsThatClientsRelyOn) {
  expect_results({
      ("AddRmsNorm x1=FLOAT[2]:1,-3 x2=FLOAT[2]:1,1 gamma=FLOAT[2]:3,5 xOut=FLOAT[2]@yOut "
       "yOut=FLOAT[2]>3,-5"),
      ("GroupNorm self=FLOAT[2,2]:1,5,0,8 N=2 C=2 HxW=1 group=1 out=FLOAT[2,2]>-1,1,-1,1 "
       "meanOut=FLOAT[2,1] rstdOut=FLOAT[2,1]@meanOut+4"),
      ("Gemm A=FLOAT[1,1]:2 B=FLOAT[1,2]:3,4 C=FLOAT[1,2]:1,2 alpha=1 beta=10 "
       "out=FLOAT[1,2]@C>16,28"),
      "InplaceIndexCopy selfRef=INT8[3]:5,6,7>5,5,6 index=INT64[2]:1,2 source=INT8[2]@selfRef",
      "InplaceIndexCopy selfRef=INT32[3]:1,2,0>7,5,6 index=INT32[3]@selfRef source=INT32[3]:5,6,7",
  });
}

TEST_F(Rules, QuantizedWeights) {
  expect_results(
      {
          "weight=INT4[2,2]:-8,7,1,-1 antiquantScale=FLOAT[1]:2 y=FLOAT[1,2]>4,-6",
          "weight=INT4[2,2]/1,2:-8,7,1,-1 antiquantScale=FLOAT[2]:1,2 y=FLOAT[1,2]>2,-6",
          ("weight=INT8[2,1]:-128,127 antiquantScale=FLOAT[2,1]:1,2 antiquantGroupSize=1 "
           "antiquantOffsetOptional=FLOAT[2,1]:28,-27 biasOptional=FLOAT[1]:5 y=FLOAT[1,1]>1905"),
      },
      "WeightQuantBatchMatmulV2 x=FLOAT16[1,2]:1,10 ");
}

// The scores are all alike, so a result is the mean of the values that its query sees.
TEST_F(Rules, WhichKeysAQuerySees) {
  expect_results(
      {
          "attentionOut=FLOAT[1,2,1]>7,7",
          "attenMask=BOOL[2,3] nextTokens=1 attentionOut=FLOAT[1,2,1]>2.5,10",
          ("attenMask=BOOL[2,3]:0,1,0,1,1,1 sparseMode=1 attentionOut=FLOAT[1,2,1]>8.5,0 "
           "softmaxLseFlag=1 softmaxLse=FLOAT[2]>0.69314718056,-inf"),
          "attenMask=BOOL[2048,2048] sparseMode=2 attentionOut=FLOAT[1,2,1]>1,2.5",
          "attenMask=INT8[1,1,2048,2048] sparseMode=3 attentionOut=FLOAT[1,2,1]>2.5,7",
          "sparseMode=3 actualSeqLengthsKv=1 attentionOut=FLOAT[1,2,1]>0,1",
          "sparseMode=3 actualSeqLengths=1 attentionOut=FLOAT[1,2,1]>7,0",
          "sparseMode=4 attentionOut=FLOAT[1,2,1]>4,16",
          "sparseMode=4 preTokens=-9223372036854775808 attentionOut=FLOAT[1,2,1]>0,0",
          "sparseMode=4 nextTokens=-9223372036854775808 attentionOut=FLOAT[1,2,1]>0,0",
          "pseShift=FLOAT[1,1,2,3]:-inf,900,900,-inf,-inf,-inf attentionOut=FLOAT[1,2,1]>10,0",
          // A cache holds anything past its length.
          ("key=FLOAT[1,3,1]:0,0,nan value=FLOAT[1,3,1]:1,4,nan actualSeqLengthsKv=2 "
           "attentionOut=FLOAT[1,2,1]>2.5,2.5"),
      },
      "FusedInferAttentionScoreV2 query=FLOAT[1,2,1] key=FLOAT[1,3,1] value=FLOAT[1,3,1]:1,4,16 "
      "numHeads=1 scaleValue=1 ");
}

TEST_F(Rules, AWeightMayBeDescribedAsFractalNz) {
  Call call =
      parse_call("Mm self=FLOAT[1,2]:1,10 mat2=FLOAT16[2,2]/1,2:1,2,3,4 out=FLOAT[1,2]>31,42");
  call["mat2"].tensors[0].format = ACL_FORMAT_FRACTAL_NZ;
  EXPECT_TRUE(computes(call));
}

// The status if there is a fault, and else the size.
uint64_t weight_size(const Shape& shape, aclDataType dtype) {
  uint64_t size = 7;
  const aclnnStatus status =
      aclnnCalculateMatmulWeightSizeV2(make_int_array(shape).get(), dtype, &size);
  EXPECT_TRUE(status == OK || size == 7);
  return status == OK ? size : status;
}

TEST_F(Rules, AWeightsSizeIsPadded) {
  EXPECT_EQ(weight_size({510, 510}, ACL_FLOAT16), 512 * 512);
  EXPECT_EQ(weight_size({510, 270}, ACL_INT8), 512 * 288);
  EXPECT_EQ(weight_size({17, 17}, ACL_FLOAT), 32 * 24);
  EXPECT_EQ(weight_size({16, 16}, ACL_BF16), 16 * 16);
  for (const Shape& shape :
       {Shape{5}, {-1, 4}, {INT64_MAX, 1}, {1, INT64_MAX}, {1LL << 40, 1LL << 40}}) {
    EXPECT_EQ(weight_size(shape, ACL_FLOAT16), kInvalidArgument);
  }
  EXPECT_EQ(weight_size({4, 4}, ACL_STRING), kInvalidArgument);
  uint64_t size = 0;
  EXPECT_EQ(aclnnCalculateMatmulWeightSizeV2(nullptr, ACL_FLOAT, &size), kNullArgument);
  EXPECT_EQ(aclnnCalculateMatmulWeightSizeV2(make_int_array({4, 4}).get(), ACL_FLOAT, nullptr),
            kNullArgument);
}

}  // namespace
}  // namespace foothill::test::structured
