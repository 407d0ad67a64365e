// From a legacy call to the formula that its type names. See ops/legacy/type.h.
#pragma once

#include <string>
#include <string_view>

#include "api/legacy_arguments.h"

namespace foothill::ops {
struct LegacyType;
}  // namespace foothill::ops

namespace foothill::api {

// Null if there is none.
const ops::LegacyType* find_legacy_formula(std::string_view type);
// "ApplyAdamW, CdistGrad, ..."
std::string legacy_formula_names();

void run_legacy_formula(const ops::LegacyType& type, const LegacyCall& call);

}  // namespace foothill::api
