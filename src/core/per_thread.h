#pragma once

#include <pthread.h>

#include <memory>
#include <new>

namespace foothill {

// One T for each thread, made at first use. Unlike a thread_local object, it is still usable from
// static destructors, where programs often release their handles.
template <class T>
class PerThread {
 public:
  static T& get() { return instance != nullptr ? *instance : create(); }

  // Null if the host is out of memory.
  static T* try_get() noexcept {
    try {
      return &get();
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
  }

 private:
  [[gnu::noinline]] static T& create() {
    static const pthread_key_t key_for_type = [] {
      pthread_key_t key{};
      if (pthread_key_create(&key, destroy) != 0) throw std::bad_alloc();
      return key;
    }();
    auto created = std::make_unique<T>();
    if (pthread_setspecific(key_for_type, created.get()) != 0) throw std::bad_alloc();
    instance = created.release();
    return *instance;
  }

  static void destroy(void* object) {
    instance = nullptr;
    delete static_cast<T*>(object);
  }

  static inline constinit thread_local T* instance = nullptr;
};

}  // namespace foothill
