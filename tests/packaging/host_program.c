/* A host that opens Foothill, and checks operators that need SLEEF or threads. With FORKS, it does
   that in a child, after using OpenMP. As a PLUGIN, it does so while the loader holds its lock.
   With IMPOSTORS, it exports functions of SLEEF's that abort.
 */
#include <aclnnop/aclnn_ops.h>
#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "acl/acl.h"
#include "require.h"

#ifdef IMPOSTORS
#define IMPOSTOR(name) \
  void name(void) { abort(); }
IMPOSTOR(Sleef_finz_sind8_u10avx512f)
IMPOSTOR(Sleef_finz_sind4_u10avx2)
IMPOSTOR(Sleef_finz_sind2_u10advsimd)
#endif

#define CALL(name) ((__typeof__(&name))dlsym(foothill, #name))
#define RUN(name, ...)                                                       \
  REQUIRE(CALL(name##GetWorkspaceSize)(__VA_ARGS__, &size, &executor) == 0); \
  REQUIRE(CALL(name)(NULL, 0, executor, NULL) == 0);                         \
  REQUIRE(CALL(aclrtSynchronizeStream)(NULL) == 0)

enum { kSide = 256, kCount = kSide * kSide };

static void* foothill;

static aclTensor* square(aclDataType dtype, void** data) {
  const int64_t shape[] = {kSide, kSide};
  const int64_t strides[] = {kSide, 1};
  const int64_t count = kCount;
  REQUIRE(CALL(aclrtMalloc)(data, kCount * sizeof(double), ACL_MEM_MALLOC_HUGE_FIRST) == 0);
  return CALL(aclCreateTensor)(shape, 2, dtype, strides, 0, ACL_FORMAT_ND, &count, 1, *data);
}

static void compute(const char* library) {
  uint64_t size;
  aclOpExecutor* executor;
  double *x, *y;
  float *ones, *sums;
  foothill = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
  REQUIRE(foothill != NULL && CALL(aclrtSetDevice)(0) == 0);
  aclTensor* angles = square(ACL_DOUBLE, (void**)&x);
  aclTensor* results = square(ACL_DOUBLE, (void**)&y);
  aclTensor* factor = square(ACL_FLOAT, (void**)&ones);
  aclTensor* product = square(ACL_FLOAT, (void**)&sums);
  for (int i = 0; i < kCount; ++i) {
    x[i] = 1 + i / (double)kCount;
    ones[i] = 1;
  }
  RUN(aclnnSin, angles, results);
  for (int i = 0; i < kCount; ++i) REQUIRE(fabs(y[i] - sin(x[i])) < 1e-15);
  RUN(aclnnPowTensorTensor, angles, angles, results);
  for (int i = 0; i < kCount; ++i) REQUIRE(fabs(y[i] - pow(x[i], x[i])) < 1e-14);
  RUN(aclnnMm, factor, factor, product, 0);
  for (int i = 0; i < kCount; ++i) REQUIRE(sums[i] == kSide);

  /* Nor may a library that the host loads later find Foothill's copy. */
  REQUIRE(dlsym(RTLD_DEFAULT, "Sleef_sin_u10") == NULL);
}

#ifdef PLUGIN
__attribute__((constructor)) static void compute_when_loaded(void) {
  alarm(60);
  compute(PLUGIN);
  exit(EXIT_SUCCESS);
}
#endif

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
#ifdef FORKS
  int status = 0;
#pragma omp parallel num_threads(2) reduction(+ : status)
  ++status;
  REQUIRE(status == 2);
  if (fork() != 0) return wait(&status) < 0 || status != 0;
  alarm(60);
#endif
  compute(argv[1]);
  return 0;
}
