// What a stream can queue.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

#include "runtime/collective.h"
#include "runtime/launch.h"
#include "runtime/position.h"
#include "runtime/transfer.h"

namespace foothill {

using ThreadId = uint64_t;  // a pthread_t

// What a stream leaves behind as it runs an event's record.
struct Moment {
  bool is_timed;
  std::optional<Clock::time_point> time = std::nullopt;
  std::shared_ptr<const Mark> mark = nullptr;  // in the device's queue, if there is one
  // Of a collective before it. Whoever waits for the record must not take that for a success.
  std::optional<Error> failure = std::nullopt;
};

struct Stamp {
  std::shared_ptr<Moment> moment;
};

struct Wait {
  Position position;
  std::shared_ptr<const Moment> moment;
};

struct Callback {
  void (*function)(void*);
  void* argument;
  ThreadId thread;
  bool blocks;
};

// Shared, because a graph submits its commands again and again.
using Command = std::variant<Launch, Transfer, Wait, Stamp, Callback, Collective>;
using Task = std::shared_ptr<const Command>;

// Null for a command that touches no memory, and unless the run is observed.
inline SharedDescription description_of(const Command& command) {
  if (const auto* launch = std::get_if<Launch>(&command)) return launch->description();
  if (const auto* collective = std::get_if<Collective>(&command)) return collective->description;
  const auto* transfer = std::get_if<Transfer>(&command);
  return transfer != nullptr ? transfer->description : nullptr;
}

inline Task make_task(Command command) {
  return std::make_shared<const Command>(std::move(command));
}

}  // namespace foothill
