// A tile of the result is summed over slabs of the depth. For each slab, the tile's rows of the
// left factor are staged once. The right factor then comes in blocks of panels, each of which stays
// in the second-level cache while it meets all those rows, and the next is fetched.
#include "backend/cpu/matmul/blocks.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace foothill::cpu {
namespace {

class BlockMultiplier {
 public:
  BlockMultiplier(const Machine& machine, const BlockFactors& factors, MatmulBuffers& buffers)
      : machine_(machine),
        kernels_(*machine.products),
        factors_(factors),
        buffers_(buffers),
        size_(size_of(factors.compute)),
        in_pairs_(factors.are_bfloat16 && machine.multiplies_pairs),
        staged_(in_pairs_ ? DType::kBFloat16 : factors.compute),
        width_(kernels_.panels[index_of(factors.compute)].width),
        slab_(even_piece(factors.depth, MatmulBuffers::kMostDepth * kFloat / size_of(staged_), 32)),
        most_columns_(std::max<int64_t>(machine.panel_bytes / panel_bytes(slab_), 1) * width_) {}

  void run(const Submatrix& part) {
    const int64_t height = even_piece(part.rows, MatmulBuffers::kMostRows, PanelKernels::kMostRows);
    const int64_t width =
        even_piece(part.columns, MatmulBuffers::kMostColumns * kFloat / size_, width_);
    end_column_ = part.column + part.columns;
    for (int64_t row = 0; row < part.rows; row += height) {
      for (int64_t column = 0; column < part.columns; column += width) {
        tile_ = {part.row + row, std::min(height, part.rows - row), part.column + column,
                 std::min(width, part.columns - column)};
        run_tile();
      }
    }
  }

 private:
  static constexpr int64_t kFloat = sizeof(float);
  // Sums are started and written in strips of this many rows, which is enough to transpose.
  static constexpr int64_t kStripRows = 8 * PanelKernels::kMostRows;

  [[nodiscard]] int64_t kernel_depth(int64_t depth) const {
    return in_pairs_ ? divide_up(depth, 2) : depth;
  }
  [[nodiscard]] int64_t panel_bytes(int64_t depth) const {
    return kernel_depth(depth) * width_ * size_;
  }
  static int64_t padded(int64_t bytes) { return next_multiple(bytes, kCacheLine) | kCacheLine; }

  // A block of the right factor, within the tile.
  [[nodiscard]] Submatrix block_at(int64_t k, int64_t column) const {
    return {k, std::min(slab_, factors_.depth - k), column,
            std::min(block_columns_, tile_.column + tile_.columns - column)};
  }

  // It has no columns after the last.
  [[nodiscard]] Submatrix block_after(const Submatrix& block) const {
    const int64_t column = block.column + block.columns;
    if (column < tile_.column + tile_.columns) return block_at(block.row, column);
    if (block.row + slab_ < factors_.depth) return block_at(block.row + slab_, tile_.column);
    return {0, std::min(slab_, factors_.depth), column,
            std::min(block_columns_, end_column_ - column)};
  }

  void run_tile() {
    block_columns_ = even_piece(tile_.columns, most_columns_, width_);
    for (int64_t k = 0; k < factors_.depth; k += slab_) {
      stage_left({tile_.row, tile_.rows, k, std::min(slab_, factors_.depth - k)});
      for (int64_t column = 0; column < tile_.columns; column += block_columns_) {
        const Submatrix block = block_at(k, tile_.column + column);
        pack_right(block);
        look_ahead(block_after(block));
        multiply_by(block);
      }
    }
  }

  void stage_left(const Submatrix& part) {
    const int64_t length = part.columns * size_of(staged_);
    const Matrix place = Matrix::of({buffers_.a.data(), padded(length)}, staged_);
    const Matrix given = factors_.left(part, place);
    left_ = given.rows();
    if (!in_pairs_ && given.serves_as(staged_)) return;
    if (given.data != place.data) copy_matrix(machine_, place, given, part.rows, part.columns);
    left_ = place.rows();
    if (!in_pairs_) return;
    const int64_t lines = next_multiple(length, kCacheLine);
    for (int64_t row = 0; row < part.rows && length < lines; ++row)
      std::memset(left_[row] + length, 0, static_cast<size_t>(lines - length));
    left_exponent_ = kernels_.least_exponent(left_, part.rows, lines);
  }

