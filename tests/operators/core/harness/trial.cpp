#include "operators/core/harness/trial.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "operators/core/harness/samples.h"
#include "support/random.h"

namespace foothill::test {
namespace {

constexpr size_t kGuardBytes = 128;
constexpr std::byte kGuard{0xA5};

// Storage alternates at random between stretches of ordinary samples and of all samples.
constexpr size_t kStretchLength = 200;

Layout adapt(Layout layout, const EntryPoint& entry) {
  if (entry.in_place()) {
    layout.self = layout.out;
    layout.self_shares_out_storage = true;
  }
  if (!entry.other_is_tensor()) {
    layout.self = layout.self.expanded(layout.out.shape);
    layout.other = {};
    layout.other_shares_out_storage = false;
  }
  return layout;
}

std::vector<uint8_t> first_indices(size_t count) {
  std::vector<uint8_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// Where an operand's storage starts in its allocation.
size_t start_byte(const View& view, bool in_out_storage) {
  return (in_out_storage ? kGuardBytes : 0) + view.misalignment;
}

// Steps through the elements of a layout in order, keeping each operand's position in storage.
class Cursor {
 public:
  explicit Cursor(const Layout& layout)
      : self(layout.self.offset),
        other(layout.other.offset),
        out(layout.out.offset),
        index(layout.out.shape.size()),
        shape_(layout.out.shape),
        self_strides_(layout.self.expanded(shape_).strides),
        other_strides_(layout.other.expanded(shape_).strides),
        out_strides_(layout.out.strides) {}

  // False after the last element.
  bool advance() {
    for (size_t axis = shape_.size(); axis-- > 0;) {
      const bool wraps = index[axis] + 1 == shape_[axis];
      const int64_t step = wraps ? -index[axis] : 1;
      index[axis] += step;
      self += step * self_strides_[axis];
      other += step * other_strides_[axis];
      out += step * out_strides_[axis];
      if (!wraps) return true;
    }
    return false;
  }

  int64_t self;
  int64_t other;
  int64_t out;
  Shape index;

 private:
  Shape shape_;
  Shape self_strides_;
  Shape other_strides_;
  Shape out_strides_;
};

}  // namespace

size_t Trial::Filling::sample_at(size_t position) const {
  const bool is_calm = scramble(seed + position / kStretchLength) % 2 == 0;
  const std::vector<uint8_t>& choices = is_calm ? calm_choices : wild_choices;
  return choices[((scramble(~seed - position) >> 32) * choices.size()) >> 32];
}

std::byte* Trial::Storage::upload() { return device.emplace(before).data(); }

bool Trial::Storage::is_unchanged() const { return !device || device->read<std::byte>() == before; }

Trial::Trial(const ResultTable& table, const Layout& layout, size_t scalar)
    : table_(table), layout_(adapt(layout, table.row().entry)), scalar_sample_(scalar) {
  choose_fillings();
  fill_storage();
  make_descriptors();
}

void Trial::choose_fillings() {
  const Signature& signature = table_.signature();
  const auto every_sample = [](aclDataType dtype, uint64_t seed) {
    return Filling{first_indices(kOrdinarySamples), first_indices(samples(dtype).size()), seed};
  };
  const uint64_t seed = scramble(layout_.out.storage_size());
  self_filling_ = every_sample(signature.self, seed);

  if (table_.row().entry.other_is_tensor()) {
    const bool share = layout_.self_shares_out_storage && layout_.other_shares_out_storage;
    other_filling_ = every_sample(signature.other, share ? seed : scramble(seed + 1));
    return;
  }
  const std::vector<uint8_t> only = {static_cast<uint8_t>(scalar_sample_)};
  other_filling_ = {only, only};

  // A predicate that is nearly always false would hide a misplaced result.
  if (table_.row().typing(signature).value().result != ACL_BOOL) return;
  for (const uint8_t sample : first_indices(samples(signature.self).size())) {
    if (decode(signature.out, table_.result(sample, scalar_sample_)) == Value(0)) continue;
    for (auto* choices : {&self_filling_.calm_choices, &self_filling_.wild_choices}) {
      choices->resize(2 * choices->size(), sample);
    }
    return;
  }
}

void Trial::fill_storage() {
  const auto make_room = [](Storage& storage, size_t size) {
    storage.before.resize(std::max(storage.before.size(), size), kGuard);
  };
  const auto fill = [&](const View& view, aclDataType dtype, const Filling& filling, bool shares,
                        Storage& own) {
    Storage& storage = shares ? out_storage_ : own;
    const Elements& source = samples(dtype);
    const size_t size = traits(dtype).size;
    const size_t start = start_byte(view, shares);
    const size_t count = view.storage_size();
    make_room(storage, start + count * size);
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(&storage.before[start + i * size], source.address(filling.sample_at(i)), size);
    }
  };

