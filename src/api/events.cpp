#include <memory>

#include "api/runtime_handles.h"
#include "runtime/event.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void create_event(aclrtEvent* event, uint32_t flag, bool resetting) {
  constexpr uint32_t kFlags =
      ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE;
  // torch_npu's flag for an ordinary event on older toolkits. It lacks ACL_EVENT_SYNC, yet streams
  // wait for such events.
  constexpr uint32_t kOrdinary = 0xE;
  constexpr uint32_t kExternal = 0x20;
  require_variable(event, "event");
  if (flag == kOrdinary) flag = kFlags;
  if (flag == kExternal) {
    fail(Status::kNotSupported,
         "flag is ACL_EVENT_EXTERNAL (0x20), whose waits are for a record that is still to come; "
         "Foothill's streams wait only for earlier records, so use an ordinary event");
  }
  if (flag == 0 || (flag & ~kFlags) != 0) {
    fail(Status::kInvalidParam,
         "flag is {:#x}; it must hold one or more of ACL_EVENT_SYNC, "
         "ACL_EVENT_CAPTURE_STREAM_PROGRESS and ACL_EVENT_TIME_LINE, or be 0xe",
         flag);
  }
  const Event::Uses uses = {.ordering = (flag & ACL_EVENT_SYNC) != 0,
                            .timing = (flag & ACL_EVENT_TIME_LINE) != 0,
                            .resetting = resetting};
  const Device& device = runtime.current_device();
  *event = create<Event>([&](auto& created) { created = std::make_shared<Event>(device, uses); });
}

std::shared_ptr<Event> event_of(aclrtEvent event) { return share<Event>(event, "event"); }

}  // namespace

aclError aclrtCreateEvent(aclrtEvent* event) {
  return guard(__func__, [&] { create_event(event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE, true); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return guard(__func__, [&] { create_event(event, flag, true); });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return guard(__func__, [&] { create_event(event, flag, false); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return guard(__func__, [&] { destroy_shared<Event>(event, "event"); });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return guard(__func__, [&] { event_of(event)->record(stream_for_waiting(stream)); });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return guard(__func__, [&] { event_of(event)->reset(stream_for_waiting(stream)); });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return guard(__func__, [&] { event_of(event)->hold(stream_for_waiting(stream)); });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return guard(__func__, [&] { event_of(event)->synchronize({}); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return guard(__func__, [&] { event_of(event)->synchronize({deadline_for(timeout)}); });
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return guard(__func__, [&] {
    require_variable(status, "status");
    *status =
        event_of(event)->is_complete() ? ACL_EVENT_STATUS_COMPLETE : ACL_EVENT_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return guard(__func__, [&] {
    require_variable(status, "status");
    *status = event_of(event)->is_complete() ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                             : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus* status) {
  return guard(__func__, [&] {
    require_variable(status, "status");
    *status = event_of(event)->waits_have_passed() ? ACL_EVENT_WAIT_STATUS_COMPLETE
                                                   : ACL_EVENT_WAIT_STATUS_NOT_READY;
  });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return guard(__func__, [&] {
    require_variable(ms, "ms");
    const auto start = share<Event>(startEvent, "startEvent");
    *ms = Event::milliseconds_between(*start, *share<Event>(endEvent, "endEvent"));
  });
}
