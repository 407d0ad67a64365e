#include "comm/transport.h"

#include <dlfcn.h>

#include "core/error.h"
#include "core/module.h"
#include "core/quote.h"

namespace foothill::comm {
namespace {

// A program that links PyTorch has its Gloo among the global symbols, where the module's own calls
// would find it first. The flag that prevents this is given only then, since sanitizers refuse it.
int flags_for_gloo() {
  void* program = dlopen(nullptr, RTLD_NOW);
  const bool has_gloo = dlsym(program, "_ZTVN4gloo9transport3tcp4PairE") != nullptr;
  dlclose(program);
  return has_gloo ? RTLD_DEEPBIND : 0;
}

OpenTransport open_gloo() {
  if (!FOOTHILL_GLOO) {
    fail(Status::kNotSupported,
         "this Foothill was built without Gloo, which carries the collectives; install it "
         "(libgloo-dev on Debian), and build again");
  }
  void* module = open_module("libfoothill_gloo.so", flags_for_gloo());
  void* entry = module != nullptr ? dlsym(module, "foothill_open_gloo") : nullptr;
  if (entry == nullptr) {
    fail(Status::kNotSupported, "Gloo, which carries the collectives, cannot be loaded: {}",
         quote(dlerror()));
  }
  return reinterpret_cast<OpenTransport>(entry);
}

}  // namespace

OpenTransport load_transport() {
  static const OpenTransport opener = open_gloo();
  return opener;
}

}  // namespace foothill::comm
