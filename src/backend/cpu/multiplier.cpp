// With few rows, a product is bound by reading b, so the kernels read it once where it lies: as dot
// products if its columns are dense, and as panels if its rows are. Otherwise a piece of b that
// fits the second-level cache is converted into panels, and serves all the rows.
#include "backend/cpu/multiplier.h"

#include <algorithm>
#include <cstring>

namespace foothill::cpu {
namespace {

using Packing = Product::Packing;
constexpr int64_t kFloatSize = sizeof(float);

// The length of equal pieces, as few as the limit allows, that are multiples of the unit.
int64_t even_piece(int64_t total, int64_t limit, int64_t unit) {
  return next_multiple(divide_up(total, divide_up(total, limit)), unit);
}

class Multiplier {
 public:
  Multiplier(const Machine& machine, const Factors& factors, ProductBuffers& buffers)
      : machine_(machine),
        kernels_(*machine.products),
        f_(factors),
        buffers_(buffers),
        compute_(factors.product.compute),
        size_(size_of(compute_)) {}

  void run() {
    const bool in_float = compute_ == DType::kFloat;
    if (in_float && f_.rows <= ProductBuffers::kFewRows && suits_dots()) return by_dots();
    const bool reads_in_place = in_float && f_.rows <= PanelKernels::kMostRows &&
                                f_.product.group == 0 && f_.b.has_dense_rows() &&
                                (kHalves.contains(f_.b.dtype) || f_.b.serves_as(compute_));
    const int64_t width = kernels_.panels[index_of(compute_)].width;
    const int64_t whole = f_.columns / width * width;
    int64_t done = 0;
    if (reads_in_place && whole > 0) {
      constexpr int64_t kLongRow = 2048;
      constexpr int64_t kStreams = 32;
      for (; done < whole; done += kLongRow) {
        by_panels(f_.part(0, f_.rows, done, std::min(kLongRow, whole - done)), kStreams, false);
      }
      done = whole;
    }
    if (done < f_.columns) by_packed_panels(f_.part(0, f_.rows, done, f_.columns - done));
  }

 private:
  [[nodiscard]] DType weight_dtype() const {
    return f_.product.packing != Packing::kNone ? DType::kInt4 : f_.b.dtype;
  }

  [[nodiscard]] bool suits_dots() const {
    constexpr int64_t kBlock = DotProducts::kBlock;
    const Product& product = f_.product;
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
    const int64_t depth = std::min(f_.depth, ProductBuffers::kMostDotDepth);
    int64_t most = kMostColumns;
    if (f_.product.group > 0) {
      constexpr int64_t kScales = sizeof(ProductBuffers::Panel) / kFloatSize;
      most = std::min(most, kScales / (depth / DotProducts::kBlock));
    }
    if (f_.rows > DotProducts::kMostRows) most = std::min(most, kWeightsInCache / depth);
    return even_piece(f_.columns, most / kUnit * kUnit, kUnit);
  }

