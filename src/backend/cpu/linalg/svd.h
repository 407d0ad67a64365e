// The singular value decomposition by Golub and Kahan's method, on Eigen's reflections. Of Eigen's
// own, BDCSVD in 3.4.0 gives wrong values for some matrices of zeros and ones, and JacobiSVD sweeps
// the whole matrix many times.
#pragma once

#include <Eigen/Core>
#include <Eigen/Householder>
#include <Eigen/Jacobi>
#include <cmath>
#include <cstdint>
#include <limits>
#include <tuple>
#include <utility>

namespace foothill::cpu {

// a = u @ diag(values) @ transpose(v), with the values from the largest.
class Svd {
 public:
  // `a` is finite, has no more columns than rows, and its largest element is near 1. u gets
  // `u_columns`, and if that is 0 there are no vectors.
  Svd(Eigen::MatrixXd a, int64_t u_columns) : values(a.cols()), above_(a.cols()) {
    bidiagonalize(a, u_columns);
    if (diagonalize()) {
      put_in_order();
    } else {
      values.setConstant(std::numeric_limits<double>::quiet_NaN());
    }
  }

  Eigen::VectorXd values;  // the diagonal, while it works
  Eigen::MatrixXd u;
  Eigen::MatrixXd v;

 private:
  // It turns (x, y) into (length, 0).
  struct Rotation {
    Rotation(double x, double y)
        : length(std::hypot(x, y)),
          cosine(length > 0 ? x / length : 1),
          sine(length > 0 ? y / length : 0) {}

    [[nodiscard]] std::pair<double, double> operator()(double x, double y) const {
      return {cosine * x + sine * y, cosine * y - sine * x};
    }
    void turn_columns(Eigen::MatrixXd& vectors, int64_t i, int64_t j) const {
      if (vectors.size() > 0) vectors.applyOnTheRight(i, j, Eigen::JacobiRotation(cosine, -sine));
    }

    double length;
    double cosine;
    double sine;
  };

  void bidiagonalize(Eigen::MatrixXd& a, int64_t u_columns) {
    const int64_t m = a.rows();
    const int64_t n = a.cols();
    Eigen::MatrixXd rows(n, n);  // the reflections from the right, as `a` has those from the left
    Eigen::MatrixX2d factors(n, 2);
    Eigen::VectorXd room(m);
    // Applies reflection k of those to the rows from `first` on, in the columns from `column` on.
    const auto reflect = [&](Eigen::MatrixXd& target, Eigen::MatrixXd& reflections, int64_t k,
                             int64_t first, int64_t column) {
      target.bottomRightCorner(target.rows() - first, target.cols() - column)
          .applyHouseholderOnTheLeft(reflections.col(k).tail(target.rows() - first - 1),
                                     factors(k, first - k), room.data());
    };
    for (int64_t k = 0; k < n; ++k) {
      a.col(k).tail(m - k).makeHouseholderInPlace(factors(k, 0), values[k]);
      const int64_t rest = n - k - 1;
      if (rest == 0) break;
      reflect(a, a, k, k, k + 1);
      rows.col(k).tail(rest) = a.row(k).tail(rest).transpose();
      rows.col(k).tail(rest).makeHouseholderInPlace(factors(k, 1), above_[k]);
      a.bottomRightCorner(m - k - 1, rest)
          .applyHouseholderOnTheRight(rows.col(k).tail(rest - 1), factors(k, 1), room.data());
    }
    above_[n - 1] = 0;
    if (u_columns == 0) return;
    u.setIdentity(m, u_columns);
    v.setIdentity(n, n);
    for (int64_t k = n; k-- > 0;) {
      reflect(u, a, k, k, k);
      if (k + 1 < n) reflect(v, rows, k, k + 1, k + 1);
    }
  }

  // Returns whether it converged, which takes about two sweeps for each value.
  bool diagonalize() {
    const double negligible =
        std::numeric_limits<double>::epsilon() * (values.cwiseAbs() + above_.cwiseAbs()).maxCoeff();
    constexpr int64_t kMostSweepsForEach = 100;
    int64_t sweeps_left = kMostSweepsForEach * values.size();
    for (int64_t last = values.size() - 1; last > 0;) {
      int64_t first = last;
      while (first > 0 && std::abs(above_[first - 1]) > negligible) --first;
      if (first == last) {
        --last;
        continue;
      }
      if (sweeps_left-- == 0) return false;
      if (first > 0) above_[first - 1] = 0;
      int64_t zero = first;
      while (zero < last && std::abs(values[zero]) > negligible) ++zero;
      zero < last ? clear_row(zero, last) : sweep(first, last);
    }
    return true;
  }

  // A sweep would stall at a zero on the diagonal, so the block is split there.
  void clear_row(int64_t row, int64_t last) {
    values[row] = 0;
    double stray = std::exchange(above_[row], 0);
    for (int64_t k = row + 1; k <= last; ++k) {
      const Rotation rotation(values[k], stray);
      values[k] = rotation.length;
      std::tie(above_[k], stray) = rotation(above_[k], 0);
      rotation.turn_columns(u, k, row);
    }
  }

  // Wilkinson's: of the last 2 by 2 of the block's Gram matrix, the eigenvalue nearer its corner.
  [[nodiscard]] double shift(int64_t last) const {
    const auto square = [](double x) { return x * x; };
    const double before = square(values[last - 1]) + (last > 1 ? square(above_[last - 2]) : 0);
    const double corner = square(values[last]) + square(above_[last - 1]);
    const double beside = values[last - 1] * above_[last - 1];
    const double half_gap = (before - corner) / 2;
    return corner -
           square(beside) / (half_gap + std::copysign(std::hypot(half_gap, beside), half_gap));
  }

  // One step of shifted QR, which chases a stray element down the block.
  void sweep(int64_t first, int64_t last) {
    double kept = values[first] * values[first] - shift(last);
    double stray = values[first] * above_[first];
    for (int64_t k = first; k < last; ++k) {
      const Rotation right(kept, stray);
      if (k > first) above_[k - 1] = right.length;
      std::tie(kept, above_[k]) = right(values[k], above_[k]);
      std::tie(stray, values[k + 1]) = right(0, values[k + 1]);
      right.turn_columns(v, k, k + 1);

      const Rotation left(kept, stray);
      values[k] = left.length;
      std::tie(kept, values[k + 1]) = left(above_[k], values[k + 1]);
      std::tie(stray, above_[k + 1]) = left(0, above_[k + 1]);
      left.turn_columns(u, k, k + 1);
    }
    above_[last - 1] = kept;
  }

  void put_in_order() {
    const int64_t n = values.size();
    for (int64_t k = 0; k < n; ++k) {
      Eigen::Index offset = 0;
      values.tail(n - k).cwiseAbs().maxCoeff(&offset);
      std::swap(values[k], values[k + offset]);
      if (u.size() > 0) {
        u.col(k).swap(u.col(k + offset));
        v.col(k).swap(v.col(k + offset));
        v.col(k) *= std::copysign(1.0, values[k]);
      }
      values[k] = std::abs(values[k]);
    }
  }

  Eigen::VectorXd above_;  // the diagonal above that one
};

}  // namespace foothill::cpu
