// Collectives in a dry run. The ranks still compare their calls, and only the data is left out.
#pragma once

#include "comm/call.h"
#include "plan/backend.h"

namespace foothill::comm {

// Both ends of a part come to the same answer without asking each other.
void skip_large_parts(Call& call, size_t limit);

bool sends_guess(const Call& call, const DryRun& dry_run);
// Once the call has succeeded. `has_guess` is whether any rank has sent one.
void note_outputs(const Call& call, bool has_guess, DryRun& dry_run);

}  // namespace foothill::comm
