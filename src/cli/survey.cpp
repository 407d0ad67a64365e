#include "survey.h"

#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "core/quote.h"
#include "failure.h"
#include "spelling.h"
#include "vendor_files.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxSourceSize = 64 << 20;

bool is_source(const fs::path& path) {
  static const std::set<std::string> extensions = {
      ".c",   ".cc",  ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".cu",  ".h",  ".hh",
      ".hpp", ".hxx", ".h++", ".cuh", ".inc", ".inl",  ".ipp", ".tcc", ".tpp"};
  return extensions.contains(lower_case(path.extension().string()));
}

// Null unless it is one in which people call AscendCL.
const char* other_language_of(const fs::path& path) {
  static const std::map<std::string, const char*> languages = {
      {".py", "Python"}, {".ipynb", "Python"}, {".pyx", "Cython"},   {".pxd", "Cython"},
      {".rs", "Rust"},   {".go", "Go"},        {".java", "Java"},    {".cs", "C#"},
      {".jl", "Julia"},  {".zig", "Zig"},      {".asc", "Ascend C"}, {".cce", "Ascend C"}};
  const auto language = languages.find(lower_case(path.extension().string()));
  return language != languages.end() ? language->second : nullptr;
}

// For a project of which only a part is scanned: looks in `folder` and those above it, up to the
// root of the repository, and in the `subfolder` of each.
bool lies_near(fs::path folder, const char* subfolder, const std::string& name) {
  std::error_code ignored;
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (exists(folder / name, ignored) || exists(folder / subfolder / name, ignored)) return true;
    if (exists(folder / ".git", ignored)) break;
  }
  return false;
}

}  // namespace

Survey::Survey(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    try {
      add_path(path);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("cannot scan {}: {}", quote(path), failure.what()));
    }
  }
  for (const std::string& note : macros_.follow(used_)) note_failure(note);
  note_omissions();
}

std::map<std::string, Survey::Need> Survey::needs() const {
  std::map<std::string, Need> needs;
  for (const auto& [name, place] : used_) {
    if (defined_.contains(name) && !foothill_has(name)) continue;
    const size_t suffix = name.ends_with(kPhaseOneSuffix) ? kPhaseOneSuffix.size() : 0;
    needs.insert_or_assign(name.substr(0, name.size() - suffix), Need{"function", place});
  }
  for (const auto& [name, need] : absent_files_) {
    if (!own_files_.contains(name)) needs.try_emplace(name, need);
  }
  return needs;
}

void Survey::add_path(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Failure(error.message());
  if (fs::is_directory(status)) return add_folder(path);
  if (!fs::is_regular_file(status)) throw Failure("it is neither a file nor a folder");
  if (add_file(path)) return;
  const char* language = other_language_of(path);
  throw Failure(fmt::format("it is neither an ELF file, an archive, nor named as C or C++{}",
                            language != nullptr ? fmt::format("; {} is not read", language) : ""));
}

// In the order of names, so that a report is the same on every machine.
void Survey::add_folder(const fs::path& top) {
  for (std::vector<fs::path> pending = {top}; !pending.empty();) {
    const fs::path path = std::move(pending.back());
    pending.pop_back();
    try {
      add_entry(path, path == top, pending);
    } catch (const fs::filesystem_error& error) {
      note_failure(fmt::format("{} was skipped: {}", quote(path.string()), error.code().message()));
    } catch (const Failure& failure) {
      note_failure(fmt::format("{} was skipped: {}", quote(path.string()), failure.what()));
    }
  }
}

void Survey::add_entry(const fs::path& path, bool is_top, std::vector<fs::path>& pending) {
  if (fs::is_regular_file(path)) {
    const char* language = add_file(path) ? nullptr : other_language_of(path);
    if (language != nullptr) skipped[language].push_back(path);
  } else if (!is_top && path.filename().string().starts_with('.')) {
    return;  // hidden folders are tools' own
  } else if (!is_top && fs::is_symlink(path)) {
    if (fs::is_directory(path) || is_source(path)) links_.push_back(path);  // they may form a loop
  } else if (fs::is_directory(path)) {
    folders_.insert(fs::canonical(path));
    const std::set<fs::path> entries(fs::directory_iterator(path), {});
    pending.insert(pending.end(), entries.rbegin(), entries.rend());
  }
}

// False for a file of another kind.
bool Survey::add_file(const fs::path& path) {
  add_own_file(path);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Failure(std::generic_category().message(errno));
  std::string text(8, '\0');
  text.resize(static_cast<size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  if (is_binary(text)) {
    Calls calls = calls_in_binary(path);
    files.push_back(path);
    add_calls(path, std::move(calls));
    return true;
  }
  if (!is_source(path)) return false;
  if (fs::file_size(path) > kMaxSourceSize) throw Failure("a source file may have 64 MiB at most");
  text.append(std::istreambuf_iterator<char>(file), {});
  const SourceText source(text);
  files.push_back(path);
  add_calls(path, calls_in_source(source, files.back(), macros_));
  return true;
}

void Survey::add_calls(const fs::path& path, Calls calls) {
  const std::string_view file = files.back();
  const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
  for (const auto& [name, line] : calls.used) used_.try_emplace(name, Place{file, line});
  defined_.merge(calls.defined);
  for (const auto& [name, line] : calls.headers) {
    if (!foothill_has_header(name) && !lies_near(folder, "include", name))
      absent_files_.try_emplace(name, Need{"header", {file, line}});
  }
  for (const std::string& name : calls.libraries) {
    if (!foothill_has_library(name) && !lies_near(folder, "lib", name))
      absent_files_.try_emplace(name, Need{"library", {file}});
  }
  for (const std::string& doubt : calls.doubts)
    note_failure(fmt::format("{} may have more calls: {}", quote(file), doubt));
}

// Any folder above a header may be on the project's include path.
void Survey::add_own_file(const fs::path& path) {
  const std::string whole = fs::absolute(path).lexically_normal();
  for (size_t slash = 0; slash != std::string::npos; slash = whole.find('/', slash + 1)) {
    const std::string_view name = std::string_view(whole).substr(slash + 1);
    if (is_vendor_header(name) || is_vendor_library(name)) own_files_.emplace(name);
  }
}

// What a scan never reads, which therefore leaves its status alone.
void Survey::note_omissions() {
  for (const auto& [language, paths] : skipped) {
    notes.push_back(
        paths.size() == 1
            ? fmt::format("{} is not read, so {} was skipped", language, quote(paths[0]))
            : fmt::format("{} is not read, so {} files were skipped, such as {}", language,
                          paths.size(), quote(paths[0])));
  }
  for (const fs::path& link : links_) {
    std::error_code error;
    if (folders_.contains(fs::canonical(link, error))) continue;
    notes.push_back(fmt::format(
        "{} was skipped: it is a link to {}", quote(link.string()),
        error ? "nothing" : "a folder, which is read only if it is named in the command"));
  }
}

void Survey::note_failure(const std::string& note) {
  notes.push_back(note);
  is_incomplete = true;
}

}  // namespace foothill::cli
