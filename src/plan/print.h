#pragma once

#include <string>

#include "plan/plan.h"

namespace foothill {

// "Softmax", "Matmul" or a map's function.
std::string name_of(const Step& step);

// Lines for a person to read, as FOOTHILL_PLANS shows them.
std::string to_string(const Plan& plan);

}  // namespace foothill
