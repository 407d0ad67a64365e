// The handler of SIGSEGV, through which the checker sees what host code touches.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::observe {

class GuardedPinnedMemory;

// Once at most. A fault in the hidden range is announced, and ends the process. One on a guard of
// `pinned`, which may be null, is announced and goes on. Others reach the earlier handler.
void install_fault_handler(uintptr_t hidden_begin, size_t hidden_size, GuardedPinnedMemory* pinned);

// False once the program has replaced it.
bool has_fault_handler();

}  // namespace foothill::observe
