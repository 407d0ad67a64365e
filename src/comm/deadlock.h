// Who waits for whom, from the progress that the ranks have told.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "comm/notice.h"
#include "comm/roster.h"

namespace foothill::comm {

// The ranks that have not begun a call without which the latest call of `rank` cannot end.
std::vector<int> awaited_by(int rank, std::span<const Progress> progress);

// Ranks of which each waits for the next, and the last for the first. `rank` is among them, unless
// there are none. That holds however old the news of each is: a rank that is waited for must end
// the call that it told of before it can begin another, and none of these can be the first to.
std::vector<int> deadlock_around(int rank, std::span<const Progress> progress);

std::string explain_deadlock(std::vector<int> cycle, std::span<const Progress> progress,
                             const Roster& roster);

}  // namespace foothill::comm
