// Loads and stores of whole aligned words.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "backend/cuda/job.h"

namespace foothill::cuda {

template <class T, size_t kCount>
struct Pack {
  T items[kCount];
};

template <size_t kSize>
struct alignas(kSize < kAccess ? kSize : kAccess) Words {
  std::conditional_t<kSize == 1, uint8_t, std::conditional_t<kSize == 2, uint16_t, uint32_t>>
      words[(kSize + 3) / 4];
};

// On the host, they fault where a GPU would.
template <class T>
FOOTHILL_INLINE T load_aligned(const std::byte* from) {
#ifdef __CUDA_ARCH__
  const auto words = *reinterpret_cast<const Words<sizeof(T)>*>(from);
  return load_element<T>(&words);
#else
  if (reinterpret_cast<uintptr_t>(from) % alignof(Words<sizeof(T)>) != 0) std::abort();
  return load_element<T>(from);
#endif
}

template <class T>
FOOTHILL_INLINE void store_aligned(std::byte* to, const T& value) {
#ifdef __CUDA_ARCH__
  *reinterpret_cast<Words<sizeof(T)>*>(to) = load_element<Words<sizeof(T)>>(&value);
#else
  if (reinterpret_cast<uintptr_t>(to) % alignof(Words<sizeof(T)>) != 0) std::abort();
  store_element(to, value);
#endif
}

}  // namespace foothill::cuda
