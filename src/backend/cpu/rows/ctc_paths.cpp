// The forward and backward recurrences of connectionist temporal classification, on logarithms.
#include <algorithm>
#include <cmath>
#include <limits>

#include "backend/cpu/kernels/primitive_kernels.h"

namespace foothill::cpu {
namespace {

// NOLINTBEGIN(bugprone-narrowing-conversions): it takes infinity to be out of range
constexpr double kNoPath = -std::numeric_limits<double>::infinity();

double log_of_sum(double a, double b, double c = kNoPath) {
  const double largest = std::max({a, b, c});
  if (largest == kNoPath) return a + b + c;  // one may be NaN
  return largest + std::log(std::exp(a - largest) + std::exp(b - largest) + std::exp(c - largest));
}

class CtcLattice {
 public:
  explicit CtcLattice(const Row& row)
      : scores_(row.input<double>(0)),
        labels_(row.input<double>(1)),
        table_(row.output<double>(0)),
        pitch_(row.second_length),
        frames_(static_cast<int64_t>(row.input<double>(2)[0])),
        states_(static_cast<int64_t>(row.input<double>(2)[1])) {}

  // Returns the log of the probability of all paths.
  [[nodiscard]] double go_forward() const {
    if (frames_ == 0) return states_ == 1 ? 0 : kNoPath;
    std::copy_n(scores_, std::min<int64_t>(states_, 2), table_);
    for (int64_t frame = 1; frame < frames_; ++frame) {
      const double* before = table_ + (frame - 1) * pitch_;
      for (int64_t state = 0; state < states_; ++state) {
        table_[frame * pitch_ + state] =
            scores_[frame * pitch_ + state] +
            log_of_sum(before[state], state > 0 ? before[state - 1] : kNoPath,
                       may_skip_to(state) ? before[state - 2] : kNoPath);
      }
    }
    const double* last = table_ + (frames_ - 1) * pitch_;
    return log_of_sum(last[states_ - 1], states_ > 1 ? last[states_ - 2] : kNoPath);
  }

  // Turns the table into shares of that total. `rest` holds, for each state of one frame, the log
  // of the probability of getting from there to the end.
  void go_back(double total, double* rest) const {
    for (int64_t state = 0; state < states_; ++state)
      rest[state] = state + 2 < states_ ? kNoPath : 0;
    for (int64_t frame = frames_; frame-- > 0;) {
      for (int64_t state = 0; state < states_; ++state) {
        double& place = table_[frame * pitch_ + state];
        place = std::exp(place + rest[state] - total);
        rest[state] += scores_[frame * pitch_ + state];
      }
      for (int64_t state = 0; state + 1 < states_; ++state) {
        rest[state] = log_of_sum(rest[state], rest[state + 1],
                                 may_skip_to(state + 2) ? rest[state + 2] : kNoPath);
      }
    }
  }

 private:
  [[nodiscard]] bool may_skip_to(int64_t state) const {
    return state >= 2 && state < states_ && labels_[state] != labels_[state - 2];
  }

  const double* scores_;
  const double* labels_;
  double* table_;
  int64_t pitch_;
  int64_t frames_;
  int64_t states_;
};
// NOLINTEND(bugprone-narrowing-conversions)

}  // namespace

void follow_ctc_paths(const Row& row) {
  auto* table = row.output<double>(0);
  std::fill_n(table, row.length, kNoPath);
  const CtcLattice lattice(row);
  const double total = lattice.go_forward();
  *row.output<double>(1) = 0 - total;
  if (!row.settings<CtcPaths>().gives_shares) return;
  lattice.go_back(total, reinterpret_cast<double*>(row.scratch));
  std::replace(table, table + row.length, kNoPath, 0.0);  // the places that are not in use
}

}  // namespace foothill::cpu
