// A convolution as matrix products, each of the windows' columns for a few taps.
#include "ops/windows/wide_convolution.h"

#include <algorithm>

#include "ops/functions.h"
#include "ops/windows/geometry.h"

namespace foothill::ops {
namespace {

// The windows lie on `image`, and `places` has an element for each. The matrices have the batch
// last, so that one product serves it all.
class TapProducts {
 public:
  TapProducts(Formula& f, const WindowGeometry& window, DType compute, int64_t groups,
              const Dims& image, const Dims& places)
      : f_(f),
        window_(window),
        compute_(compute),
        groups_(groups),
        batch_(image[0]),
        channels_(image[1] / groups),
        extents_(part_of(image, 2, image.size())),
        places_(part_of(places, 2, places.size())),
        taps_(count_of(window.kernel)),
        area_(count_of(extents_)) {
    // The columns of one product are no larger than the operands, unless those are small.
    constexpr int64_t kSmall = int64_t{1} << 16;
    const int64_t room = std::max({kSmall, count_of(image), count_of(places)});
    step_ = std::max<int64_t>(room / count_of(joined(part_of(image, 0, 2), places_)), 1);
  }

  [[nodiscard]] Value convolved(const Value& x, const Value& filters, const Dims& shape) const {
    const Value image = image_of(x);
    const Value weights = with_flat_kernel(filters);
    Value total;
    for (int64_t first = 0; first < taps_; first += step_) {
      const Value columns = columns_of(image, first);
      const Dims matrices = dims_of({groups_, weights.shape[1], columns.shape[1]});
      const Value part =
          product(reshape(weights.sliced(3, first, taps_from(first)), matrices), columns);
      total = total ? total + part : part;
    }
    return batch_first(total, shape);
  }

  [[nodiscard]] Value transposed(const Value& x, const Value& filters, const Dims& shape) const {
    const Value image = new_image();
    const Value weights = with_flat_kernel(filters).transposed();
    const Value rows = rows_of(x);
    fill(image, 0);
    for (int64_t first = 0; first < taps_; first += step_) {
      const Value positions = positions_from(first);
      const Dims matrices = dims_of({groups_, channels_ * taps_from(first), rows.shape[1]});
      const Value columns =
          product(reshape(weights.sliced(2, first, taps_from(first)), matrices), rows);
      const Dims windows =
          joined(joined(dims_of({groups_ * channels_}), positions.shape), dims_of({batch_}));
      index_copy(image, 1, positions, reshape(columns, windows), Combiner::kAdd);
    }
    return batch_first(image.sliced(1, 0, area_), shape);
  }

  [[nodiscard]] Value filter_gradient(const Value& x, const Value& slopes) const {
    const Value image = image_of(x);
    const Value rows = rows_of(slopes);
    Value result = f_.new_buffer(compute_, dims_of({groups_, rows.shape[1], channels_, taps_}));
    for (int64_t first = 0; first < taps_; first += step_) {
      store_flat(result.sliced(3, first, taps_from(first)),
                 product(rows, columns_of(image, first).transposed()));
    }
    return result;
  }

 private:
  [[nodiscard]] int64_t taps_from(int64_t first) const { return std::min(step_, taps_ - first); }

  [[nodiscard]] Value positions_from(int64_t first) const {
    const Value taps = f_.arange(taps_from(first), first).padded_to_rank(places_.size() + 1);
    return position_of_tap(taps, window_, extents_, places_, area_);
  }

  // [channels, area + 1, batch]. The spare position stands for the padding.
  [[nodiscard]] Value new_image() const {
    return f_.new_buffer(compute_, dims_of({groups_ * channels_, area_ + 1, batch_}));
  }

  [[nodiscard]] Value image_of(const Value& x) const {
    Value image = new_image();
    store_flat(image.sliced(1, 0, area_), x.moved_last(0));
    fill(image.sliced(1, area_, 1), 0);
    return image;
  }

  // [groups, channels * taps, places * batch]
  [[nodiscard]] Value columns_of(const Value& image, int64_t first) const {
    return reshape(index_select(image, 1, positions_from(first)),
                   dims_of({groups_, channels_ * taps_from(first), count_of(places_) * batch_}));
  }

  // [groups, channels, places * batch]
  [[nodiscard]] Value rows_of(const Value& x) const {
    return reshape(dense(x.moved_last(0), compute_),
                   dims_of({groups_, x.shape[1] / groups_, count_of(places_) * batch_}));
  }

  [[nodiscard]] Value with_flat_kernel(const Value& filters) const {
    return reshape(filters, flat_planes_of(filters, places_.size()));
  }

  [[nodiscard]] Value product(const Value& a, const Value& b) const {
    Value result = f_.new_result(compute_, dims_of({groups_, a.shape[1], b.shape[2]}));
    f_.add(Matmul{compute_}, 1, {a, b}, {result});
    return result;
  }

  [[nodiscard]] Value batch_first(const Value& x, const Dims& shape) const {
    return reshape(x, joined(part_of(shape, 1, shape.size()), dims_of({batch_})))
        .moved(shape.size() - 1, 0);
  }

  Formula& f_;
  WindowGeometry window_;
  DType compute_;
  int64_t groups_;
  int64_t batch_;
  int64_t channels_;  // of the image, in each group
  Dims extents_;
  Dims places_;
  int64_t taps_;
  int64_t area_;
  int64_t step_ = 1;  // the taps of one product
};

}  // namespace

Value wide_convolution(const Convolution& how, DType compute, const Dims& shape, const Value& x,
                       const Value& filters) {
  const TapProducts products(*x.formula, how.geometry, compute, filters.shape[0],
                             how.transposed ? shape : x.shape, how.transposed ? x.shape : shape);
  return how.transposed ? products.transposed(x, filters, shape)
                        : products.convolved(x, filters, shape);
}

Value wide_filter_gradient(const WindowGeometry& window, DType compute, const Dims& shape,
                           const Value& x, const Value& slopes) {
  const TapProducts products(*x.formula, window, compute, shape[0], x.shape, slopes.shape);
  return reshape(products.filter_gradient(x, slopes), shape);
}

}  // namespace foothill::ops
