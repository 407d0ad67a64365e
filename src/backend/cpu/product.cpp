// Shares matrix products out among the threads.
#include <algorithm>
#include <numeric>

#include "backend/cpu/multiplier.h"
#include "backend/cpu/onednn.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

// How each product of a batch is cut, so that the threads get equal shares.
struct ProductParts {
  ProductParts(const Factors& whole, int64_t batch, int64_t threads, int64_t unit) {
    constexpr int64_t kManyForEach = 8;
    const int64_t parts = batch >= kManyForEach * threads ? 1 : threads / std::gcd(batch, threads);
    // Threads that share columns would each convert them.
    int64_t column_parts = std::clamp<int64_t>(whole.columns / (2 * unit), 1, parts);
    while (whole.rows >= parts && parts % column_parts != 0) --column_parts;
    width = next_multiple(divide_up(whole.columns, column_parts), unit);
    height = divide_up(whole.rows, parts / column_parts);
    across = divide_up(whole.columns, width);
    count = across * divide_up(whole.rows, height);
  }

  [[nodiscard]] Factors of(const Factors& whole, int64_t part) const {
    const int64_t row = part / across * height;
    const int64_t column = part % across * width;
    return whole.part(row, std::min(height, whole.rows - row), column,
                      std::min(width, whole.columns - column));
  }

  int64_t width;
  int64_t height;
  int64_t across;
  int64_t count;
};

Factors factors_at(const Product& product, const BlockStep& step, const Odometer& entry,
                   Addresses addresses) {
  const auto matrix = [&](const Block& block) {
    return Matrix::of(block, entry.address_in(block, addresses));
  };
  const Block& out = step.outputs[0];
  return {.out = matrix(out),
          .a = matrix(step.inputs[0]),
          .b = matrix(step.inputs[1]),
          .rows = out.shape[1],
          .columns = out.shape[0],
          .depth = step.inputs[0].shape[0],
          .product = product,
          .scales = product.group > 0 ? matrix(step.inputs[2]) : Matrix{},
          .offsets = product.group > 0 ? matrix(step.inputs[3]) : Matrix{}};
}

}  // namespace

void run_primitive(const Machine& machine, const Product& product, const BlockStep& step,
                   Addresses addresses) {
  const Factors first = factors_at(product, step, {step.batch, 0}, addresses);
  const int64_t batch = step.batch_count();
  constexpr double kCostOfWeight = 6;  // which comes from memory, as a rule
  const double weights = static_cast<double>(batch) * static_cast<double>(first.columns) *
                         static_cast<double>(first.depth);
  const int threads =
      team_for(machine.threads, weights * (kCostOfWeight + static_cast<double>(first.rows)));
  const ProductParts parts(first, batch, threads,
                           machine.products->panels[index_of(product.compute)].width);
  const Scratch scratch(threads, sizeof(ProductBuffers));
  parallel_for(threads, batch * parts.count, [&](int worker, int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const Factors whole = factors_at(product, step, {step.batch, task / parts.count}, addresses);
      const Factors part = parts.of(whole, task % parts.count);
      if (!try_dense_product(part)) multiply(machine, part, scratch.as<ProductBuffers>(worker));
    }
  });
}

}  // namespace foothill::cpu
