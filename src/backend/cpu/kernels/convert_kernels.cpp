// Conversions between dtypes, which let one map kernel serve every mix of them.
#include "backend/cpu/kernels/prelude.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/kernels/convert_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

#include "backend/cpu/kernels/vocabulary.inl"
// Needs the vocabulary.
#include "backend/cpu/kernels/lanes.inl"

constexpr int64_t kBlock = 64;

template <class T>
constexpr bool kFitsFloatLanes = Half<T> || std::is_same_v<T, float>;

// As a target: a float on its way to a half type.
struct OddFloat {
  float value;
};

// Before AVX-512, x86 vectors convert only 32-bit integers. Most wider ones fit those.
template <class To, class From>
FOOTHILL_INLINE bool try_as_int32(std::byte* __restrict to, const std::byte* __restrict from) {
  if constexpr (HWY_TARGET == HWY_AVX2 && std::is_same_v<From, int64_t> &&
                std::is_floating_point_v<To>) {
    uint64_t bits = 0;
    for (size_t i = 0; i < kBlock; ++i) {
      const auto value = load_element<uint64_t>(from + i * sizeof(From));
      bits |= value + (uint64_t{1} << 31);
      store_element(to + i * sizeof(To), static_cast<To>(static_cast<int32_t>(value)));
    }
    return bits >> 32 == 0;
  }
  return false;
}

// The loops have a fixed length, so the compiler turns the plain ones into vector instructions too.
template <class To, class From>
[[gnu::noinline]] void convert_blocks(std::byte* __restrict to, const std::byte* __restrict from,
                                      int64_t blocks) {
  constexpr int64_t kToSize = sizeof(To);
  constexpr int64_t kFromSize = sizeof(From);
  for (; blocks > 0; --blocks, to += kBlock * kToSize, from += kBlock * kFromSize) {
    if constexpr (!(kFitsFloatLanes<To> && kFitsFloatLanes<From>)&&(Half<To> || Half<From>)) {
      alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(float)> floats;
      convert_blocks<std::conditional_t<Half<To>, OddFloat, float>, From>(floats.data(), from, 1);
      convert_blocks<To, float>(to, floats.data(), 1);
      continue;
    }
    if constexpr (kFitsFloatLanes<To> && kFitsFloatLanes<From>) {
      // A caller that stages rows computes between its calls, so the core's own prefetcher idles.
      constexpr int64_t kAhead = 2048;
      prefetch<kBlock * kFromSize>(from + kAhead);
      const Vocabulary<float> m;
#if FOOTHILL_HAS_VECTORS
      if constexpr (std::is_same_v<To, BFloat16>) {
        const auto rounded = [&](int64_t i) HWY_ATTR {
          return Simd<uint16_t>::from_bits(
              bfloat16_bits<false>(m, load_lanes<From>(m, from + i * kFromSize)));
        };
        for (int64_t i = 0; i < kBlock; i += Simd<uint16_t>::kLanes) {
          const Simd<uint16_t>::Tag tag;
          store_vector(tag, hn::ConcatOdd(tag, rounded(i + Simd<float>::kLanes), rounded(i)),
                       to + i * kToSize);
        }
        continue;
      }
#endif
      for (int64_t i = 0; i < kBlock; i += Vocabulary<float>::kLanes) {
        store_lanes<To, false>(m, load_lanes<From>(m, from + i * kFromSize), to + i * kToSize);
      }
    } else if constexpr (std::is_same_v<To, OddFloat>) {
      for (int64_t i = 0; i < kBlock; ++i) {
        store_element(to + i * kToSize, round_to_odd(load_element<From>(from + i * kFromSize)));
      }
    } else if constexpr (!Half<To> && !Half<From>) {
      if (try_as_int32<To, From>(to, from)) continue;
      for (int64_t i = 0; i < kBlock; ++i) {
        store_element(to + i * kToSize, convert<To>(load_element<From>(from + i * kFromSize)));
      }
    }
  }
}

// A last, short block is moved back to end with the run. If it is the only one, it goes through
// buffers.
[[gnu::noinline]] void convert_run(std::byte* to, const std::byte* from, int64_t count,
                                   ConvertKernel blocks, size_t to_size, size_t from_size) {
  const auto left = static_cast<size_t>(count % kBlock);
  const size_t done = static_cast<size_t>(count) - left;
  blocks(to, from, count / kBlock);
  if (left == 0) return;
  if (count > kBlock) {
    const auto last = static_cast<size_t>(count - kBlock);
    return blocks(to + last * to_size, from + last * from_size, 1);
  }
  alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(Complex128)> source;
  alignas(kCacheLine) std::array<std::byte, kBlock * sizeof(Complex128)> target;
  std::memset(source.data(), 0, kBlock * from_size);
  std::memcpy(source.data(), from + done * from_size, left * from_size);
  blocks(target.data(), source.data(), 1);
  std::memcpy(to + done * to_size, target.data(), left * to_size);
}

template <class To, class From>
void convert_elements(std::byte* to, const std::byte* from, int64_t count) {
  // Between integers, the target's sign changes no bit.
  constexpr bool kBothWhole = std::is_integral_v<To> && kind_of(kDTypeOf<From>) <= Kind::kInteger;
  using Target = std::conditional_t<kBothWhole, UnsignedLike<To>, To>;
  convert_run(to, from, count, convert_blocks<Target, From>, sizeof(To), sizeof(From));
}

const ConvertKernels& kernels() {
  static constexpr ConvertKernels kKernels = [] {
    ConvertKernels table{};
    for_each_dtype([&]<class From>(From) {
      for_each_dtype([&]<class To>(To) {
        if constexpr (!std::is_same_v<To, From>) {
          table[index_of(kDTypeOf<From>)][index_of(kDTypeOf<To>)] = convert_elements<To, From>;
        }
      });
    });
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

const ConvertKernels& convert_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}

}  // namespace foothill::cpu
#endif
