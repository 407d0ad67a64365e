// Compiling one C or C++ file against this installation.
#pragma once

#include <cstdint>
#include <string>

namespace foothill::cli {

enum class Purpose : uint8_t { kRun, kCheck };  // the checker needs lines, and no tail calls

bool is_source_file(const std::string& path);

// Returns a descriptor for the program, which has no name left.
int compile(const std::string& source, Purpose purpose);

}  // namespace foothill::cli
