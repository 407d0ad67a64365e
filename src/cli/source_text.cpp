#include "source_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>

#include "failure.h"

namespace foothill::cli {
namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

bool is_utf8(const std::string& text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

}  // namespace

SourceText::SourceText(const std::string& bytes) {
  if (bytes.find('\0') != std::string::npos)
    throw Failure("it is not plain text; if it is UTF-16, save it as UTF-8");
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  text.reserve(bytes.size());
  for (size_t i = bytes.starts_with(kMark) ? kMark.size() : 0; i < bytes.size(); ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') text += bytes[i] == '\r' ? '\n' : bytes[i];
  }

  // In GBK, Big5 and Shift JIS, the second byte of a character may be that of a backslash.
  const auto may_be_one = [](char first, char second) {
    return !is_ascii(first) && second == '\\';
  };
  if (std::ranges::adjacent_find(text, may_be_one) == text.end() || is_utf8(text)) return;
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    if (is_ascii(text[i]) || text[++i] != '\\') continue;
    text[i] = '_';
    hides_backslash = true;
  }
}

}  // namespace foothill::cli
