#include "operators/elementwise/harness/placement.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "operators/core/harness/samples.h"
#include "operators/elementwise/harness/call.h"
#include "support/device_buffer.h"

namespace foothill::test::family {
namespace {

constexpr size_t kSpareBytes = 128;

using Bytes = std::vector<std::byte>;

// Where each element of a view starts in its storage, last element first.
std::vector<size_t> positions(const View& view, size_t element_size) {
  std::vector<size_t> found = {view.misalignment + view.offset * element_size};
  for (size_t axis = view.shape.size(); axis-- > 0;) {
    const size_t inner = found.size();
    found.resize(inner * view.shape[axis]);
    const size_t stride = view.strides[axis] * element_size;
    for (size_t i = inner; i < found.size(); ++i) found[i] = found[i - inner] + stride;
  }
  std::reverse(found.begin(), found.end());
  return found;
}

// Ordinary values come in stretches, so that both a kernel's fast and its slow path run.
Bytes filled_with_samples(aclDataType dtype, const View& view, Random& random) {
  constexpr size_t kPeriod = 1009;
  const Elements& source = samples(dtype);
  const size_t size = traits(dtype).size;
  Bytes bytes(view.misalignment + view.storage_size() * size);
  for (size_t i = 0; i < view.storage_size(); ++i) {
    std::byte* element = &bytes[view.misalignment + i * size];
    const size_t choices = i / 100 % 2 == 1 ? kOrdinarySamples : source.size();
    std::memcpy(element,
                i < kPeriod ? source.address(random.bits() % choices) : element - kPeriod * size,
                size);
  }
  return bytes;
}

class Staging {
 public:
  Staging(const Form& form, const Placement& placement)
      : form_(form), op_(*form.op), placement_(placement), home_(op_.parameters.size()) {
    // Only `dim` can move the split from the last axis.
    const bool has_dim = op_.index_of("dim") < op_.parameters.size();
    axis_ = has_dim && placement.split_axis < placement.shape.size() ? placement.split_axis
                                                                     : placement.shape.size() - 1;
    Random random(placement.shape.empty() ? 0 : placement.shape[0]);
    size_t turn = 0;
    for (size_t i = 0; i < op_.parameters.size(); ++i) {
      const Parameter& parameter = op_.parameters[i];
      const bool is_used = parameter.is_operand() || parameter.is_output();
      views_.push_back(is_used ? view_for(parameter, turn) : dense({0}));
      storages_.push_back(filled_with_samples(form.dtypes[i], views_[i], random));
      const bool shares =
          placement.shares_storage && parameter.is_tensor() && parameter.is_operand();
      home_[i] = shares ? op_.first_output() : i;
      // A scalar too large for INT64 would be refused.
      if (parameter.is_scalar() && is_used) storages_[i] = Elements(form.dtypes[i], {3}).bytes();
    }
    for (size_t i = 0; i < storages_.size(); ++i) {
      Bytes& home = storages_[home_[i]];
      const size_t spare = op_.parameters[i].is_output() ? kSpareBytes : 0;
      home.resize(std::max(home.size(), storages_[i].size()) + spare, std::byte{0x3C});
    }
  }

  // Gives the storages as the call left them.
  std::vector<Bytes> run(aclrtStream stream, const auto& around_call) const {
    const std::vector<DeviceBuffer> buffers(storages_.begin(), storages_.end());
    Call call(form_);
    for (size_t i = 0; i < views_.size(); ++i) {
      const Parameter& parameter = op_.parameters[i];
      const View& view = views_[i];
      if (parameter.name == "dim") call[i].number = axis_;
      if (!parameter.is_operand() && !parameter.is_output()) continue;
      if (parameter.is_scalar()) {
        call.set(i, make_scalar(storages_[i].data(), form_.dtypes[i]));
      } else {
        call.set(i, make_tensor(buffers[home_[i]].data() + view.misalignment, form_.dtypes[i],
                                view.shape, view.strides, view.offset));
      }
    }
    around_call([&] { call.run(stream); });
    std::vector<Bytes> after;
    after.reserve(buffers.size());
    for (const DeviceBuffer& buffer : buffers) after.push_back(buffer.read<std::byte>());
    return after;
  }

