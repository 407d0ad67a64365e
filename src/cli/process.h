// Starting other programs.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace foothill::cli {

using Words = std::vector<std::string>;

// As a shell gives them.
inline constexpr int kCannotRun = 126;
inline constexpr int kNotFound = 127;

// The text for an errno.
std::string reason(int error);

std::vector<char*> as_argv(Words& words);

// Runs `body` in a child, to which it passes on the signals that this process is sent. Returns the
// status as waitpid gives it.
int supervise(const std::function<int()>& body);

// Ends this process as that signal ended the child.
[[noreturn]] void die_of(int signal);

}  // namespace foothill::cli
