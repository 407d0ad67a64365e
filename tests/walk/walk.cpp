#include "walk/walk.h"

#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "support/descriptors.h"
#include "support/entry_point.h"
#include "support/environment.h"

namespace foothill::test {
namespace {

using Work = Model::Work;

// Some elements of a buffer, a stride apart.
struct Slice {
  size_t buffer;
  size_t first;
  size_t stride;
};

class Walk {
 public:
  explicit Walk(Choices& choices) : choices_(choices), model_(choices) {}

  void step() {
    const size_t stream = choices_.below(Model::kStreams);
    switch (choices_.below(16)) {
      case 0:
        return model_.compare(choices_.below(Model::kBuffers));
      case 1:
        return model_.wait_for(stream);
      case 2:
        return model_.compare_in_callback(stream);
      case 3:
        return model_.run_callbacks();
      case 4:
        return replace_buffer();
      case 5:
        return model_.replace_stream(stream);
      case 6:
        return capture(stream);
      case 7:
        return replay(stream);
      case 8:
        return upload(stream);
      case 9:
        return make_bad_call(choices_, model_);
      case 10:
        return call_wild_operator(choices_);
      default:
        return model_.submit(stream, choose_work());
    }
  }

  void finish() { model_.compare_all(); }

 private:
  struct Graph {
    std::unique_ptr<void, decltype(&aclmdlRIDestroy)> handle{nullptr, aclmdlRIDestroy};
    std::vector<Work> works;
    std::vector<size_t> buffers;
  };

  size_t device_buffer() { return choices_.below(Model::kBuffers - 1); }

  Slice choose_slice(size_t buffer, size_t count, size_t stride) {
    return {buffer, choices_.below(Model::kCount - (count - 1) * stride), stride};
  }

  float* address(Slice slice) const { return model_.address(slice.buffer) + slice.first; }

  // Inputs are read before any output is written, however they overlap.
  Work mapping(Slice from, Slice to, size_t count, float (*function)(float)) {
    const auto apply = [=, this] {
      const Model::Values inputs = model_.values(from.buffer);
      for (size_t i = 0; i < count; ++i) {
        model_.values(to.buffer)[to.first + i * to.stride] =
            function(inputs[from.first + i * from.stride]);
      }
    };
    return {{from.buffer, to.buffer}, {}, apply};
  }

  Work choose_operator(size_t count) {
    const Slice from = choose_slice(device_buffer(), count, choices_.below(3));
    const Slice to = choose_slice(device_buffer(), count, 1 + choices_.below(2));
    const size_t kind = choices_.below(3);
    static const std::array entries = {ENTRY_POINT(aclnnCeil), ENTRY_POINT(aclnnFmodTensor),
                                       ENTRY_POINT(aclnnEqScalar)};
    static constexpr std::array kFormulas = {+[](float x) { return std::ceil(x); },
                                             +[](float x) { return std::fmod(x, 7.0F); },
                                             +[](float x) { return x == 7 ? 1.0F : 0.0F; }};
    Work work = mapping(from, to, count, kFormulas[kind]);
    work.launch = [=, this](aclrtStream stream) {
      const auto describe = [&](Slice slice) {
        return make_tensor(address(slice), ACL_FLOAT, {static_cast<int64_t>(count)},
                           {static_cast<int64_t>(slice.stride)});
      };
      float seven = 7;
      entries[kind].launch({describe(from).get(), make_tensor(&seven, ACL_FLOAT, {}).get(),
                            make_scalar(&seven, ACL_FLOAT).get(), describe(to).get()},
                           stream);
    };
    return work;
  }

  Work choose_copy(size_t count) {
    const size_t source = choices_.below(Model::kBuffers);
    const size_t target = (source + 1 + choices_.below(Model::kBuffers - 1)) % Model::kBuffers;
    const Slice from = choose_slice(source, count, 1 + choices_.below(2));
    const Slice to = choose_slice(target, count, 1 + choices_.below(2));
    Work work = mapping(from, to, count, [](float x) { return x; });
    work.launch = [=, this](aclrtStream stream) {
      if (from.stride == 1 && to.stride == 1) {
        MUST(aclrtMemcpyAsync(address(to), 4 * count, address(from), 4 * count, ACL_MEMCPY_DEFAULT,
                              stream));
      } else {
        MUST(aclrtMemcpy2dAsync(address(to), 4 * to.stride, address(from), 4 * from.stride, 4,
                                count, ACL_MEMCPY_DEFAULT, stream));
      }
    };
    return work;
  }

