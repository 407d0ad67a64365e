// Marks the code that a GPU runs too.
#pragma once

#ifdef __CUDACC__
#define FOOTHILL_PORTABLE __host__ __device__
#define FOOTHILL_INLINE __host__ __device__ __forceinline__
#define FOOTHILL_NOT_INLINE __host__ __device__ __noinline__
#else
#define FOOTHILL_PORTABLE
#define FOOTHILL_INLINE [[gnu::always_inline]] inline
#define FOOTHILL_NOT_INLINE [[gnu::noinline]]
#endif
