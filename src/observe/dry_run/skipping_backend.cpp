#include "observe/dry_run/skipping_backend.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace foothill::observe {
namespace {

std::byte* pointer_to(uintptr_t address) { return reinterpret_cast<std::byte*>(address); }
uintptr_t number_of(const void* address) { return reinterpret_cast<uintptr_t>(address); }
size_t span_of(const Region& region) { return region.end() - region.begin(); }

}  // namespace

bool SkippingBackend::skips(const Step& step) const {
  return std::ranges::any_of(footprints_of(step), [&](const Footprint& footprint) {
    return footprint.region(nullptr).size() > static_cast<double>(limit_);
  });
}

bool SkippingBackend::meets(const ByteSet& set, const std::byte* address, size_t size) const {
  const uintptr_t begin = number_of(real_.host_address(const_cast<std::byte*>(address)));
  const std::lock_guard lock(mutex_);
  return set.has_any(begin, begin + size);
}

bool SkippingBackend::has_guessed_integer(const Region& region) const {
  return meets(guessed_integers_, pointer_to(region.begin()), span_of(region));
}

bool SkippingBackend::has_guess(const std::byte* address, size_t size) const {
  return meets(guesses_, address, size);
}

void SkippingBackend::remember(const std::byte* address, size_t size, bool is_guess,
                               bool are_integers) {
  // The program writes host memory unseen, so what is known of it would soon be stale.
  if (size == 0 || real_.locate(address).on_host()) return;
  const uintptr_t begin = number_of(real_.host_address(const_cast<std::byte*>(address)));
  const std::lock_guard lock(mutex_);
  is_guess ? guesses_.add(begin, begin + size) : guesses_.remove(begin, begin + size);
  is_guess&& are_integers ? guessed_integers_.add(begin, begin + size)
                          : guessed_integers_.remove(begin, begin + size);
}

void SkippingBackend::note(std::byte* address, size_t size, Written written, bool are_integers) {
  if (written == Written::kSkipped) clear(address, size);
  remember(address, size, written != Written::kValue, are_integers);
}

std::byte* SkippingBackend::allocate(size_t size, Owner owner) {
  constexpr uintptr_t kHugePage = 2 << 20;
  std::byte* address = real_.allocate(size, owner);
  if (address == nullptr) return nullptr;
  // With huge pages, each small tensor in a large block would cost 2 MiB.
  const uintptr_t begin = number_of(real_.host_address(address));
  madvise(pointer_to(begin / kHugePage * kHugePage),
          (begin % kHugePage + size + kHugePage - 1) / kHugePage * kHugePage, MADV_NOHUGEPAGE);
  remember(address, size, false, false);
  return address;
}

void SkippingBackend::copy(void* destination, const void* source, size_t size) {
  const auto* from = static_cast<const std::byte*>(source);
  const bool are_integers = meets(guessed_integers_, from, size);
  Written written = has_guess(from, size) ? Written::kGuess : Written::kValue;
  if (size > limit_) {
    written = Written::kSkipped;
  } else {
    real_.copy(destination, source, size);
  }
  note(static_cast<std::byte*>(destination), size, written, are_integers);
}

void SkippingBackend::copy_rows(std::byte* destination, size_t destination_pitch,
                                const std::byte* source, size_t source_pitch, size_t width,
                                size_t height) {
  if (width * height <= limit_)
    return Worker::copy_rows(destination, destination_pitch, source, source_pitch, width, height);
  const size_t span = (height - 1) * destination_pitch + width;
  if (!real_.locate(destination).on_host() || destination_pitch == width)
    return note(destination, span, Written::kSkipped, false);
  // What lies between the rows is the program's own.
  for (size_t row = 0; row < height; ++row) clear(destination + row * destination_pitch, width);
}

void SkippingBackend::fill(void* destination, uint8_t value, size_t size) {
  auto* address = static_cast<std::byte*>(destination);
  size > limit_ ? clear(address, size) : real_.fill(destination, value, size);
  remember(address, size, size > limit_ && value != 0, false);
}

void SkippingBackend::run(std::span<const Step> steps, Addresses addresses) {
  for (const Step& step : steps) run_step(step, addresses);
}

void SkippingBackend::run_step(const Step& step, Addresses addresses) {
  const auto footprints = footprints_of(step);
  const auto region_of = [&](const Footprint& footprint) {
    return footprint.region(addresses[footprint.view->slot]);
  };
  bool is_skipped = skips(step);
  const bool reads_guess =
      !is_skipped && std::ranges::any_of(footprints, [&](const Footprint& input) {
        const Region region = region_of(input);
        return !input.writes && has_guess(pointer_to(region.begin()), span_of(region));
      });
  try {
    if (!is_skipped) real_.run({&step, 1}, addresses);
  } catch (const Error& error) {
    // An index that is only a guess is not the program's mistake.
    if (!reads_guess || error.status() != Status::kDeviceFault) throw;
    is_skipped = true;
  }
  for (const Footprint& output : footprints) {
    if (!output.writes) continue;
    const Region region = region_of(output);
    std::byte* begin = pointer_to(region.begin());
    // A scatter leaves the rest of its output, which has been given values already.
    if (is_skipped && output.is_exact) clear(region);
    const bool replaces_all = output.is_exact && region.run_count() == 1;
    if (is_skipped || reads_guess || replaces_all) {
      remember(begin, span_of(region), is_skipped || reads_guess,
               kind_of(output.view->dtype) <= Kind::kInteger);
    }
  }
}

// The gaps of a strided view may hold small tensors with real values, so they are spared if that is
// cheap.
void SkippingBackend::clear(const Region& region) {
  constexpr double kMostRuns = 64;
  if (region.run_count() > kMostRuns) return clear(pointer_to(region.begin()), span_of(region));
  region.for_each_run(
      [&](uintptr_t begin, uintptr_t end) { clear(pointer_to(begin), end - begin); });
}

// Pages that Foothill has allocated are given back, and then read as zeros.
void SkippingBackend::clear(std::byte* address, size_t size) {
  const auto page = static_cast<size_t>(getpagesize());
  const size_t head = -number_of(address) % page;
  if (real_.locate(address).kind != Location::Kind::kAllocation || size < head + page)
    return clear_resident(address, size);
  const size_t whole = (size - head) / page * page;
  if (madvise(real_.host_address(address) + head, whole, MADV_DONTNEED) != 0)
    clear_resident(address + head, whole);
  clear_resident(address, head);
  clear_resident(address + head + whole, size - head - whole);
}

// A page that is not in memory has most likely never been written, and writing would bring it in.
void SkippingBackend::clear_resident(std::byte* address, size_t size) {
  const auto page = static_cast<size_t>(getpagesize());
  const uintptr_t begin = number_of(real_.host_address(address));
  const uintptr_t end = begin + size;
  std::array<unsigned char, 4096> resident;
  for (uintptr_t chunk = begin / page * page; size > 0 && chunk < end;
       chunk += resident.size() * page) {
    const size_t pages = std::min(resident.size(), (end - chunk + page - 1) / page);
    if (mincore(pointer_to(chunk), pages * page, resident.data()) != 0) resident.fill(1);
    for (size_t i = 0; i < pages; ++i) {
      if ((resident[i] & 1) == 0) continue;
      const uintptr_t first = std::max(begin, chunk + i * page);
      real_.fill(address + (first - begin), 0, std::min(end, chunk + (i + 1) * page) - first);
    }
  }
}

}  // namespace foothill::observe
