#include "survey.h"

#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxSourceSize = 64 << 20;

bool is_source(const fs::path& path) {
  static const std::set<std::string> extensions = {".c",   ".cc",  ".cpp", ".cxx", ".c++",
                                                   ".cu",  ".h",   ".hh",  ".hpp", ".hxx",
                                                   ".cuh", ".inc", ".inl", ".ipp"};
  return extensions.contains(lower_case(path.extension().string()));
}

}  // namespace

Survey::Survey(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    try {
      add_path(path);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("cannot scan {:?}: {}", path, failure.what()));
    }
  }
  follow_macros();
}

std::map<std::string, Place> Survey::calls() const {
  std::map<std::string, Place> calls;
  for (const auto& [name, place] : used_) {
    if (defined_.contains(name) && !foothill_has(name)) continue;
    const size_t suffix = name.ends_with(kPhaseOneSuffix) ? kPhaseOneSuffix.size() : 0;
    calls.insert_or_assign(name.substr(0, name.size() - suffix), place);
  }
  return calls;
}

void Survey::add_path(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Failure(error.message());
  if (fs::is_directory(status)) return add_folder(path);
  if (!fs::is_regular_file(status)) throw Failure("it is neither a file nor a folder");
  if (!add_file(path))
    throw Failure("it is neither an ELF file, an archive, nor named as C or C++");
}

// In the order of names, so that a report is the same on every machine.
void Survey::add_folder(const fs::path& top) {
  for (std::vector<fs::path> pending = {top}; !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    try {
      if (fs::is_regular_file(path)) add_file(path);
      // Links to folders may form a loop, and hidden folders are tools' own.
      const bool is_skipped = fs::is_symlink(path) || path.filename().string().starts_with('.');
      if (!fs::is_directory(path) || (is_skipped && path != top)) continue;
      const std::set<fs::path> entries(fs::directory_iterator(path), {});
      pending.insert(pending.end(), entries.rbegin(), entries.rend());
    } catch (const fs::filesystem_error& error) {
      notes.push_back(fmt::format("{:?} was skipped: {}", path.string(), error.code().message()));
    } catch (const Failure& failure) {
      notes.push_back(fmt::format("{:?} was skipped: {}", path.string(), failure.what()));
    }
  }
}

// False for a file of another kind.
bool Survey::add_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Failure(std::generic_category().message(errno));
  std::string text(8, '\0');
  text.resize(static_cast<size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  Calls calls;
  if (text.starts_with("\177ELF") || text == "!<arch>\n") {
    calls = calls_in_binary(path);
  } else if (is_source(path)) {
    if (fs::file_size(path) > kMaxSourceSize)
      throw Failure("a source file may have 64 MiB at most");
    text.append(std::istreambuf_iterator<char>(file), {});
    if (text.find('\0') != std::string::npos) {
      throw Failure("it is not plain text; if it is UTF-16, save it as UTF-8");
    }
    calls = calls_in_source(text);
  } else {
    return false;
  }
  ++files;
  for (const auto& [name, line] : calls.used) used_.try_emplace(name, Place{path, line});
  for (const Paste& paste : calls.pastes) pastes_.try_emplace(paste, path);
  defined_.merge(calls.defined);
  macro_uses_[path] = std::move(calls.macro_uses);
  return true;
}

// Clients call operators through macros such as CALL(Add, ...), and wrap those in others.
void Survey::follow_macros() {
  std::set<Paste> seen;
  for (auto pending = pastes_; !pending.empty();) {
    const auto next = pending.extract(pending.begin());
    if (!seen.insert(next.key()).second) continue;
    const auto& [macro, index] = next.key();
    bool is_used = false;
    for (const auto& [file, uses] : macro_uses_) {
      for (const MacroUse& use : uses) {
        if (use.macro != macro || index >= use.arguments.size() || use.arguments[index].empty())
          continue;
        is_used = true;
        const size_t outer = use.within.index_of(use.arguments[index]);
        if (outer < use.within.parameters.size()) {
          pending.try_emplace({use.within.name, outer}, file);
        } else {
          used_.try_emplace("aclnn" + use.arguments[index], Place{file, use.line});
        }
      }
    }
    if (!is_used) {
      notes.push_back(fmt::format("{:?} builds operators' names in {:?}, whose uses were not found",
                                  next.mapped(), macro));
    }
  }
}

}  // namespace foothill::cli
