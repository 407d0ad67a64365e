// The checker's findings in SARIF 2.1.0.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace foothill::cli {

// Each finding is a line of FOOTHILL_CHECK_LOG. Files under the working folder get relative paths.
void write_sarif(const std::string& path, const std::vector<nlohmann::json>& findings);

}  // namespace foothill::cli
