// Attention, a tile of queries at a time, with a softmax that is corrected as more keys arrive.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "backend/cpu/multiplier.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

// A row is one query of one head. The heads of a group share their keys, so they share a tile.
constexpr int64_t kTileRows = 144;
constexpr int64_t kTileKeys = 256;
constexpr float kUnseen = -std::numeric_limits<float>::infinity();

// The tile's queries and weighted sums follow these.
struct AttentionBuffers {
  ProductBuffers product;
  alignas(kCacheLine) float scores[kTileRows][kTileKeys];
  std::array<RunningSoftmax, kTileRows> softmax;
};

struct Range {
  [[nodiscard]] int64_t size() const { return end - begin; }

  int64_t begin;
  int64_t end;
};

class AttentionTile {
 public:
  AttentionTile(const Machine& machine, const Attention& attention, const BlockStep& step,
                Addresses addresses, const Odometer& entry, Range heads, Range queries,
                std::byte* scratch)
      : machine_(machine),
        attention_(attention),
        step_(step),
        addresses_(addresses),
        entry_(entry),
        heads_(heads),
        queries_(queries),
        rows_(heads.size() * queries.size()),
        depth_(step.inputs[0].shape[0]),
        width_(step.outputs[0].shape[0]),
        buffers_(*reinterpret_cast<AttentionBuffers*>(scratch)),
        scaled_(reinterpret_cast<float*>(scratch + sizeof(AttentionBuffers))),
        sums_(scaled_ + rows_ * depth_) {}

  void run() {
    for (int64_t head = 0; head < heads_.size(); ++head) {
      copy_matrix(machine_, floats(scaled_ + first_row(head) * depth_, depth_),
                  of_head(step_.inputs[0], head), queries_.size(), depth_);
    }
    for (int64_t i = 0; i < rows_ * depth_; ++i) scaled_[i] *= attention_.scale;
    std::fill_n(sums_, rows_ * width_, 0.0F);
    std::fill_n(buffers_.softmax.begin(), rows_, RunningSoftmax{kUnseen, 0});

    const int64_t keys = step_.inputs[1].shape[1];
    const int64_t end = std::min(keys, queries_.end + attention_.last);
    for (int64_t key = std::max<int64_t>(queries_.begin + attention_.first, 0); key < end;
         key += kTileKeys) {
      absorb({key, std::min(key + kTileKeys, end)});
    }
    finish();
  }

 private:
  static Matrix floats(float* data, int64_t pitch) {
    return Matrix::of({reinterpret_cast<std::byte*>(data), pitch * int64_t{sizeof(float)}},
                      DType::kFloat);
  }

  [[nodiscard]] int64_t first_row(int64_t head) const { return head * queries_.size(); }

  [[nodiscard]] Matrix matrix_of(const Block& block) const {
    return Matrix::of(block, entry_.address_in(block, addresses_));
  }

  // A row for each of the tile's queries.
  [[nodiscard]] Matrix of_head(const Block& block, int64_t head) const {
    Matrix result = matrix_of(block).from(queries_.begin, 0);
    if (result.data != nullptr) result.data += (heads_.begin + head) * block.strides[2];
    return result;
  }

  // Starts one head's scores as their bias, and -inf where a query does not see a key.
  void start_scores(int64_t head, Range keys) {
    const Matrix bias = of_head(step_.inputs[3], head).from(0, keys.begin);
    const Matrix mask = of_head(step_.inputs[4], head).from(0, keys.begin);
    float(*scores)[kTileKeys] = &buffers_.scores[first_row(head)];
    if (bias.data != nullptr) {
      copy_matrix(machine_, floats(scores[0], kTileKeys), bias, queries_.size(), keys.size());
    }
    for (int64_t query = 0; query < queries_.size(); ++query) {
      float* row = scores[query];
      if (bias.data == nullptr) std::fill_n(row, keys.size(), 0.0F);
      for (int64_t key = 0; key < keys.size() && mask.data != nullptr; ++key) {
        // NOLINTNEXTLINE(bugprone-narrowing-conversions): it takes infinity to be out of range
        row[key] = *mask.from(query, key).data != std::byte{0} ? kUnseen : row[key];
      }
      const int64_t diagonal = queries_.begin + query - keys.begin;
      const auto within = [&](int64_t key) {
        return row + std::clamp<int64_t>(key, 0, keys.size());
      };
      std::fill(row, within(diagonal + attention_.first), kUnseen);
      std::fill(within(diagonal + attention_.last + 1), row + keys.size(), kUnseen);
    }
  }

