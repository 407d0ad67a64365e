// The largest and the smallest elements over axes, without their places.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Either output may be absent.
void store_min_and_max(const Value& smallest, const Value& largest, const Value& x,
                       const Dims& axes, bool keeps_axes) {
  check_has_terms(x, axes);
  if (smallest) {
    check_castable(std::array{x}, smallest);
    store_reduced(smallest, amin(x, axes), axes, keeps_axes);
  }
  if (largest) {
    check_castable(std::array{x}, largest);
    store_reduced(largest, amax(x, axes), axes, keeps_axes);
  }
}

}  // namespace

FOOTHILL_OPERATOR(Max, "?max", "the largest element of self; NaN if it has one", exact(kReals),
                  IN(self), OUT(out)) {
  store_min_and_max({}, a.out, a.self, all_axes(a.self), false);
}

FOOTHILL_OPERATOR(Min, "?min", "the smallest element of self; NaN if it has one", exact(kReals),
                  IN(self), OUT(out)) {
  store_min_and_max(a.out, {}, a.self, all_axes(a.self), false);
}

FOOTHILL_OPERATOR(
    Amax, "?amax",
    "the largest element of self, or a NaN, over the axes in dim, or over all if it is empty",
    exact(kReals), IN(self), ARRAY(dim), NUMBER(bool, keepDim), OUT(out)) {
  store_min_and_max({}, a.out, a.self, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(
    Amin, "?amin",
    "the smallest element of self, or a NaN, over the axes in dim, or over all if it is empty",
    exact(kReals), IN(self), ARRAY(dim), NUMBER(bool, keepDim), OUT(out)) {
  store_min_and_max(a.out, {}, a.self, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(Aminmax, "?aminmax",
                  "the smallest element of self, or a NaN, over the axes in dim, or over all if it "
                  "is empty; maxOut has the largest",
                  exact(kReals), IN(self), ARRAY(dim), NUMBER(bool, keepDim), OUT(minOut),
                  OUT(maxOut)) {
  store_min_and_max(a.minOut, a.maxOut, a.self, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(AminmaxAll, "?aminmax_all",
                  "the smallest element of self, or a NaN; maxOut has the largest", exact(kReals),
                  IN(self), OUT(minOut), OUT(maxOut)) {
  store_min_and_max(a.minOut, a.maxOut, a.self, all_axes(a.self), false);
}

FOOTHILL_OPERATOR(AminmaxDim, "?aminmax_dim",
                  "the smallest element of self along dim, or a NaN; maxOut has the largest",
                  exact(kReals), IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepDim), OUT(minOut),
                  OUT(maxOut)) {
  const Dims axes = reduced_axes(a.self, {a.dim.name, {&a.dim.value, 1}});
  store_min_and_max(a.minOut, a.maxOut, a.self, axes, a.keepDim);
}

}  // namespace foothill::ops
