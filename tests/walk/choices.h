#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace foothill::test {

// Decisions, one byte each. After the last byte they are all 0.
class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  bool exhausted() const { return bytes_.empty(); }

  size_t below(size_t count) {
    if (bytes_.empty()) return 0;
    const size_t byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte % count;
  }

  bool flip() { return below(2) == 1; }

  template <class T>
  T one_of(std::initializer_list<T> options) {
    return std::data(options)[below(options.size())];
  }

 private:
  std::span<const uint8_t> bytes_;
};

}  // namespace foothill::test
