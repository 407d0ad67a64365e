// Takes a compact kernel along the rows of a tile. See stepper.inl.
#include <algorithm>
#include <cstring>
#include <utility>

#include "backend/cpu/kernels/kernels.h"

namespace foothill::cpu {
namespace {

// The most that a step reads from an input: a line of bools from doubles.
constexpr size_t kStepCapacity = kCacheLine * sizeof(double);

struct alignas(kCacheLine) StepBuffer : std::array<std::byte, kStepCapacity> {};

template <size_t kSize>
void repeat(std::byte* to, const std::byte* element, int64_t count) {
  const auto value = load_element<std::array<std::byte, kSize>>(element);
  for (int64_t i = 0; i < count; ++i) store_element(to + i * kSize, value);
}

void repeat(StepBuffer& buffer, const std::byte* element, int64_t size, int64_t count) {
  static constexpr std::array kBySize = {repeat<1>, repeat<2>, repeat<4>, repeat<8>, repeat<16>};
  kBySize[size_index(size)](buffer.data(), element, count);
}

class RowStepper {
 public:
  explicit RowStepper(const MapTile& tile)
      : tile_(tile), kernel_(*tile.kernel), output_size_(size_of(kernel_.result)) {}

  void run(int64_t row) {
    for (size_t i = 0; i < kernel_.inputs; ++i) {
      const MapRows& input = tile_.inputs[i];
      if (input.repeats && (row == 0 || input.pitch != 0)) {
        repeat(repeated_[i], input[row], input_size(i), kernel_.step);
      }
    }
    int64_t done = 0;
    if (tile_.traffic == Traffic::kStreamed) {
      const auto to_line = -reinterpret_cast<uintptr_t>(tile_.output[row]) % kCacheLine;
      done = std::min(tile_.columns, static_cast<int64_t>(to_line) / output_size_);
      run_span(row, 0, done, Traffic::kInCache);
    }
    run_span(row, done, tile_.columns, tile_.traffic);
  }

 private:
  [[nodiscard]] int64_t input_size(size_t input) const {
    return size_of(kernel_.input_dtype(input));
  }

  [[nodiscard]] Steps steps_at(int64_t row, int64_t column) const {
    Steps steps;
    steps.parameters = tile_.parameters;
    steps.output = tile_.output[row] + column * output_size_;
    steps.output_ahead = tile_.output.distance_ahead(row);
    for (size_t i = 0; i < kernel_.inputs; ++i) {
      const MapRows& input = tile_.inputs[i];
      steps.inputs[i] = input.repeats
                            ? Steps::Input{repeated_[i].data(), 0, 0}
                            : Steps::Input{input[row] + column * input_size(i),
                                           kernel_.step * input_size(i), input.distance_ahead(row)};
    }
    return steps;
  }

  void run_span(int64_t row, int64_t begin, int64_t end, Traffic traffic) {
    const int64_t left = (end - begin) & (kernel_.step - 1);
    if (end - begin > left) {
      Steps steps = steps_at(row, begin);
      steps.count = (end - begin) >> size_index(kernel_.step);
      steps.traffic = traffic;
      kernel_.over_steps(steps);
    }
    if (left > 0) run_partial_step(steps_at(row, end - left), left);
  }

  // Through buffers, so that the results are the same as anywhere else and nothing more is touched.
  void run_partial_step(Steps steps, int64_t count) const {
    std::array<StepBuffer, kMaxMapInputs> inputs;
    StepBuffer results;
    for (size_t i = 0; i < kernel_.inputs; ++i) {
      Steps::Input& input = steps.inputs[i];
      if (input.advance == 0) continue;
      std::memset(inputs[i].data(), kOrdinaryByte, static_cast<size_t>(input.advance));
      std::memcpy(inputs[i].data(), input.data, static_cast<size_t>(count * input_size(i)));
      input.data = inputs[i].data();
    }
    std::byte* const output = std::exchange(steps.output, results.data());
    steps.count = 1;
    steps.traffic = Traffic::kInCache;
    kernel_.over_steps(steps);
    std::memcpy(output, results.data(), static_cast<size_t>(count * output_size_));
  }

  const MapTile& tile_;
  const MapKernel& kernel_;
  int64_t output_size_;
  std::array<StepBuffer, kMaxMapInputs> repeated_;
};

}  // namespace

void map_by_steps(const MapTile& tile) {
  RowStepper stepper(tile);
  for (int64_t row = 0; row < tile.rows; ++row) stepper.run(row);
}

}  // namespace foothill::cpu
