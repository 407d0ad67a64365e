#include "operators/structured/harness/trial.h"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "operators/structured/harness/notation.h"
#include "support/recent_error.h"

namespace foothill::test::structured {
namespace {

constexpr int64_t kGuardBytes = 64;

int64_t element_size(const Operand& tensor) {
  return static_cast<int64_t>(traits(held_as(tensor.dtype)).size);
}

int64_t storage_bytes(const Operand& tensor) {
  const auto elements = static_cast<int64_t>(tensor.view.storage_size());
  return tensor.dtype == ACL_INT4 ? (elements + 1) / 2 : elements * element_size(tensor);
}

void scatter(const Operand& tensor, std::byte* storage) {
  const int64_t size = element_size(tensor);
  const std::vector<int64_t> offsets = offsets_of(tensor.view);
  if (offsets.size() != tensor.before.size()) throw std::logic_error("values do not fit a shape");
  for (size_t i = 0; i < offsets.size(); ++i) {
    const std::byte* const element = tensor.before.address(i);
    if (tensor.dtype == ACL_INT4) {
      const std::byte mask = offsets[i] % 2 == 0 ? std::byte{0x0F} : std::byte{0xF0};
      std::byte& pair = storage[offsets[i] / 2];
      pair = (pair & ~mask) | ((*element << (offsets[i] % 2 * 4)) & mask);
    } else {
      std::memcpy(storage + offsets[i] * size, element, size);
    }
  }
}

// Whether `got` is the rounding of some value within `error` of `exact`.
bool is_within(FloatFormat format, Real got, Real exact, Real error) {
  if (!std::isfinite(exact)) return identical(got, exact);
  if (std::abs(got - exact) <= error + std::abs(exact) / (uint64_t{2} << format.precision)) {
    return true;
  }
  return format.round(exact - error) <= got && got <= format.round(exact + error);
}

bool is_right(const Operand& tensor, Value got, Value exact, Real roundoff) {
  if (got == exact && got.real() != 0) return true;
  const DtypeTraits& type = traits(tensor.dtype);
  if (tensor.scale == 0 || type.kind <= Kind::kInteger) {
    return identical(got, exact) || identical(got, cast_to(tensor.dtype, exact));
  }
  // No sum here comes near 16 roundings of its terms' size, and a wrong term is far above that.
  const Real error = 16 * roundoff * (tensor.scale + std::abs(exact.real()));
  return is_within(type.format, got.real(), exact.real(), error) &&
         (type.kind != Kind::kComplex || is_within(type.format, got.imag(), exact.imag(), error));
}

// Says what is wrong with an output's values, if anything, and puts back the bytes from before.
std::string take_output(const Operand& tensor, Real roundoff, std::byte* after,
                        const std::byte* before) {
  const int64_t size = element_size(tensor);
  const std::vector<int64_t> offsets = offsets_of(tensor.view);
  if (!tensor.expected.empty() && tensor.expected.size() != offsets.size()) return "has a misfit";
  for (size_t i = 0; i < tensor.expected.size(); ++i) {
    const Value got = decode(tensor.dtype, after + offsets[i] * size);
    if (is_right(tensor, got, tensor.expected[i], roundoff)) continue;
    return fmt::format("has {} at element {}, for {}", to_string(got), i,
                       to_string(tensor.expected[i]));
  }
  for (const int64_t offset : offsets)
    std::memcpy(after + offset * size, before + offset * size, size);
  return "";
}

bool has_word(const std::string& text, std::string_view word) {
  for (size_t at = 0; (at = text.find(word, at + 1)) != std::string::npos;) {
    if (std::isalnum(text[at - 1]) == 0 && std::isalnum(text[at + word.size()]) == 0) return true;
  }
  return false;
}

}  // namespace

Trial::Trial(const Call& call)
    : call_(call), handles_(call.arguments.size()), words_(call.arguments.size() + 2) {
  for (const bool is_guest : {false, true}) {
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      for (const Operand& tensor : call.arguments[i].tensors) {
        if (tensor.host.has_value() == is_guest) reserve(i, tensor);
      }
    }
  }
  for (const Place& place : places_) {
    if (place.tensor->before.bytes().empty()) continue;
    scatter(*place.tensor, &images_[place.block][place.start]);
  }
  for (const Bytes& image : images_) blocks_.emplace_back(image);
  for (size_t i = 0; i < call.arguments.size(); ++i) describe(i);
}

const Trial::Place& Trial::place_of(size_t parameter, size_t member) const {
  const Operand* const tensor = &call_.arguments[parameter].tensors.at(member);
  return *std::find_if(places_.begin(), places_.end(),
                       [&](const Place& place) { return place.tensor == tensor; });
}