  Work choose_fill(size_t count) {
    const Slice to = choose_slice(choices_.below(Model::kBuffers), count, 1);
    const auto byte = choices_.one_of<int32_t>({0, 0x41, 0x42, 0xC3});
    const auto value = std::bit_cast<float>(static_cast<uint32_t>(byte) * 0x01010101U);
    return {{to.buffer},
            [=, this](aclrtStream stream) {
              MUST(aclrtMemsetAsync(address(to), 4 * count, byte, 4 * count, stream));
            },
            [=, this] { std::fill_n(&model_.values(to.buffer)[to.first], count, value); }};
  }

  Work choose_work() {
    const size_t count = 1 + choices_.below(Model::kCount / 2);
    const size_t kind = choices_.below(5);
    return kind < 2 ? choose_operator(count) : kind < 4 ? choose_copy(count) : choose_fill(count);
  }

  // From ordinary memory, which is gone once the call has returned.
  void upload(size_t stream) {
    const size_t buffer = device_buffer();
    auto values = std::make_unique<Model::Values>();
    const auto start = static_cast<float>(choices_.below(256));
    for (size_t i = 0; i < Model::kCount; ++i) (*values)[i] = start - static_cast<float>(i) * 1.25F;
    model_.run_callbacks();
    MUST(aclrtMemcpyAsync(model_.address(buffer), Model::kBytes, values->data(), Model::kBytes,
                          ACL_MEMCPY_HOST_TO_DEVICE, model_.enter(stream, {buffer})));
    model_.values(buffer) = *values;
  }

  Graph& graph_for(size_t stream) { return graphs_[static_cast<size_t>(Model::device_of(stream))]; }

  void capture(size_t stream) {
    aclrtStream handle = model_.enter(stream);
    if (handle == nullptr) return;
    Graph& graph = graph_for(stream) = {};
    MUST(aclmdlRICaptureBegin(handle, static_cast<aclmdlRICaptureMode>(choices_.below(3))));
    for (size_t left = choices_.below(5); left > 0; --left) {
      const Work& work = graph.works.emplace_back(choose_work());
      graph.buffers.insert(graph.buffers.end(), work.buffers.begin(), work.buffers.end());
      work.launch(handle);
    }
    expect_status(aclrtSynchronizeStream(handle), 107027, "a wait during a capture");
    aclmdlRI captured = nullptr;
    MUST(aclmdlRICaptureEnd(handle, &captured));
    graph.handle.reset(captured);
  }

  void replay(size_t stream) {
    const Graph& graph = graph_for(stream);
    if (graph.handle == nullptr) return;
    MUST(aclmdlRIExecuteAsync(graph.handle.get(), model_.enter(stream, graph.buffers)));
    for (const Work& work : graph.works) work.apply();
  }

  void replace_buffer() {
    const size_t buffer = choices_.below(Model::kBuffers);
    for (Graph& graph : graphs_) {
      if (std::ranges::count(graph.buffers, buffer) > 0) graph = {};
    }
    model_.replace_buffer(buffer);
  }

  Choices& choices_;
  Model model_;
  std::array<Graph, Model::kDevices> graphs_;
};

void require_no_memory_in_use() {
  for (int device = 0; device < Model::kDevices; ++device) {
    size_t available = 0;
    size_t total = 0;
    MUST(aclrtSetDevice(device));
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
    if (available != total) throw std::runtime_error("device memory has leaked");
  }
}

}  // namespace

void walk(std::span<const uint8_t> bytes) {
  Choices choices(bytes);
  const ScopedEnvironment environment({{"FOOTHILL_STREAMS", choices.flip() ? "lazy" : "eager"},
                                       {"FOOTHILL_DEVICES", "2"},
                                       {"FOOTHILL_MEMORY", "64M"},
                                       {"FOOTHILL_SOC", "910B3"},
                                       {"FOOTHILL_LOG", "off"}});
  MUST(aclInit(nullptr));
  {
    // Few enough that no queue fills behind a callback that this same thread has to run.
    constexpr int kMostSteps = 120;
    Walk steps(choices);
    for (int step = 0; step < kMostSteps && !choices.exhausted(); ++step) steps.step();
    steps.finish();
  }
  require_no_memory_in_use();
  MUST(aclFinalize());
}

}  // namespace foothill::test
