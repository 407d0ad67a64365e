#include <algorithm>
#include <array>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

// Integers are computed without a sign, since a product may wrap on the way to a sum that does not.
template <class T>
void write_ramp(const Machine& machine, const Ramp& ramp, Matrix out, int64_t begin, int64_t end) {
  constexpr int64_t kChunk = 1024;
  const auto start = load_element<T>(ramp.start.bytes.data());
  const auto step = load_element<T>(ramp.step.bytes.data());
  std::array<T, kChunk> values;
  for (; begin < end; begin += kChunk) {
    const int64_t count = std::min(kChunk, end - begin);
    for (int64_t i = 0; i < count; ++i) {
      values[static_cast<size_t>(i)] = start + static_cast<T>(begin + i) * step;
    }
    const Rows chunk = {reinterpret_cast<std::byte*>(values.data()), 0};
    copy_matrix(machine, out.from(0, begin), Matrix::of(chunk, ramp.start.dtype), 1, count);
  }
}

}  // namespace

void run_primitive(const Machine& machine, const Ramp& ramp, const BlockStep& step,
                   Addresses addresses) {
  const Block& output = step.outputs[0];
  const Matrix out = {addresses[output.slot] + output.offset, output.dtype, output.strides[0], 0};
  const auto write = ramp.start.dtype == DType::kDouble ? write_ramp<double> : write_ramp<uint64_t>;
  constexpr double kCost = 32;
  parallel_for(
      team_for(machine.threads, kCost * static_cast<double>(output.shape[0])), output.shape[0],
      [&](int /*worker*/, int64_t begin, int64_t end) { write(machine, ramp, out, begin, end); });
}

}  // namespace foothill::cpu
