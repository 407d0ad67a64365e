// Moves elements between memory and the lanes that functors compute on.

template <int64_t kBytes>
FOOTHILL_INLINE void prefetch(const std::byte* address) {
#pragma GCC unroll 16
  for (int64_t line = 0; line < kBytes; line += kCacheLine) __builtin_prefetch(address + line);
}

template <class Lane, class Stored>
FOOTHILL_INLINE Lane load_one(const std::byte* from) {
  return convert<Lane>(load_element<Stored>(from));
}

template <class Stored, class Lane>
FOOTHILL_INLINE Lane load_lanes(Plain<Lane> /*m*/, const std::byte* from) {
  return load_one<Lane, Stored>(from);
}

template <class Stored, bool kExact, class Lane>
FOOTHILL_INLINE void store_lanes(Plain<Lane> /*m*/, Lane value, std::byte* to) {
  store_element(to, convert<Stored>(value));
}

template <class Lane>
FOOTHILL_INLINE bool load_mask(Plain<Lane> /*m*/, const std::byte* from) {
  return *from != std::byte{0};
}

template <class Lane>
FOOTHILL_INLINE void store_parts(Plain<Lane> /*m*/, Parts<Plain<Lane>> parts, std::byte* to) {
  store_element(to, parts);
}

// How many vectors of bools store_bools takes: enough for one vector of bytes.
template <class M>
inline constexpr size_t kBoolVectors = M::kLanes == 1 ? 1 : sizeof(typename M::Lane);

template <class Lane>
FOOTHILL_INLINE void store_bools(Plain<Lane> /*m*/, const bool* value, std::byte* to) {
  *to = static_cast<std::byte>(*value);
}

// As types to load: the first or second of the two bfloat16 values in each 32 bits.
struct EvenOfPair {};
struct OddOfPair {};

template <bool kExact, class Lane>
void store_pairs(Plain<Lane> m, Lane even, Lane odd, std::byte* to) = delete;

// The top half of each lane is the nearest bfloat16. Highway's own conversion truncates.
template <bool kExact, class M>
FOOTHILL_INLINE auto bfloat16_bits(M m, Vec<M> value) {
  const typename M::template With<uint32_t> mu;
  const auto bits = mu.from_bits(value);
  if constexpr (kExact) return bits;
  const auto rounded = bits + mu.splat(0x7FFF) + mu.bit_and(mu.shift_right(bits, 16), mu.splat(1));
  const auto is_number = m.abs(value) <= m.splat(std::numeric_limits<float>::infinity());
  return mu.from_bits(
      m.select(is_number, m.from_bits(rounded), m.splat(std::numeric_limits<float>::quiet_NaN())));
}

#if FOOTHILL_HAS_VECTORS

template <class D>
FOOTHILL_INLINE hn::Vec<D> load_vector(D d, const std::byte* from) {
  return hn::LoadU(d, reinterpret_cast<const hn::TFromD<D>*>(from));
}

template <class D>
FOOTHILL_INLINE void store_vector(D d, hn::Vec<D> vector, std::byte* to) {
  hn::StoreU(vector, d, reinterpret_cast<hn::TFromD<D>*>(to));
}

template <class Stored, class Lane>
FOOTHILL_INLINE Vec<Simd<Lane>> load_lanes(Simd<Lane> m, const std::byte* from) {
  using Tag = typename Simd<Lane>::Tag;
  if constexpr (std::is_same_v<Stored, Lane>) {
    return load_vector(Tag(), from);
  } else if constexpr (std::is_same_v<Stored, Bool>) {
    return m.min(load_lanes<uint8_t>(m, from), m.splat(1));
  } else if constexpr (std::is_same_v<Stored, Float16>) {
    return hn::PromoteTo(Tag(), load_vector(hn::Rebind<hwy::float16_t, Tag>(), from));
  } else if constexpr (std::is_same_v<Stored, EvenOfPair>) {
    return m.from_bits(hn::ShiftLeft<16>(load_vector(Simd<uint32_t>::Tag(), from)));
  } else if constexpr (std::is_same_v<Stored, OddOfPair>) {
    return hn::And(load_vector(Tag(), from), m.from_bits(Simd<uint32_t>::splat(0xFFFF0000)));
  } else if constexpr (std::is_same_v<Stored, BFloat16>) {
    return m.from_bits(hn::ShiftLeft<16>(load_lanes<uint16_t>(Simd<int32_t>(), from)));
  } else {
    return hn::PromoteTo(Tag(), load_vector(hn::Rebind<Stored, Tag>(), from));
  }
}

template <class Stored, bool kExact, class Lane>
FOOTHILL_INLINE void store_lanes(Simd<Lane> m, Vec<Simd<Lane>> value, std::byte* to) {
  using Tag = typename Simd<Lane>::Tag;
  const Simd<uint32_t> mu;
  if constexpr (std::is_same_v<Stored, Lane>) {
    store_vector(Tag(), value, to);
  } else if constexpr (std::is_same_v<Stored, Bool>) {
    store_lanes<uint8_t, true>(mu, mu.min(mu.from_bits(value), mu.splat(1)), to);
  } else if constexpr (std::is_same_v<Stored, Float16>) {
    const hn::Rebind<hwy::float16_t, Tag> halves;
    store_vector(halves, hn::DemoteTo(halves, value), to);
  } else if constexpr (std::is_same_v<Stored, BFloat16>) {
    store_lanes<uint16_t, true>(mu, hn::ShiftRight<16>(bfloat16_bits<kExact>(m, value)), to);
  } else {
    const hn::Rebind<UnsignedLike<Stored>, Tag> narrow;
    store_vector(narrow, hn::TruncateTo(narrow, mu.from_bits(value)), to);
  }
}