  std::vector<Elements> operands() const {
    std::vector<Elements> found;
    const std::vector<size_t> parameters = operand_parameters(op_);
    for (size_t k = 0; k < parameters.size(); ++k) {
      const size_t i = parameters[k];
      const size_t size = traits(form_.dtypes[i]).size;
      const std::vector<size_t> places = positions(part(parameters, k), size);
      Bytes packed(places.size() * size);
      for (size_t n = 0; n < places.size(); ++n) {
        std::memcpy(&packed[n * size], &storages_[home_[i]][places[n]], size);
      }
      found.push_back(Elements::from_bytes(form_.dtypes[i], packed.data(), places.size()));
    }
    return found;
  }

  // Checks each result and puts the earlier bytes back, so that only stray writes remain.
  testing::AssertionResult verify(const std::vector<Elements>& expected,
                                  std::vector<Bytes> after) const {
    const std::vector<size_t> parameters = result_parameters(op_);
    for (size_t k = 0; k < expected.size(); ++k) {
      const size_t i = parameters[k];
      const aclDataType dtype = form_.dtypes[i];
      const size_t size = traits(dtype).size;
      size_t n = 0;
      for (const size_t place : positions(part(parameters, k), size)) {
        std::byte* actual = &after[i][place];
        if (std::memcmp(actual, expected[k].address(n), size) != 0 &&
            !identical(decode(dtype, actual), expected[k][n])) {
          return testing::AssertionFailure()
                 << "gave " << to_string(decode(dtype, actual)) << " instead of "
                 << to_string(expected[k][n]) << ", " << n << " elements from the end";
        }
        std::memcpy(actual, &storages_[i][place], size);
        ++n;
      }
    }
    if (after == storages_) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "wrote outside its output";
  }

 private:
  View view_for(const Parameter& parameter, size_t& turn) const {
    Shape shape = placement_.shape;
    if (parameter.is_one_value() || shape.empty()) return dense({});
    if (is_per_channel(op_, parameter)) return sliced({shape.size() == 2 ? shape[1] : 1}, 2);
    if (parameter.halved) shape[axis_] *= 2;
    if (parameter.writes) return placement_.output(shape);
    // The first gives the result its shape, and nothing beside a halved tensor broadcasts.
    const bool may_broadcast = op_.row->halved.empty() && has_full_input(turn);
    const View view = placement_.inputs[turn++ % placement_.inputs.size()](shape);
    return may_broadcast ? view : view.expanded(shape);
  }

  bool has_full_input(size_t turn) const {
    return turn > 0 || op_.parameters[op_.first_output()].reads;
  }

  // The elements of the kth operand or result.
  View part(const std::vector<size_t>& parameters, size_t k) const {
    const Parameter& parameter = op_.parameters[parameters[k]];
    View view = views_[parameters[k]];
    if (parameter.is_one_value()) return view;
    if (!parameter.halved) return view.expanded(placement_.shape);
    view.shape[axis_] /= 2;
    if (k > 0 && parameters[k - 1] == parameters[k])
      view.offset += view.shape[axis_] * view.strides[axis_];
    return view;
  }

  const Form& form_;
  const Operator& op_;
  const Placement& placement_;
  size_t axis_;
  std::vector<View> views_;      // by parameter, like the next two
  std::vector<Bytes> storages_;  // before the call
  std::vector<size_t> home_;     // whose storage it lies in
};

}  // namespace

testing::AssertionResult agrees_with_arrays(
    const Form& form, const Placement& placement, aclrtStream stream,
    const std::function<void(const std::function<void()>&)>& around_call) {
  const Staging staging(form, placement);
  const size_t count =
      std::accumulate(placement.shape.begin(), placement.shape.end(), size_t{1}, std::multiplies());
  const std::vector<Elements> expected =
      count > 0 ? evaluate(form, staging.operands(), count, stream) : std::vector<Elements>();
  return staging.verify(expected, staging.run(stream, around_call))
         << ": " << form.describe() << " on " << testing::PrintToString(placement.shape);
}

}  // namespace foothill::test::family
