// The structured operators: those whose result depends on a tensor's axes. These rows yield the
// entry points, the registry, the public headers and docs/support.md.
//
//   OPERATOR(name, header, meaning, rule, arguments...)
//
// A rule names the function that lowers the operator, which gets the arguments in this order, and
// the dtypes of its ordinary tensors. The rest of the notation is as in elementwise/operators.inc.

// Reductions and scans.
OF_SELF(ArgMax, "argmax", "the first index of the largest element along dim; NaN is the largest", exact(lower_arg_max, kReals).with_outputs(kIndices), NUMBER(int64_t, dim), NUMBER(bool, keepDim))
OF_SELF(Cumsum, "cumsum", "the running sum of self along dim, in dtype", summed(lower_cumsum, kOrdinary), NUMBER(int64_t, dim), NUMBER(aclDataType, dtype))
OF_SELF(Mean, "mean", "the mean of self over the axes in dim, or over all if it is empty, in dtype", summed(lower_mean, kOrdinary).with_outputs(kInexact), ARRAY(dim), NUMBER(bool, keepDim), NUMBER(aclDataType, dtype))
OF_SELF(Norm, "norm", "the p-norm of self over the axes in dim, or over all if it is empty", summed(lower_norm, kInexact).with_outputs(kFloats), PARAMETER(p), ARRAY(dim), NUMBER(bool, keepDim))
OPERATOR(PreluBackward, "?prelu_backward", "self > 0 ? gradOutput : weight * gradOutput; gradWeight is the sum of self * gradOutput where self is not positive", summed(lower_prelu_backward, kFloats), IN(gradOutput), IN(self), IN(weight), OUT(gradInput), OUT(gradWeight))
OF_SELF(ReduceSum, "reduce_sum", "the sum of self over the axes in dims, or over all if it is empty, in dtype", summed(lower_sum, kOrdinary), ARRAY(dims), NUMBER(bool, keepDims), NUMBER(aclDataType, dtype))

// Norms and softmax.
OPERATOR(AddRmsNorm, "add_rms_norm", "RmsNorm of xOut, which is x1 + x2", summed(lower_add_rms_norm, kFloats), IN(x1), IN(x2), IN(gamma), NUMBER(double, epsilon), OUT(yOut), STATISTIC(rstdOut), OUT(xOut))
OPERATOR(GroupNorm, "group_norm", "(self - mean) * rstd * gamma + beta, where mean and rstd are those of each group of channels", summed(lower_group_norm, kFloats), IN(self), OPTIONAL_IN(gammaOptional), OPTIONAL_IN(betaOptional), NUMBER(int64_t, N), NUMBER(int64_t, C), NUMBER(int64_t, HxW), NUMBER(int64_t, group), NUMBER(double, eps), OUT(out), STATISTIC(meanOut), STATISTIC(rstdOut))
OPERATOR(LayerNorm, "layer_norm", "(input - mean) * rstd * weight + bias, where mean and rstd are over the last axes, of shape normalizedShape", summed(lower_layer_norm, kFloats), IN(input), ARRAY(normalizedShape), OPTIONAL_IN(weightOptional), OPTIONAL_IN(biasOptional), NUMBER(double, eps), OUT(out), STATISTIC(meanOutOptional), STATISTIC(rstdOutOptional))
OPERATOR(RmsNorm, "rms_norm", "x * rstd * gamma, where rstd = 1 / sqrt(mean(x^2) + epsilon) over the last axes, which gamma covers", summed(lower_rms_norm, kFloats), IN(x), IN(gamma), NUMBER(double, epsilon), OUT(yOut), STATISTIC(rstdOut))
OF_SELF(Softmax, "softmax", "exp(self) / sum(exp(self)) along dim", summed(lower_softmax, kFloats), NUMBER(int64_t, dim))
OPERATOR(SoftmaxCrossEntropyWithLogits, "softmax_cross_entropy_with_logits", "-sum(labels * log(softmax(features))) for each row; backprop = softmax(features) - labels", summed(lower_cross_entropy, kFloats), IN(features), IN(labels), CONST_OUT(loss), CONST_OUT(backprop))

