// The library's account of its chips and operators.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace foothill::cli {

using Json = nlohmann::ordered_json;
using Names = std::vector<std::string>;

Json catalog();

// Bytes that are not UTF-8, as a path may hold, become U+FFFD.
void print_json(const Json& value);

}  // namespace foothill::cli
