#include "macros.h"

#include <fmt/format.h>

#include <set>

#include "core/quote.h"

namespace foothill::cli {

size_t Macros::id_of(std::string_view macro) {
  const auto [entry, is_new] = ids_.try_emplace(std::string(macro), names_.size());
  if (is_new) names_.emplace_back(entry->first);
  return entry->second;
}

void Macros::add_paste(Parameter parameter, const Affixes& affixes, Place place) {
  // Each pair of affixes costs one walk over the macros, and is copied for each use.
  constexpr size_t kMost = 64;
  const bool is_too_long = affixes.first.size() + affixes.second.size() > kMost;
  if (is_too_long || (pastes_.size() == kMost && !pastes_.contains(affixes))) {
    add_riddle(parameter.first, place);
  } else {
    pastes_[affixes].try_emplace(parameter, place);
  }
}

void Macros::add_argument(Parameter parameter, std::string_view word, Place place) {
  uses_[parameter].words.try_emplace(std::string(word), place);
}

void Macros::add_wrapper(Parameter parameter, Parameter outer, Place place) {
  uses_[parameter].wrappers.try_emplace(outer, place);
}

std::vector<std::string> Macros::follow(Places& used) const {
  std::map<size_t, Place> unused;
  for (const auto& [affixes, pastes] : pastes_) {
    std::set<Parameter> seen;
    for (auto pending = pastes; !pending.empty();) {
      const auto next = pending.extract(pending.begin());
      if (!seen.insert(next.key()).second) continue;
      const auto uses = uses_.find(next.key());
      if (uses == uses_.end()) {
        unused.try_emplace(next.key().first, next.mapped());
        continue;
      }
      pending.insert(uses->second.wrappers.begin(), uses->second.wrappers.end());
      for (const auto& [word, place] : uses->second.words)
        used.try_emplace(affixes.first + word + affixes.second, place);
    }
  }
  std::vector<std::string> notes;
  const auto note = [&](const std::map<size_t, Place>& macros, const char* problem) {
    for (const auto& [id, place] : macros) {
      notes.push_back(fmt::format("{} builds operators' names in {}, {}", quote(place.file),
                                  quote(names_[id]), problem));
    }
  };
  note(unused, "whose uses were not found");
  note(riddles_, "in a way that cannot be followed; scan what is built from it");
  return notes;
}

}  // namespace foothill::cli