// Matrix products.
OPERATOR(BatchMatMul, "batch_matmul", "self @ mat2, both of rank 3; a batch of 1 broadcasts", summed(lower_batch_matmul, kSigned), IN(self), IN(mat2), OUT(out), NUMBER(int8_t, cubeMathType))
OPERATOR(Gemm, "?gemm", "alpha * A @ B + beta * C, with A or B transposed if its flag is not 0", summed(lower_gemm, kInexact), IN(A), IN(B), IN(C), NUMBER(float, alpha), NUMBER(float, beta), NUMBER(int64_t, transA), NUMBER(int64_t, transB), OUT(out), NUMBER(int8_t, cubeMathType))
OPERATOR(Matmul, "matmul", "self @ mat2; either may be a vector, and batch axes broadcast", summed(lower_matmul, kSigned), IN(self), IN(mat2), OUT(out), NUMBER(int8_t, cubeMathType))
OPERATOR(Mm, "mm", "self @ mat2, both of rank 2", summed(lower_mm, kSigned), IN(self), IN(mat2), OUT(out), NUMBER(int8_t, cubeMathType))
OPERATOR(Mv, "mv", "the matrix self times the vector vec", summed(lower_mv, kSigned), IN(self), IN(vec), OUT(out), NUMBER(int8_t, cubeMathType))
OPERATOR(TransMatmulWeight, "trans_matmul_weight", "itself: Foothill multiplies a weight as it lies", exact(lower_trans_matmul_weight, kWeightDTypes), IN_OUT(mmWeightRef))
OPERATOR(TriangularSolve, "triangular_solve", "the solution of A @ xOut = self, from one triangle of A; mOut is a copy of A", summed(lower_triangular_solve, kInexact), IN(self), IN(A), NUMBER(bool, upper), NUMBER(bool, transpose), NUMBER(bool, unitriangular), OUT(xOut), OUT(mOut))
OPERATOR(WeightQuantBatchMatmulV2, "weight_quant_batch_matmul_v2", "x @ ((weight + antiquantOffset) * antiquantScale) + bias, with a scale for each antiquantGroupSize rows of a column, or for all if that is 0", summed(lower_quantized_matmul, kUpToFloat), IN(x), QUANTIZED(weight), IN(antiquantScale), OPTIONAL_IN(antiquantOffsetOptional), NULL_ONLY(quantScaleOptional), NULL_ONLY(quantOffsetOptional), OPTIONAL_IN(biasOptional), NUMBER(int, antiquantGroupSize), CONST_OUT(y))

// Attention.
OPERATOR(FusedInferAttentionScoreV2, "fused_infer_attention_score_v2", "softmax(scaleValue * query @ key^T + pseShift) @ value, less the positions that attenMask or sparseMode leaves out", summed(lower_attention, kUpToFloat), IN(query), LIST(key), LIST(value), OPTIONAL_IN(pseShift), OPTIONAL_MASK(attenMask), OPTIONAL_ARRAY(actualSeqLengths), OPTIONAL_ARRAY(actualSeqLengthsKv), NULL_ONLY(deqScale1), NULL_ONLY(quantScale1), NULL_ONLY(deqScale2), NULL_ONLY(quantScale2), NULL_ONLY(quantOffset2), NULL_ONLY(antiquantScale), NULL_ONLY(antiquantOffset), NULL_ONLY(blockTable), NULL_ONLY(queryPaddingSize), NULL_ONLY(kvPaddingSize), NULL_ONLY(keyAntiquantScale), NULL_ONLY(keyAntiquantOffset), NULL_ONLY(valueAntiquantScale), NULL_ONLY(valueAntiquantOffset), NULL_ONLY(keySharedPrefix), NULL_ONLY(valueSharedPrefix), OPTIONAL_ARRAY(actualSharedPrefixLen), NUMBER(int64_t, numHeads), NUMBER(double, scaleValue), NUMBER(int64_t, preTokens), NUMBER(int64_t, nextTokens), TEXT(inputLayout), NUMBER(int64_t, numKeyValueHeads), NUMBER(int64_t, sparseMode), NUMBER(int64_t, innerPrecise), ZERO_ONLY(blockSize), ZERO_ONLY(antiquantMode), NUMBER(bool, softmaxLseFlag), ZERO_ONLY(keyAntiquantMode), ZERO_ONLY(valueAntiquantMode), OUT(attentionOut), STATISTIC(softmaxLse))
OPERATOR(RotaryPositionEmbedding, "?rotary_position_embedding", "x * cos + r * sin, where r turns each pair (a, b) of the last axis into (-b, a); a pair is half the axis apart in mode 0, and adjacent in mode 1", formula(lower_rotary, kFloats), IN(x), IN(cos), IN(sin), NUMBER(int64_t, mode), CONST_OUT(yOut))

// Indexing and sorting.
OF_SELF(Argsort, "argsort", "the indices that sort self along dim, stably; NaN is the largest", exact(lower_argsort, kReals).with_outputs(kIndices), NUMBER(int64_t, dim), NUMBER(bool, descending))
OPERATOR(Embedding, "embedding", "the rows of weight that indices names", exact(lower_embedding, kNumeric), IN(weight), INDEX(indices), OUT(out))
OF_SELF(GatherV2, "gather_v2", "the slices of self that index names along dim, which the axes of index replace", exact(lower_gather, kNumeric), NUMBER(int64_t, dim), INDEX(index))
OF_SELF(IndexSelect, "index_select", "the slices of self that the vector index names along dim", exact(lower_index_select, kNumeric), NUMBER(int64_t, dim), INDEX(index))
OPERATOR(InplaceIndexCopy, "index_copy", "self, with slice index[i] along dim replaced by slice i of source", exact(lower_index_copy, kNumeric), IN_OUT(selfRef), NUMBER(int64_t, dim), INDEX(index), IN(source))
OPERATOR(InplaceIndexFillTensor, "index_fill_tensor", "self, with the slices that index names along dim set to value", exact(lower_index_fill, kNumeric), IN_OUT(selfRef), NUMBER(int64_t, dim), ARRAY(index), PARAMETER(value))
OPERATOR(Topk, "topk", "the k largest or smallest elements of self along dim, in order; indicesOut says where they were", exact(lower_topk, kReals), IN(self), NUMBER(int64_t, k), NUMBER(int64_t, dim), NUMBER(bool, largest), NUMBER(bool, sorted), OUT(valuesOut), INDEX_OUT(indicesOut))

