// The checker's findings in SARIF 2.1.0.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace foothill::cli {

// Each finding is a line of FOOTHILL_CHECK_LOG. Files under the working folder get relative paths.
// A finding with no frame is placed at `program`.
std::string sarif_of(const std::vector<nlohmann::json>& findings, const std::string& program,
                     bool was_checked);

}  // namespace foothill::cli
