// From a root info to a connection with every other rank.
#pragma once

#include <memory>
#include <string>

#include "comm/link.h"
#include "comm/rendezvous.h"
#include "comm/roster.h"
#include "comm/transport.h"
#include "comm/variables.h"

namespace foothill::comm {

struct Application {
  RootInfo root;
  int rank;
  int size;
  std::string name;  // of the communicator; if it is empty, one is made up
  Variables variables;
  int64_t dry_run_limit = -1;  // negative in a real run
};

struct Membership {
  Roster roster;
  Link link;
  std::unique_ptr<Transport> transport;
};

// Returns when all ranks have joined. If one fails, all do, with the same message.
Membership join(const Application& application, OpenTransport open);

}  // namespace foothill::comm
