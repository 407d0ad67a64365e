// Attention, a tile of queries at a time, with a softmax that is corrected as more keys arrive.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>

#include "backend/cpu/attention/scores.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

// The tile's queries and weighted sums follow these.
struct AttentionBuffers {
  MatmulBuffers product;
  alignas(kCacheLine) Scores::TileRow scores[Scores::kTileRows];
  std::array<RunningSoftmax, Scores::kTileRows> softmax;
};

// A row is one query of one head. The heads of a group share their keys, so they share a tile.
class AttentionTile {
 public:
  using Range = Scores::Range;

  AttentionTile(const Machine& machine, const Attention& attention, const PrimitiveStep& step,
                Addresses addresses, int64_t entry, Range heads, Range queries, std::byte* scratch)
      : machine_(machine),
        attention_(attention),
        step_(step),
        entry_(machine, attention, step, addresses, entry),
        heads_(heads),
        queries_(queries),
        rows_(heads.size() * queries.size()),
        depth_(step.inputs[Scores::kQuery].shape[0]),
        width_(step.outputs[0].shape[0]),
        buffers_(*reinterpret_cast<AttentionBuffers*>(scratch)),
        scaled_(reinterpret_cast<float*>(scratch + sizeof(AttentionBuffers))),
        sums_(scaled_ + rows_ * depth_) {}

  void run() {
    for (int64_t head = 0; head < heads_.size(); ++head) {
      copy_matrix(machine_, Scores::floats(scaled_ + first_row(head) * depth_, depth_),
                  of_head(step_.inputs[Scores::kQuery], head), queries_.size(), depth_);
    }
    for (int64_t i = 0; i < rows_ * depth_; ++i) scaled_[i] *= attention_.scale;
    std::fill_n(sums_, rows_ * width_, 0.0F);
    std::fill_n(buffers_.softmax.begin(), rows_, RunningSoftmax{Scores::kUnseen, 0});

    const int64_t keys = step_.inputs[Scores::kKey].shape[1];
    const int64_t end = std::min(keys, queries_.end + attention_.last);
    for (int64_t key = std::max<int64_t>(queries_.begin + attention_.first, 0); key < end;
         key += kTileKeys) {
      absorb({key, std::min(key + kTileKeys, end)});
    }
    finish();
  }

 private:
  static constexpr int64_t kTileKeys = Scores::kTileKeys;

  [[nodiscard]] int64_t first_row(int64_t head) const { return head * queries_.size(); }

  // A row for each of the tile's queries.
  [[nodiscard]] Matrix of_head(const ShapedView& view, int64_t head) const {
    return entry_.of_head(view, heads_.begin + head).from(queries_.begin, 0);
  }

  // Gives the part of the keys that any row sees.
  Range start_scores(Range keys) {
    const auto differs_by_head = [](const ShapedView& view) {
      return view.has_slot() && view.strides[2] != 0;
    };
    const bool each_head = differs_by_head(step_.inputs[Scores::kBias]) ||
                           differs_by_head(step_.inputs[Scores::kMask]);
    const int64_t started = each_head ? heads_.size() : 1;
    for (int64_t head = 0; head < started; ++head) {
      entry_.start(&buffers_.scores[first_row(head)], heads_.begin + head, queries_, keys);
    }
    const Range seen = entry_.seen_by(buffers_.scores, first_row(started), keys.size());
    for (int64_t row = first_row(started); row < rows_; ++row) {
      std::copy_n(&buffers_.scores[row - queries_.size()][seen.begin], seen.size(),
                  &buffers_.scores[row][seen.begin]);
    }
    return seen;
  }

  void absorb(Range keys) {
    const bool is_started = entry_.has_bias_or_mask();
    const Range seen = is_started ? start_scores(keys) : Range{0, keys.size()};
    if (seen.size() == 0) return;
    const Matrix scores = Scores::floats(&buffers_.scores[0][seen.begin], Scores::kPitch);
    const Matrix key =
        entry_.matrix_of(step_.inputs[Scores::kKey]).from(keys.begin + seen.begin, 0);
    const Matrix value =
        entry_.matrix_of(step_.inputs[Scores::kValue]).from(keys.begin + seen.begin, 0);
    multiply(machine_,
             {scores, Scores::floats(scaled_, depth_), key.transposed(), rows_, seen.size(), depth_,
              is_started},
             buffers_.product);
    for (int64_t row = 0; row < rows_; ++row) {
      const int64_t query = queries_.begin + row % queries_.size();
      if (!is_started) entry_.hide_outside_window(buffers_.scores[row], query, keys);
      machine_.rows->absorb_scores(buffers_.softmax[static_cast<size_t>(row)],
                                   &buffers_.scores[row][seen.begin], seen.size(),
                                   sums_ + row * width_, width_);
      if (!entry_.drops()) continue;
      entry_.drop(&buffers_.scores[row][seen.begin], heads_.begin + row / queries_.size(), query,
                  {keys.begin + seen.begin, keys.begin + seen.end});
    }
    multiply(machine_,
             {Scores::floats(sums_, width_), scores, value, rows_, width_, seen.size(), true},
             buffers_.product);
  }

