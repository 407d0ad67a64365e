#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foothill::cli {

std::string lower_case(std::string_view text);

// "; did you mean X?" if one of the names is close to what was typed, and else nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

}  // namespace foothill::cli
