// Where the arguments of a call lie in memory.
#pragma once

#include <string>

#include "support/descriptors.h"

namespace foothill::test {

struct View {
  Shape shape;
  Shape strides;
  int64_t offset = 0;
  size_t misalignment = 0;  // Bytes added to the storage's address.

  // The elements that the storage must hold.
  size_t storage_size() const;

  View at_offset(int64_t elements) const;
  View misaligned(size_t bytes) const;

  // The same elements broadcast to `target`, by zero strides.
  View expanded(const Shape& target) const;
};

View dense(const Shape& shape);

// Dense, with the axes stored in `order`, outermost first.
View permuted(const Shape& shape, const std::vector<size_t>& order);

// Dense, with the axes stored in reverse.
View transposed(const Shape& shape);

// Every `step`th element of a longer last axis, with `padding` unused elements after each row.
View sliced(const Shape& shape, int64_t step, int64_t padding = 0);

// One layout serves every operator. An in-place one takes `out` as its selfRef, and a unary one
// expands `self` to the shape of `out`.
struct Layout {
  View self;
  View other;
  View out;
  bool self_shares_out_storage = false;
  bool other_shares_out_storage = false;
  bool other_is_on_host = false;
};

inline Layout all_alike(const View& view) { return {view, view, view}; }

std::string to_string(const Layout& layout);

}  // namespace foothill::test
