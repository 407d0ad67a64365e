// The files that flags such as --sarif name. If the name is forgotten, the flag takes the next
// word, which is the user's program or source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "process.h"

namespace foothill::cli {

enum class Output : uint8_t { kSarif, kTrace, kDryRunReport };

// Throws unless the file is new, empty or an earlier output of that kind, and is none of `others`,
// the further files that the command line may name.
void check_output(Output kind, const std::string& path, const Words& others);

// Whether it is a pipe, a terminal or this process's own output, which cannot be written afresh.
bool is_stream(const std::string& path);

// Writes a draft and renames it, so that a failure leaves the old text whole.
void write_output(Output kind, const std::string& path, std::string_view text);

}  // namespace foothill::cli