template <class Lane>
FOOTHILL_INLINE auto load_mask(Simd<Lane> /*m*/, const std::byte* from) {
  using Tag = typename Simd<Lane>::Tag;
  const hn::Rebind<int32_t, Tag> words;
  const hn::RebindToSigned<Tag> wholes;
  const auto bytes = hn::PromoteTo(words, load_vector(hn::Rebind<uint8_t, Tag>(), from));
  if constexpr (sizeof(Lane) == 8) {
    return hn::RebindMask(Tag(), hn::PromoteTo(wholes, bytes) > hn::Zero(wholes));
  } else {
    return hn::RebindMask(Tag(), bytes > hn::Zero(wholes));
  }
}

template <class Lane>
FOOTHILL_INLINE void store_parts(Simd<Lane> /*m*/, Parts<Simd<Lane>> parts, std::byte* to) {
  hn::StoreInterleaved2(parts.real, parts.imaginary, typename Simd<Lane>::Tag(),
                        reinterpret_cast<Lane*>(to));
}

template <bool kExact>
FOOTHILL_INLINE void store_pairs(Simd<float> m, Vec<Simd<float>> even, Vec<Simd<float>> odd,
                                 std::byte* to) {
  const Simd<uint16_t> halves;
  const auto low = halves.from_bits(hn::ShiftRight<16>(bfloat16_bits<kExact>(m, even)));
  const auto high = halves.from_bits(bfloat16_bits<kExact>(m, odd));
  store_vector(Simd<uint16_t>::Tag(), hn::OddEven(high, low), to);
}

#if HWY_TARGET == HWY_AVX3

template <size_t kCount, class Mask>
FOOTHILL_INLINE auto join_masks(const Mask* masks) {
  if constexpr (kCount == 1) {
    return masks[0].raw;
  } else {
    const auto low = join_masks<kCount / 2>(masks);
    const auto high = join_masks<kCount / 2>(masks + kCount / 2);
    if constexpr (sizeof(low) == 1) return _mm512_kunpackb(high, low);
    if constexpr (sizeof(low) == 2) return _mm512_kunpackw(high, low);
    if constexpr (sizeof(low) == 4) return _mm512_kunpackd(high, low);
  }
}

template <class Lane>
FOOTHILL_INLINE void store_bools(Simd<Lane> /*m*/, const typename Simd<Lane>::Mask* bools,
                                 std::byte* to) {
  const __mmask64 joined = join_masks<sizeof(Lane)>(bools);
  _mm512_storeu_si512(to, _mm512_maskz_mov_epi8(joined, _mm512_set1_epi8(1)));
}

#else

// Halves the width of all-ones and all-zeros lanes, until they are bytes. On AVX2 it works within
// each half of the vector, which is faster, and the caller restores the order once.
template <size_t kCount, class M>
FOOTHILL_INLINE auto join_masks(M m, const typename M::Mask* masks) {
  const Simd<uint8_t> bytes;
  if constexpr (kCount == 1) {
    return bytes.from_bits(hn::VecFromMask(typename M::Tag(), masks[0]));
  } else {
    const auto low = join_masks<kCount / 2>(m, masks);
    const auto high = join_masks<kCount / 2>(m, masks + kCount / 2);
#if HWY_TARGET == HWY_AVX2
    return decltype(low){_mm256_packs_epi16(low.raw, high.raw)};
#else
    return hn::ConcatEven(Simd<uint8_t>::Tag(), high, low);
#endif
  }
}

template <class Lane>
FOOTHILL_INLINE void store_bools(Simd<Lane> m, const typename Simd<Lane>::Mask* bools,
                                 std::byte* to) {
  auto bytes = join_masks<sizeof(Lane)>(m, bools);
#if HWY_TARGET == HWY_AVX2
  if constexpr (sizeof(Lane) == 4) {
    bytes.raw = _mm256_permutevar8x32_epi32(bytes.raw, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
  } else if constexpr (sizeof(Lane) > 1) {
    bytes.raw = _mm256_permute4x64_epi64(bytes.raw, _MM_SHUFFLE(3, 1, 2, 0));
  }
  if constexpr (sizeof(Lane) == 8) {
    const __m128i pairs = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    bytes.raw = _mm256_shuffle_epi8(bytes.raw, _mm256_set_m128i(pairs, pairs));
  }
#endif
  store_vector(Simd<uint8_t>::Tag(), hn::And(bytes, Simd<uint8_t>::splat(1)), to);
}

#endif
#endif  // FOOTHILL_HAS_VECTORS

// Copies aligned bytes around the cache. They were just written kWidth at a time, and a wider load
// would have to wait for those stores.
template <size_t kCount, size_t kWidth>
FOOTHILL_INLINE void stream_bytes(std::byte* to, const std::byte* from) {
#if FOOTHILL_HAS_VECTORS
  constexpr size_t kBytes = std::clamp<size_t>(kWidth, 16, HWY_LANES(uint8_t));
  const hn::CappedTag<uint32_t, kBytes / sizeof(uint32_t)> words;
#pragma GCC unroll 4
  for (size_t i = 0; i + kBytes <= kCount; i += kBytes) {
    hn::Stream(load_vector(words, from + i), words, reinterpret_cast<uint32_t*>(to + i));
  }
#else
  std::memcpy(to, from, kCount);
#endif
}
