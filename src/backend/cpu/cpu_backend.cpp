#include "backend/cpu/cpu_backend.h"

#include <algorithm>
#include <cstring>

#include "backend/cpu/map.h"
#include "backend/cpu/primitives.h"

namespace foothill::cpu {

CpuBackend& CpuBackend::configured(const Settings& settings) {
  const Machine wanted = Machine::from(settings);
  if (only == nullptr)
    only = new CpuBackend(settings.memory * static_cast<size_t>(settings.devices));
  CpuBackend& backend = *only;
  const auto known = std::ranges::find(backend.machines_, wanted);
  backend.machine_ =
      known != backend.machines_.end() ? &*known : &backend.machines_.emplace_back(wanted);
  return backend;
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
