#include "ops/recurrent/cells.h"

#include "ops/operator.h"

namespace foothill::ops {
namespace {

Value gate_part(const Value& all, int64_t gate, int64_t size) {
  return all.sliced(1, gate * size, size);
}

void store_gates(const Value& to, std::span<const Value> gates) {
  for (int64_t i = 0; const Value& gate : gates) fill(gate_part(to, i++, gate.shape[1]), gate);
}

Value joined_gates(std::initializer_list<Value> gates) {
  const Value& first = *gates.begin();
  Formula& f = *first.formula;
  Value all =
      f.new_buffer(f.working(), dims_of({first.shape[0], first.shape[1] * std::ssize(gates)}));
  store_gates(all, gates);
  return all;
}

CellSlopes lstm_step_backward(const Activations& step, const CellState& before,
                              const CellState& slopes) {
  const auto& [input, forget, candidate, output] = step.gates;
  const Value dc = slopes.c + map(kTanhBackward, {slopes.h * output, step.tanh_c});
  const Value dc_before = dc * forget;
  const Value all = joined_gates({map(kSigmoidBackward, {dc * candidate, input}),
                                  map(kSigmoidBackward, {dc * before.c, forget}),
                                  map(kTanhBackward, {dc * input, candidate}),
                                  map(kSigmoidBackward, {slopes.h * step.tanh_c, output})});
  return {all, all, {Value(), dc_before}};
}

CellSlopes gru_step_backward(const Activations& step, const CellState& before, const Value& dh) {
  const auto& [reset, update, candidate, share] = step.gates;
  const Value d_candidate = map(kTanhBackward, {dh * (1.0 - update), candidate});
  const Value d_reset = map(kSigmoidBackward, {d_candidate * share, reset});
  const Value d_update = map(kSigmoidBackward, {dh * (before.h - candidate), update});
  const Value d_share = d_candidate * reset;
  const Value dh_before = dh * update;
  return {joined_gates({d_reset, d_update, d_candidate}),
          joined_gates({d_reset, d_update, d_share}),
          {dh_before}};
}

// Gives the hidden size.
int64_t checked_lstm_cell(const Value& gates, const Value& cx) {
  check_rank(cx, 2, 2);
  check_shape(gates, dims_of({cx.shape[0], saturated_product(4, cx.shape[1])}),
              "four gates for each element of cx");
  return cx.shape[1];
}

}  // namespace

Activations cell_step(Cell cell, const Value& from_input, const Value& from_hidden,
                      const CellState& before) {
  const int64_t size = from_input.shape[1] / gate_count(cell);
  const auto gate = [&](MapFunction function, int64_t i) {
    return map(function, {gate_part(from_input, i, size) + gate_part(from_hidden, i, size)});
  };
  if (cell == Cell::kLstm) {
    const Gates gates = {gate(kSigmoid, 0), gate(kSigmoid, 1), gate(kTanh, 2), gate(kSigmoid, 3)};
    const auto& [input, forget, candidate, output] = gates;
    const Value c = add_product(forget * before.c, input, candidate, 1);
    const Value tanh_c = map(kTanh, {c});
    return {gates, {output * tanh_c, c}, tanh_c};
  }
  const Value reset = gate(kSigmoid, 0);
  const Value update = gate(kSigmoid, 1);
  const Value share = gate_part(from_hidden, 2, size);
  const Value candidate =
      map(kTanh, {add_product(gate_part(from_input, 2, size), reset, share, 1)});
  return {{reset, update, candidate, share},
          {add_product(candidate, update, before.h - candidate, 1)}};
}

CellSlopes cell_step_backward(Cell cell, const Activations& step, const CellState& before,
                              const CellState& slopes) {
  return cell == Cell::kLstm ? lstm_step_backward(step, before, slopes)
                             : gru_step_backward(step, before, slopes.h);
}

FOOTHILL_OPERATOR(
    ThnnFusedLstmCell, "?thnn_fused_lstm_cell",
    "the states after a step of an LSTM whose two products are given; storageOut gets "
    "the input, forget, candidate and output gates",
    rounded(kFloats), IN(inputGates), IN(hiddenGates), IN(cx), OPTIONAL(IN(inputBiasOptional)),
    OPTIONAL(IN(hiddenBiasOptional)), OUT(hyOut), OUT(cyOut), OUT(storageOut)) {
  const int64_t size = checked_lstm_cell(a.inputGates, a.cx);
  check_same_shape(a.hiddenGates, a.inputGates);
  check_same_shape(a.storageOut, a.inputGates);
  for (const Value* bias : {&a.inputBiasOptional, &a.hiddenBiasOptional})
    check_shape(*bias, dims_of({4 * size}), "one for each column of inputGates");
  const Activations step =
      cell_step(Cell::kLstm, with_gate_bias(a.inputGates, a.inputBiasOptional),
                with_gate_bias(a.hiddenGates, a.hiddenBiasOptional), {Value(), a.cx});
  store(a.hyOut, step.state.h);
  store(a.cyOut, step.state.c);
  store_gates(a.storageOut, step.gates);
}

FOOTHILL_OPERATOR(
    ThnnFusedLstmCellBackward, "?thnn_fused_lstm_cell_backward",
    "the gradients of ThnnFusedLstmCell for either product, for cx and, with hasBias, "
    "for either bias; a null gradient is 0",
    summed(kFloats), OPTIONAL(IN(gradHyOptional)), OPTIONAL(IN(gradCyOptional)), IN(cx), IN(cy),
    IN(storage), NUMBER(bool, hasBias), OUT(gradGatesOut), OUT(gradCxOut),
    OPTIONAL(OUT(gradBiasOut))) {
  const int64_t size = checked_lstm_cell(a.storage, a.cx);
  for (const Value* other : {&a.gradHyOptional, &a.gradCyOptional, &a.cy})
    check_same_shape(*other, a.cx);
  Activations step = {.tanh_c = map(kTanh, {a.cy})};
  for (int64_t i = 0; Value & gate : step.gates) gate = gate_part(a.storage, i++, size);
  const CellSlopes slopes = lstm_step_backward(step, {Value(), a.cx},
                                               {given_or_zeros(f, a.gradHyOptional, a.cx.shape),
                                                given_or_zeros(f, a.gradCyOptional, a.cx.shape)});
  store(a.gradGatesOut, slopes.of_input_product);
  store(a.gradCxOut, slopes.of_before.c);
  store(output_if(a.hasBias, a.gradBiasOut, "hasBias"),
        reshape(sum(slopes.of_input_product, dims_of({0})), dims_of({4 * size})));
}

}  // namespace foothill::ops
