// The primitives that read nothing.
#include <algorithm>
#include <array>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/staging.h"

namespace foothill::cpu {
namespace {

// Integers are computed without a sign, since a product may wrap on the way to a sum that does not.
template <class T>
void write_arange(const Machine& machine, const Arange& arange, Matrix out, int64_t begin,
                  int64_t end) {
  constexpr int64_t kChunk = 1024;
  const auto start = load_element<T>(arange.start.bytes.data());
  const auto step = load_element<T>(arange.step.bytes.data());
  std::array<T, kChunk> values;
  for (; begin < end; begin += kChunk) {
    const int64_t count = std::min(kChunk, end - begin);
    for (int64_t i = 0; i < count; ++i) {
      values[static_cast<size_t>(i)] = start + static_cast<T>(begin + i) * step;
    }
    const Rows chunk = {reinterpret_cast<std::byte*>(values.data()), 0};
    copy_matrix(machine, out.from(0, begin), Matrix::of(chunk, arange.start.dtype), 1, count);
  }
}

}  // namespace

void run_primitive(const Machine& machine, const Arange& arange, const PrimitiveStep& step,
                   Addresses addresses) {
  const ShapedView& output = step.outputs[0];
  const Matrix out = {addresses[output.slot] + output.offset, output.dtype, output.strides[0], 0};
  const auto write =
      arange.start.dtype == DType::kDouble ? write_arange<double> : write_arange<uint64_t>;
  constexpr double kCost = 32;
  parallel_for(
      team_for(machine.threads, kCost * static_cast<double>(output.shape[0])), output.shape[0],
      [&](int /*worker*/, int64_t begin, int64_t end) { write(machine, arange, out, begin, end); });
}

void run_primitive(const Machine& /*machine*/, const Constants& constants,
                   const PrimitiveStep& step, Addresses addresses) {
  const ShapedView& output = step.outputs[0];
  for (int64_t i = 0; const int64_t number : constants.numbers) {
    store_element(addresses[output.slot] + output.offset + i++ * output.strides[0], number);
  }
}

}  // namespace foothill::cpu
