#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <stdexcept>
#include <type_traits>

namespace foothill {

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_to_overrun() {
  throw std::length_error("a list inside Foothill is full");
}

// A vector of bounded length that never uses the heap, and touches only the items that it holds.
// Adding to a full one throws.
template <class T, size_t kCapacity>
class InlineVector {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  InlineVector() = default;
  InlineVector(const InlineVector& other) { copy(other.begin(), other.size()); }
  InlineVector& operator=(const InlineVector& other) {
    if (this != &other) copy(other.begin(), other.size());
    return *this;
  }
  ~InlineVector() = default;

  void assign(const T* items, size_t count) {
    if (count > kCapacity) refuse_to_overrun();
    copy(items, count);
  }

  // The new item is default-initialised: its plain members are the caller's to set.
  T& append() {
    if (size_ == kCapacity) refuse_to_overrun();
    return *new (&items_[size_++]) T;
  }
  // Builds the item in place: copying one that was just written field by field stalls the CPU.
  template <class... Fields>
  void emplace_back(Fields... fields) {
    if (size_ == kCapacity) refuse_to_overrun();
    new (&items_[size_++]) T{fields...};
  }
  void push_back(const T& item) { append() = item; }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }

  bool operator==(const InlineVector& other) const {
    if (size_ != other.size_) return false;
    // A loop, since a call to memcmp costs more than comparing a shape.
    for (size_t i = 0; i < size_; ++i) {
      if (items_[i] != other.items_[i]) return false;
    }
    return true;
  }

 private:
  void copy(const T* items, size_t count) {
    size_ = count;
    for (size_t i = 0; i < count; ++i) items_[i] = items[i];
  }

  size_t size_ = 0;
  std::array<T, kCapacity> items_;
};

}  // namespace foothill
