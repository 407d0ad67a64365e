#include "backend/cpu/kernels/vector_call.h"

#ifdef __AVX2__
#include <immintrin.h>

void foothill::cpu::call_with_avx2(void* function, void* x, const void* y) noexcept {
  auto& vector = *static_cast<__m256*>(x);
  vector = reinterpret_cast<__m256 (*)(__m256, __m256)>(function)(vector,
                                                                  *static_cast<const __m256*>(y));
}
#endif
