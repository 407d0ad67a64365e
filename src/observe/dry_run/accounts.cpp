#include "observe/dry_run/accounts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "observe/source_lines.h"

namespace foothill::observe {
namespace {

// One device's memory, and whose it was at its peak.
class MemoryAccount {
 public:
  void add(const Site& site, size_t size) {
    used_ += size;
    change(site).now += size;
    if (used_ <= peak_) return;
    peak_ = used_;
    ++peaks_;
  }

  void remove(const Site& site, size_t size) {
    used_ -= size;
    change(site).now -= size;
  }

  [[nodiscard]] size_t peak() const { return peak_; }

  // Calls visit(site, bytes).
  template <class Visit>
  void for_each_at_peak(Visit visit) const {
    for (const auto& [site, share] : shares_)
      visit(site, share.peak == peaks_ ? share.at_peak : share.now);
  }

 private:
  // A share is put by when it first changes after a peak, so a new peak copies nothing.
  struct Share {
    size_t now = 0;
    size_t at_peak = 0;
    uint64_t peak = 0;
  };

  Share& change(const Site& site) {
    Share& share = shares_[site];
    if (std::exchange(share.peak, peaks_) != peaks_) share.at_peak = share.now;
    return share;
  }

  std::map<Site, Share> shares_;
  size_t used_ = 0;
  size_t peak_ = 0;
  uint64_t peaks_ = 1;
};

class DryRunAccounts final : public Observer {
 public:
  DryRunAccounts(const Settings& settings, const SkippingBackend& backend,
                 std::unique_ptr<DryRunFile> file)
      : backend_(backend), file_(std::move(file)) {
    blank_.rank = number_between(0, INT32_MAX, value_of("RANK"));
    blank_.chip = settings.chip->name;
    blank_.capacity = settings.memory;
    print(fmt::format(
        "foothill: this is a DRY RUN on {} with {}: work on tensors of more than {} is skipped, "
        "so its results mean nothing\n",
        blank_.chip, size_text(static_cast<double>(settings.memory)),
        size_text(static_cast<double>(backend.limit()))));
  }

  void charged(Owner owner, const void* block, size_t size) override {
    if (owner == kPinnedHost) return;
    const Site site = Site::here();
    sites_[block] = site;
    Account& account = accounts_[owner];
    account.memory.add(site, size);
    // An allocator that is refused empties its cache, and asks again.
    if (account.refusal && lines_.summary_of(site) == lines_.summary_of(account.refusal->second))
      account.refusal.reset();
  }

  void discharged(Owner owner, const void* block, size_t size) override {
    if (const auto site = sites_.extract(block))
      accounts_[owner].memory.remove(site.mapped(), size);
  }

  void ran_out_of_memory(Owner owner, const Error& error) override {
    if (owner != kPinnedHost) accounts_[owner].refusal = {error.what(), Site::here()};
  }

  void about_to_run(const Run& run, const Step& step) override {
    Account& account = accounts_[run.stream.device];
    account.operators[run.work.site.function].operations += operations_of(step);
    const bool is_skipped = backend_.skips(step);
    has_skipped = is_skipped || (has_skipped && &step != run.steps.data());
    // It finds the extents that come from the data.
    const auto* other = std::get_if<PrimitiveStep>(&step);
    if (other == nullptr || !std::holds_alternative<Nonzero>(other->primitive)) return;
    const Footprint mask = footprints_of(step)[0];
    if (is_skipped || backend_.has_guessed_integer(mask.region(run.addresses[mask.view->slot])))
      account.add_guess(run.work.site);
  }

