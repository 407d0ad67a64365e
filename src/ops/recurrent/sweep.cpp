#include "ops/recurrent/sweep.h"

#include <algorithm>

#include "ops/loop.h"

namespace foothill::ops {
namespace {

Value sweep_product(const Value& a, const Value& b) {
  Formula& f = *a.formula;
  const Dims shape = dims_of({a.shape[0], b.shape[1]});
  if (a.shape[1] == 0) return f.full(shape, Scalar::zero(f.working()));
  Value result = f.new_result(f.working(), shape);
  f.add(Matmul{f.working()}, 0, {a, b}, {result});
  return result;
}

// With a row for each entry of the batch at each time.
Value sequence_rows(const Value& x) {
  return reshape(x, dims_of({x.shape[0] * x.shape[1], x.shape[2]}));
}

Value rows_as_sequence(const Value& rows, const Sweep& sweep) {
  return reshape(rows, dims_of({sweep.x.shape[0], sweep.x.shape[1], rows.shape[1]}));
}

// Any of the three may be absent, except `otherwise` if the other two are there.
Value where_live(const Value& is_live, const Value& value, const Term& otherwise) {
  return is_live && value ? where(is_live, value, otherwise) : value;
}

// The padding may hold anything, and a NaN there would reach the weights' gradient.
Value live_input_rows(const Sweep& sweep) {
  return sequence_rows(where_live(sweep.is_live, sweep.x, 0));
}

// A loop's states, as they are after its last turn.
CellState last_state(const LoopValues& all, const CellState& first, bool is_reversed) {
  const int64_t turns = all.states[0].shape[0];
  if (turns == 0) return first;
  const int64_t place = is_reversed ? 0 : turns - 1;
  return {at_place(all.states[0], place), at_place(all.states[1], place)};
}

// The sequence of the states that the steps began with.
Value states_before_steps(const Value& first, const Value& after, bool is_reversed) {
  const int64_t later = after.shape[0] - 1;
  if (later <= 0) return first.with_axis(0, after.shape[0]);
  Value before = after.formula->new_buffer(after.formula->working(), after.shape);
  fill(at_place(before, is_reversed ? later : 0), first);
  fill(before.sliced(0, is_reversed ? 0 : 1, later), after.sliced(0, is_reversed ? 1 : 0, later));
  return before;
}

Value gate_bias_slopes(const Value& rows) {
  return reshape(sum(rows, dims_of({0})), dims_of({rows.shape[1]}));
}

}  // namespace

Value at_place(const Value& x, int64_t place) {
  return x ? reshape(x.sliced(0, place, 1), part_of(x.shape, 1, x.rank())) : x;
}

void check_sweep_size(const Value& x, int64_t columns) {
  const int64_t width = std::max({columns, x.shape[2], int64_t{1}});
  if (count_of(std::array{std::max(x.shape[0], int64_t{1}), x.shape[1], width}) == INT64_MAX) {
    refuse("{} has shape {}, and the weights {} columns; the gates must stay under 2^63 elements",
           x.name, to_string(x.shape), columns);
  }
}

CellState store_sweep(const Sweep& sweep, const Value& y, const Activations& saved) {
  const SweepWeights& weights = sweep.weights;
  Value rows = sweep_product(live_input_rows(sweep), weights.input);
  rows = with_gate_bias(rows, weights.input_bias);
  // An LSTM only adds its two products, so it can take both biases for all steps at once.
  const bool is_lstm = sweep.cell == Cell::kLstm;
  if (is_lstm) rows = with_gate_bias(rows, weights.hidden_bias);
  const auto one_step = [&](const LoopValues& it) -> LoopValues {
    const CellState before = {it.states[0], it.states[1]};
    const Value& is_live = it.sequences[1];
    const Value from_hidden =
        with_gate_bias(sweep_product(before.h, it.constants[0]), it.constants[1]);
    const auto [gates, after, tanh_c] = cell_step(sweep.cell, it.sequences[0], from_hidden, before);
    std::vector<Value> kept;
    for (size_t i = 0; i < gates.size(); ++i) kept.push_back(saved.gates[i] ? gates[i] : Value());
    kept.push_back(saved.tanh_c ? tanh_c : Value());
    return {{where_live(is_live, after.h, before.h), where_live(is_live, after.c, before.c)}, kept};
  };
  const LoopValues all =
      loop(*rows.formula, sweep.x.shape[0], sweep.is_reversed,
           {{sweep.first.h, sweep.first.c},
            {rows_as_sequence(rows, sweep), sweep.is_live},
            {cast(weights.hidden, rows.dtype), is_lstm ? Value() : weights.hidden_bias}},
           one_step);
  fill(y, where_live(sweep.is_live, all.states[0], 0));
  fill(saved.state.h, all.states[0]);
  fill(saved.state.c, all.states[1]);
  for (size_t i = 0; i < saved.gates.size(); ++i) fill(saved.gates[i], all.sequences[i]);
  fill(saved.tanh_c, all.sequences.back());
  return last_state(all, sweep.first, sweep.is_reversed);
}

SweepSlopes sweep_backward(const Sweep& sweep, const Activations& saved, const Value& dy,
                           const CellState& last) {
  Formula& f = *sweep.x.formula;
  const bool is_lstm = sweep.cell == Cell::kLstm;
  const auto one_step = [&](const LoopValues& it) -> LoopValues {
    const CellState slopes = {it.states[0], it.states[1]};
    const std::vector<Value>& at = it.sequences;
    const Value& is_live = at[0];
    const Value dh = at[1] ? slopes.h + at[1] : slopes.h;
    const auto [of_input, of_hidden, direct] =
        cell_step_backward(sweep.cell, {{at[2], at[3], at[4], at[5]}, {}, at[6]}, {at[7], at[8]},
                           {where_live(is_live, dh, 0), where_live(is_live, slopes.c, 0)});
    const Value indirect = sweep_product(of_hidden, it.constants[0]);
    return {{where_live(is_live, direct.h ? indirect + direct.h : indirect, slopes.h),
             where_live(is_live, direct.c, slopes.c)},
            {of_input, is_lstm ? Value() : of_hidden}};
  };
  const Value h_before = states_before_steps(sweep.first.h, saved.state.h, sweep.is_reversed);
  const Value c_before =
      is_lstm ? states_before_steps(sweep.first.c, saved.state.c, sweep.is_reversed) : Value();
  const auto& [a, b, c, d] = saved.gates;
  const LoopValues all = loop(f, sweep.x.shape[0], !sweep.is_reversed,
                              {{last.h, last.c},
                               {sweep.is_live, dy, a, b, c, d, saved.tanh_c, h_before, c_before},
                               {cast(sweep.weights.hidden, f.working()).transposed()}},
                              one_step);

  const Value input_rows = sequence_rows(all.sequences[0]);
  const Value hidden_rows = is_lstm ? input_rows : sequence_rows(all.sequences[1]);
  const Value states = sequence_rows(h_before);
  const Value of_input_bias = gate_bias_slopes(input_rows);
  return {rows_as_sequence(sweep_product(input_rows, sweep.weights.input.transposed()), sweep),
          {sweep_product(live_input_rows(sweep).transposed(), input_rows),
           sweep_product(states.transposed(), hidden_rows), of_input_bias,
           is_lstm ? of_input_bias : gate_bias_slopes(hidden_rows)},
          last_state(all, last, !sweep.is_reversed)};
}

}  // namespace foothill::ops
