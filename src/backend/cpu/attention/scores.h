// What attention and its gradient share: the operands of one entry of the batch, and how a tile of
// scores starts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "backend/cpu/matmul/multiplier.h"

namespace foothill::cpu {

class Scores {
 public:
  static constexpr int64_t kTileRows = 144;
  static constexpr int64_t kTileKeys = 256;
  static constexpr float kUnseen = -std::numeric_limits<float>::infinity();
  static constexpr int64_t kPitch = kTileKeys + MatmulBuffers::kPadding;
  using TileRow = float[kPitch];

  enum Input : size_t { kQuery, kKey, kValue, kBias, kMask, kKept };

  struct Range {
    [[nodiscard]] int64_t size() const { return end - begin; }

    int64_t begin;
    int64_t end;
  };

  Scores(const Machine& machine, const Attention& attention, const PrimitiveStep& step,
         Addresses addresses, int64_t entry)
      : machine_(machine),
        attention_(attention),
        step_(step),
        addresses_(addresses),
        entry_(entry),
        position_(step.batch, entry) {}

  static Matrix floats(float* data, int64_t pitch) {
    return Matrix::of({reinterpret_cast<std::byte*>(data), pitch * int64_t{sizeof(float)}},
                      DType::kFloat);
  }

  [[nodiscard]] Matrix matrix_of(const ShapedView& view) const {
    return Matrix::of(view, position_.address_in(view, addresses_));
  }

  // A row for each query.
  [[nodiscard]] Matrix of_head(const ShapedView& view, int64_t head) const {
    Matrix result = matrix_of(view);
    if (result.data != nullptr) result.data += head * view.strides[2];
    return result;
  }

  [[nodiscard]] bool drops() const { return step_.inputs[kKept].has_slot(); }

  // Whether scores must be started before the product is added to them.
  [[nodiscard]] bool has_bias_or_mask() const {
    return step_.inputs[kBias].has_slot() || step_.inputs[kMask].has_slot();
  }

  // Sets one query's scores to -inf for the keys that are too far before or after it.
  void hide_outside_window(float* row, int64_t query, Range keys) const {
    const auto within = [&](int64_t distance) {
      return row + std::clamp<int64_t>(query + distance - keys.begin, 0, keys.size());
    };
    std::fill(row, within(attention_.first), kUnseen);
    std::fill(within(attention_.last + 1), row + keys.size(), kUnseen);
  }

  // The part of a tile's keys that the window of any of those queries covers.
  [[nodiscard]] Range in_window(Range queries, Range keys) const {
    const auto within = [&](int64_t key) {
      return std::clamp<int64_t>(key - keys.begin, 0, keys.size());
    };
    const int64_t begin = within(queries.begin + attention_.first);
    return {begin, std::max(begin, within(queries.end + attention_.last))};
  }

  // Starts one head's scores as their bias, and -inf where a query does not see a key.
  void start(TileRow* scores, int64_t head, Range queries, Range keys) const {
    const Matrix bias = of_head(step_.inputs[kBias], head).from(queries.begin, keys.begin);
    const Matrix mask = of_head(step_.inputs[kMask], head).from(queries.begin, keys.begin);
    if (bias.data != nullptr) {
      copy_matrix(machine_, floats(scores[0], kPitch), bias, queries.size(), keys.size());
    }
    for (int64_t query = 0; query < queries.size(); ++query) {
      float* row = scores[query];
      if (bias.data == nullptr) std::fill_n(row, keys.size(), 0.0F);
      if (mask.data != nullptr) hide_masked(row, mask.from(query, 0), keys.size());
      hide_outside_window(row, queries.begin + query, keys);
    }
  }

  // The part of a tile's keys that any of its first rows sees, widened to whole panels.
  [[nodiscard]] Range seen_by(const TileRow* scores, int64_t rows, int64_t keys) const {
    std::array<uint32_t, kTileKeys> differs{};
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t key = 0; key < keys; ++key) {
        differs[static_cast<size_t>(key)] |=
            std::bit_cast<uint32_t>(scores[row][key]) ^ std::bit_cast<uint32_t>(kUnseen);
      }
    }
    Range seen = {0, keys};
    while (seen.size() > 0 && differs[static_cast<size_t>(seen.end - 1)] == 0) --seen.end;
    while (seen.size() > 0 && differs[static_cast<size_t>(seen.begin)] == 0) ++seen.begin;
    if (seen.size() == 0) return seen;
    const int64_t unit = machine_.products->panels[index_of(DType::kFloat)].width;
    return {seen.begin / unit * unit, std::min(next_multiple(seen.end, unit), keys)};
  }

  // Applies dropout to one query's numbers for those keys.
  void drop(float* row, int64_t head, int64_t query, Range keys) const {
    static constexpr auto kIsKept = [] {
      std::array<std::array<float, 8>, 256> table{};
      for (size_t i = 0; i < 8 * table.size(); ++i)
        table[i / 8][i % 8] = static_cast<float>((i / 8 >> i % 8) & 1);
      return table;
    }();
    const ShapedView& kept = step_.inputs[kKept];
    const Axes& shape = step_.inputs[kQuery].shape;
    const auto* bytes = reinterpret_cast<const uint8_t*>(addresses_[kept.slot] + kept.offset);
    const float factor = attention_.kept_factor;
    int64_t bit =
        ((entry_ * shape[2] + head) * shape[1] + query) * step_.inputs[kKey].shape[1] + keys.begin;
    for (const int64_t end = bit + keys.size(); bit < end;) {
      const std::array<float, 8> is_kept = kIsKept[bytes[bit / 8]];
      if (bit % 8 != 0 || end - bit < 8) {
        *row++ *= is_kept[bit++ % 8] * factor;
        continue;
      }
      for (const float one_or_zero : is_kept) *row++ *= one_or_zero * factor;
      bit += 8;
    }
  }

 private:
  static void hide_masked(float* __restrict row, Matrix mask, int64_t keys) {
    const auto hide = [&](auto stride) {
      for (int64_t key = 0; key < keys; ++key) {
        // NOLINTNEXTLINE(bugprone-narrowing-conversions): it takes infinity to be out of range
        row[key] = mask.data[key * stride] != std::byte{0} ? kUnseen : row[key];
      }
    };
    // With a constant stride, the compiler can use vectors.
    mask.stride == 1 ? hide(std::integral_constant<int64_t, 1>()) : hide(mask.stride);
  }

  const Machine& machine_;
  const Attention& attention_;
  const PrimitiveStep& step_;
  Addresses addresses_;
  int64_t entry_;
  Odometer position_;
};

}  // namespace foothill::cpu
