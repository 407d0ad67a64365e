#include "plan/region.h"

#include <numeric>
#include <span>
#include <utility>

namespace foothill {
namespace {

// Looks for whole numbers 0 <= x[i] < extent[i] whose sum of x[i] * stride[i] is a target.
class SumSearch {
 public:
  explicit SumSearch(std::vector<Region::Axis> axes) {
    std::ranges::sort(axes);
    for (const Region::Axis& axis : axes) {
      const auto stride = static_cast<uint64_t>(axis.stride);
      const auto last = static_cast<uint64_t>(axis.extent - 1);
      if (last == 0) continue;
      // Multiples of one stride with no gap between them are one term.
      if (Term* inner = terms_.empty() ? nullptr : &terms_.back();
          inner != nullptr && stride % inner->stride == 0 &&
          stride / inner->stride <= inner->last + 1) {
        inner->last += last * (stride / inner->stride);
        inner->reach += last * stride;
      } else {
        terms_.push_back({stride, last, (inner != nullptr ? inner->reach : 0) + last * stride,
                          std::gcd(inner != nullptr ? inner->divisor : 0, stride)});
      }
    }
  }

  bool finds(uint64_t target) { return finds(terms_, target); }

 private:
  struct Term {
    uint64_t stride;
    uint64_t last;
    // Of the sums of this term and those before it.
    uint64_t reach;
    uint64_t divisor;
  };

  bool finds(std::span<const Term> terms, uint64_t target) {  // NOLINT(misc-no-recursion)
    if (target == 0) return true;
    if (terms.empty()) return false;
    const Term& term = terms.back();
    if (target > term.reach || target % term.divisor != 0) return false;
    const uint64_t inner_reach = term.reach - term.last * term.stride;
    const uint64_t first = target > inner_reach ? (target - inner_reach - 1) / term.stride + 1 : 0;
    const uint64_t last = std::min(term.last, target / term.stride);
    for (uint64_t x = first; x <= last && steps_left_-- > 0; ++x) {
      if (finds(terms.first(terms.size() - 1), target - x * term.stride)) return true;
    }
    return false;
  }

  std::vector<Term> terms_;
  int steps_left_ = 4096;
};

}  // namespace

Region::Region(uintptr_t begin, int64_t run, std::vector<Axis> axes)
    : begin_(begin), end_(begin + static_cast<uintptr_t>(run)), run_(run), axes_(std::move(axes)) {
  std::ranges::sort(axes_);
  size_t kept = 0;
  for (const Axis axis : axes_) {
    const int64_t reach = (axis.extent - 1) * axis.stride;
    end_ += static_cast<uintptr_t>(reach);
    Axis* inner = kept > 0 ? &axes_[kept - 1] : nullptr;
    if (reach == 0 || axis.stride <= run_) {
      run_ += reach;
    } else if (inner != nullptr && axis.stride % inner->stride == 0 &&
               axis.stride / inner->stride <= inner->extent) {
      inner->extent += reach / inner->stride;
    } else {
      axes_[kept++] = axis;
    }
  }
  axes_.resize(kept);
}

double Region::run_count() const {
  double count = 1;
  for (const Axis& axis : axes_) count *= static_cast<double>(axis.extent);
  return count;
}

// A shared byte is begin + an offset in this region, and also the other's last byte less an offset
// in that one. So the two offsets add up to the distance between those ends.
bool Region::certainly_meets(const Region& other) const {
  if (end_ <= other.begin_ || other.end_ <= begin_) return false;
  if ((axes_.empty() && other.axes_.empty()) || begin_ == other.begin_) return true;
  std::vector<Axis> axes = {{1, run_}, {1, other.run_}};
  axes.insert(axes.end(), axes_.begin(), axes_.end());
  axes.insert(axes.end(), other.axes_.begin(), other.axes_.end());
  return SumSearch(std::move(axes)).finds(other.end_ - 1 - begin_);
}

}  // namespace foothill
