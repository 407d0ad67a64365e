#include "backend/cpu/cpu_backend.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "backend/cpu/map/map.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/sleef.h"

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

// Calls visit(first, count) for each thread's part of that many bytes.
template <class Visit>
void share_bytes(int threads, size_t size, Visit visit) {
  // A thread that only loads data must not get a team, since a second one slows the first.
  if (team_for(threads, static_cast<double>(size)) == 1 || !has_started_team())
    return visit(0, size);
  parallel_for(threads, static_cast<int64_t>(size),
               [&](int /*worker*/, int64_t begin, int64_t end) {
                 visit(static_cast<size_t>(begin), static_cast<size_t>(end - begin));
               });
}

}  // namespace

CpuBackend& CpuBackend::configured(const Settings& settings) {
  const Machine wanted = Machine::from(settings);
  if (only == nullptr) {
    load_sleef();
    only = new CpuBackend(settings.memory * static_cast<size_t>(settings.device_count()));
  }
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
  auto* to = static_cast<std::byte*>(destination);
  const auto* from = static_cast<const std::byte*>(source);
  const bool overlap = std::less()(to, from + size) && std::less()(from, to + size);
  share_bytes(overlap ? 1 : machine().threads, size,
              [=](size_t first, size_t count) { std::memmove(to + first, from + first, count); });
}

void CpuBackend::fill(void* destination, uint8_t value, size_t size) {
  share_bytes(machine().threads, size, [=](size_t first, size_t count) {
    std::memset(static_cast<std::byte*>(destination) + first, value, count);
  });
}

// NOLINTBEGIN(misc-no-recursion): a loop's body holds no loop
void run_steps(const Machine& machine, std::span<const Step> steps, Addresses addresses) {
  for (const Step& step : steps) {
    if (const auto* map = std::get_if<MapStep>(&step)) {
      run_map(machine, *map, addresses);
      continue;
    }
    const auto& other = std::get<PrimitiveStep>(step);
    std::visit([&](const auto& primitive) { run_primitive(machine, primitive, other, addresses); },
               other.primitive);
  }
}
// NOLINTEND(misc-no-recursion)

void CpuBackend::run(std::span<const Step> steps, Addresses addresses) {
  run_steps(machine(), steps, addresses);
}

void CpuBackend::run_alone(const MapStep& step, Addresses addresses) {
  Machine alone = instance().machine();
  alone.threads = 1;
  run_map(alone, step, addresses);
}

}  // namespace foothill::cpu
