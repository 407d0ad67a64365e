// With few rows, a product is bound by reading b, so the kernels read it once where it lies: as dot
// products if its columns are dense, and as panels if its rows are. Any other is done in blocks.
#include "backend/cpu/matmul/multiplier.h"

#include <algorithm>
#include <cstring>

#include "backend/cpu/matmul/stored_factors.h"

namespace foothill::cpu {
namespace {

using Packing = Matmul::Packing;
constexpr int64_t kFloatSize = sizeof(float);

constexpr int64_t kMostRowsOfDots = 9;
constexpr int64_t kMostDotDepth = 8192;

class Multiplier {
 public:
  Multiplier(const Machine& machine, const Factors& factors, MatmulBuffers& buffers)
      : machine_(machine),
        kernels_(*machine.products),
        f_(factors),
        buffers_(buffers),
        compute_(factors.product.compute),
        size_(size_of(compute_)) {}

  void run() {
    const bool in_float = compute_ == DType::kFloat;
    if (in_float && f_.rows <= kMostRowsOfDots && suits_dots()) return by_dots();
    const bool reads_in_place = in_float && f_.rows <= PanelKernels::kMostRows &&
                                f_.product.group == 0 && f_.b.has_dense_rows() &&
                                (kHalves.contains(f_.b.dtype) || f_.b.serves_as(compute_));
    const int64_t width = kernels_.panels[index_of(compute_)].width;
    const int64_t whole = reads_in_place ? f_.columns / width * width : 0;
    constexpr int64_t kLongRow = 4096;
    for (int64_t done = 0; done < whole; done += kLongRow)
      by_panels_in_place(f_.part({0, f_.rows, done, std::min(kLongRow, whole - done)}));
    if (whole == f_.columns) return;
    multiply_in_blocks(machine_, StoredFactors(machine_, f_, buffers_),
                       {0, f_.rows, whole, f_.columns - whole}, buffers_);
  }

 private:
  [[nodiscard]] DType weight_dtype() const {
    return f_.product.packing != Packing::kNone ? DType::kInt4 : f_.b.dtype;
  }

  [[nodiscard]] bool suits_dots() const {
    constexpr int64_t kBlock = DotProducts::kBlock;
    const Matmul& product = f_.product;
    if (f_.b.pitch != size_of(f_.b.dtype) || product.packing == Packing::kAlongColumns)
      return false;
    if (product.group == 0) return kFloats.contains(f_.b.dtype);
    return f_.offsets.data == nullptr && f_.depth % kBlock == 0 &&
           (product.group % kBlock == 0 || product.group >= f_.depth);
  }

  // Columns [k, k + depth) of some rows of a, where they lie or in the buffer.
  Rows rows_of_a(Matrix a, int64_t rows, int64_t depth) {
    if (a.serves_as(compute_) && weight_dtype() != DType::kInt4) return a.rows();
    const Rows staged = {buffers_.a.data(), depth * size_};
    copy_matrix(machine_, Matrix::of(staged, compute_), a, rows, depth);
    return staged;
  }

  static void put_even_elements_first(Rows a, int64_t count) {
    constexpr size_t kBlock = DotProducts::kBlock;
    for (auto* block = reinterpret_cast<float*>(a.data); count > 0;
         count -= kBlock, block += kBlock) {
      std::array<float, kBlock> sorted;
      for (size_t i = 0; i < kBlock / 2; ++i) {
        sorted[i] = block[2 * i];
        sorted[kBlock / 2 + i] = block[2 * i + 1];
      }
      std::memcpy(block, sorted.data(), sizeof sorted);
    }
  }

  // One for each block of some columns.
  Rows scales_for_dots(int64_t column, int64_t columns, int64_t k, int64_t depth) {
    constexpr int64_t kBlock = DotProducts::kBlock;
    const int64_t blocks = depth / kBlock;
    const Rows result = {buffers_.scales.data(), blocks * kFloatSize};
    const Matrix to = Matrix::of(result, DType::kFloat);
    const int64_t group = f_.product.group;
    Matrix from = f_.scales.from(k / group, column).transposed();
    if (group == kBlock) {
      copy_matrix(machine_, to, from, columns, blocks);
      return result;
    }
    const int64_t groups = (k + depth - 1) / group - k / group + 1;
    const Rows distinct = {buffers_.offsets.data(), groups * kFloatSize};
    copy_matrix(machine_, Matrix::of(distinct, DType::kFloat), from, columns, groups);
    for (int64_t block = 0; block < blocks; ++block) {
      const int64_t own = (k + block * kBlock) / group - k / group;
      for (int64_t c = 0; c < columns; ++c) {
        std::memcpy(result[c] + block * kFloatSize, distinct[c] + own * kFloatSize, kFloatSize);
      }
    }
    return result;
  }

