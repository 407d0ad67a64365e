#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace foothill::test {

// Owns one device allocation. Every member throws std::runtime_error if the runtime refuses.
// Copies wait for no stream, so synchronise before reading a result.
class DeviceBuffer {
 public:
  // The bytes are not cleared. A size of 0 gives a null address.
  explicit DeviceBuffer(size_t size);

  template <class T>
  explicit DeviceBuffer(const std::vector<T>& values) : DeviceBuffer(values.size() * sizeof(T)) {
    write(values.data(), size_);
  }

  std::byte* data() const { return data_.get(); }
  size_t size() const { return size_; }

  // `count` and `offset` are in bytes.
  void write(const void* source, size_t count, size_t offset = 0) const;
  void read(void* destination, size_t count, size_t offset = 0) const;

  template <class T>
  std::vector<T> read() const {
    std::vector<T> values(size_ / sizeof(T));
    read(values.data(), values.size() * sizeof(T));
    return values;
  }

 private:
  struct Free {
    void operator()(std::byte* data) const;
  };

  std::unique_ptr<std::byte, Free> data_;
  size_t size_;
};

}  // namespace foothill::test
