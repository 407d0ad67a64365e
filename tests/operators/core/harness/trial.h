#pragma once

#include <gtest/gtest.h>

#include <optional>

#include "operators/core/harness/layout.h"
#include "operators/core/harness/result_table.h"
#include "support/device_buffer.h"

namespace foothill::test {

// The arguments for one call in a given layout, filled with shuffled samples, and the check of
// what the call did to them. Inputs end with their allocations, so ASan sees a read too far.
class Trial {
 public:
  // `scalar` indexes the samples, for an operator that takes a scalar.
  Trial(const ResultTable& table, const Layout& layout, size_t scalar = 0);

  Arguments arguments() const;

  // Overwrites an `other` that is on the host.
  void spoil_host_memory();

  // Whether every result is the table's, and every other byte is as it was.
  testing::AssertionResult verify() const;

 private:
  // An input's storage, as a function from position to sample.
  struct Filling {
    std::vector<uint8_t> calm_choices;
    std::vector<uint8_t> wild_choices;
    uint64_t seed = 0;

    size_t sample_at(size_t position) const;
  };

  struct Storage {
    std::vector<std::byte> before;
    std::optional<DeviceBuffer> device;

    std::byte* upload();
    bool is_unchanged() const;
  };

  void choose_fillings();
  void fill_storage();
  void make_descriptors();
  testing::AssertionResult take_results(std::vector<std::byte>& out_bytes) const;
  testing::AssertionResult failure(const std::string& what) const;

  const ResultTable& table_;
  Layout layout_;
  size_t scalar_sample_;
  Filling self_filling_;
  Filling other_filling_;
  Storage self_storage_;
  Storage other_storage_;
  Storage out_storage_;
  Tensor self_;
  Tensor other_;
  Tensor out_;
  Scalar scalar_;
};

// Makes a trial, runs it and verifies it.
testing::AssertionResult computes(const ResultTable& table, const Layout& layout,
                                  aclrtStream stream);

}  // namespace foothill::test