  // The part of the tile's keys that any of its first rows sees, widened to whole panels.
  [[nodiscard]] Range seen_by(int64_t rows, int64_t keys) const {
    std::array<uint32_t, kTileKeys> differs{};
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t key = 0; key < keys; ++key) {
        differs[static_cast<size_t>(key)] |=
            std::bit_cast<uint32_t>(buffers_.scores[row][key]) ^ std::bit_cast<uint32_t>(kUnseen);
      }
    }
    Range seen = {0, keys};
    while (seen.size() > 0 && differs[static_cast<size_t>(seen.end - 1)] == 0) --seen.end;
    while (seen.size() > 0 && differs[static_cast<size_t>(seen.begin)] == 0) ++seen.begin;
    if (seen.size() == 0) return seen;
    const int64_t unit = machine_.products->panels[index_of(DType::kFloat)].width;
    return {seen.begin / unit * unit, std::min(next_multiple(seen.end, unit), keys)};
  }

  void absorb(Range keys) {
    const auto differs_by_head = [](const Block& block) {
      return block.has_slot() && block.strides[2] != 0;
    };
    const bool each_head = differs_by_head(step_.inputs[3]) || differs_by_head(step_.inputs[4]);
    const int64_t started = each_head ? heads_.size() : 1;
    for (int64_t head = 0; head < started; ++head) start_scores(head, keys);
    const Range seen = seen_by(first_row(started), keys.size());
    if (seen.size() == 0) return;
    for (int64_t row = first_row(started); row < rows_; ++row) {
      std::copy_n(&buffers_.scores[row - queries_.size()][seen.begin], seen.size(),
                  &buffers_.scores[row][seen.begin]);
    }

    const Matrix scores = floats(&buffers_.scores[0][seen.begin], kTileKeys);
    const Matrix key = matrix_of(step_.inputs[1]).from(keys.begin + seen.begin, 0);
    const Matrix value = matrix_of(step_.inputs[2]).from(keys.begin + seen.begin, 0);
    multiply(machine_,
             {scores, floats(scaled_, depth_), key.transposed(), rows_, seen.size(), depth_, true},
             buffers_.product);
    for (int64_t row = 0; row < rows_; ++row) {
      machine_.rows->absorb_scores(buffers_.softmax[static_cast<size_t>(row)],
                                   &buffers_.scores[row][seen.begin], seen.size(),
                                   sums_ + row * width_, width_);
    }
    multiply(machine_, {floats(sums_, width_), scores, value, rows_, width_, seen.size(), true},
             buffers_.product);
  }

  void finish() {
    const Block& log_sums = step_.outputs[1];
    float* logarithms = buffers_.scores[0];
    for (int64_t row = 0; row < rows_; ++row) {
      const auto [maximum, sum] = buffers_.softmax[static_cast<size_t>(row)];
      float* sums = sums_ + row * width_;
      if (sum == 0) std::fill_n(sums, width_, 0.0F);
      const float factor = sum == 0 ? 0 : 1 / sum;
      for (int64_t i = 0; i < width_; ++i) sums[i] *= factor;
      if (log_sums.has_slot()) logarithms[row] = maximum + std::log(sum);
    }
    for (int64_t head = 0; head < heads_.size(); ++head) {
      copy_matrix(machine_, of_head(step_.outputs[0], head),
                  floats(sums_ + first_row(head) * width_, width_), queries_.size(), width_);
    }
    if (!log_sums.has_slot()) return;
    copy_matrix(machine_, matrix_of(log_sums).from(heads_.begin, queries_.begin),
                floats(logarithms, queries_.size()), heads_.size(), queries_.size());
  }

  const Machine& machine_;
  const Attention& attention_;
  const BlockStep& step_;
  Addresses addresses_;
  const Odometer& entry_;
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

void run_primitive(const Machine& machine, const Attention& attention, const BlockStep& step,
                   Addresses addresses) {
  const Block& query = step.inputs[0];
  const int64_t queries = query.shape[1];
  const int64_t heads = query.shape[2];
  const int64_t batch = step.batch_count();
  constexpr int64_t kBeyondAnyMemory = int64_t{1} << 40;
  const int64_t row_floats = std::min(query.shape[0], kBeyondAnyMemory) + step.outputs[0].shape[0];
  const int threads = team_for(machine.threads, 2 * static_cast<double>(batch * heads * queries) *
                                                    static_cast<double>(step.inputs[1].shape[1]) *
                                                    static_cast<double>(row_floats));

  int64_t tile_heads = std::min(heads, kTileRows);
  const int64_t tile_queries = std::min(queries, kTileRows / tile_heads);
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
      const Odometer entry(step.batch, tile / query_tiles / head_tiles);
      AttentionTile(machine, attention, step, addresses, entry,
                    {first_head, std::min(first_head + tile_heads, heads)},
                    {first_query, std::min(first_query + tile_queries, queries)},
                    scratch.of(worker))
          .run();
    }
  });
}

}  // namespace foothill::cpu
