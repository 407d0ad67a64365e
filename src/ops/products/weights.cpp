// Weights that are quantised, or laid out for the hardware.
#include "ops/products/weights.h"

#include "ops/operator.h"

namespace foothill::ops {
namespace {

constexpr DTypeSet kWeightDTypes = kFloats | DTypeSet{DType::kInt8};

// As bytes, each with two adjacent elements of a row or of a column.
Matmul::Packing pack_nibbles(Value& weight) {
  const bool along_depth = weight.strides[0] == 1 || weight.shape[0] == 1;
  for (const size_t axis : {size_t{along_depth ? 0U : 1U}, size_t{1}}) {
    const bool adjacent = weight.strides[axis] == 1 || weight.shape[axis] == 1;
    if (!adjacent || weight.offset % 2 != 0 || weight.strides[1 - axis] % 2 != 0) continue;
    weight.dtype = DType::kUInt8;
    weight.offset /= 2;
    weight.shape[axis] -= weight.shape[axis] / 2;
    weight.strides[1 - axis] /= 2;
    weight.refresh();
    return axis == 0 ? Matmul::Packing::kAlongDepth : Matmul::Packing::kAlongColumns;
  }
  refuse(
      "{} is INT4 with strides {} and offset {}; one stride must be 1, and the other and the "
      "offset even",
      weight.name, to_string(weight.strides), weight.offset);
}

// As [groups, columns].
Value per_group(const Value& values, int64_t group, int64_t groups, int64_t columns) {
  const Dims shape = dims_of({groups, columns});
  if (group > 0) {
    check_shape(values, shape, "a row for each group of antiquantGroupSize");
  } else {
    check_broadcasts_to(values, shape, "one for each column");
  }
  return values.broadcast_to(shape);
}

}  // namespace

FOOTHILL_OPERATOR(WeightQuantBatchMatmulV2, "weight_quant_batch_matmul_v2",
                  "x @ ((weight + antiquantOffset) * antiquantScale) + bias, with a scale for each "
                  "antiquantGroupSize rows of a column, or for all if that is 0",
                  summed(kUpToFloat).with_workspace(), IN(x), QUANTIZED(weight), IN(antiquantScale),
                  OPTIONAL(IN(antiquantOffsetOptional)), NULL_ONLY(quantScaleOptional),
                  NULL_ONLY(quantOffsetOptional), OPTIONAL(IN(biasOptional)),
                  NUMBER(int, antiquantGroupSize), CONST_OUT(y)) {
  check_rank(a.x, 2, 2);
  check_rank(a.weight, 2, 2);
  const int64_t depth = a.x.shape[1];
  const int64_t columns = a.weight.shape[1];
  check_depths(a.x, depth, a.weight, a.weight.shape[0]);
  const int64_t group = checked_between(a.antiquantGroupSize, 0);
  const int64_t groups = group > 0 ? depth / group + (depth % group != 0 ? 1 : 0) : 1;
  const Value scales = per_group(a.antiquantScale, group, groups, columns);
  const Value offsets = per_group(a.antiquantOffsetOptional, group, groups, columns);
  check_broadcasts_to(a.biasOptional, dims_of({1, columns}), "one for each column");
  check_shape(a.y, dims_of({a.x.shape[0], columns}), "that of the product");

  const Value sums =
      depth > 0 ? f.new_result(DType::kFloat, a.y.shape) : f.full(a.y.shape, Scalar::of(0.0F));
  if (a.weight.count > 0) {
    Matmul matmul{DType::kFloat, group > 0 ? group : depth};
    Value stored = a.weight;
    if (stored.dtype == DType::kInt4) matmul.packing = pack_nibbles(stored);
    f.add(matmul, 0, {a.x, stored, scales, offsets}, {sums});
  }
  store(a.y, a.biasOptional ? sums + a.biasOptional : sums);
}

FOOTHILL_OPERATOR(TransMatmulWeight, "trans_matmul_weight",
                  "itself: Foothill multiplies a weight as it lies", exact(kWeightDTypes),
                  IN_OUT(mmWeightRef)) {
  check_rank(a.mmWeightRef, 2);
}

uint64_t padded_weight_count(const Integers& shape, Integer dtype) {
  const std::optional<DType> type = dtype_from_acl(static_cast<int>(dtype.value));
  if (!type || !kWeightDTypes.contains(*type)) {
    refuse("{} is {}; it must be one of {}", dtype.name, dtype.value, names_of(kWeightDTypes));
  }
  if (shape.value.size() < 2 || shape.value.size() > kMaxOperatorRank) {
    refuse("{} is {}; it must have from 2 to {} entries", shape.name, text_of(shape),
           kMaxOperatorRank);
  }
  check_each_between(shape, 0);
  Dims padded = dims_of(shape.value);
  const auto round_up = [](int64_t& extent, int64_t unit) {
    extent = saturated_sum(extent, (unit - extent % unit) % unit);
  };
  round_up(padded[padded.size() - 2], 16);
  round_up(padded.back(), 32 / size_of(*type));
  if (count_of(padded) == INT64_MAX) {
    refuse("{} is {}; it must have fewer than 2^63 elements", shape.name, text_of(shape));
  }
  return static_cast<uint64_t>(count_of(padded));
}

}  // namespace foothill::ops
