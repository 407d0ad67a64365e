// Shares matrix products out among the threads.
#include <algorithm>
#include <optional>
#include <utility>

#include "backend/cpu/matmul/multiplier.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"
#include "core/dims.h"

namespace foothill::cpu {
namespace {

// The products of a step, arranged as suits the kernels.
class MatmulBatch {
 public:
  MatmulBatch(const Matmul& matmul, const PrimitiveStep& step, Addresses addresses)
      : matmul_(matmul),
        step_(step),
        addresses_(addresses),
        batch_(step.batch),
        a_(step.inputs[0]),
        b_(step.inputs[1]),
        out_(step.outputs[0]) {
    if (matmul.group == 0 && step.inputs.size() > 2) addend_ = step.inputs[2];
    // Kernels for few rows exist, and serve few columns by way of the transposed product.
    constexpr int64_t kFewColumns = 8;
    if (matmul.group == 0 && out_.shape[0] < std::min(out_.shape[1], kFewColumns)) transpose();
    fold_batch_into_rows();
  }

  [[nodiscard]] int64_t count() const { return count_of(batch_); }

  [[nodiscard]] Factors operator[](int64_t index) const {
    const Odometer entry(batch_, index);
    const auto matrix = [&](const ShapedView& view) {
      return Matrix::of(view, entry.address_in(view, addresses_));
    };
    return {.out = matrix(out_),
            .a = matrix(a_),
            .b = matrix(b_),
            .rows = out_.shape[1],
            .columns = out_.shape[0],
            .depth = a_.shape[0],
            .product = matmul_,
            .addend = addend_ ? matrix(*addend_) : Matrix{},
            .scales = matmul_.group > 0 ? matrix(step_.inputs[2]) : Matrix{},
            .offsets = matmul_.group > 0 ? matrix(step_.inputs[3]) : Matrix{}};
  }

 private:
  void transpose() {
    std::swap(a_, b_);
    const auto swap_axes = [](ShapedView& view) {
      std::swap(view.shape[0], view.shape[1]);
      std::swap(view.strides[0], view.strides[1]);
    };
    for (ShapedView* view : {&a_, &b_, &out_}) swap_axes(*view);
    if (addend_) swap_axes(*addend_);
  }

  // Turns each batch axis along which b repeats into more rows, so that b is read once.
  void fold_batch_into_rows() {
    for (size_t axis = 0; axis < batch_.size(); ++axis) {
      const auto continues = [&](const ShapedView& view) {
        return view.shape[1] == 1 ||
               view.strides[2 + axis] == saturated_product(view.strides[1], view.shape[1]);
      };
      if (b_.strides[2 + axis] != 0 || !continues(a_) || !continues(out_)) continue;
      for (ShapedView* view : {&a_, &out_}) {
        if (view->shape[1] == 1) view->strides[1] = view->strides[2 + axis];
        view->shape[1] *= batch_[axis];
      }
      batch_[axis] = 1;
    }
  }

  const Matmul& matmul_;
  const PrimitiveStep& step_;
  Addresses addresses_;
  Axes batch_;
  ShapedView a_;
  ShapedView b_;
  ShapedView out_;
  std::optional<ShapedView> addend_;
};

}  // namespace

void run_primitive(const Machine& machine, const Matmul& matmul, const PrimitiveStep& step,
                   Addresses addresses) {
  const MatmulBatch products(matmul, step, addresses);
  const Factors first = products[0];
  const int64_t batch = products.count();
  constexpr double kCostOfWeight = 6;  // which comes from memory, as a rule
  const double weights = static_cast<double>(batch) * static_cast<double>(first.columns) *
                         static_cast<double>(first.depth);
  const int threads =
      team_for(machine.threads, weights * (kCostOfWeight + static_cast<double>(first.rows)));
  const ProductShares shares(machine, first.rows, first.columns, batch, threads);
  const Scratch scratch(threads, sizeof(MatmulBuffers));
  parallel_for(threads, batch * shares.count(), [&](int worker, int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      multiply(machine, products[task / shares.count()].part(shares[task % shares.count()]),
               scratch.as<MatmulBuffers>(worker));
    }
  });
}

}  // namespace foothill::cpu
