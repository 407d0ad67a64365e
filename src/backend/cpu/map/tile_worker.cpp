#include "backend/cpu/map/tile_worker.h"

#include <algorithm>
#include <utility>

namespace foothill::cpu {
namespace {

class TileWorker {
 public:
  TileWorker(const Machine& machine, const MapStep& step, const Tiling& tiling,
             TileBuffers* buffers)
      : move_(*machine.move), step_(step), tiling_(tiling), buffers_(buffers) {}

  void run(int64_t begin, int64_t end) {
    if (begin > 0) seek(begin);
    for (int64_t tile = begin; tile < end; ++tile) {
      run_tile();
      advance();
    }
    if (tiling_.traffic == Traffic::kStreamed) move_.finish_streaming();
  }

 private:
  // What an input's buffer holds. A broadcast input often needs the same tile again.
  struct Staged {
    bool operator==(const Staged&) const = default;

    const std::byte* source;
    int64_t rows;
    int64_t columns;
  };

  void seek(int64_t tile) {
    const int64_t within = tile % (tiling_.tiles_across * tiling_.tiles_down);
    const int64_t across =
        tiling_.down_first ? within / tiling_.tiles_down : within % tiling_.tiles_across;
    const int64_t down =
        tiling_.down_first ? within % tiling_.tiles_down : within / tiling_.tiles_across;
    position_[0] = across * tiling_.tile_columns;
    position_[1] = down * tiling_.tile_rows;
    tile /= tiling_.tiles_across * tiling_.tiles_down;
    for (size_t axis = 2; axis < step_.shape.size(); ++axis) {
      position_[axis] = tile % step_.shape[axis];
      tile /= step_.shape[axis];
    }
  }

  void advance() {
    for (size_t turn = 0; turn < step_.shape.size(); ++turn) {
      const size_t axis = tiling_.down_first && turn < 2 ? 1 - turn : turn;
      position_[axis] += axis == 0 ? tiling_.tile_columns : axis == 1 ? tiling_.tile_rows : 1;
      if (position_[axis] < step_.shape[axis]) return;
      position_[axis] = 0;
    }
  }

  [[nodiscard]] std::byte* corner(const TiledOperand& operand) const {
    int64_t offset = 0;
    for (size_t axis = 0; axis < step_.shape.size(); ++axis) {
      offset += position_[axis] * operand.view->strides[axis];
    }
    return operand.data + offset;
  }

  void run_tile() {
    const int64_t columns = std::min(tiling_.tile_columns, tiling_.columns - position_[0]);
    const int64_t rows = std::min(tiling_.tile_rows, tiling_.rows - position_[1]);
    const TiledOperand& output = tiling_.output;
    const Rows target = {corner(output), output.pitch};
    if (tiling_.only_converts) {
      const TiledOperand& input = tiling_.inputs[0];
      return for_each_run(input.convert, target, {corner(input), input.pitch}, rows, columns);
    }

    MapTile tile;
    tile.rows = tiling_.joins_rows ? 1 : rows;
    tile.columns = tiling_.joins_rows ? rows * columns : columns;
    tile.traffic = tiling_.traffic;
    tile.kernel = tiling_.kernel;
    tile.parameters = step_.parameters.begin();
    if (output.staged()) {
      const Rows results = dense(buffers_->output, columns, output.kernel_size);
      const bool fetches_target = tile.traffic == Traffic::kPrefetched && !output.scattered;
      tile.output = {results, fetches_target ? target : results, false};
      tile.traffic = std::min(tile.traffic, Traffic::kPrefetched);
    } else {
      tile.output = {target, ahead_of(output, target), false};
    }
    for (size_t i = 0; i < tiling_.inputs.size(); ++i) {
      const TiledOperand& input = tiling_.inputs[i];
      const Rows source = {corner(input), input.pitch};
      const Rows staged = input.staged() ? read(i, source, rows, columns) : source;
      const bool fetches_source =
          !input.scattered || (input.transposed && tiling_.prefetches_tile_below);
      tile.inputs[i] = {staged, fetches_source ? ahead_of(input, source) : staged,
                        input.one_column};
    }
    tiling_.run(tile);
    if (output.staged()) write(target, tile.output, rows, columns);
  }

