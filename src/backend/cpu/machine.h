#pragma once

#include <cstdint>

#include "backend/cpu/kernels/primitive_kernels.h"
#include "core/settings.h"

namespace foothill::cpu {

struct ChainKernel;

// How this CPU is to be used: the settings, with their defaults resolved.
struct Machine {
  // Fails if the settings name a SIMD target that is not available.
  static Machine from(const Settings& settings);
  bool operator==(const Machine&) const = default;

  SimdTarget target;
  int threads;
  int64_t panel_bytes;    // how much of a right factor stays in the second-level cache
  bool multiplies_pairs;  // see MatmulKernels::pairs
  // How many bytes a step must read and write before its output goes around the cache: if that is
  // written in long runs, and if in the short pieces that a transposition brings.
  int64_t stream_runs_from;
  int64_t stream_pieces_from;
  const MapKernels* map;
  const ConvertKernels* convert;
  const MoveKernels* move;
  const ReduceKernels* reduce;
  const RowKernels* rows;
  const MatmulKernels* products;
  const WindowKernels* windows;
  const ChainKernel* chain;
};

}  // namespace foothill::cpu
