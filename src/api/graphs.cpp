#include <memory>

#include "api/runtime_handles.h"

using namespace foothill;
using namespace foothill::api;

namespace {

static_assert(CaptureMode{ACL_MODEL_RI_CAPTURE_MODE_GLOBAL} == CaptureMode::kGlobal);
static_assert(CaptureMode{ACL_MODEL_RI_CAPTURE_MODE_RELAXED} == CaptureMode::kRelaxed);

CaptureMode checked_mode(int mode) {
  require_enumerator(mode, ACL_MODEL_RI_CAPTURE_MODE_RELAXED, "mode", "aclmdlRICaptureMode");
  return static_cast<CaptureMode>(mode);
}

std::shared_ptr<Graph> graph_of(aclmdlRI handle) {
  return share<Graph>(handle, "modelRI", Status::kInvalidGraph);
}

StreamUse stream_for_capture(aclrtStream stream) {
  if (stream == nullptr) {
    fail(Status::kInvalidParam,
         "stream is null, which is the default stream; only one from aclrtCreateStream can be "
         "captured");
  }
  return stream_for_work(stream);
}

}  // namespace

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
  return guard(__func__, [&, mode_value = static_cast<int>(mode)] {
    const auto graph = std::make_shared<Graph>();
    graph->mode = checked_mode(mode_value);
    const StreamUse use = stream_for_capture(stream);
    // The handle exists from the start, since aclmdlRICaptureGetInfo gives it out.
    graph->handle = create<Graph>([&](auto& created) { created = graph; });
    try {
      begin_capture(use, graph);
    } catch (...) {
      destroy_shared<Graph>(graph->handle, "modelRI");
      throw;
    }
  });
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
  return guard(__func__, [&] {
    require_variable(modelRI, "modelRI");
    *modelRI = end_capture(stream_for_capture(stream));
  });
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status,
                                aclmdlRI* modelRI) {
  return guard(__func__, [&] {
    if (modelRI == nullptr) require_variable(status, "status");
    aclmdlRI graph = capture_in_progress(any_stream(stream));
    if (status != nullptr) {
      *status =
          graph != nullptr ? ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE : ACL_MODEL_RI_CAPTURE_STATUS_NONE;
    }
    if (modelRI != nullptr) *modelRI = graph;
  });
}

aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode* mode) {
  return guard(__func__, [&] {
    require_pointer(Status::kInvalidParam, mode, "mode",
                    "the new mode, which the old one replaces");
    const CaptureMode wanted = checked_mode(load_element<int>(mode));
    *mode = static_cast<aclmdlRICaptureMode>(exchange_capture_mode(wanted));
  });
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return guard(__func__, [&] {
    const auto graph = graph_of(modelRI);
    replay(*graph, stream_for_work(stream));
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return guard(__func__, [&] {
    destroy_graph(graph_of(modelRI));
    destroy_shared<Graph>(modelRI, "modelRI", Status::kInvalidGraph);
  });
}
