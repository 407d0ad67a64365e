// What limit.cpp shares between its SIMD targets.
#ifndef FOOTHILL_BENCH_NATIVE_LIMIT_H_
#define FOOTHILL_BENCH_NATIVE_LIMIT_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace foothill::bench {

constexpr size_t kLineBytes = 64;
constexpr size_t kWordsPerLine = kLineBytes / sizeof(uint64_t);

enum class Prefetch { kNone, kNear, kFar };
constexpr size_t kNearWords = 1024 / sizeof(uint64_t);  // into the first-level cache
constexpr size_t kFarWords = 4096 / sizeof(uint64_t);   // into the second

struct Streams {
  const uint64_t* self;
  const uint64_t* other;
  uint64_t* out;
};

using Loop = void (*)(Streams streams, size_t begin, size_t end);

// The bytes of self, other and out, in lowest terms.
using Proportions = std::array<size_t, 3>;

// Regular and streaming stores, each with every Prefetch.
constexpr size_t kLoopVariants = 6;

struct Loops {
  Proportions proportions;
  std::array<Loop, kLoopVariants> variants;
};

}  // namespace foothill::bench

#endif
