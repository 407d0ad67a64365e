// The back end of a dry run: it does small work, and skips the rest.
#pragma once

#include <mutex>

#include "core/byte_set.h"
#include "observe/forwarding_backend.h"
#include "plan/footprint.h"

namespace foothill::observe {

class SkippingBackend final : public ForwardingBackend, public DryRun {
 public:
  SkippingBackend(Backend& real, size_t limit) : ForwardingBackend(real), limit_(limit) {}

  [[nodiscard]] bool skips(const Step& step) const;
  // Whether any of the bytes is a guess of an integer or a bool, as an extent or a count would be.
  [[nodiscard]] bool has_guessed_integer(const Region& region) const;

  DryRun* dry_run() override { return this; }
  [[nodiscard]] size_t limit() const override { return limit_; }
  [[nodiscard]] bool has_guess(const std::byte* address, size_t size) const override;
  void note(std::byte* address, size_t size, Written written, bool are_integers) override;

  std::byte* allocate(size_t size, Owner owner) override;
  void copy(void* destination, const void* source, size_t size) override;
  void copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                 size_t source_pitch, size_t width, size_t height) override;
  void fill(void* destination, uint8_t value, size_t size) override;
  void run(std::span<const Step> steps, Addresses addresses) override;

 private:
  [[nodiscard]] bool meets(const ByteSet& set, const std::byte* address, size_t size) const;
  void remember(const std::byte* address, size_t size, bool is_guess, bool are_integers);
  void run_step(const Step& step, Addresses addresses);
  void clear(const Region& region);
  void clear(std::byte* address, size_t size);
  void clear_resident(std::byte* address, size_t size);

  size_t limit_;
  mutable std::mutex mutex_;
  // By the host's addresses, which the checker's aliases are not.
  ByteSet guesses_;
  ByteSet guessed_integers_;
};

}  // namespace foothill::observe
