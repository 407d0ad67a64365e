// The headers that kernels need. The .inl files stand inside a namespace, and can include none.
#pragma once

#include "backend/cpu/kernels/targets.h"
// Only after the targets are chosen.
#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "backend/cpu/kernels/kernels.h"
#include "backend/cpu/kernels/vector_call.h"
#include "backend/cpu/sleef.h"
#include "math/functor.h"
