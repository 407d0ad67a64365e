#include "plan/plan.h"

#include <fmt/core.h>

namespace foothill {

std::string Slot::label() const {
  return member == kNotInList ? name : fmt::format("{}[{}]", name, member);
}

}  // namespace foothill
