// Stacks of LSTM and GRU layers, in one direction or two, with PyTorch's order of parameters.
#include <vector>

#include "ops/operator.h"
#include "ops/recurrent/sweep.h"

namespace foothill::ops {
namespace {

struct StackSettings {
  Value batch_sizes;
  bool has_biases;
  Integer layers;
  bool is_bidirectional;
  bool is_batch_first;
};

// The lists of what the forward pass saves, in the order of Activations. Some may be null.
struct SavedLists {
  std::array<const List*, 4> gates = {};
  const List* h = nullptr;
  const List* c = nullptr;
  const List* tanh_c = nullptr;
};

// Sweeps are numbered by layer, and within a layer the forward one comes first.
class LayerStack {
 public:
  LayerStack(Cell cell, const Value& input, const List& parameters, const StackSettings& settings)
      : f_(*input.formula),
        cell_(cell),
        settings_(settings),
        directions_(settings.is_bidirectional ? 2 : 1),
        sweeps_(checked_between(settings.layers, 1, kMaxListSize) * directions_),
        input_(input),
        parameters_(parameters) {
    if (std::ssize(parameters.value) != sweeps_ * parameters_per_sweep()) {
      refuse("{} has {} members; it must have {}, which is {} for each layer and direction",
             parameters.name, parameters.value.size(), sweeps_ * parameters_per_sweep(),
             parameters_per_sweep());
    }
    check_rank(parameters.value[1], 2, 2);
    size_ = parameters.value[1].shape[1];
    check_rank(input, is_packed() ? 2 : 3, is_packed() ? 2 : 3);
    if (is_packed()) check_batch_sizes();
    x_ = as_sequence(input);
    check_sweep_size(x_, saturated_product(gate_count(cell), size_));
    check_parameters();
    if (is_packed()) is_live_ = live_entries();
  }

  // Each of these is [sweeps, batch, hidden size]. The first state may be absent.
  void store_forward(const CellState& first, const Value& y, const CellState& last,
                     const SavedLists& saved) const {
    check_states(first);
    check_states(last);
    check_saved(saved);
    const Value output = checked_output(y);
    Value x = x_;
    for (int64_t layer = 0; layer < sweeps_; layer += directions_) {
      const Value to =
          layer + directions_ == sweeps_ ? output : f_.new_buffer(f_.working(), output.shape);
      for (int64_t i = layer; i < layer + directions_; ++i) {
        store_state(last, i, store_sweep(sweep(i, x, first), share_of(to, i), saved_by(saved, i)));
      }
      x = to;
    }
  }

  // `dy` and either part of `last` may be absent.
  void store_backward(const CellState& first, const SavedLists& saved, const Value& dy,
                      const CellState& last, const Value& dx, const CellState& d_first,
                      const List& d_parameters) const {
    for (const CellState* states : {&first, &last, &d_first}) check_states(*states);
    check_saved(saved);
    check_same_shape(dx, input_);
    check_same_size(d_parameters.name, d_parameters.value.size(), parameters_);
    for (size_t i = 0; i < d_parameters.value.size(); ++i)
      check_same_shape(d_parameters.value[i], parameters_.value[i]);
    Value slopes = checked_output(dy);
    for (int64_t layer = sweeps_ - directions_; layer >= 0; layer -= directions_) {
      const Value x = layer == 0 ? x_ : output_of_layer(*saved.h, layer - directions_);
      Value total;
      for (int64_t i = layer; i < layer + directions_; ++i) {
        const SweepSlopes it = sweep_backward(sweep(i, x, first), saved_by(saved, i),
                                              share_of(slopes, i), state_of(last, i));
        total = total ? total + it.x : it.x;
        store_state(d_first, i, it.first);
        const SweepWeights to = weights_of(d_parameters, i);
        fill(to.input, it.weights.input);
        fill(to.hidden, it.weights.hidden);
        fill(to.input_bias, it.weights.input_bias);
        fill(to.hidden_bias, it.weights.hidden_bias);
      }
      slopes = total;
    }
    fill(as_sequence(dx), slopes);
  }

