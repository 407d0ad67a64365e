// A module is a small library beside libfoothill.so that links one dependency. It is opened
// privately, so that dependency never meets the copy that a host such as PyTorch exports.
#pragma once

namespace foothill {

// A handle for dlsym, or null with the reason in dlerror. `flags` are more of dlopen's.
void* open_module(const char* file, int flags = 0);

}  // namespace foothill
