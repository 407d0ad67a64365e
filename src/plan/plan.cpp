#include "plan/plan.h"

#include <fmt/format.h>

namespace foothill {

const char* name_of(MapFunction function) {
#define FOOTHILL_ROW(name, ...) #name,
  static constexpr const char* kNames[] = {FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)};
#undef FOOTHILL_ROW
  return kNames[index_of(function)];
}

std::string Slot::label() const {
  return member == kNotInList ? name : fmt::format("{}[{}]", name, member);
}

}  // namespace foothill
