// What becomes of a call that the evidence says the chip refuses: the checker warns of it, and
// under FOOTHILL_STRICT it is refused. Call these only if the settings seek objections.
#pragma once

#include <span>

#include "api/handles.h"
#include "ops/argument.h"

namespace foothill::api {

void raise_objection(const Objection& objection);
void seek_objection(const Operator& op, std::span<const Argument> arguments);
// For an element-wise row, whose facts are all about tensors.
void seek_objection(const Executor& executor);

}  // namespace foothill::api