  void pack_right(const Submatrix& block) {
    const int64_t bytes = panel_bytes(block.rows);
    std::byte* panel = buffers_.panels.data();
    for (int64_t column = 0; column < block.columns; column += width_, panel += bytes) {
      const Submatrix part = {block.row, block.rows, block.column + column,
                              std::min(width_, block.columns - column)};
      if (part.columns < width_) std::memset(panel, 0, static_cast<size_t>(bytes));
      if (in_pairs_) {
        pack_pairs(panel, part);
        continue;
      }
      const Matrix place = Matrix::of({panel, width_ * size_}, staged_);
      const Matrix given = factors_.right(part, place);
      if (given.data != panel)
        copy_to_panel(machine_, place, given, part.rows, part.columns, buffers_);
    }
  }

  void pack_pairs(std::byte* panel, const Submatrix& part) const {
    const Matrix place = Matrix::of({buffers_.columns.data(), width_ * size_of(staged_)}, staged_);
    Matrix given = factors_.right(part, place);
    int64_t done = 0;
    if (given.transposed().has_dense_rows() && !given.has_dense_rows()) {
      // In a dense column, each pair moves as if it were a float.
      copy_matrix(machine_, Matrix::of({panel, width_ * kFloat}, DType::kFloat),
                  {given.data, DType::kFloat, given.stride, kFloat}, part.rows / 2, part.columns);
      done = part.rows / 2 * 2;
      if (done == part.rows) return;
      given = given.from(done, 0);
    }
    if (!given.serves_as(staged_)) {
      copy_matrix(machine_, place, given, part.rows - done, part.columns);
      given = place;
    }
    kernels_.pair_rows(panel + done / 2 * width_ * kFloat, given.rows(), part.rows - done,
                       part.columns);
  }

  void look_ahead(Submatrix block) {
    lookahead_ = {};
    Matrix next = block.columns > 0 ? factors_.stored_right(block) : Matrix{};
    if (next.data == nullptr) return;
    if (!next.has_dense_rows()) {
      next = next.transposed();
      block = block.transposed();
    }
    if (!next.has_dense_rows()) return;
    const int64_t length = block.columns * next.stride;
    lookahead_ = {next.data, next.data + length, length, next.pitch, block.rows};
  }

  [[nodiscard]] const PanelKernels& kernels_for(const Submatrix& block) const {
    if (!in_pairs_) return kernels_.panels[index_of(staged_)];
    const int right_exponent = kernels_.least_exponent(
        {buffers_.panels.data(), 0}, 1, divide_up(block.columns, width_) * panel_bytes(block.rows));
    // A BFLOAT16 with the exponent field e is a multiple of 2^(e - 127 - 7). If every product is a
    // multiple of 2^-126, no sum of them is subnormal.
    constexpr int kLeastSum = 2 * (127 + 7) - 126;
    const bool is_safe = std::min(left_exponent_, right_exponent) > 0 &&
                         left_exponent_ + right_exponent >= kLeastSum;
    return is_safe ? kernels_.pairs : kernels_.careful_pairs;
  }

  // Where the sums of a strip wait. If they are done in one slab, all strips share one place.
  [[nodiscard]] Matrix buffer_for(const Submatrix& strip) const {
    const bool is_shared = factors_.depth <= slab_;
    const int64_t pitch = padded((is_shared ? strip.columns : tile_.columns) * size_);
    const Matrix all = Matrix::of({buffers_.sums.data(), pitch}, factors_.compute);
    return is_shared ? all : all.from(strip.row - tile_.row, strip.column - tile_.column);
  }