void Trial::reserve(size_t parameter, const Operand& tensor) {
  const bool writes = call_.op->parameters[parameter].writes;
  const int64_t guard = writes ? kGuardBytes : 0;
  Place place{parameter, &tensor, images_.size(),
              guard + static_cast<int64_t>(tensor.view.misalignment)};
  if (tensor.host) {
    const Place& host = place_of(*tensor.host, 0);
    place.block = host.block;
    place.start = host.start + tensor.shift;
  } else {
    images_.emplace_back();
  }
  Bytes& image = images_[place.block];
  const size_t end = place.start + storage_bytes(tensor) + guard;
  const std::byte gap = tensor.before.bytes().empty() ? std::byte{0} : std::byte{0xFF};
  image.resize(std::max(image.size(), end), writes ? std::byte{0xA5} : gap);
  places_.push_back(place);
}

std::byte* Trial::address(size_t parameter, size_t member) const {
  const Place& place = place_of(parameter, member);
  return storage_bytes(*place.tensor) == 0 ? nullptr : blocks_[place.block].data() + place.start;
}

void Trial::describe(size_t parameter) {
  const Argument& argument = call_.arguments[parameter];
  Handles& handles = handles_[parameter];
  Word& word = words_[parameter];
  word.number = argument.number;
  std::vector<Tensor> members;
  for (const Operand& tensor : argument.tensors) {
    const View& view = tensor.view;
    members.push_back(make_tensor(address(parameter, members.size()), tensor.dtype, view.shape,
                                  view.strides, view.offset, tensor.format));
  }
  if (argument.text) {
    word.pointer = argument.text->c_str();
  } else if (argument.array) {
    word.pointer = (handles.array = make_int_array(*argument.array)).get();
  } else if (argument.scalar) {
    handles.scalar = make_scalar(argument.scalar->address(0), argument.scalar->dtype());
    word.pointer = handles.scalar.get();
  } else if (!members.empty() && call_.op->parameters[parameter].is_list()) {
    word.pointer = (handles.list = make_tensor_list(std::move(members))).get();
  } else if (!members.empty()) {
    word.pointer = (handles.tensor = std::move(members[0])).get();
  }
}

void Trial::destroy(size_t parameter) { handles_[parameter] = {}; }

// NOLINTNEXTLINE(readability-non-const-parameter): the operator writes through it
aclnnStatus Trial::phase_one(uint64_t* workspace_size, aclOpExecutor** executor) {
  words_.end()[-2].pointer = workspace_size;
  words_.end()[-1].pointer = executor;
  return call_.op->row.entry.phase_one(words_);
}

aclOpExecutor* Trial::make_executor() {
  uint64_t workspace_size = 1;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status = phase_one(&workspace_size, &executor);
  if (status != OK) require_success(status, write_call(call_));
  return executor;
}

void Trial::launch(aclOpExecutor* executor, aclrtStream stream) const {
  const aclnnStatus status = call_.op->row.entry.phase_two(nullptr, 0, executor, stream);
  if (status != OK) require_success(status, "phase two of " + write_call(call_));
}

void Trial::reset() const {
  for (size_t i = 0; i < blocks_.size(); ++i) {
    if (!images_[i].empty()) blocks_[i].write(images_[i].data(), images_[i].size());
  }
}

testing::AssertionResult Trial::failure(const std::string& reason) const {
  return testing::AssertionFailure() << write_call(call_) + "\n  " + reason;
}

testing::AssertionResult Trial::inspect(bool has_run) const {
  std::vector<Bytes> after(blocks_.size());
  for (size_t i = 0; i < blocks_.size(); ++i) after[i] = blocks_[i].read<std::byte>();
  for (const Place& place : places_) {
    const Parameter& parameter = call_.op->parameters[place.parameter];
    if (!has_run || !parameter.writes || place.tensor->stays_unwritten) continue;
    const std::string fault =
        take_output(*place.tensor, call_.roundoff(), &after[place.block][place.start],
                    &images_[place.block][place.start]);
    if (!fault.empty()) return failure(parameter.name + " " + fault);
  }
  for (const Place& place : places_) {
    if (after[place.block] == images_[place.block]) continue;
    return failure("a stray write in or beside " + call_.op->parameters[place.parameter].name);
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult Trial::is_refused(std::string_view culprit, aclnnStatus status) {
  uint64_t workspace_size = 7;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus got = phase_one(&workspace_size, &executor);
  const std::string message = recent_error();
  aclDestroyAclOpExecutor(executor);
  if (got != status || !message.starts_with(call_.op->name()) || !has_word(message, culprit)) {
    return failure(fmt::format("gave {} \"{}\", for {} about {}", got, message, status, culprit));
  }
  if (workspace_size != 7 || executor != nullptr) return failure("a refusal wrote its results");
  return is_untouched();
}

testing::AssertionResult StructuredTest::computes(const Call& call) const {
  Trial trial(call);
  trial.launch(trial.make_executor(), stream());
  const aclError status = aclrtSynchronizeStream(stream());
  if (status != ACL_SUCCESS) require_success(status, "the wait for " + write_call(call));
  return trial.has_results();
}

}  // namespace foothill::test::structured
