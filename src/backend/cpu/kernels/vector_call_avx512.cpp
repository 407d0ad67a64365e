#include "backend/cpu/kernels/vector_call.h"

#ifdef __AVX512F__
#include <immintrin.h>

void foothill::cpu::call_with_avx512(void* function, void* x, const void* y) noexcept {
  auto& vector = *static_cast<__m512*>(x);
  vector = reinterpret_cast<__m512 (*)(__m512, __m512)>(function)(vector,
                                                                  *static_cast<const __m512*>(y));
}
#endif
