// The library's account of its chips and operators.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace foothill::cli {

using Json = nlohmann::ordered_json;
using Names = std::vector<std::string>;

Json catalog();

// Names some of `all` chips, with "Ascend310P*" for a whole series.
std::string short_list(const Names& chips, const Names& all);

// For "page", "reported" or "assumed".
const char* words_for_grade(const std::string& grade);

// In ASCII, so that nothing acts on a terminal. Bytes that are not UTF-8 become U+FFFD.
void print_json(const Json& value);

}  // namespace foothill::cli