  const Signature& signature = table_.signature();
  const size_t out_bytes = layout_.out.storage_size() * traits(signature.out).size;
  make_room(out_storage_, start_byte(layout_.out, true) + out_bytes + kGuardBytes);
  fill(layout_.self, signature.self, self_filling_, layout_.self_shares_out_storage, self_storage_);
  if (table_.row().entry.other_is_tensor()) {
    fill(layout_.other, signature.other, other_filling_, layout_.other_shares_out_storage,
         other_storage_);
  }
}

void Trial::make_descriptors() {
  const auto describe = [](std::byte* allocation, bool shares, aclDataType dtype,
                           const View& view) {
    return make_tensor(allocation + start_byte(view, shares), dtype, view.shape, view.strides,
                       view.offset);
  };
  const Signature& signature = table_.signature();
  std::byte* const out = out_storage_.upload();
  out_ = describe(out, true, signature.out, layout_.out);

  const bool self_shares = layout_.self_shares_out_storage;
  std::byte* const self = self_shares ? out : self_storage_.upload();
  self_ = describe(self, self_shares, signature.self, layout_.self);

  if (table_.row().entry.other_is_scalar()) {
    scalar_ = make_scalar(samples(signature.other).address(scalar_sample_), signature.other);
  } else if (layout_.other_is_on_host) {
    other_ = describe(other_storage_.before.data(), false, signature.other, layout_.other);
  } else if (table_.row().entry.other_is_tensor()) {
    const bool other_shares = layout_.other_shares_out_storage;
    std::byte* const other = other_shares ? out : other_storage_.upload();
    other_ = describe(other, other_shares, signature.other, layout_.other);
  }
}

Arguments Trial::arguments() const {
  return {self_.get(), other_.get(), scalar_.get(), out_.get()};
}

void Trial::spoil_host_memory() {
  std::fill(other_storage_.before.begin(), other_storage_.before.end(), kGuard);
}

testing::AssertionResult Trial::verify() const {
  std::vector<std::byte> out_bytes = out_storage_.device->read<std::byte>();
  if (testing::AssertionResult verdict = take_results(out_bytes); !verdict) return verdict;
  if (out_bytes != out_storage_.before) {
    const auto stray =
        std::mismatch(out_bytes.begin(), out_bytes.end(), out_storage_.before.begin()).first;
    return failure(fmt::format("wrote outside out, at byte {} of its storage",
                               stray - out_bytes.begin() - static_cast<int64_t>(kGuardBytes)));
  }
  if (!self_storage_.is_unchanged()) return failure("changed self");
  if (!other_storage_.is_unchanged()) return failure("changed other");
  return testing::AssertionSuccess();
}

// Checks each result and puts the earlier bytes back, so that only stray writes remain.
testing::AssertionResult Trial::take_results(std::vector<std::byte>& out_bytes) const {
  if (layout_.out.storage_size() == 0) return testing::AssertionSuccess();
  const Signature& signature = table_.signature();
  const size_t size = traits(signature.out).size;
  const size_t start = start_byte(layout_.out, true);
  Cursor cursor(layout_);
  do {
    const size_t self = self_filling_.sample_at(cursor.self);
    const size_t other = other_filling_.sample_at(cursor.other);
    const size_t byte = start + cursor.out * size;
    const std::byte* expected = table_.result(self, other);
    const std::byte* actual = &out_bytes[byte];
    if (std::memcmp(actual, expected, size) != 0 &&
        !identical(decode(signature.out, actual), decode(signature.out, expected))) {
      return failure(fmt::format(
          "gave {} instead of {} at [{}], where self is {} and other, if any, is {}",
          to_string(decode(signature.out, actual)), to_string(decode(signature.out, expected)),
          fmt::join(cursor.index, ", "), to_string(samples(signature.self)[self]),
          to_string(samples(signature.other)[other])));
    }
    std::memcpy(&out_bytes[byte], &out_storage_.before[byte], size);
  } while (cursor.advance());
  return testing::AssertionSuccess();
}

testing::AssertionResult Trial::failure(const std::string& what) const {
  return testing::AssertionFailure()
         << table_.row().describe(table_.signature()) << " " << what << to_string(layout_);
}

testing::AssertionResult computes(const ResultTable& table, const Layout& layout,
                                  aclrtStream stream) {
  const Trial trial(table, layout);
  try {
    table.row().entry.launch_and_wait(trial.arguments(), stream);
  } catch (const std::runtime_error& refusal) {
    return testing::AssertionFailure() << refusal.what() << to_string(layout);
  }
  return trial.verify();
}

}  // namespace foothill::test
