// The gradient of attention, a tile of keys at a time. Each tile of weights is made again from its
// softmax's saved statistics, so none is stored. One thread takes a whole entry of the batch.
#include <algorithm>
#include <array>

#include "backend/cpu/attention/scores.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

class AttentionDifferentiator {
 public:
  // A tile's scaled keys, the sums of its keys' and values' gradients, and its scaled queries
  // follow these.
  struct Buffers {
    MatmulBuffers product;
    alignas(kCacheLine) Scores::TileRow weights[Scores::kTileRows];
    alignas(kCacheLine) Scores::TileRow slopes[Scores::kTileRows];
  };

  static int64_t scratch_size(const PrimitiveStep& step) {
    constexpr int64_t kBeyondAnyMemory = int64_t{1} << 40;
    const int64_t depth = std::min(step.inputs[Scores::kKey].shape[0], kBeyondAnyMemory);
    const int64_t width = std::min(step.inputs[Scores::kValue].shape[0], kBeyondAnyMemory);
    const int64_t rows = std::min(step.inputs[Scores::kQuery].shape[1], Scores::kTileRows);
    const int64_t floats = tile_keys(step) * (2 * depth + width) + rows * depth;
    return int64_t{sizeof(Buffers)} + floats * int64_t{sizeof(float)};
  }

  AttentionDifferentiator(const Machine& machine, const Attention& attention,
                          const PrimitiveStep& step, Addresses addresses, int64_t entry,
                          std::byte* scratch)
      : machine_(machine),
        attention_(attention),
        step_(step),
        entry_(machine, attention, step, addresses, entry),
        depth_(step.inputs[Scores::kKey].shape[0]),
        width_(step.inputs[Scores::kValue].shape[0]),
        buffers_(*reinterpret_cast<Buffers*>(scratch)),
        scaled_keys_(reinterpret_cast<float*>(scratch + sizeof(Buffers))),
        key_sums_(scaled_keys_ + tile_keys(step) * depth_),
        value_sums_(key_sums_ + tile_keys(step) * depth_),
        scaled_queries_(value_sums_ + tile_keys(step) * width_),
        statistics_{entry_.matrix_of(step.inputs[kMaxima]), entry_.matrix_of(step.inputs[kFactors]),
                    entry_.matrix_of(step.inputs[kDots])} {}

  void run() {
    const Axes& shape = step_.inputs[Scores::kQuery].shape;
    std::fill_n(key_sums_, depth_, 0.0F);
    for (int64_t head = 0; head < shape[2]; ++head) {
      copy_matrix(machine_, entry_.of_head(step_.outputs[0], head), Scores::floats(key_sums_, 0),
                  shape[1], depth_);
    }
    const int64_t keys = step_.inputs[Scores::kKey].shape[1];
    for (int64_t key = 0; key < keys; key += Scores::kTileKeys) {
      run_keys({key, std::min(key + Scores::kTileKeys, keys)});
    }
  }

 private:
  using Range = Scores::Range;
  enum Input : size_t { kSlopes = Scores::kKept + 1, kMaxima, kFactors, kDots };

  static int64_t tile_keys(const PrimitiveStep& step) {
    return std::min(step.inputs[Scores::kKey].shape[1], Scores::kTileKeys);
  }

  void scale(float* numbers, int64_t count) const {
    const float factor = attention_.scale;
    for (int64_t i = 0; i < count; ++i) numbers[i] *= factor;
  }

  void run_keys(Range keys) {
    const auto tile_of = [&](const ShapedView& view) {
      return entry_.matrix_of(view).from(keys.begin, 0);
    };
    copy_matrix(machine_, Scores::floats(scaled_keys_, depth_), tile_of(step_.inputs[Scores::kKey]),
                keys.size(), depth_);
    scale(scaled_keys_, keys.size() * depth_);
    std::fill_n(key_sums_, keys.size() * depth_, 0.0F);
    std::fill_n(value_sums_, keys.size() * width_, 0.0F);

    const Axes& shape = step_.inputs[Scores::kQuery].shape;
    const int64_t first = std::max<int64_t>(keys.begin - attention_.last, 0);
    const int64_t end = std::min(shape[1], keys.end - attention_.first);
    const int64_t height = even_piece(std::max<int64_t>(end - first, 1), Scores::kTileRows, 1);
    for (int64_t head = 0; head < shape[2]; ++head) {
      for (int64_t query = first; query < end; query += height) {
        run_tile(head, {query, std::min(query + height, end)}, keys);
      }
    }

    copy_matrix(machine_, tile_of(step_.outputs[1]), Scores::floats(key_sums_, depth_), keys.size(),
                depth_);
    copy_matrix(machine_, tile_of(step_.outputs[2]), Scores::floats(value_sums_, width_),
                keys.size(), width_);
  }