  void multiply_by(const Submatrix& block) {
    const PanelKernels& kernels = kernels_for(block);
    PanelProduct product = {.out = {},
                            .a = left_,
                            .b = {buffers_.panels.data(), width_ * size_},
                            .panel_distance = panel_bytes(block.rows),
                            .columns = block.columns,
                            .depth = kernel_depth(block.rows),
                            .accumulates = false,
                            .lookahead = &lookahead_};
    for (int64_t first = 0; first < tile_.rows; first += kStripRows) {
      const Submatrix strip = {tile_.row + first, std::min(kStripRows, tile_.rows - first),
                               block.column, block.columns};
      const Matrix result = factors_.result(strip);
      const Matrix sums = result.serves_as(factors_.compute) ? result : buffer_for(strip);
      const Matrix start = block.row == 0 ? factors_.start(strip) : sums;
      product.accumulates = start.data != nullptr;
      if (product.accumulates && start.data != sums.data)
        copy_matrix(machine_, sums, start, strip.rows, strip.columns);
      for (int64_t row = 0; row < strip.rows; row += PanelKernels::kMostRows) {
        product.out = sums.from(row, 0).rows();
        product.a.data = left_[first + row];
        const int64_t height = std::min(PanelKernels::kMostRows, strip.rows - row);
        kernels.by_rows[static_cast<size_t>(height - 1)](product);
      }
      if (sums.data == result.data || block.row + block.rows < factors_.depth) continue;
      result.data != nullptr ? copy_matrix(machine_, result, sums, strip.rows, strip.columns)
                             : factors_.write(strip, sums);
    }
  }

  const Machine& machine_;
  const MatmulKernels& kernels_;
  const BlockFactors& factors_;
  MatmulBuffers& buffers_;
  int64_t size_;  // of a sum
  bool in_pairs_;
  DType staged_;
  int64_t width_;         // of a panel
  int64_t slab_;          // its depth
  int64_t most_columns_;  // of a block
  int64_t end_column_ = 0;
  Submatrix tile_ = {};
  int64_t block_columns_ = 0;
  Rows left_ = {};
  int left_exponent_ = 0;
  Lookahead lookahead_;
};

}  // namespace

void multiply_in_blocks(const Machine& machine, const BlockFactors& factors, const Submatrix& part,
                        MatmulBuffers& buffers) {
  BlockMultiplier(machine, factors, buffers).run(part);
}

void copy_to_panel(const Machine& machine, Matrix panel, Matrix from, int64_t rows, int64_t columns,
                   MatmulBuffers& buffers) {
  // Converting comes before transposing, since it wants long runs.
  if (from.dtype != panel.dtype && from.transposed().has_dense_rows()) {
    const Matrix converted = Matrix::of({buffers.columns.data(), rows * panel.stride}, panel.dtype);
    copy_matrix(machine, converted, from.transposed(), columns, rows);
    from = converted.transposed();
  }
  copy_matrix(machine, panel, from, rows, columns);
}

ProductShares::ProductShares(const Machine& machine, int64_t rows, int64_t columns, int64_t batch,
                             int threads)
    : rows_(rows), columns_(columns) {
  constexpr int64_t kManyForEach = 8;
  const int64_t shares = batch >= kManyForEach * threads ? 1 : threads / std::gcd(batch, threads);
  const int64_t panel = machine.products->panels[index_of(DType::kFloat)].width;
  // Shares of one row of the grid stage the same rows, and those of one column pack the same
  // panels. Packing costs more, since rows can often be read where they lie.
  const auto cost = [&](int64_t across) {
    const int64_t height = divide_up(rows, shares / across);
    const int64_t width = next_multiple(divide_up(columns, across), panel / 2);
    return static_cast<double>(height + 16) * static_cast<double>(width + 4);
  };
  int64_t across = 1;
  for (int64_t other = 2; other <= shares; ++other) {
    if (cost(other) < cost(across)) across = other;
  }
  width_ = next_multiple(divide_up(columns, across), panel / 2);
  height_ = divide_up(rows, shares / across);
  across_ = divide_up(columns, width_);
}

Submatrix ProductShares::operator[](int64_t share) const {
  const int64_t row = share / across_ * height_;
  const int64_t column = share % across_ * width_;
  return {row, std::min(height_, rows_ - row), column, std::min(width_, columns_ - column)};
}

}  // namespace foothill::cpu
