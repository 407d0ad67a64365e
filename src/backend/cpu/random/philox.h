// Philox4x64-10, from Salmon et al., "Parallel random numbers: as easy as 1, 2, 3" (2011).
#pragma once

#include <array>
#include <cstdint>

namespace foothill::cpu {

struct Philox {
  using Block = std::array<uint64_t, 4>;

  static uint64_t high_product(uint64_t a, uint64_t b) {
    return static_cast<uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
  }

  [[nodiscard]] Block operator()(uint64_t counter) const {
    constexpr std::array<uint64_t, 2> kFactors = {0xD2E7470EE14C6C93, 0xCA5A826395121157};
    constexpr std::array<uint64_t, 2> kKeySteps = {0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B};
    Block x = {counter, 0, 0, 0};
#pragma GCC unroll 10
    for (uint64_t round = 0; round < 10; ++round) {
      x = {high_product(kFactors[1], x[2]) ^ x[1] ^ (key[0] + round * kKeySteps[0]),
           kFactors[1] * x[2],
           high_product(kFactors[0], x[0]) ^ x[3] ^ (key[1] + round * kKeySteps[1]),
           kFactors[0] * x[0]};
    }
    return x;
  }

  std::array<uint64_t, 2> key;
};

}  // namespace foothill::cpu
