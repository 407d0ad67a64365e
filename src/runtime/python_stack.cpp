// CPython's functions for frames need its global lock. Taking that here could deadlock, since the
// caller may hold a lock, such as an allocator's, for which the holder of Python's is waiting. But
// a thread's own frames cannot change while it is in a C call, so they are read where they lie.
#include "runtime/python_stack.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "core/numbers.h"
#include "core/per_thread.h"

namespace foothill {
namespace {

// Offsets in bytes, from each version's headers on a 64-bit machine. -1 is a member that it lacks.
struct PythonLayout {
  std::string_view version;
  int thread_frame;  // in PyThreadState
  int c_frame;       // in _PyCFrame, to which that leads first
  // In a frame. Before 3.11 the instruction is an index, in units of `index_unit` bytes.
  int caller, code, instruction, index_unit, owner;
  // In PyCodeObject. The function's name follows the file's.
  int first_line, file, bytecode;
};

constexpr PythonLayout kPythonLayouts[] = {
    {"3.9.", 24, -1, 24, 32, 104, 1, -1, 40, 104, -1},
    {"3.10.", 24, -1, 24, 32, 96, 2, -1, 40, 104, -1},
    {"3.11.", 56, 8, 48, 32, 56, -1, 69, 72, 112, 184},
    {"3.12.", 56, 0, 8, 0, 56, -1, 70, 68, 112, 192},
    {"3.13.", 72, -1, 8, 0, 56, -1, 70, 68, 112, 200},
    {"3.14.", 72, -1, 8, 0, 56, -1, 74, 68, 112, 208},
};

using Object = const std::byte*;

Object pointer_in(Object object, int offset) { return load_element<Object>(object + offset); }

// What tells one place in the code from another. A code object's address alone may be used again.
struct CodePlace {
  auto operator<=>(const CodePlace&) const = default;  // NOLINT(modernize-use-nullptr)

  Object code;
  Object file;
  Object function;
  int first_line;
  int instruction;  // in bytes
};

// None of the functions that it calls allocates, or changes a count of references.
class Interpreter {
 public:
  static std::optional<Interpreter> find() {
    Interpreter python;
    const char* (*version)() = nullptr;
    const auto look_up = [](auto& symbol, const char* name) {
      symbol =
          reinterpret_cast<std::remove_reference_t<decltype(symbol)>>(dlsym(RTLD_DEFAULT, name));
      return symbol != nullptr;
    };
    if (!look_up(version, "Py_GetVersion") || !look_up(python.is_running_, "Py_IsInitialized") ||
        !look_up(python.this_thread_, "PyGILState_GetThisThreadState") ||
        !look_up(python.code_type_, "PyCode_Type") || !look_up(python.line_, "PyCode_Addr2Line") ||
        !look_up(python.length_, "PyUnicode_GetLength") ||
        !look_up(python.copy_text_, "PyUnicode_AsUCS4")) {
      dlerror();  // the program must not find this failure as its own
      return std::nullopt;
    }
    const std::string_view text = version();
    for (const PythonLayout& layout : kPythonLayouts) {
      python.layout_ = layout;
      if (text.starts_with(layout.version) && text.find("free-threading") == std::string::npos)
        return python;
    }
    return std::nullopt;
  }

  // Innermost first.
  void read_stack(std::vector<CodePlace>& places) const {
    constexpr size_t kMostFrames = 256;
    constexpr uint8_t kFirstOwnerInC = 3;  // such a frame only marks a call from C
    constexpr uintptr_t kTags = 3;
    constexpr int kType = 8;
    const PythonLayout& at = layout_;
    Object frame = is_running_() != 0 ? this_thread_() : nullptr;
    if (frame != nullptr) frame = pointer_in(frame, at.thread_frame);
    if (frame != nullptr && at.c_frame >= 0) frame = pointer_in(frame, at.c_frame);
    for (; frame != nullptr && places.size() < kMostFrames; frame = pointer_in(frame, at.caller)) {
      if (at.owner >= 0 && load_element<uint8_t>(frame + at.owner) >= kFirstOwnerInC) continue;
      const auto code = reinterpret_cast<Object>(load_element<uintptr_t>(frame + at.code) & ~kTags);
      if (code == nullptr || pointer_in(code, kType) != code_type_) continue;
      const int instruction =
          at.bytecode < 0
              ? load_element<int>(frame + at.instruction) * at.index_unit
              : static_cast<int>(pointer_in(frame, at.instruction) - code - at.bytecode);
      places.push_back({code, pointer_in(code, at.file), pointer_in(code, at.file + 8),
                        load_element<int>(code + at.first_line), instruction});
    }
  }

  [[nodiscard]] PythonFrame frame_at(const CodePlace& place, const PythonFrame* caller) const {
    return {text_of(place.file), text_of(place.function), line_(place.code, place.instruction),
            caller};
  }

 private:
  [[nodiscard]] std::string text_of(Object text) const {
    std::u32string characters(static_cast<size_t>(length_(text)), U' ');
    copy_text_(text, characters.data(), std::ssize(characters), 0);
    // Surrogates stand for the bytes of a file's name that are not UTF-8.
    std::ranges::replace_if(
        characters, [](char32_t code) { return code >= 0xD800 && code < 0xE000; }, U'\uFFFD');
    return std::filesystem::path(characters).string();
  }

  PythonLayout layout_ = {};
  Object code_type_ = nullptr;
  int (*is_running_)() = nullptr;
  Object (*this_thread_)() = nullptr;
  int (*line_)(Object code, int instruction) = nullptr;
  ptrdiff_t (*length_)(Object text) = nullptr;
  char32_t* (*copy_text_)(Object text, char32_t* buffer, ptrdiff_t size, int ends) = nullptr;
};

// Found as the library is loaded. Later, dlsym could wait for a thread that is waiting for this
// one. NOLINTNEXTLINE(readability-identifier-naming): it is no constant until then
const std::optional<Interpreter> interpreter = Interpreter::find();

// Null once there are too many.
const PythonFrame* known_frame(const CodePlace& place, const PythonFrame* caller) {
  constexpr size_t kMostKnown = 1 << 18;
  static constinit std::mutex mutex;
  static auto* known = new std::map<std::pair<const PythonFrame*, CodePlace>, PythonFrame>;
  const std::lock_guard lock(mutex);
  auto found = known->find({caller, place});
  if (found == known->end()) {
    if (known->size() == kMostKnown) return nullptr;
    found = known->emplace(std::pair(caller, place), interpreter->frame_at(place, caller)).first;
  }
  return &found->second;
}

// From one call to the next only the innermost frames change, so only those are looked up.
struct LastStack {
  std::vector<std::pair<CodePlace, const PythonFrame*>> frames;  // outermost first
  std::vector<CodePlace> places;
};

}  // namespace

const PythonFrame* python_stack() {
  if (!interpreter) return nullptr;
  auto& [frames, places] = PerThread<LastStack>::get();
  places.clear();
  interpreter->read_stack(places);
  size_t same = 0;
  for (; same < frames.size() && !places.empty() && frames[same].first == places.back(); ++same)
    places.pop_back();
  frames.resize(same);
  for (; !places.empty(); places.pop_back()) {
    const PythonFrame* frame =
        known_frame(places.back(), frames.empty() ? nullptr : frames.back().second);
    if (frame == nullptr) return nullptr;
    frames.emplace_back(places.back(), frame);
  }
  return frames.empty() ? nullptr : frames.back().second;
}

}  // namespace foothill
