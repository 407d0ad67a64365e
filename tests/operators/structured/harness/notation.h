// Calls as text: an operator's name without the prefix, and then name=value for each argument.
//
//   Cumsum self=INT8[2,2]/1,2:1,2,3,4 dim=-1 dtype=INT32 out=INT32[2,2]>1,3,3,7
//
// A tensor is DTYPE[shape], and then any of /strides, +offset, ~misalignment, @host+bytes, :values
// before the call and >values after it. Bars part the tensors of a list, and commas the entries of
// an array. A scalar is an INT64 if it is whole. A later value, such as null, replaces an earlier.
#pragma once

#include <string>

#include "operators/structured/harness/call.h"

namespace foothill::test::structured {

Call parse_call(const std::string& text);

// Leaves out the values of tensors.
std::string write_call(const Call& call);

}  // namespace foothill::test::structured