 private:
  // Autograd may turn an absent tensor into an empty one.
  [[nodiscard]] bool is_packed() const {
    return settings_.batch_sizes && settings_.batch_sizes.count > 0;
  }
  [[nodiscard]] int64_t parameters_per_sweep() const { return settings_.has_biases ? 4 : 2; }
  [[nodiscard]] Dims sequence_shape(int64_t width) const {
    return dims_of({x_.shape[0], x_.shape[1], width});
  }

  // The input or its gradient, with time first.
  [[nodiscard]] Value as_sequence(const Value& x) const {
    if (!is_packed()) return settings_.is_batch_first ? x.moved(1, 0) : x;
    const int64_t length = settings_.batch_sizes.count;
    return x.split(0, length, x.shape[0] / length);
  }

  // The output or its gradient, likewise.
  [[nodiscard]] Value checked_output(const Value& y) const {
    Dims shape = sequence_shape(directions_ * size_);
    if (settings_.is_batch_first) std::swap(shape[0], shape[1]);
    check_shape(y, shape, "with the hidden size for each direction last");
    return settings_.is_batch_first ? y.moved(1, 0) : y;
  }

  void check_batch_sizes() const {
    const Value& sizes = settings_.batch_sizes;
    check_rank(sizes, 1, 1);
    if (input_.shape[0] % sizes.count == 0) return;
    refuse(
        "{} has {} rows, and {} has {} time steps; it must have the whole batch at each, with "
        "padding after a sequence's end",
        input_.name, input_.shape[0], sizes.name, sizes.count);
  }

  [[nodiscard]] Value live_entries() const {
    const Value sizes = settings_.batch_sizes.padded_to_rank(3);
    const int64_t batch = x_.shape[1];
    fault_if(map(kLogicalOr, {(sizes < 0), (sizes > batch)}), sizes.name,
             "has an entry that is negative, or larger than the batch");
    return f_.arange(batch).with_axis(1) < sizes;
  }

  void check_parameters() const {
    const int64_t rows = saturated_product(gate_count(cell_), size_);
    for (int64_t i = 0; const Value& parameter : parameters_.value) {
      const int64_t kind = i % parameters_per_sweep();
      const bool is_first_layer = i / parameters_per_sweep() < directions_;
      Dims shape = dims_of({rows});
      if (kind == 0)
        shape.push_back(is_first_layer ? x_.shape[2] : saturated_product(directions_, size_));
      if (kind == 1) shape.push_back(size_);
      if (parameter.shape != shape) {
        refuse("{}[{}] has shape {}; it must be {}, for {} features and a hidden size of {}",
               parameters_.name, i, to_string(parameter.shape), to_string(shape), x_.shape[2],
               size_);
      }
      ++i;
    }
  }

  void check_states(const CellState& states) const {
    for (const Value* state : {&states.h, &states.c}) {
      check_shape(*state, dims_of({sweeps_, x_.shape[1], size_}),
                  "the layers times the directions, the batch and the hidden size");
    }
  }

  void check_saved(const SavedLists& saved) const {
    const auto& [a, b, c, d] = saved.gates;
    for (const List* list : {a, b, c, d, saved.h, saved.c, saved.tanh_c}) {
      if (list == nullptr) continue;
      if (std::ssize(list->value) != sweeps_) {
        refuse("{} has {} members; it must have {}, one for each layer and direction", list->name,
               list->value.size(), sweeps_);
      }
      for (const Value& member : list->value)
        check_shape(member, sequence_shape(size_), "the time, the batch and the hidden size");
    }
  }

  [[nodiscard]] SweepWeights weights_of(const List& list, int64_t i) const {
    const Value* own = list.value.data() + i * parameters_per_sweep();
    return {own[0].transposed(), own[1].transposed(), settings_.has_biases ? own[2] : Value(),
            settings_.has_biases ? own[3] : Value()};
  }

  [[nodiscard]] CellState state_of(const CellState& states, int64_t i) const {
    const Dims shape = dims_of({x_.shape[1], size_});
    return {given_or_zeros(f_, at_place(states.h, i), shape),
            cell_ == Cell::kLstm ? given_or_zeros(f_, at_place(states.c, i), shape) : Value()};
  }