  void finish() {
    for (int64_t row = 0; row < rows_; ++row) {
      const float sum = buffers_.softmax[static_cast<size_t>(row)].sum;
      float* sums = sums_ + row * width_;
      if (sum == 0) std::fill_n(sums, width_, 0.0F);
      const float factor = sum == 0 ? 0 : 1 / sum;
      for (int64_t i = 0; i < width_; ++i) sums[i] *= factor;
    }
    for (int64_t head = 0; head < heads_.size(); ++head) {
      copy_matrix(machine_, of_head(step_.outputs[0], head),
                  Scores::floats(sums_ + first_row(head) * width_, width_), queries_.size(),
                  width_);
    }
    write_statistic(step_.outputs[1],
                    [](RunningSoftmax it) { return it.maximum + std::log(it.sum); });
    write_statistic(step_.outputs[2], &RunningSoftmax::maximum);
    write_statistic(step_.outputs[3], &RunningSoftmax::sum);
  }

  template <class Statistic>
  void write_statistic(const ShapedView& view, Statistic statistic) {
    if (!view.has_slot()) return;
    std::ranges::transform(std::span(buffers_.softmax).first(static_cast<size_t>(rows_)),
                           buffers_.scores[0],
                           [&](RunningSoftmax it) { return std::invoke(statistic, it); });
    copy_matrix(machine_, entry_.matrix_of(view).from(heads_.begin, queries_.begin),
                Scores::floats(buffers_.scores[0], queries_.size()), heads_.size(),
                queries_.size());
  }

  const Machine& machine_;
  const Attention& attention_;
  const PrimitiveStep& step_;
  Scores entry_;
  Range heads_;
  Range queries_;
  int64_t rows_;
  int64_t depth_;  // of a query or a key
  int64_t width_;  // of a value
  AttentionBuffers& buffers_;
  float* scaled_;
  float* sums_;
};

}  // namespace

void run_primitive(const Machine& machine, const Attention& attention, const PrimitiveStep& step,
                   Addresses addresses) {
  const ShapedView& query = step.inputs[Scores::kQuery];
  const int64_t queries = query.shape[1];
  const int64_t heads = query.shape[2];
  const int64_t batch = step.batch_count();
  constexpr int64_t kBeyondAnyMemory = int64_t{1} << 40;
  const int64_t row_floats = std::min(query.shape[0], kBeyondAnyMemory) + step.outputs[0].shape[0];
  const int threads =
      team_for(machine.threads, 2 * static_cast<double>(batch * heads * queries) *
                                    static_cast<double>(step.inputs[Scores::kKey].shape[1]) *
                                    static_cast<double>(row_floats));

  int64_t tile_heads = std::min(heads, Scores::kTileRows);
  const int64_t tile_queries = even_piece(queries, Scores::kTileRows / tile_heads, 1);
  const int64_t query_tiles = divide_up(queries, tile_queries);
  while (tile_heads > 1 && batch * query_tiles * divide_up(heads, tile_heads) < threads) {
    tile_heads = divide_up(tile_heads, 2);
  }
  const int64_t head_tiles = divide_up(heads, tile_heads);
  const int64_t tiles = batch * head_tiles * query_tiles;
  const Scratch scratch(threads, int64_t{sizeof(AttentionBuffers)} + tile_heads * tile_queries *
                                                                         row_floats *
                                                                         int64_t{sizeof(float)});

  // Under a causal mask later queries take longer, so they go first, to whichever thread is free.
  std::atomic<int64_t> next = 0;
  parallel_for(threads, std::min<int64_t>(threads, tiles), [&](int worker, int64_t, int64_t) {
    for (int64_t tile = next++; tile < tiles; tile = next++) {
      const int64_t first_query = (query_tiles - 1 - tile % query_tiles) * tile_queries;
      const int64_t first_head = tile / query_tiles % head_tiles * tile_heads;
      AttentionTile(machine, attention, step, addresses, tile / query_tiles / head_tiles,
                    {first_head, std::min(first_head + tile_heads, heads)},
                    {first_query, std::min(first_query + tile_queries, queries)},
                    scratch.of(worker))
          .run();
    }
  });
}

}  // namespace foothill::cpu
