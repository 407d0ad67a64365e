// A module is a small library beside libfoothill.so that links one dependency. It is opened
// privately, so that dependency never meets the copy that a host such as PyTorch exports.
#pragma once

namespace foothill::cpu {

// A handle for dlsym. If the module cannot be loaded it is null, and the log names the work that
// will be slower.
void* open_module(const char* file, const char* affected_work);

}  // namespace foothill::cpu