  // As many as the buffers hold; but if the rows take several passes, as stay in the cache.
  [[nodiscard]] int64_t columns_for_dots() const {
    constexpr int64_t kMostColumns = 4096;
    constexpr int64_t kWeightsInCache = 96 << 10;
    constexpr int64_t kUnit = DotProducts::kMostColumns;
    const int64_t depth = std::min(f_.depth, kMostDotDepth);
    int64_t most = kMostColumns;
    if (f_.product.group > 0) {
      constexpr int64_t kScales = sizeof(MatmulBuffers::Panel) / kFloatSize;
      most = std::min(most, kScales / (depth / DotProducts::kBlock));
    }
    if (f_.rows > DotProducts::kMostRows) most = std::min(most, kWeightsInCache / depth);
    return even_piece(f_.columns, most / kUnit * kUnit, kUnit);
  }

  void by_dots() {
    const int64_t width = columns_for_dots();
    const bool packed = weight_dtype() == DType::kInt4;
    const DotKernels& kernels = kernels_.dots[index_of(weight_dtype())];
    const Rows sums = {buffers_.sums.data(), width * kFloatSize};
    Rows a{};
    for (int64_t column = 0; column < f_.columns; column += width) {
      const int64_t columns = std::min(width, f_.columns - column);
      const Matrix out = f_.out.from(0, column);
      std::memset(sums.data, 0, static_cast<size_t>(f_.rows * sums.pitch));
      if (const Matrix start = f_.start().from(0, column); start.data != nullptr)
        copy_matrix(machine_, Matrix::of(sums, compute_), start, f_.rows, columns);
      for (int64_t k = 0; k < f_.depth; k += kMostDotDepth) {
        const int64_t depth = std::min(kMostDotDepth, f_.depth - k);
        if (column == 0 || f_.depth > kMostDotDepth) {
          a = rows_of_a(f_.a.from(0, k), f_.rows, depth);
          if (packed) put_even_elements_first(a, f_.rows * depth);
        }
        const Rows b = f_.b.from(packed ? k / 2 : k, column).transposed().rows();
        const Rows scales =
            f_.product.group > 0 ? scales_for_dots(column, columns, k, depth) : Rows{};
        for (int64_t row = 0; row < f_.rows; row += DotProducts::kMostRows) {
          const auto height = static_cast<size_t>(std::min(DotProducts::kMostRows, f_.rows - row));
          kernels[height - 1](
              {{sums[row], sums.pitch}, {a[row], a.pitch}, b, scales, columns, depth});
        }
      }
      copy_matrix(machine_, out, Matrix::of(sums, compute_), f_.rows, columns);
    }
  }

  // A few rows of b at a time, each of which is a stream that the core's prefetcher can follow.
  void by_panels_in_place(const Factors& f) {
    constexpr int64_t kStreams = 8;
    const PanelKernels& kernels = kernels_.panels[index_of(f.b.dtype)];
    const Matrix sums = Matrix::of({buffers_.sums.data(), f.columns * size_}, compute_);
    const bool has_start = f.start().data != nullptr;
    if (has_start) copy_matrix(machine_, sums, f.start(), f.rows, f.columns);
    // Narrow rows lie close together, and the sums had better stay in registers.
    const int64_t slab = kStreams * std::max<int64_t>(4096 / std::max<int64_t>(f.b.pitch, 64), 1);
    Lookahead none;
    for (int64_t k = 0; k < f.depth; k += slab) {
      const int64_t depth = std::min(slab, f.depth - k);
      kernels.by_rows[static_cast<size_t>(f.rows - 1)](
          {sums.rows(), rows_of_a(f.a.from(0, k), f.rows, depth), f.b.from(k, 0).rows(),
           kernels.width * f.b.stride, f.columns, depth, has_start || k > 0, &none});
    }
    copy_matrix(machine_, f.out, sums, f.rows, f.columns);
  }

  const Machine& machine_;
  const MatmulKernels& kernels_;
  const Factors& f_;
  MatmulBuffers& buffers_;
  DType compute_;
  int64_t size_;
};

}  // namespace

Factors Factors::part(const Submatrix& of_out) const {
  const auto [row, height, column, width] = of_out;
  Factors result = *this;
  result.out = out.from(row, column);
  result.addend = addend.from(row, column);
  result.a = a.from(row, 0);
  result.b = b.from(0, product.packing == Packing::kAlongColumns ? column / 2 : column);
  result.rows = height;
  result.columns = width;
  result.scales = scales.from(0, column);
  result.offsets = offsets.from(0, column);
  return result;
}

void multiply(const Machine& machine, const Factors& factors, MatmulBuffers& buffers) {
  Multiplier(machine, factors, buffers).run();
}

}  // namespace foothill::cpu
