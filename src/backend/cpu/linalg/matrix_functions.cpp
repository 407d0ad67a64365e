// Functions of whole matrices, on Eigen. Each matrix of a batch is the work of one thread.
#include "backend/cpu/primitives.h"
#include "core/error.h"

#if FOOTHILL_EIGEN

#define EIGEN_DONT_PARALLELIZE
#define EIGEN_MPL2_ONLY
#define EIGEN_NO_DEBUG
// Its blocks would otherwise take up to 128 KiB each from the stack of the caller's thread.
#define EIGEN_STACK_ALLOCATION_LIMIT 8192

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <new>
#include <utility>

#include "backend/cpu/linalg/svd.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

template <class T>
using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

// The operands of one entry of the batch. Eigen's matrices have dense columns.
class MatrixOperands {
 public:
  MatrixOperands(const Machine& machine, const PrimitiveStep& step, Addresses addresses,
                 int64_t entry)
      : machine_(machine), step_(step), addresses_(addresses), entry_(step.batch, entry) {}

  template <class T>
  [[nodiscard]] Dense<T> read() const {
    const ShapedView& view = step_.inputs[0];
    Dense<T> a(view.shape[1], view.shape[0]);
    copy_matrix(machine_, dense_columns(a.data(), view), columns_of(view), a.cols(), a.rows());
    return a;
  }

  [[nodiscard]] bool wants(size_t output) const { return step_.outputs[output].has_slot(); }
  [[nodiscard]] int64_t rows(size_t output) const { return step_.outputs[output].shape[1]; }
  [[nodiscard]] int64_t columns(size_t output) const { return step_.outputs[output].shape[0]; }

  template <class T>
  void write(size_t output, const T* elements) const {
    const ShapedView& view = step_.outputs[output];
    copy_matrix(machine_, columns_of(view), dense_columns(elements, view), columns(output),
                rows(output));
  }
  // For a result that does not exist.
  void write_nan(size_t output) const {
    const Dense<double> unknown = Dense<double>::Constant(rows(output), columns(output),
                                                          std::numeric_limits<double>::quiet_NaN());
    write(output, unknown.data());
  }

 private:
  template <class T>
  static Matrix dense_columns(const T* elements, const ShapedView& view) {
    constexpr DType kDType = std::is_same_v<T, double> ? DType::kDouble : DType::kComplex128;
    auto* bytes = reinterpret_cast<std::byte*>(const_cast<T*>(elements));
    return Matrix::of({bytes, view.shape[1] * size_of(kDType)}, kDType);
  }

  [[nodiscard]] Matrix columns_of(const ShapedView& view) const {
    return Matrix::of(view, entry_.address_in(view, addresses_)).transposed();
  }

  const Machine& machine_;
  const PrimitiveStep& step_;
  Addresses addresses_;
  Odometer entry_;
};

// Divides by a power of two, which it returns, so that sums of squares stay in range.
template <class T>
double normalize(Dense<T>& a) {
  const double largest = a.cwiseAbs().maxCoeff();
  if (largest == 0 || !std::isfinite(largest)) return 1;
  const double scale =
      std::max(std::ldexp(1.0, std::ilogb(largest)), std::numeric_limits<double>::min());
  a *= 1 / scale;
  return scale;
}

void write_svd(const MatrixOperands& operands) {
  Dense<double> a = operands.read<double>();
  if (!a.allFinite()) {
    for (size_t i = 0; i < 3 && operands.wants(i); ++i) operands.write_nan(i);
    return;
  }
  const double scale = normalize(a);
  const bool is_wide = a.rows() < a.cols();
  const size_t longer = is_wide ? 2 : 1;
  Svd svd(is_wide ? Dense<double>(a.transpose()) : std::move(a),
          operands.wants(longer) ? operands.columns(longer) : 0);
  svd.values *= scale;
  operands.write(0, svd.values.data());
  if (!operands.wants(longer)) return;
  operands.write(longer, svd.u.data());
  operands.write(3 - longer, svd.v.data());
}

