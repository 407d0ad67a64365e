// Looks through a view's values, with the back end's own kernels.
#pragma once

#include <cstdint>
#include <optional>

#include "plan/backend.h"
#include "plan/footprint.h"

namespace foothill::observe {

// Each gives the offset of one such element from its slot's address, in bytes.
std::optional<int64_t> find_zero(Backend& backend, const Footprint& where, Addresses addresses);
std::optional<int64_t> find_not_finite(Backend& backend, const Footprint& where,
                                       Addresses addresses);

}  // namespace foothill::observe
