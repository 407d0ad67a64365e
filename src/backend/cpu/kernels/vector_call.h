// Calls a function of one or two vectors that another compiler built, such as SLEEF's.
//
// On x86-64, Clang passes a wide vector on the stack unless the whole file is compiled for its
// instruction set, and the callee expects a register. So each of these has such a file to itself.
#pragma once

namespace foothill::cpu {

// `x` gets the result. A function of one vector ignores `y`.
void call_with_avx2(void* function, void* x, const void* y) noexcept;
void call_with_avx512(void* function, void* x, const void* y) noexcept;

}  // namespace foothill::cpu