  void by_dots() {
    constexpr int64_t kMostDepth = ProductBuffers::kMostDotDepth;
    const int64_t width = columns_for_dots();
    const bool packed = weight_dtype() == DType::kInt4;
    const DotKernels& kernels = kernels_.dots[index_of(weight_dtype())];
    const Rows sums = {buffers_.sums.data(), width * kFloatSize};
    Rows a{};
    for (int64_t column = 0; column < f_.columns; column += width) {
      const int64_t columns = std::min(width, f_.columns - column);
      const Matrix out = f_.out.from(0, column);
      std::memset(sums.data, 0, static_cast<size_t>(f_.rows * sums.pitch));
      if (f_.accumulates) copy_matrix(machine_, Matrix::of(sums, compute_), out, f_.rows, columns);
      for (int64_t k = 0; k < f_.depth; k += kMostDepth) {
        const int64_t depth = std::min(kMostDepth, f_.depth - k);
        if (column == 0 || f_.depth > kMostDepth) {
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

  void by_packed_panels(const Factors& all) {
    // Wider elements leave room for fewer.
    const int64_t most_columns = ProductBuffers::kMostColumns * kFloatSize / size_;
    const int64_t width =
        even_piece(all.columns, most_columns, kernels_.panels[index_of(compute_)].width);
    const int64_t height = even_piece(all.rows, ProductBuffers::kMostRows, 1);
    const int64_t depth = even_piece(all.depth, ProductBuffers::kMostDepth, DotProducts::kBlock);
    for (int64_t row = 0; row < all.rows; row += height) {
      for (int64_t column = 0; column < all.columns; column += width) {
        by_panels(all.part(row, std::min(height, all.rows - row), column,
                           std::min(width, all.columns - column)),
                  depth, true);
      }
    }
  }

  // The sums must fit their buffer.
  void by_panels(const Factors& f, int64_t most_depth, bool packs) {
    const PanelKernels& kernels = kernels_.panels[index_of(packs ? compute_ : f.b.dtype)];
    const int64_t panels = divide_up(f.columns, kernels.width);
    const bool is_direct = f.out.serves_as(compute_) && f.columns % kernels.width == 0;
    const Rows sums =
        is_direct ? f.out.rows() : Rows{buffers_.sums.data(), panels * kernels.width * size_};
    const Matrix staged = Matrix::of(sums, compute_);
    if (f.accumulates && !is_direct) {
      std::memset(sums.data, 0, static_cast<size_t>(f.rows * sums.pitch));
      copy_matrix(machine_, staged, f.out, f.rows, f.columns);
    }
    for (int64_t k = 0; k < f.depth; k += most_depth) {
      const int64_t depth = std::min(most_depth, f.depth - k);
      PanelProduct product = {{},
                              {},
                              {buffers_.panels.data(), kernels.width * size_},
                              depth * kernels.width * size_,
                              panels,
                              depth,
                              f.accumulates || k > 0};
      if (packs) {
        for (int64_t panel = 0; panel < panels; ++panel) {
          const int64_t column = panel * kernels.width;
          pack(f, {product.b.data + panel * product.panel_distance, product.b.pitch}, k, depth,
               column, std::min(kernels.width, f.columns - column));
        }
      } else {
        product.b = f.b.from(k, 0).rows();
        product.panel_distance = kernels.width * f.b.stride;
      }
      for (int64_t row = 0; row < f.rows; row += PanelKernels::kMostRows) {
        const int64_t height = std::min(PanelKernels::kMostRows, f.rows - row);
        product.out = {sums[row], sums.pitch};
        product.a = rows_of_a(f.a.from(row, k), height, depth);
        kernels.by_rows[static_cast<size_t>(height - 1)](product);
        if (is_direct || k + depth < f.depth) continue;
        copy_matrix(machine_, f.out.from(row, 0), staged.from(row, 0), height, f.columns);
      }
    }
  }

  // Some rows of 4-bit integers, as INT8. Each row has pairs of them, `stride` bytes apart.
  Matrix unpack(Matrix pairs, int64_t rows, int64_t length) {
    const int64_t count = divide_up(length, 2);
    const Rows result = {buffers_.unpacked.data(), 2 * count};
    const Rows bytes = pairs.has_dense_rows() ? pairs.rows() : Rows{buffers_.columns.data(), count};
    if (!pairs.has_dense_rows())
      copy_matrix(machine_, Matrix::of(bytes, pairs.dtype), pairs, rows, count);
    for (int64_t row = 0; row < rows; ++row) {
      const auto* __restrict from = reinterpret_cast<const int8_t*>(bytes[row]);
      auto* __restrict to = reinterpret_cast<int8_t*>(result[row]);
      for (int64_t i = 0; i < count; ++i) {
        to[2 * i] = static_cast<int8_t>(((from[i] & 15) ^ 8) - 8);
        to[2 * i + 1] = static_cast<int8_t>(from[i] >> 4);
      }
    }
    return Matrix::of(result, DType::kInt8);
  }

  void pack(const Factors& f, Rows panel, int64_t k, int64_t depth, int64_t column,
            int64_t columns) {
    if (columns * size_ < panel.pitch)
      std::memset(panel.data, 0, static_cast<size_t>(depth * panel.pitch));
    Matrix b;
    if (f.product.packing == Packing::kAlongDepth) {
      b = unpack(f.b.from(k / 2, column).transposed(), columns, depth).transposed();
    } else if (f.product.packing == Packing::kAlongColumns) {
      b = unpack(f.b.from(k, column / 2), depth, columns);
    } else {
      b = f.b.from(k, column);
    }
    // Converting comes before transposing, since it wants long runs.
    if (b.dtype != compute_ && b.transposed().has_dense_rows()) {
      const Matrix converted = Matrix::of({buffers_.columns.data(), depth * size_}, compute_);
      copy_matrix(machine_, converted, b.transposed(), columns, depth);
      b = converted.transposed();
    }
    copy_matrix(machine_, Matrix::of(panel, compute_), b, depth, columns);
    if (f.product.group > 0) dequantize(f, panel, k, depth, column, columns);
  }

  void dequantize(const Factors& f, Rows panel, int64_t k, int64_t depth, int64_t column,
                  int64_t columns) {
    const int64_t group = f.product.group;
    const int64_t first = k / group;
    const int64_t groups = (k + depth - 1) / group - first + 1;
    const auto read = [&](Matrix values, std::byte* buffer) -> Rows {
      if (values.data == nullptr) return {nullptr, 0};
      std::memset(buffer, 0, static_cast<size_t>(groups * panel.pitch));
      copy_matrix(machine_, Matrix::of({buffer, panel.pitch}, compute_), values.from(first, column),
                  groups, columns);
      return {buffer, panel.pitch};
    };
    const Rows scales = read(f.scales, buffers_.scales.data());
    const Rows offsets = read(f.offsets, buffers_.offsets.data());
    for (int64_t i = 0, row = 0; i < groups; ++i) {
      const int64_t rows = std::min(group - (k + row) % group, depth - row);
      kernels_.dequantize(reinterpret_cast<float*>(panel[row]), rows,
                          reinterpret_cast<float*>(scales[i]),
                          reinterpret_cast<float*>(offsets[i]));
      row += rows;
    }
  }

  const Machine& machine_;
  const ProductKernels& kernels_;
  const Factors& f_;
  ProductBuffers& buffers_;
  DType compute_;
  int64_t size_;
};

}  // namespace

Factors Factors::part(int64_t row, int64_t height, int64_t column, int64_t width) const {
  Factors result = *this;
  result.out = out.from(row, column);
  result.a = a.from(row, 0);
  result.b = b.from(0, product.packing == Packing::kAlongColumns ? column / 2 : column);
  result.rows = height;
  result.columns = width;
  result.scales = scales.from(0, column);
  result.offsets = offsets.from(0, column);
  return result;
}

void multiply(const Machine& machine, const Factors& factors, ProductBuffers& buffers) {
  Multiplier(machine, factors, buffers).run();
}

}  // namespace foothill::cpu
