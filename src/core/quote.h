// Shared with the commands, so it depends on nothing else of the library.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace foothill {

struct Utf8Character {
  uint32_t code;
  size_t size;  // 0 if the bytes are not UTF-8
};

// The first character of a text that is not empty.
inline Utf8Character first_character(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size == 0) return {lead, 1};
  if (size == 1 || size > 4 || size > text.size()) return {lead, 0};
  uint32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return {lead, 0};
    code = code << 6 | (static_cast<uint8_t>(byte) & 0x3FU);
  }
  constexpr uint32_t kLeastOfSize[] = {0, 0, 0x80, 0x800, 0x10000};
  if (code < kLeastOfSize[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
    return {lead, 0};
  return {code, size};
}

// Controls, marks of direction, and characters that look like a plain space or like nothing.
inline bool is_invisible(uint32_t code) {
  constexpr uint32_t kRanges[][2] = {{0, 0x1F},        {0x7F, 0xA0},     {0xAD, 0xAD},
                                     {0x61C, 0x61C},   {0x2000, 0x200F}, {0x2028, 0x202F},
                                     {0x205F, 0x206F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
  return std::ranges::any_of(kRanges,
                             [&](auto range) { return code >= range[0] && code <= range[1]; });
}

// A user's text in double quotes, with escapes for whatever a terminal would not show as text.
// fmt 8 has no "{:?}", and the escapes in its ranges read past the end of text that is not UTF-8.
inline std::string quote(std::string_view text) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  std::string result = "\"";
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    if (const size_t special = kSpecial.find(text[0]); special != std::string_view::npos) {
      result += {'\\', kLetters[special]};
    } else if (size == 0 || is_invisible(code)) {
      result += code > 0xFF ? fmt::format("\\u{:04x}", code) : fmt::format("\\x{:02x}", code);
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  return result + '"';
}

// A name is quoted only if it is not plain text, so that editors can still follow the usual ones.
inline std::string for_terminal(std::string_view name) {
  std::string quoted = quote(name);
  const auto marks = std::ranges::count(name, '"') + std::ranges::count(name, '\\');
  return std::ssize(quoted) == std::ssize(name) + marks + 2 ? std::string(name) : quoted;
}

}  // namespace foothill
