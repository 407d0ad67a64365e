// The elementary functions. See elementary/tools.inl.
// clang-format off
#include "math/elementary/tools.inl"
#include "math/elementary/tanh_pieces.inl"
#include "math/elementary/exponential.inl"
#include "math/elementary/logarithm.inl"
#include "math/elementary/error_function.inl"
#include "math/elementary/root.inl"
#include "math/elementary/trigonometric.inl"
// clang-format on
