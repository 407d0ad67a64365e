// A thread that runs out of memory gets a status, though the C++ library came in through dlopen.
// This is C, so that it does not link that library itself.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static int (*set_device)(int);
static int (*create_stream)(void**);
static void* volatile taken;  // so that the compiler keeps the calls

static void* create_with_no_memory(void* status) {
  if (set_device(0) != 0) return NULL;
  const struct rlimit none = {0, 0};
  setrlimit(RLIMIT_AS, &none);
  do {
    taken = malloc(8);
  } while (taken != NULL);
  void* stream = NULL;
  *(int*)status = create_stream(&stream);
  return NULL;
}

int main(int argc, char** argv) {
  void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (library == NULL) return EXIT_FAILURE;
  set_device = (int (*)(int))dlsym(library, "aclrtSetDevice");
  create_stream = (int (*)(void**))dlsym(library, "aclrtCreateStream");
  int status = set_device(0);
  pthread_t thread;
  if (pthread_create(&thread, NULL, create_with_no_memory, &status) != 0) return EXIT_FAILURE;
  pthread_join(thread, NULL);
  fprintf(stderr, "aclrtCreateStream gave %d\n", status);
  return status == 200000 ? EXIT_SUCCESS : EXIT_FAILURE;
}