template <class T>
void write_qr(const MatrixOperands& operands) {
  Dense<T> a = operands.read<T>();
  const double scale = normalize(a);
  const Eigen::HouseholderQR<Dense<T>> qr(a);
  a = qr.matrixQR().topRows(operands.rows(0)).template triangularView<Eigen::Upper>();
  a *= scale;
  operands.write(0, a.data());
  if (!operands.wants(1)) return;
  a.setIdentity(operands.rows(1), operands.columns(1));
  a.applyOnTheLeft(qr.householderQ());
  operands.write(1, a.data());
}

template <class T>
void write_inverse(const MatrixOperands& operands) {
  const Eigen::PartialPivLU<Dense<T>> lu(operands.read<T>());
  if ((lu.matrixLU().diagonal().array() == T{0}).any()) return operands.write_nan(0);
  const Dense<T> inverse = lu.inverse();
  operands.write(0, inverse.data());
}

template <class T>
void write_log_determinant(const MatrixOperands& operands) {
  const Eigen::PartialPivLU<Dense<T>> lu(operands.read<T>());
  T sign = static_cast<double>(lu.permutationP().determinant());
  double logarithm = 0;
  for (const T pivot : lu.matrixLU().diagonal()) {
    const double magnitude = std::abs(pivot);
    if constexpr (std::is_same_v<T, double>) {
      sign *= magnitude > 0 ? std::copysign(1.0, pivot) : 0;
    } else {
      sign *= magnitude == 0 ? T{0} : pivot / magnitude;
    }
    logarithm += std::log(magnitude);
  }
  operands.write(0, &sign);
  operands.write(1, &logarithm);
}

template <class T>
void write_cholesky(const MatrixOperands& operands) {
  const Eigen::LLT<Dense<T>> llt(operands.read<T>());
  if (llt.info() != Eigen::Success) return operands.write_nan(0);
  const Dense<T> lower = llt.matrixL();
  operands.write(0, lower.data());
}

template <class T>
constexpr std::array kMatrixKernels = {write_svd, write_qr<T>, write_inverse<T>,
                                       write_log_determinant<T>, write_cholesky<T>};

}  // namespace

void run_primitive(const Machine& machine, const MatrixFunction& function,
                   const PrimitiveStep& step, Addresses addresses) {
  const auto& kernels =
      function.compute == DType::kDouble ? kMatrixKernels<double> : kMatrixKernels<Complex128>;
  const Axes& shape = step.inputs[0].shape;
  constexpr double kCostOfElement = 256;
  const double work = static_cast<double>(step.inputs[0].count(shape.size())) *
                      (kCostOfElement + 8 * static_cast<double>(std::min(shape[0], shape[1])));
  std::atomic<bool> lacks_memory = false;
  const auto run = [&](int /*worker*/, int64_t begin, int64_t end) {
    try {
      for (int64_t entry = begin; entry < end; ++entry) {
        kernels[static_cast<size_t>(function.kind)]({machine, step, addresses, entry});
      }
    } catch (const std::bad_alloc&) {
      lacks_memory = true;
    }
  };
  parallel_for(team_for(machine.threads, work), step.batch_count(), run);
  if (lacks_memory) {
    fail(Status::kOutOfHostMemory, "the host has no memory for the factors of a {} by {} matrix",
         shape[1], shape[0]);
  }
}

}  // namespace foothill::cpu

#else

namespace foothill::cpu {

// Phase one refuses the operators that would come here.
void run_primitive(const Machine& /*machine*/, const MatrixFunction& /*function*/,
                   const PrimitiveStep& /*step*/, Addresses /*addresses*/) {
  fail(Status::kInternal, "this Foothill was built without Eigen");
}

}  // namespace foothill::cpu

#endif
