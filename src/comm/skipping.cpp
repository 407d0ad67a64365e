#include "comm/skipping.h"

#include <algorithm>
#include <string_view>

namespace foothill::comm {

void skip_large_parts(Call& call, size_t limit) {
  const Signature& signature = call.signature;
  const Operation operation = signature.operation;
  const bool has_part_for_each =
      operation == Operation::kReduceScatter || operation == Operation::kScatter ||
      operation == Operation::kAllGather || operation == Operation::kAllToAll;
  // Where counts differ, a rank knows only its own parts, so each is judged alone.
  const size_t whole = is_pairwise(operation) ? 0
                                              : signature.count * kDataTypes[signature.type].size *
                                                    (has_part_for_each ? call.sends.size() : 1);
  for (std::vector<Part>* parts : {&call.sends, &call.receives, &call.slices}) {
    for (Part& part : *parts) part.is_skipped = std::max(whole, part.size()) > limit;
  }
}

bool sends_guess(const Call& call, const DryRun& dry_run) {
  return std::ranges::any_of(call.sends, [&](const Part& part) {
    return part.count > 0 &&
           dry_run.has_guess(call.buffers[part.buffer].address + part.offset, part.size());
  });
}

void note_outputs(const Call& call, bool has_guess, DryRun& dry_run) {
  using enum DryRun::Written;
  for (const Part& part : call.outputs()) {
    if (part.count == 0) continue;
    const bool are_integers =
        std::string_view(kDataTypes[part.type].name).find("INT") != std::string::npos;
    dry_run.note(call.buffers[part.buffer].address + part.offset, part.size(),
                 part.is_skipped ? kSkipped
                 : has_guess     ? kGuess
                                 : kValue,
                 are_integers);
  }
}

}  // namespace foothill::comm
