// Every functor that plan/map_functions.h names. See functor.h.
#include "math/equal.inl"
#include "math/remainder.inl"
#include "math/sigmoid.inl"
#include "math/simple.inl"
