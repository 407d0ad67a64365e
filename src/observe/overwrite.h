#pragma once

#include <sys/types.h>

#include <string_view>

namespace foothill::observe {

// Replaces bytes that a file already has, so that even SIGKILL leaves all of the old or all of the
// new. False if it has not, as for a file that cannot be mapped or a text of over 1 MiB.
bool overwrite_at_once(int descriptor, off_t offset, std::string_view text);

}  // namespace foothill::observe
