#pragma once

#include <map>
#include <memory>
#include <optional>

#include "runtime/scheduler.h"

namespace foothill {

// Names the position of its latest record. One that has none counts as complete.
class Event {
 public:
  struct Uses {
    bool ordering;
    bool timing;
    bool resetting;
  };

  Event(const Device& device, Uses uses) : device_(device), uses_(uses) {
    announce<&Observer::event_made>(this);
  }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event() { announce<&Observer::event_ended>(this); }

  void record(StreamUse use);
  void reset(StreamUse use);
  // Holds the stream's later commands until the latest record has run.
  void hold(StreamUse use);

  void synchronize(Patience patience);
  // Neither waits for another thread.
  bool is_complete();
  bool waits_have_passed();

  static float milliseconds_between(const Event& start, const Event& end);

 private:
  // The scheduler's lock guards it.
  struct Record {
    Position position = {};
    const void* stream = nullptr;  // its handle
    std::shared_ptr<const Moment> moment = nullptr;
    bool captured = false;
    std::weak_ptr<Graph> capture = {};
  };

  bool reach(const Schedule& schedule, Patience patience) const;
  void require_same_device(StreamUse use) const;
  [[nodiscard]] std::shared_ptr<Graph> open_capture() const;
  [[nodiscard]] Position position_to_wait_for() const;
  [[nodiscard]] std::shared_ptr<const Mark> mark() const {
    return record_.moment != nullptr ? record_.moment->mark : nullptr;
  }
  [[nodiscard]] const Moment& timed_moment(const char* name) const;

  const Device& device_;
  Uses uses_;
  Record record_;
  // Each stream's latest wait, which stands for its earlier ones: its position, and the record that
  // it awaits.
  std::map<const Stream*, Wait> waits_;
};

}  // namespace foothill
