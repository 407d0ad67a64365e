// Folds, suppresses, prints and logs findings, and ends the run with a summary.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/settings.h"
#include "observe/finding.h"
#include "observe/output_file.h"
#include "observe/source_lines.h"

namespace foothill::observe {

// Two findings with the same one are repeats.
struct Identity {
  auto operator<=>(const Identity&) const = default;  // NOLINT(modernize-use-nullptr)

  Check check;
  std::string_view subject;  // a literal, such as an argument's name
  Site site;
  Site other = {};
};

class Reporter final : public Observer {
 public:
  explicit Reporter(const Settings& settings);

  // `describe()` gives the Finding, and is not called for a repeat.
  template <class Describe>
  void report(const Identity& identity, Describe describe) {
    if (!is_warning(identity.check) || identity.check == Check::kUnportable)
      last_explained_ = identity.site;
    if (!checks_.has(identity.check)) return;
    auto known = by_identity_.find(identity);
    if (known == by_identity_.end()) {
      known = by_identity_.emplace(identity, &admit(identity, describe())).first;
    }
    ++known->second->count;
  }

  // For a mistake that the process cannot survive, which is therefore never suppressed.
  void report_fatal(const Identity& identity, const Finding& finding);

  // Whether the latest error was found in that call, which makes a refusal of it no news.
  [[nodiscard]] bool has_explained(const Site& site) const { return last_explained_ == site; }

  // Equal for the sites that a compiler makes of one line.
  std::string lines_of(const Site& site);

  void submitted(const SharedDescription&, StreamId) override { ++commands_; }
  void test_ended() override;
  void exiting(bool is_orderly) override;

 private:
  struct Entry {
    Check check;
    std::string place;
    bool is_suppressed;
    uint64_t count = 0;
  };

  using Stacks = std::vector<std::vector<Frame>>;  // by party

  Entry& admit(const Identity& identity, const Finding& finding);
  [[nodiscard]] bool suppresses(Check check, const Finding& finding, const Stacks& stacks) const;
  std::string text_of(Check check, const Finding& finding, const Stacks& stacks);
  void log(Check check, const Finding& finding, const Stacks& stacks, const std::string& text);

  CheckSet checks_;
  std::vector<Suppression> suppressions_;
  std::optional<OutputFile> log_;
  SourceLines source_lines_;
  std::deque<Entry> entries_;
  std::map<Identity, Entry*> by_identity_;
  std::map<std::string, Entry*> by_lines_;
  std::array<size_t, kCheckNames.size()> shown_ = {};
  Site last_explained_;
  uint64_t commands_ = 0;
  bool lacked_lines_ = false;
};

}  // namespace foothill::observe