  void run_tile(int64_t head, Range queries, Range tile) {
    const int64_t rows = queries.size();
    const bool is_started = entry_.has_bias_or_mask();
    if (is_started) entry_.start(buffers_.weights, head, queries, tile);
    const Range seen = is_started ? entry_.seen_by(buffers_.weights, rows, tile.size())
                                  : entry_.in_window(queries, tile);
    if (seen.size() == 0) return;
    const Range keys = {tile.begin + seen.begin, tile.begin + seen.end};
    const auto rows_of = [&](const ShapedView& view) {
      return entry_.of_head(view, head).from(queries.begin, 0);
    };
    // The scores must round as in the forward pass, or the weights would not fit its statistics.
    const Matrix query = Scores::floats(scaled_queries_, depth_);
    copy_matrix(machine_, query, rows_of(step_.inputs[Scores::kQuery]), rows, depth_);
    scale(scaled_queries_, rows * depth_);
    const Matrix upstream = rows_of(step_.inputs[kSlopes]);
    const Matrix key = entry_.matrix_of(step_.inputs[Scores::kKey]).from(keys.begin, 0);
    const Matrix scaled_key = Scores::floats(scaled_keys_, depth_).from(seen.begin, 0);
    const Matrix value = entry_.matrix_of(step_.inputs[Scores::kValue]).from(keys.begin, 0);
    const Matrix weights = Scores::floats(&buffers_.weights[0][seen.begin], Scores::kPitch);
    const Matrix slopes = Scores::floats(buffers_.slopes[0], Scores::kPitch);
    const auto product = [&](const Factors& factors) {
      multiply(machine_, factors, buffers_.product);
    };

    product({weights, query, key.transposed(), rows, keys.size(), depth_, is_started});
    product({slopes, upstream, value.transposed(), rows, keys.size(), width_});
    for (int64_t row = 0; row < rows; ++row) {
      float* scores = &buffers_.weights[row][seen.begin];
      if (!is_started) entry_.hide_outside_window(scores, queries.begin + row, keys);
      pass_softmax(scores, buffers_.slopes[row], head, queries.begin + row, keys);
    }
    product({Scores::floats(value_sums_, width_).from(seen.begin, 0), weights.transposed(),
             upstream, keys.size(), width_, rows, true});
    product({Scores::floats(key_sums_, depth_).from(seen.begin, 0), slopes.transposed(), query,
             keys.size(), depth_, rows, true});
    product({rows_of(step_.outputs[0]), slopes, scaled_key, rows, depth_, keys.size(), true});
  }

  // One query's scores become its weights after dropout, and their gradient that of the scores.
  void pass_softmax(float* __restrict weights, float* __restrict slopes, int64_t head,
                    int64_t query, Range keys) const {
    const auto statistic = [&](Input input) {
      const std::byte* data = statistics_[input - kMaxima].from(head, query).data;
      return data != nullptr ? load_element<float>(data) : 0.0F;
    };
    machine_.rows->weigh_scores(weights, keys.size(), statistic(kMaxima), statistic(kFactors));
    if (entry_.drops()) entry_.drop(slopes, head, query, keys);
    const float dot = statistic(kDots);
    for (int64_t i = 0; i < keys.size(); ++i) slopes[i] = weights[i] * (slopes[i] - dot);
    if (entry_.drops()) entry_.drop(weights, head, query, keys);

    const Matrix of_bias = entry_.of_head(step_.outputs[3], head).from(query, keys.begin);
    for (int64_t i = 0; i < keys.size() && of_bias.data != nullptr; ++i) {
      std::byte* sum = of_bias.from(0, i).data;
      store_element(sum, load_element<float>(sum) + slopes[i]);
    }
  }

  const Machine& machine_;
  const Attention& attention_;
  const PrimitiveStep& step_;
  Scores entry_;
  int64_t depth_;  // of a query or a key
  int64_t width_;  // of a value
  Buffers& buffers_;
  float* scaled_keys_;
  float* key_sums_;
  float* value_sums_;
  float* scaled_queries_;
  std::array<Matrix, 3> statistics_;
};

}  // namespace

void run_primitive(const Machine& machine, const AttentionGradient& gradient,
                   const PrimitiveStep& step, Addresses addresses) {
  const int64_t batch = step.batch_count();
  const double work = 8 * static_cast<double>(batch) *
                      static_cast<double>(step.own_count(step.inputs[Scores::kQuery])) *
                      static_cast<double>(step.inputs[Scores::kKey].shape[1]);
  // Entries that share a bias would race to add to its gradient.
  const ShapedView& of_bias = step.outputs[3];
  const bool shares =
      of_bias.has_slot() && std::count(of_bias.strides.begin() + 3, of_bias.strides.end(), 0) > 0;
  const int threads = shares ? 1 : team_for(machine.threads, work);
  const Scratch scratch(threads, AttentionDifferentiator::scratch_size(step));
  parallel_for(threads, batch, [&](int worker, int64_t begin, int64_t end) {
    for (; begin < end; ++begin) {
      AttentionDifferentiator(machine, gradient.forward, step, addresses, begin, scratch.of(worker))
          .run();
    }
  });
}

}  // namespace foothill::cpu