  static void store_state(const CellState& states, int64_t i, const CellState& state) {
    fill(at_place(states.h, i), state.h);
    fill(at_place(states.c, i), state.c);
  }

  static Activations saved_by(const SavedLists& saved, int64_t i) {
    const auto of = [&](const List* list) {
      return list != nullptr ? list->value[static_cast<size_t>(i)] : Value();
    };
    const auto& [a, b, c, d] = saved.gates;
    return {{of(a), of(b), of(c), of(d)}, {of(saved.h), of(saved.c)}, of(saved.tanh_c)};
  }

  [[nodiscard]] Sweep sweep(int64_t i, const Value& x, const CellState& first) const {
    return {
        cell_, x, weights_of(parameters_, i), state_of(first, i), is_live_, i % directions_ == 1};
  }

  // That sweep's columns of its layer's output.
  [[nodiscard]] Value share_of(const Value& y, int64_t i) const {
    return y.sliced(2, i % directions_ * size_, size_);
  }

  // `layer` is the number of its first sweep.
  [[nodiscard]] Value output_of_layer(const List& states, int64_t layer) const {
    const Value* own = states.value.data() + layer;
    if (directions_ == 1) return own[0];
    Value both = f_.new_buffer(f_.working(), sequence_shape(2 * size_));
    for (const int64_t i : {0, 1}) fill(share_of(both, i), own[i]);
    return both;
  }

