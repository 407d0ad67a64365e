// The bytes of a strided view, as a set.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace foothill {

// A run of adjacent bytes, repeated along some axes. Two views of the same bytes mostly give equal
// regions, whatever their shapes.
class Region {
 public:
  struct Axis {
    auto operator<=>(const Axis&) const = default;  // NOLINT(modernize-use-nullptr)

    int64_t stride;
    int64_t extent;
  };

  // `run` and the extents are positive, and the bytes from first to last are under 2^63.
  Region(uintptr_t begin, int64_t run, std::vector<Axis> axes = {});

  auto operator<=>(const Region&) const = default;  // NOLINT(modernize-use-nullptr)

  [[nodiscard]] uintptr_t begin() const { return begin_; }
  [[nodiscard]] uintptr_t end() const { return end_; }
  // Floating, since a view that overlaps itself can have any number.
  [[nodiscard]] double run_count() const;
  [[nodiscard]] double size() const {
    return std::min(run_count() * static_cast<double>(run_), static_cast<double>(end_ - begin_));
  }

  // Calls visit(begin, end).
  template <class Visit>
  void for_each_run(Visit visit) const {
    visit_runs(begin_, axes_.size(), visit);
  }

  // True only if they provably share a byte. The search is bounded, and gives up with false.
  [[nodiscard]] bool certainly_meets(const Region& other) const;

 private:
  template <class Visit>
  void visit_runs(uintptr_t at, size_t axes, Visit& visit) const {  // NOLINT(misc-no-recursion)
    if (axes == 0) return visit(at, at + static_cast<uintptr_t>(run_));
    const Axis axis = axes_[axes - 1];
    for (int64_t i = 0; i < axis.extent; ++i) {
      visit_runs(at + static_cast<uintptr_t>(i * axis.stride), axes - 1, visit);
    }
  }

  uintptr_t begin_;
  uintptr_t end_;
  int64_t run_;
  std::vector<Axis> axes_;  // the shortest stride first; each is longer than the run
};

}  // namespace foothill
