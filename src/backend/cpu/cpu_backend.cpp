#include "backend/cpu/cpu_backend.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "backend/cpu/map.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"

namespace foothill::cpu {
namespace {

// With no early exit, and no comparison wider than SSE2 has, it vectorises.
template <class T>
bool holds_zero(const std::byte* data, int64_t count) {
  constexpr int64_t kLanes = 128 / sizeof(T);
  std::array<T, kLanes> top_bits = {};
  const auto look = [&](int64_t first, int64_t lanes) {
    for (int64_t lane = 0; lane < lanes; ++lane) {
      const auto value = load_element<T>(data + (first + lane) * static_cast<int64_t>(sizeof(T)));
      top_bits[lane] |= static_cast<T>(~value & (value - 1));
    }
  };
  for (int64_t first = 0; first + kLanes <= count; first += kLanes) look(first, kLanes);
  look(count / kLanes * kLanes, count % kLanes);
  return std::ranges::any_of(top_bits, [](T bits) { return bits >> (8 * sizeof(T) - 1) != 0; });
}

}  // namespace

CpuBackend& CpuBackend::configured(const Settings& settings) {
  const Machine wanted = Machine::from(settings);
  if (only == nullptr)
    only = new CpuBackend(settings.memory * static_cast<size_t>(settings.device_count()));
  CpuBackend& backend = *only;
  const auto known = std::ranges::find(backend.machines_, wanted);
  backend.machine_ =
      known != backend.machines_.end() ? &*known : &backend.machines_.emplace_back(wanted);
  return backend;
}

bool CpuBackend::may_hold_zero(const std::byte* data, int64_t count, int64_t size) const {
  static constexpr std::array kBySize = {holds_zero<uint8_t>, holds_zero<uint16_t>,
                                         holds_zero<uint32_t>, holds_zero<uint64_t>};
  std::atomic<bool> found = false;
  const int threads = team_for(machine().threads, static_cast<double>(count * size));
  parallel_for(threads, count, [&](int /*worker*/, int64_t begin, int64_t end) {
    if (kBySize[size_index(size)](data + begin * size, end - begin)) found = true;
  });
  return found;
}

void CpuBackend::copy(void* destination, const void* source, size_t size) {
  std::memmove(destination, source, size);
}

void CpuBackend::fill(void* destination, uint8_t value, size_t size) {
  std::memset(destination, value, size);
}

void CpuBackend::run(std::span<const Step> steps, Addresses addresses) {
  for (const Step& step : steps) {
    if (const auto* map = std::get_if<MapStep>(&step)) {
      run_map(machine(), *map, addresses);
      continue;
    }
    const auto& blocks = std::get<BlockStep>(step);
    std::visit(
        [&](const auto& primitive) { run_primitive(machine(), primitive, blocks, addresses); },
        blocks.primitive);
  }
}

}  // namespace foothill::cpu
