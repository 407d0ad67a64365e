#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/map/tiling.h"

namespace foothill::cpu {

// One thread's staging space. Only the pages that are used take memory.
struct TileBuffers {
  using Buffer = std::array<std::byte, kTileBufferSize>;

  alignas(4096) std::array<Buffer, kMaxMapInputs> inputs;
  Buffer output;
  Buffer between;  // an operand that is dense but not yet, or no longer, of the kernel's dtype
};

// Runs tiles [begin, end) of a step. `buffers` may be null if the tiling needs none.
void run_tiles(const Machine& machine, const MapStep& step, const Tiling& tiling,
               TileBuffers* buffers, int64_t begin, int64_t end);

}  // namespace foothill::cpu
