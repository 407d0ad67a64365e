// The functions that the rows in operators.inc name. Each checks what its rule cannot, and adds the
// steps. It gets the row's arguments in order, less those that must be null or 0.
#pragma once

#include "ops/structured/arguments.h"
#include "ops/structured/builder.h"

namespace foothill::structured {

inline constexpr DTypeSet kWeightDTypes = kFloats | DTypeSet{DType::kInt8};

// reductions.cpp
void lower_sum(Builder& builder, const Operand& self, Integers dims, bool keep_dims, Integer dtype,
               const Operand& out);
void lower_mean(Builder& builder, const Operand& self, Integers dim, bool keep_dim, Integer dtype,
                const Operand& out);
void lower_norm(Builder& builder, const Operand& self, const Value& p, Integers dim, bool keep_dim,
                const Operand& out);
void lower_cumsum(Builder& builder, const Operand& self, Integer dim, Integer dtype,
                  const Operand& out);
void lower_prelu_backward(Builder& builder, const Operand& grad_output, const Operand& self,
                          const Operand& weight, const Operand& grad_input,
                          const Operand& grad_weight);

// norms.cpp
void lower_rms_norm(Builder& builder, const Operand& x, const Operand& gamma, double epsilon,
                    const Operand& y, const Operand& rstd);
void lower_add_rms_norm(Builder& builder, const Operand& x1, const Operand& x2,
                        const Operand& gamma, double epsilon, const Operand& y, const Operand& rstd,
                        const Operand& sum);
void lower_layer_norm(Builder& builder, const Operand& input, Integers normalized_shape,
                      const Operand& weight, const Operand& bias, double epsilon,
                      const Operand& out, const Operand& mean, const Operand& rstd);
void lower_group_norm(Builder& builder, const Operand& self, const Operand& gamma,
                      const Operand& beta, Integer batch, Integer channels, Integer area,
                      Integer groups, double epsilon, const Operand& out, const Operand& mean,
                      const Operand& rstd);
void lower_softmax(Builder& builder, const Operand& self, Integer dim, const Operand& out);
void lower_cross_entropy(Builder& builder, const Operand& features, const Operand& labels,
                         const Operand& loss, const Operand& backprop);

// products.cpp
void lower_matmul(Builder& builder, const Operand& self, const Operand& other, const Operand& out,
                  Integer cube_math_type);
void lower_mm(Builder& builder, const Operand& self, const Operand& other, const Operand& out,
              Integer cube_math_type);
void lower_batch_matmul(Builder& builder, const Operand& self, const Operand& other,
                        const Operand& out, Integer cube_math_type);
void lower_mv(Builder& builder, const Operand& self, const Operand& vector, const Operand& out,
              Integer cube_math_type);
void lower_gemm(Builder& builder, const Operand& left, const Operand& right, const Operand& addend,
                double alpha, double beta, Integer transposes_left, Integer transposes_right,
                const Operand& out, Integer cube_math_type);
void lower_quantized_matmul(Builder& builder, const Operand& x, const Operand& weight,
                            const Operand& scale, const Operand& offset, const Operand& bias,
                            Integer group_size, const Operand& y);
void lower_trans_matmul_weight(Builder& builder, const Operand& weight);
// What aclnnCalculateMatmulWeightSizeV2 gives.
uint64_t padded_weight_count(const Integers& shape, Integer dtype);
void lower_triangular_solve(Builder& builder, const Operand& self, const Operand& matrix,
                            bool upper, bool transpose, bool unit_diagonal, const Operand& solution,
                            const Operand& matrix_copy);

// attention.cpp
void lower_attention(Builder& builder, const Operand& query, const List& key, const List& value,
                     const Operand& bias, const Operand& mask, Integers query_lengths,
                     Integers key_lengths, Integers prefix_length, Integer head_count, double scale,
                     Integer tokens_before, Integer tokens_after, Text layout, Integer key_heads,
                     Integer sparse_mode, Integer inner_precise, bool wants_log_sums,
                     const Operand& out, const Operand& log_sums);
void lower_rotary(Builder& builder, const Operand& x, const Operand& cos, const Operand& sin,
                  Integer mode, const Operand& y);

// indexing.cpp
// For other lowerings: `out` is `data` with the axes of `index` in place of one.
void gather(Builder& builder, const Operand& data, size_t axis, const Operand& index,
            const Operand& out, bool wraps = false);
void lower_gather(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                  const Operand& out);
void lower_embedding(Builder& builder, const Operand& weight, const Operand& indices,
                     const Operand& out);
void lower_index_select(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                        const Operand& out);
void lower_index_copy(Builder& builder, const Operand& self, Integer dim, const Operand& index,
                      const Operand& source);
void lower_index_fill(Builder& builder, const Operand& self, Integer dim, Integers index,
                      const Value& value);

// ordering.cpp
void lower_arg_max(Builder& builder, const Operand& self, Integer dim, bool keep_dim,
                   const Operand& out);
void lower_argsort(Builder& builder, const Operand& self, Integer dim, bool descending,
                   const Operand& out);
void lower_topk(Builder& builder, const Operand& self, Integer k, Integer dim, bool largest,
                bool sorted, const Operand& values, const Operand& indices);

// shapes.cpp
void lower_arange(Builder& builder, const Value& start, const Value& end, const Value& step,
                  const Operand& out);
void lower_cat(Builder& builder, const List& tensors, Integer dim, const Operand& out);
void lower_constant_pad(Builder& builder, const Operand& self, Integers pad, const Value& value,
                        const Operand& out);
void lower_permute(Builder& builder, const Operand& self, Integers dims, const Operand& out);
void lower_reflection_pad(Builder& builder, const Operand& self, Integers padding,
                          const Operand& out);
void lower_repeat(Builder& builder, const Operand& self, Integers repeats, const Operand& out);
void lower_repeat_interleave(Builder& builder, const Operand& self, Integer repeats, Integer dim,
                             Integer output_size, const Operand& out);
void lower_roll(Builder& builder, const Operand& x, Integers shifts, Integers dims,
                const Operand& out);
void lower_slice(Builder& builder, const Operand& self, Integer dim, Integer start, Integer end,
                 Integer step, const Operand& out);
void lower_tril(Builder& builder, const Operand& self, Integer diagonal, const Operand& out);
void lower_triu(Builder& builder, const Operand& self, Integer diagonal, const Operand& out);
void lower_tril_in_place(Builder& builder, const Operand& self, Integer diagonal);
void lower_triu_in_place(Builder& builder, const Operand& self, Integer diagonal);

// pooling.cpp
void lower_avg_pool(Builder& builder, const Operand& self, Integers kernel, Integers strides,
                    Integers paddings, bool rounds_up, bool counts_padding, Integer divisor,
                    Integer cube_math_type, const Operand& out);
void lower_max_pool(Builder& builder, const Operand& self, Integers kernel, Integers strides,
                    Integers pads, Integers dilations, Integer ceil_mode, const Operand& out);
void lower_im2col(Builder& builder, const Operand& self, Integers kernel, Integers dilation,
                  Integers padding, Integers stride, const Operand& out);
void lower_upsample_nearest(Builder& builder, const Operand& self, Integers size,
                            const Operand& out);

// convolution.cpp
void lower_convolution(Builder& builder, const Operand& input, const Operand& weight,
                       const Operand& bias, Integers stride, Integers padding, Integers dilation,
                       bool transposed, Integers output_padding, Integer groups,
                       const Operand& output, Integer cube_math_type);

}  // namespace foothill::structured
