// A sequence of API calls, valid and not, whose results are compared with a sequential model's.
#pragma once

#include <cstdint>
#include <span>

#include "walk/choices.h"
#include "walk/model.h"

namespace foothill::test {

// Starts the runtime, makes the calls that the bytes choose, and stops it. It throws
// std::runtime_error at the first wrong status or result.
void walk(std::span<const uint8_t> bytes);

// A call that must be refused with a message, and leave the model's memory as it is.
void make_bad_call(Choices& choices, Model& model);

// An operator on arbitrary descriptors over memory of its own. It may succeed or be refused.
void call_wild_operator(Choices& choices);

}  // namespace foothill::test