  void ran(const Run& run, Clock::time_point /*start*/, Clock::time_point /*end*/) override {
    const Description& work = run.work;
    const auto on_device = std::ranges::find_if(
        work.uses, [](const MemoryUse& use) { return use.is_used() && !use.location.on_host(); });
    if (run.stream.number == 0 && on_device == work.uses.end()) return;
    Account& account =
        accounts_[run.stream.number != 0 ? run.stream.device : on_device->location.owner];
    WorkTally& tally =
        (work.is_collective ? account.collectives : account.operators)[work.site.function];
    ++tally.calls;
    std::array<double, 2> moved = {};  // read, and written
    for (const Touch& touch : work.touches) moved[touch.writes ? 1 : 0] += touch.region.size();
    const double larger = std::max(moved[0], moved[1]);
    tally.bytes += work.is_launch ? bytes_of_launch(work) : larger;
    const bool is_large = larger > static_cast<double>(backend_.limit());
    if (work.is_launch       ? has_skipped && !run.steps.empty()
        : work.is_collective ? work.is_skipped
                             : is_large)
      ++tally.skipped;
    if (!work.is_launch && !work.is_collective && work.uses.back().location.on_host() &&
        !work.touches[0].writes && backend_.has_guessed_integer(work.touches[0].region)) {
      account.add_guess(work.site);
    }
  }

  void exiting(bool /*is_orderly*/) override {
    std::vector<DeviceReport> devices;
    for (const auto& [owner, account] : accounts_) devices.push_back(report_of(owner, account));
    print(text_of(devices, backend_.limit()));
    if (file_ != nullptr) file_->add(devices, backend_.limit());
  }

 private:
  struct Account {
    void add_guess(const Site& site) {
      constexpr size_t kMostGuesses = 100;
      if (guesses.size() < kMostGuesses && std::ranges::count(guesses, site) == 0)
        guesses.push_back(site);
    }

    MemoryAccount memory;
    std::map<const char*, WorkTally> operators;
    std::map<const char*, WorkTally> collectives;
    std::vector<Site> guesses;
    std::optional<std::pair<std::string, Site>> refusal;
  };

  // Each tensor counts once if it is read and once if it is written, however many steps touch it.
  static double bytes_of_launch(const Description& work) {
    std::map<std::pair<size_t, bool>, double> touched;
    for (const Touch& touch : work.touches)
      touched[{touch.use, touch.writes}] += touch.region.size();
    double bytes = 0;
    for (const auto& [key, size] : touched) {
      const Slot& slot = work.uses[key.first].slot;
      bytes += std::min(size, static_cast<double>(slot.end - slot.begin));
    }
    return bytes;
  }

  DeviceReport report_of(Owner owner, const Account& account) {
    constexpr size_t kMostAllocators = 100;
    DeviceReport report = blank_;
    report.device = owner;
    report.peak = account.memory.peak();
    std::map<std::string, size_t> by_place;
    account.memory.for_each_at_peak([&](const Site& site, size_t bytes) {
      if (bytes > 0) by_place[lines_.summary_of(site)] += bytes;
    });
    report.allocators.assign(by_place.begin(), by_place.end());
    std::ranges::stable_sort(report.allocators, std::greater(),
                             [](const auto& row) { return row.second; });
    report.allocators.resize(std::min(report.allocators.size(), kMostAllocators));
    report.operators.insert(account.operators.begin(), account.operators.end());
    report.collectives.insert(account.collectives.begin(), account.collectives.end());
    for (const Site& site : account.guesses) {
      std::string place = lines_.summary_of(site);
      if (std::ranges::count(report.guesses, place) == 0)
        report.guesses.push_back(std::move(place));
    }
    if (account.refusal)
      report.refusal = {account.refusal->first, lines_.summary_of(account.refusal->second)};
    return report;
  }

  // Of the launch that this thread runs.
  static inline constinit thread_local bool has_skipped = false;

  const SkippingBackend& backend_;
  std::unique_ptr<DryRunFile> file_;
  DeviceReport blank_;
  SourceLines lines_;
  std::map<Owner, Account> accounts_;
  std::map<const void*, Site> sites_;  // by block
};

}  // namespace

std::unique_ptr<Observer> account_for_dry_run(const Settings& settings,
                                              const SkippingBackend& backend,
                                              std::unique_ptr<DryRunFile> file) {
  return std::make_unique<DryRunAccounts>(settings, backend, std::move(file));
}

}  // namespace foothill::observe
