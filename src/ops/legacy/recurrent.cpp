// The legacy types of recurrent layers. Each is one sweep, with the weights' columns as the gates.
#include <string_view>

#include "core/quote.h"
#include "ops/legacy/type.h"
#include "ops/recurrent/sweep.h"

namespace foothill::ops {
namespace {

// The second values are those that torch_npu gives DynamicRNNGrad, whose "LSTM" becomes a bool on
// its way.
constexpr FixedAttribute kPlainSweep[] = {{"activation", {"\"tanh\""}},
                                          {"bias_type"},
                                          {"cell_clip", {"-1"}},
                                          {"cell_depth", {"1", "0"}},
                                          {"cell_type", {"\"LSTM\"", "true"}},
                                          {"forget_bias", {"0"}},
                                          {"is_training"},
                                          {"keep_prob", {"1", "-1"}},
                                          {"merge_mode", {"\"concat\""}},
                                          {"num_proj", {"0"}},
                                          {"recurrent_activation", {"\"sigmoid\""}},
                                          {"reset_after", {"true"}},
                                          {"stateful", {"false"}},
                                          {"time_major", {"true"}},
                                          {"use_peephole", {"false"}}};

constexpr Contract kSweepContract = summed(kFloats).with_indices(kFloats | kIndices);

struct LegacySweepSettings {
  Value seq_length;
  Text direction;
  Text gate_order;
};

void check_gate_order(Cell cell, const Text& order) {
  const std::string_view given = order.value != nullptr ? order.value : "";
  if (cell == Cell::kLstm ? given == "ifjo" || given == "ifco" : given == "rzh") return;
  refuse("{} is {}; Foothill implements only PyTorch's order, {}", order.name,
         order.value != nullptr ? quote(given) : "not set",
         cell == Cell::kLstm ? R"("ifjo" or "ifco")" : R"("rzh")");
}

bool is_redirectional(const Text& direction) {
  const std::string_view given = direction.value != nullptr ? direction.value : "UNIDIRECTIONAL";
  if (given != "UNIDIRECTIONAL" && given != "REDIRECTIONAL") {
    refuse(R"({} is {}; it must be "UNIDIRECTIONAL" or "REDIRECTIONAL")", direction.name,
           quote(given));
  }
  return given == "REDIRECTIONAL";
}

// Integers are the sequences' lengths. Floats are a mask in the shape of the output, which is alike
// along its last axis; torch_npu gives the gradients a single float for no mask.
Value live_steps_of(const Value& seq_length, const Dims& shape) {
  if (!seq_length) return {};
  if (kind_of(seq_length.dtype) == Kind::kInteger) {
    check_shape(seq_length, dims_of({shape[1]}), "a length for each entry of the batch");
    return seq_length.formula->arange(shape[0]).padded_to_rank(3) < seq_length.with_axis(1);
  }
  if (seq_length.count == 1 && seq_length.rank() <= 1) return {};
  check_shape(seq_length, shape, "a mask in the shape of y");
  return shape[2] == 0 ? Value() : seq_length.sliced(2, 0, 1) > 0;
}

Dims sweep_output_shape(const Value& x, const SweepWeights& weights) {
  return dims_of({x.shape[0], x.shape[1], weights.hidden.shape[0]});
}

// An input of rank 2 is a single step.
Sweep checked_sweep(Cell cell, const Value& input, const SweepWeights& weights,
                    const CellState& first, const LegacySweepSettings& settings) {
  Formula& f = *input.formula;
  check_gate_order(cell, settings.gate_order);
  check_rank(input, 2, 3);
  const Value x = input.rank() == 2 ? input.with_axis(0) : input;
  check_rank(weights.hidden, 2, 2);
  const int64_t size = weights.hidden.shape[0];
  const int64_t columns = saturated_product(gate_count(cell), size);
  check_shape(weights.hidden, dims_of({size, columns}), "with a column for each gate of each row");
  check_shape(weights.input, dims_of({x.shape[2], columns}), "with a row for each feature of x");
  for (const Value* bias : {&weights.input_bias, &weights.hidden_bias})
    check_shape(*bias, dims_of({columns}), "one for each column of the weights");
  check_sweep_size(x, columns);
  const Dims shape = dims_of({x.shape[1], size});
  return {cell,
          x,
          weights,
          {given_or_zeros(f, first.h, shape),
           cell == Cell::kLstm ? given_or_zeros(f, first.c, shape) : Value()},
          live_steps_of(settings.seq_length, sweep_output_shape(x, weights)),
          is_redirectional(settings.direction)};
}

// The rows of `w` are those for the input, and then those for the state.
SweepWeights unstacked_weights(const Value& w, const Value& bias, const Value& x) {
  check_rank(x, 2, 3);
  check_rank(w, 2, 2);
  const int64_t features = x.from_end(0);
  const int64_t size = w.shape[1] / 4;
  check_shape(w, dims_of({saturated_sum(features, size), 4 * size}),
              "[features + hidden size, 4 * hidden size]");
  return {w.sliced(0, 0, features), w.sliced(0, features, size), bias, {}};
}

std::array<Value*, 7> all_activations(Activations& it) {
  auto& [a, b, c, d] = it.gates;
  return {&a, &b, &c, &d, &it.state.h, &it.state.c, &it.tanh_c};
}

void store_legacy_sweep(const Sweep& sweep, const Value& y, Activations saved) {
  check_shape(y, sweep_output_shape(sweep.x, sweep.weights),
              "the time, the batch and the hidden size");
  for (const Value* output : all_activations(saved)) check_same_shape(*output, y);
  store_sweep(sweep, y, saved);
}

// The activations and the gradients may have any shape with the right number of elements.
void store_legacy_slopes(const Sweep& sweep, Activations saved, const Value& dy,
                         const CellState& last, const SweepSlopes& to) {
  const Dims shape = sweep_output_shape(sweep.x, sweep.weights);
  for (Value* input : all_activations(saved)) *input = checked_reshape(*input, shape);
  const Dims& state = sweep.first.h.shape;
  const SweepSlopes slopes =
      sweep_backward(sweep, saved, checked_reshape(dy, shape),
                     {checked_reshape(last.h, state), checked_reshape(last.c, state)});
  store_flat(to.x, slopes.x);
  store(to.weights.input, slopes.weights.input);
  store(to.weights.hidden, slopes.weights.hidden);
  store(to.weights.input_bias, slopes.weights.input_bias);
  store(to.weights.hidden_bias, slopes.weights.hidden_bias);
  store_flat(to.first.h, slopes.first.h);
  store_flat(to.first.c, slopes.first.c);
}

}  // namespace

FOOTHILL_LEGACY_TYPE(DynamicRNN, kSweepContract, kPlainSweep, IN(x), IN(w), IN(b),
                     OPTIONAL(INDEX(seq_length)), OPTIONAL(IN(init_h)), OPTIONAL(IN(init_c)),
                     OUT(y), OUT(output_h), OUT(output_c), OUT(i), OUT(j), OUT(f), OUT(o),
                     OUT(tanhc), TEXT(direction), TEXT(gate_order)) {
  store_legacy_sweep(checked_sweep(Cell::kLstm, a.x, unstacked_weights(a.w, a.b, a.x),
                                   {a.init_h, a.init_c}, {a.seq_length, a.direction, a.gate_order}),
                     a.y, {{a.i, a.f, a.j, a.o}, {a.output_h, a.output_c}, a.tanhc});
}

FOOTHILL_LEGACY_TYPE(DynamicRNNGrad, kSweepContract, kPlainSweep, IN(x), IN(w), UNUSED_IN(b),
                     UNUSED_IN(y), IN(init_h), IN(init_c), IN(h), IN(c), IN(dy), IN(dh), IN(dc),
                     IN(i), IN(j), IN(f), IN(o), IN(tanhc), OPTIONAL(INDEX(seq_length)),
                     UNUSED_IN(mask), UNUSED_IN(wci), UNUSED_IN(wcf), UNUSED_IN(wco), OUT(dw),
                     OUT(db), OUT(dx), OUT(dh_prev), OUT(dc_prev), TEXT(direction),
                     TEXT(gate_order)) {
  const Sweep sweep =
      checked_sweep(Cell::kLstm, a.x, unstacked_weights(a.w, {}, a.x), {a.init_h, a.init_c},
                    {a.seq_length, a.direction, a.gate_order});
  check_same_shape(a.dw, a.w);
  store_legacy_slopes(sweep, {{a.i, a.f, a.j, a.o}, {a.h, a.c}, a.tanhc}, a.dy, {a.dh, a.dc},
                      {a.dx, unstacked_weights(a.dw, a.db, a.x), {a.dh_prev, a.dc_prev}});
}

FOOTHILL_LEGACY_TYPE(DynamicRNNV2, kSweepContract, kPlainSweep, IN(x), IN(weight_input),
                     IN(weight_hidden), OPTIONAL(IN(b)), OPTIONAL(INDEX(seq_length)),
                     OPTIONAL(IN(init_h)), OPTIONAL(IN(init_c)), OUT(y), OUT(output_h),
                     OUT(output_c), OUT(i), OUT(j), OUT(f), OUT(o), OUT(tanhc), TEXT(direction),
                     TEXT(gate_order)) {
  store_legacy_sweep(checked_sweep(Cell::kLstm, a.x, {a.weight_input, a.weight_hidden, a.b, {}},
                                   {a.init_h, a.init_c}, {a.seq_length, a.direction, a.gate_order}),
                     a.y, {{a.i, a.f, a.j, a.o}, {a.output_h, a.output_c}, a.tanhc});
}

FOOTHILL_LEGACY_TYPE(DynamicRNNV2Grad, kSweepContract, kPlainSweep, IN(x), IN(weight_input),
                     IN(weight_hidden), UNUSED_IN(y), IN(init_h), IN(init_c), IN(h), IN(c), IN(dy),
                     IN(dh), IN(dc), IN(i), IN(j), IN(f), IN(o), IN(tanhc),
                     OPTIONAL(INDEX(seq_length)), UNUSED_IN(wci), UNUSED_IN(wcf), UNUSED_IN(wco),
                     UNUSED_IN(mask), OUT(dw_input), OUT(dw_hidden), OUT(db), OUT(dx), OUT(dh_prev),
                     OUT(dc_prev), TEXT(direction), TEXT(gate_order)) {
  store_legacy_slopes(
      checked_sweep(Cell::kLstm, a.x, {a.weight_input, a.weight_hidden, {}, {}},
                    {a.init_h, a.init_c}, {a.seq_length, a.direction, a.gate_order}),
      {{a.i, a.f, a.j, a.o}, {a.h, a.c}, a.tanhc}, a.dy, {a.dh, a.dc},
      {a.dx, {a.dw_input, a.dw_hidden, a.db, {}}, {a.dh_prev, a.dc_prev}});
}

FOOTHILL_LEGACY_TYPE(DynamicGRUV2, kSweepContract, kPlainSweep, IN(x), IN(weight_input),
                     IN(weight_hidden), OPTIONAL(IN(bias_input)), OPTIONAL(IN(bias_hidden)),
                     OPTIONAL(INDEX(seq_length)), OPTIONAL(IN(init_h)), OUT(y), OUT(output_h),
                     OUT(update), OUT(reset), OUT(candidate), OUT(hidden_new), TEXT(direction),
                     TEXT(gate_order)) {
  store_legacy_sweep(
      checked_sweep(Cell::kGru, a.x, {a.weight_input, a.weight_hidden, a.bias_input, a.bias_hidden},
                    {a.init_h}, {a.seq_length, a.direction, a.gate_order}),
      a.y, {{a.reset, a.update, a.candidate, a.hidden_new}, {a.output_h}});
}

FOOTHILL_LEGACY_TYPE(DynamicGRUV2Grad, kSweepContract, kPlainSweep, IN(x), IN(weight_input),
                     IN(weight_hidden), UNUSED_IN(y), IN(init_h), IN(h), IN(dy), IN(dh), IN(update),
                     IN(reset), IN(candidate), IN(hidden_new), OPTIONAL(INDEX(seq_length)),
                     UNUSED_IN(mask), OUT(dw_input), OUT(dw_hidden), OUT(db_input), OUT(db_hidden),
                     OUT(dx), OUT(dh_prev), TEXT(direction), TEXT(gate_order)) {
  store_legacy_slopes(checked_sweep(Cell::kGru, a.x, {a.weight_input, a.weight_hidden, {}, {}},
                                    {a.init_h}, {a.seq_length, a.direction, a.gate_order}),
                      {{a.reset, a.update, a.candidate, a.hidden_new}, {a.h}}, a.dy, {a.dh},
                      {a.dx, {a.dw_input, a.dw_hidden, a.db_input, a.db_hidden}, {a.dh_prev}});
}

}  // namespace foothill::ops
