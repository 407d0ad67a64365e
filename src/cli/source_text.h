// The bytes of a source file, made fit for cutting into tokens.
#pragma once

#include <string>

namespace foothill::cli {

struct SourceText {
  // Throws if the bytes are not those of a text that a compiler would take.
  explicit SourceText(const std::string& bytes);

  std::string text;              // with no byte-order mark, and "\n" for every kind of line end
  bool hides_backslash = false;  // one was taken for the second byte of a character
};

}  // namespace foothill::cli