  // What to prefetch while the kernel works on a tile of the operand.
  [[nodiscard]] Rows ahead_of(const TiledOperand& operand, Rows here) const {
    constexpr int64_t kShortPiece = 4096;  // so short that the next row is what comes next
    const int64_t distance = tiling_.prefetch_distance;
    const int64_t length = tiling_.tile_columns * operand.size;
    if (operand.transposed) return {here.data + tiling_.tile_rows * operand.pitch, operand.stride};
    if (tiling_.tile_rows > 1 && !tiling_.joins_rows && length <= kShortPiece) {
      return {here[(distance - 1) / length + 1], here.pitch};
    }
    return {here.data + (operand.staged() ? std::max(length, distance) : distance), here.pitch};
  }

  [[nodiscard]] Rows dense(TileBuffers::Buffer& buffer, int64_t columns, int64_t size) const {
    // Rows a power of two apart would fight over a few cache sets as a transposition fills them.
    constexpr int64_t kLongRow = 4 * kCacheLine;
    const int64_t length = columns * size;
    const bool padded = !tiling_.joins_rows && length % kLongRow == 0;
    return {buffer.data(), length + (padded ? kCacheLine : 0)};
  }

  Rows read(size_t index, Rows source, int64_t rows, int64_t columns) {
    const TiledOperand& input = tiling_.inputs[index];
    if (input.one_row) rows = 1;
    if (input.one_column) columns = 1;

    const Rows result = dense(buffers_->inputs[index], columns, input.kernel_size);
    const Staged wanted = {source.data, rows, columns};
    if (std::exchange(staged_[index], wanted) != wanted) {
      if (input.scattered) {
        const Rows gathered =
            input.convert != nullptr ? dense(buffers_->between, columns, input.size) : result;
        move_.gather[size_index(input.size)](gathered, {source.data, input.stride, input.pitch},
                                             rows, columns);
        source = gathered;
      }
      if (input.convert != nullptr) for_each_run(input.convert, result, source, rows, columns);
    }
    return {result.data, input.one_row ? 0 : result.pitch};
  }

  void write(Rows target, Rows results, int64_t rows, int64_t columns) {
    const TiledOperand& output = tiling_.output;
    const bool streams = tiling_.traffic == Traffic::kStreamed;
    TileBuffers::Buffer* spare = &buffers_->between;
    if (output.convert != nullptr) {
      const bool last = !output.scattered && !streams;
      const Rows converted = last ? target : dense(*spare, columns, output.size);
      for_each_run(output.convert, converted, results, rows, columns);
      results = converted;
      spare = &buffers_->output;
    }
    const auto scatter = move_.scatter[size_index(output.size)];
    if (streams && output.scattered) {
      const Rows turned = dense(*spare, rows, output.size);
      scatter({turned.data, turned.pitch, output.size}, results, rows, columns);
      stream({target.data, output.stride}, turned, columns, rows * output.size);
    } else if (streams) {
      stream(target, results, rows, columns * output.size);
    } else if (output.scattered) {
      scatter({target.data, output.stride, output.pitch}, results, rows, columns);
    }
  }

  void stream(Rows to, Rows from, int64_t rows, int64_t length) const {
    tiling_.copy_bytes({rows,
                        length,
                        Traffic::kStreamed,
                        {to, to, false},
                        {MapRows{from, from, false}},
                        nullptr,
                        nullptr});
  }

  void for_each_run(ConvertKernel kernel, Rows to, Rows from, int64_t rows, int64_t length) const {
    if (tiling_.joins_rows) return kernel(to.data, from.data, rows * length);
    for (int64_t row = 0; row < rows; ++row) {
      kernel(to.data + row * to.pitch, from.data + row * from.pitch, length);
    }
  }

  const MoveKernels& move_;
  const MapStep& step_;
  const Tiling& tiling_;
  TileBuffers* buffers_;
  std::array<int64_t, kMaxStepRank> position_{};  // of the tile's first element
  std::array<Staged, kMaxMapInputs> staged_{};
};

}  // namespace

void run_tiles(const Machine& machine, const MapStep& step, const Tiling& tiling,
               TileBuffers* buffers, int64_t begin, int64_t end) {
  TileWorker(machine, step, tiling, buffers).run(begin, end);
}

}  // namespace foothill::cpu
