#pragma once

#include <cstdint>

#include "backend/cpu/kernels/kernels.h"
#include "core/settings.h"

namespace foothill::cpu {

// How this CPU is to be used: the settings, with their defaults resolved.
struct Machine {
  // Fails if the settings name a SIMD target that is not available.
  static Machine from(const Settings& settings);
  bool operator==(const Machine&) const = default;

  SimdTarget target;
  int threads;
  int64_t stream_from;  // the size in bytes from which an output is written around the cache
  const MapKernels* map;
  const ConvertKernels* convert;
  const MoveKernels* move;
};

}  // namespace foothill::cpu
