#include "ops/elementwise/gated.h"

#include <initializer_list>

#include "core/error.h"
#include "ops/elementwise/typing.h"
#include "ops/elementwise/variants.h"

namespace foothill::elementwise {
namespace {

using enum MapFunction;

// An argument seen through a descriptor of its own.
struct Reviewed : Argument {
  explicit Reviewed(const Argument& whole) : Argument(whole), view(*whole.tensor) {
    tensor = &view;
    view.contiguous = false;
  }
  Reviewed(const Reviewed&) = delete;
  Reviewed& operator=(const Reviewed&) = delete;
  ~Reviewed() = default;

  Tensor view;
};

// The two halves of an axis, or its even and odd elements.
struct Halves {
  Halves(const Argument& whole, size_t axis, bool gate_first, bool interleaved = false)
      : gate(whole), value(whole) {
    const int64_t extent = whole.tensor->shape[axis] / 2;
    const int64_t stride = whole.tensor->strides[axis];
    for (Reviewed* half : {&gate, &value}) {
      half->view.shape[axis] = extent;
      half->view.count /= 2;
      if (interleaved && extent > 1) half->view.strides[axis] *= 2;
    }
    if (whole.tensor->count == 0) return;
    (gate_first ? value : gate).view.offset += interleaved ? stride : extent * stride;
  }

  Reviewed gate;
  Reviewed value;
};

// The axis that is split, which counts from the end if it is negative.
size_t split_axis(const Argument& input, int64_t dim) {
  const Dims& shape = input.tensor->shape;
  const auto rank = static_cast<int64_t>(shape.size());
  if (rank == 0) {
    fail(Status::kInvalidArgument, "{} has rank 0; it needs an axis to split", input.name);
  }
  if (dim < -rank || dim >= rank) {
    fail(Status::kInvalidArgument, "dim is {}; since {} has shape {}, it must be from {} to {}",
         dim, input.name, to_string(shape), -rank, rank - 1);
  }
  const auto axis = static_cast<size_t>(dim < 0 ? dim + rank : dim);
  if (shape[axis] % 2 != 0) {
    fail(Status::kInvalidArgument, "{} has shape {}; axis {} is split in two, and must be even",
         input.name, to_string(shape), axis);
  }
  return axis;
}

void check_shape(const Argument& argument, const Argument& model, const char* relation) {
  if (argument.tensor->shape == model.tensor->shape) return;
  fail(Status::kInvalidArgument, "{} has shape {}; it must be {}, the shape of {}{}", argument.name,
       to_string(argument.tensor->shape), to_string(model.tensor->shape), relation, model.name);
}

void check_output(const Argument& output, const Argument& model, const char* relation) {
  check_shape(output, model, relation);
  check_no_self_overlap(output);
}

constexpr const char* kHalfOf = "each half of ";

void add_map(MapFunction function, std::initializer_list<const Argument*> terms,
             const Argument& output, Plan& plan) {
  Recipe recipe{.function = function, .compute = output.dtype, .terms = {}, .constant = {}};
  recipe.terms.assign(terms.begin(), terms.size());
  promoted(recipe, output);
  add_step(recipe, output, plan);
}

}  // namespace

void lower_clipped_swiglu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan) {
  if (terms[1]->is_present()) {
    fail(Status::kInvalidArgument,
         "{} is a tensor; Foothill computes every row, so it must be null", terms[1]->name);
  }
  const Argument& x = *terms[0];
  const size_t axis = split_axis(x, terms[2]->number());
  const bool interleaved = terms[6]->number() != 0;
  if (interleaved && axis + 1 != x.tensor->shape.size()) {
    fail(Status::kInvalidArgument, "dim is {}; Foothill interleaves along the last axis only, -1",
         terms[2]->number());
  }
  const Halves halves(x, axis, true, interleaved);
  check_output(*outputs[0], halves.gate, kHalfOf);
  add_map(rule.function, {&halves.gate, &halves.value, terms[3], terms[4], terms[5]}, *outputs[0],
          plan);
}

