// What a row draws a call with. The row chooses shapes and arguments; this chooses dtypes, layouts
// and values.
#pragma once

#include <initializer_list>

#include "operators/structured/harness/call.h"
#include "support/random.h"

namespace foothill::test::structured {

enum class Size { kSmall, kEmpty, kLarge };

struct Recipe {
  int turn = 0;  // the seed, and which of its large cases a row draws
  aclDataType dtype = ACL_FLOAT;
  bool is_mixed = false;
  bool is_strided = false;
  Size size = Size::kSmall;
};

// Unsigned dtypes take the magnitudes, and integers drop the fractions.
struct Range {
  double low = -3;
  double high = 3;
  double step = 0;            // every value is a multiple of it
  bool has_extremes = false;  // NaN, infinities and -0; or integers of the full width
};

inline constexpr Range kAnything{-100, 100, 0, true};

class Case {
 public:
  Case(const Operator& op, const Recipe& recipe);

  int turn() const { return recipe_.turn; }
  aclDataType dtype() const { return recipe_.dtype; }
  bool is_mixed() const { return recipe_.is_mixed; }
  bool is_large() const { return recipe_.size == Size::kLarge; }

  // Random choices. Both ends are included.
  int64_t integer(int64_t low, int64_t high);
  bool one_in(int64_t count) { return integer(1, count) == 1; }
  int64_t pick(std::initializer_list<int64_t> choices);
  Real pick_real(std::initializer_list<Real> choices);
  aclDataType pick_dtype(DtypeSet choices);
  Shape permutation(int64_t count);
  // From 1 to `most`, or often 0 in an empty case.
  int64_t extent(int64_t most);
  Shape shape(int64_t least_rank, int64_t most_rank);
  // The shape with some extents made 1.
  Shape narrowed(Shape shape);
  // Counts from the end at times.
  int64_t spell_axis(int64_t axis, int64_t rank);
  // That of the case, or any of the row's in a mixed one.
  aclDataType next_dtype();
  View next_view(const Shape& shape);

  // These set an argument, and return it.
  int64_t set(std::string_view name, int64_t value);
  bool set_flag(std::string_view name) { return set(name, integer(0, 1)) != 0; }
  int64_t set_axis(std::string_view name, int64_t rank);  // never negative
  Real set_real(std::string_view name, Real value);
  Real set_scalar(std::string_view name, Real value);
  Shape set_array(std::string_view name, const Shape& values);

  // These add a tensor to an argument. Those that draw its values return them.
  Array input(std::string_view name, const Shape& shape, const Range& range = {});
  Array input(std::string_view name, const View& view, aclDataType dtype, const Range& range = {});
  Array indices(std::string_view name, const Shape& shape, int64_t low, int64_t high);
  // Rounds the values to `dtype`.
  void given(std::string_view name, Array& array, aclDataType dtype);
  // Its dtype is one that the inputs cast to, unless one is given. See Operand for `scale`.
  void output(std::string_view name, Array expected, Real scale = 0,
              aclDataType dtype = ACL_DT_UNDEFINED);
  // Null at times, and of any shape.
  void statistic(std::string_view name, Array expected, Real scale);

  Call call;

 private:
  Value draw_value(aclDataType dtype, const Range& range);

  Recipe recipe_;
  Random random_;
  Kind highest_kind_ = Kind::kBool;
};

Call draw_call(const Operator& op, const Recipe& recipe);

}  // namespace foothill::test::structured