// Shapes.
OPERATOR(Arange, "arange", "start, start + step and so on, up to but without end", formula(lower_arange, kFloats | kIntegers), PARAMETER(start), PARAMETER(end), PARAMETER(step), OUT(out))
OPERATOR(Cat, "cat", "tensors, joined along dim", exact(lower_cat, kNumeric), LIST(tensors), NUMBER(int64_t, dim), OUT(out))
OF_SELF(ConstantPadNd, "constant_pad_nd", "self, padded with value; pad has a pair for each axis from the last, and a negative entry crops", exact(lower_constant_pad, kNumeric), ARRAY(pad), PARAMETER(value))
OF_SELF(Permute, "permute", "self, with its axes in the order of dims", exact(lower_permute, kNumeric), ARRAY(dims))
OF_SELF(ReflectionPad1d, "reflection_pad1d", "self, with its last axis mirrored at each end by padding", exact(lower_reflection_pad, kNumeric), ARRAY(padding))
OF_SELF(Repeat, "repeat", "self, tiled along each axis as often as repeats says", exact(lower_repeat, kNumeric), ARRAY(repeats))
OF_SELF(RepeatInterleaveIntWithDim, "repeat_interleave", "self, with each slice along dim repeated", exact(lower_repeat_interleave, kNumeric), NUMBER(int64_t, repeats), NUMBER(int64_t, dim), NUMBER(int64_t, outputSize))
OPERATOR(Roll, "roll", "x, rotated by shifts along dims, or as one vector if dims is empty", exact(lower_roll, kNumeric), IN(x), ARRAY(shifts), ARRAY(dims), OUT(out))
OF_SELF(Slice, "slice", "self[start:end:step] along dim", exact(lower_slice, kNumeric), NUMBER(int64_t, dim), NUMBER(int64_t, start), NUMBER(int64_t, end), NUMBER(int64_t, step))
OF_SELF(Tril, "tril", "self, with zeros above the given diagonal", exact(lower_tril, kOrdinary), NUMBER(int64_t, diagonal))
OPERATOR(InplaceTril, "tril", "self, with zeros above the given diagonal", exact(lower_tril_in_place, kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, diagonal))
OF_SELF(Triu, "triu", "self, with zeros below the given diagonal", exact(lower_triu, kOrdinary), NUMBER(int64_t, diagonal))
OPERATOR(InplaceTriu, "triu", "self, with zeros below the given diagonal", exact(lower_triu_in_place, kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, diagonal))

// Convolution, pooling and other windows.
OF_SELF(AvgPool2d, "avgpool2d", "the mean of each window of self; a divisorOverride other than 0 replaces the count", summed(lower_avg_pool, kFloats), ARRAY(kernelSize), ARRAY(strides), ARRAY(paddings), NUMBER(bool, ceilMode), NUMBER(bool, countIncludePad), NUMBER(int64_t, divisorOverride), NUMBER(int8_t, cubeMathType))
OPERATOR(Convolution, "convolution", "input convolved with weight over one to three axes, or the transpose of that, plus bias", summed(lower_convolution, kUpToFloat), IN(input), IN(weight), OPTIONAL_IN(biasOptional), ARRAY(stride), ARRAY(padding), ARRAY(dilation), NUMBER(bool, transposed), OPTIONAL_ARRAY(outputPadding), NUMBER(int64_t, groups), OUT(output), NUMBER(int8_t, cubeMathType))
OF_SELF(Im2col, "im2col", "each window of self as a column", exact(lower_im2col, kNumeric), ARRAY(kernelSize), ARRAY(dilation), ARRAY(padding), ARRAY(stride))
OF_SELF(MaxPool, "max_pool", "the largest element of each window of self; NaN if it has one", exact(lower_max_pool, kFloats | kIntegers), ARRAY(kernelShape), ARRAY(strides), ZERO_ONLY(autoPad), ARRAY(pads), ARRAY(dilations), NUMBER(int64_t, ceilMode))
OF_SELF(UpsampleNearest2d, "upsample_nearest_2d", "self, with its last two axes resized to outputSize by repeating or dropping elements", exact(lower_upsample_nearest, kNumeric), ARRAY(outputSize))