  Formula& f_;
  Cell cell_;
  StackSettings settings_;
  int64_t directions_;
  int64_t sweeps_;
  int64_t size_ = 0;  // the hidden size
  const Value& input_;
  const List& parameters_;
  Value x_;
  Value is_live_;
};

CellState checked_lstm_states(const List& hx) {
  if (hx.value.empty()) return {};
  if (hx.value.size() != 2)
    refuse("{} has {} members; it must have 2, which are h and c", hx.name, hx.value.size());
  return {hx.value[0], hx.value[1]};
}

// No seed comes with it, and no mask is saved for the gradient, so it cannot be applied.
void check_unapplied_dropout(double chance) {
  if (!(chance >= 0 && chance <= 1)) refuse("dropout is {}; it must be from 0 to 1", chance);
}

}  // namespace

// PyTorch keeps a packed sequence's batch sizes on the host.
#define FOOTHILL_BATCH_SIZES             \
  (const aclTensor*, batchSizesOptional, \
   (Role{roles::kTensor, roles::kIndex, roles::kReadHostOrDevice, true}))

FOOTHILL_OPERATOR(LSTM, "?lstm",
                  "PyTorch's LSTM, with its last states; in training the lists get the activations "
                  "of each layer and direction; dropout is not applied",
                  summed(kFloats), IN(input), LIST(params), OPTIONAL(LIST(hx)),
                  FOOTHILL_BATCH_SIZES, NUMBER(bool, hasBiases), NUMBER(int64_t, numLayers),
                  NUMBER(double, dropout), NUMBER(bool, train), NUMBER(bool, bidirectional),
                  NUMBER(bool, batchFirst), OUT(output), OUT(hy), OUT(cy), OPTIONAL(LIST_OUT(iOut)),
                  OPTIONAL(LIST_OUT(jOut)), OPTIONAL(LIST_OUT(fOut)), OPTIONAL(LIST_OUT(oOut)),
                  OPTIONAL(LIST_OUT(hOut)), OPTIONAL(LIST_OUT(cOut)),
                  OPTIONAL(LIST_OUT(tanhCOut))) {
  check_unapplied_dropout(a.dropout);
  const SavedLists saved = {{&a.iOut, &a.fOut, &a.jOut, &a.oOut}, &a.hOut, &a.cOut, &a.tanhCOut};
  LayerStack(Cell::kLstm, a.input, a.params,
             {a.batchSizesOptional, a.hasBiases, a.numLayers, a.bidirectional, a.batchFirst})
      .store_forward(checked_lstm_states(a.hx), a.output, {a.hy, a.cy},
                     a.train ? saved : SavedLists());
}

FOOTHILL_OPERATOR(LstmBackward, "?lstm_backward",
                  "the gradients of LSTM, from the activations that it saved; a null gradient is 0",
                  summed(kFloats), IN(input), OPTIONAL(LIST(hx)), LIST(params), OPTIONAL(IN(dy)),
                  OPTIONAL(IN(dh)), OPTIONAL(IN(dc)), LIST(i), LIST(j), LIST(f), LIST(o), LIST(h),
                  LIST(c), LIST(tanhC), FOOTHILL_BATCH_SIZES, NUMBER(bool, hasBiases),
                  NUMBER(int64_t, numLayers), NUMBER(double, dropout), NUMBER(bool, train),
                  NUMBER(bool, bidirectional), NUMBER(bool, batchFirst),
                  OPTIONAL(FLAGS(outputMask)), OUT(dxOut), OUT(dhPrevOut), OUT(dcPrevOut),
                  LIST_OUT(dparamsOut)) {
  check_unapplied_dropout(a.dropout);
  if (!a.outputMask.value.empty()) {
    refuse("outputMask has {} entries; Foothill does not implement it, so it must be null",
           a.outputMask.value.size());
  }
  LayerStack(Cell::kLstm, a.input, a.params,
             {a.batchSizesOptional, a.hasBiases, a.numLayers, a.bidirectional, a.batchFirst})
      .store_backward(checked_lstm_states(a.hx), {{&a.i, &a.f, &a.j, &a.o}, &a.h, &a.c, &a.tanhC},
                      a.dy, {a.dh, a.dc}, a.dxOut, {a.dhPrevOut, a.dcPrevOut}, a.dparamsOut);
}

FOOTHILL_OPERATOR(GRU, "?gru",
                  "PyTorch's GRU, with its last states; in training the lists get the activations "
                  "of each layer and direction; dropout is not applied",
                  summed(kFloats), IN(input), LIST(params), OPTIONAL(IN(hx)), FOOTHILL_BATCH_SIZES,
                  NUMBER(bool, hasBiases), NUMBER(int64_t, numLayers), NUMBER(double, dropout),
                  NUMBER(bool, train), NUMBER(bool, bidirectional), NUMBER(bool, batchFirst),
                  OUT(output), OUT(hy), OPTIONAL(LIST_OUT(rOut)), OPTIONAL(LIST_OUT(zOut)),
                  OPTIONAL(LIST_OUT(nOut)), OPTIONAL(LIST_OUT(hnOut)), OPTIONAL(LIST_OUT(hOut))) {
  check_unapplied_dropout(a.dropout);
  const SavedLists saved = {{&a.rOut, &a.zOut, &a.nOut, &a.hnOut}, &a.hOut};
  LayerStack(Cell::kGru, a.input, a.params,
             {a.batchSizesOptional, a.hasBiases, a.numLayers, a.bidirectional, a.batchFirst})
      .store_forward({a.hx}, a.output, {a.hy}, a.train ? saved : SavedLists());
}

FOOTHILL_OPERATOR(GRUBackward, "?gru_backward",
                  "the gradients of GRU, from the activations that it saved; a null gradient is 0",
                  summed(kFloats), IN(input), LIST(params), OPTIONAL(IN(hx)), OPTIONAL(IN(dy)),
                  OPTIONAL(IN(dh)), LIST(r), LIST(z), LIST(n), LIST(hn), LIST(h),
                  FOOTHILL_BATCH_SIZES, NUMBER(bool, hasBiases), NUMBER(int64_t, numLayers),
                  NUMBER(bool, bidirectional), NUMBER(bool, batchFirst), OUT(dxOut), OUT(dhPrevOut),
                  LIST_OUT(dparamsOut)) {
  LayerStack(Cell::kGru, a.input, a.params,
             {a.batchSizesOptional, a.hasBiases, a.numLayers, a.bidirectional, a.batchFirst})
      .store_backward({a.hx}, {{&a.r, &a.z, &a.n, &a.hn}, &a.h}, a.dy, {a.dh}, a.dxOut,
                      {a.dhPrevOut}, a.dparamsOut);
}

#undef FOOTHILL_BATCH_SIZES

}  // namespace foothill::ops