void lower_geglu(const Rule& /*rule*/, const Terms& terms, const Terms& outputs, Plan& plan) {
  const Halves halves(*terms[0], split_axis(*terms[0], terms[1]->number()),
                      terms[3]->number() != 0);
  const bool tanh = asks_for_tanh(*terms[2]);
  for (const Argument* output : outputs) check_output(*output, halves.gate, kHalfOf);
  // `out` comes last, in case a caller who discards outGelu puts it in the same place.
  add_map(tanh ? kTanhGelu : kGelu, {&halves.gate}, *outputs[1], plan);
  add_map(tanh ? kTanhGeglu : kGeglu, {&halves.gate, &halves.value}, *outputs[0], plan);
}

void lower_geglu_backward(const Rule& /*rule*/, const Terms& terms, const Terms& outputs,
                          Plan& plan) {
  const Argument* gradient = terms[0];
  const Argument& self = *terms[1];
  const Argument* gelu = terms[2];
  const size_t axis = split_axis(self, terms[3]->number());
  const bool tanh = asks_for_tanh(*terms[4]);
  const bool gate_first = terms[5]->number() != 0;
  const Halves halves(self, axis, gate_first);
  check_shape(*gradient, halves.gate, kHalfOf);
  check_shape(*gelu, halves.gate, kHalfOf);
  check_output(*outputs[0], self, "");
  const Halves results(*outputs[0], axis, gate_first);
  add_map(tanh ? kTanhGegluBackward : kGegluBackward, {gradient, &halves.gate, &halves.value},
          results.gate, plan);
  add_map(kMultiply, {gelu, gradient}, results.value, plan);
}

void lower_gelu_mul(const Rule& /*rule*/, const Terms& terms, const Terms& outputs, Plan& plan) {
  const Halves halves(*terms[0], split_axis(*terms[0], -1), true);
  check_output(*outputs[0], halves.gate, kHalfOf);
  add_map(asks_for_tanh(*terms[1]) ? kTanhGeglu : kGeglu, {&halves.gate, &halves.value},
          *outputs[0], plan);
}

void lower_glu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan) {
  const Halves halves(*terms[0], split_axis(*terms[0], terms[1]->number()),
                      rule.function == kSwiglu);
  check_output(*outputs[0], halves.gate, kHalfOf);
  add_map(rule.function, {&halves.gate, &halves.value}, *outputs[0], plan);
}

void lower_glu_backward(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan) {
  const Argument* gradient = terms[0];
  const Argument& self = *terms[1];
  const size_t axis = split_axis(self, terms[2]->number());
  const bool swish = rule.function == kSwigluBackward;
  const Halves halves(self, axis, swish);
  check_shape(*gradient, halves.gate, kHalfOf);
  check_output(*outputs[0], self, "");
  const Halves results(*outputs[0], axis, swish);
  add_map(rule.function, {gradient, &halves.gate, &halves.value}, results.gate, plan);
  add_map(swish ? kSwiglu : kGlu, {&halves.gate, gradient}, results.value, plan);
}

void lower_prelu(const Rule& rule, const Terms& terms, const Terms& outputs, Plan& plan) {
  const Argument& self = *terms[0];
  const Dims& shape = self.tensor->shape;
  const int64_t channels = shape.size() > 1 ? shape[1] : 1;
  Reviewed weight(*terms[1]);
  Tensor& view = weight.view;
  if (view.count != 1 && (view.shape.size() != 1 || view.count != channels)) {
    fail(Status::kInvalidArgument,
         "{} has shape {}; it must have one element, or be [{}], the channels of {} {}",
         weight.name, to_string(view.shape), channels, self.name, to_string(shape));
  }
  // Axes of 1 after the channels let it broadcast.
  for (size_t axis = 2; axis < shape.size() && view.count != 1; ++axis) {
    view.shape.push_back(1);
    view.strides.push_back(0);
  }
  check_output(*outputs[0], self, "");
  add_map(rule.function, {&self, &weight}, *outputs[0], plan);
}

}  // namespace foothill::elementwise
