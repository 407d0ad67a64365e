// The first largest or smallest float of a row, or its first NaN.

#if FOOTHILL_HAS_VECTORS

// One pass finds the chunk that has it, and only that chunk is read again.
void first_extreme(const Row& row) {
  using M = Simd<float>;
  constexpr int64_t kChunk = 32 * M::kLanes;
  constexpr float kLowest = -std::numeric_limits<float>::infinity();
  const M m;
  const float* x = row.input<float>(0);
  const float sign = row.settings<Sort>().descending ? 1 : -1;
  const auto key_at = [=](int64_t i, int64_t end) HWY_ATTR {
    return M::splat(sign) *
           (i + M::kLanes <= end ? load(m, x + i) : load_first(m, x + i, end - i, sign * kLowest));
  };
  float best = kLowest;
  int64_t found = 0;
  for (int64_t first = 0; first < row.length && !std::isnan(best); first += kChunk) {
    const int64_t end = std::min(first + kChunk, row.length);
    auto peaks = M::splat(kLowest);
    auto others = peaks;
    auto has_nan = M::is_nan(peaks);
    for (int64_t i = first; i < end; i += M::kLanes) {
      const auto key = key_at(i, end);
      has_nan = M::either(has_nan, M::is_nan(key));
      const auto larger = M::max(peaks, key);
      peaks = others;
      others = larger;
    }
    const float peak = M::all(M::negate(has_nan)) ? largest_lane(m, M::max(peaks, others))
                                                  : std::numeric_limits<float>::quiet_NaN();
    if (peak <= best) continue;
    best = peak;
    found = first;
  }
  for (;; found += M::kLanes) {
    const auto key = key_at(found, row.length);
    const intptr_t lane =
        hn::FindFirstTrue(M::Tag(), M::either(M::is_nan(key), key == M::splat(best)));
    if (lane < 0) continue;
    const float value = x[found + lane];
    *row.output<int64_t>(1) = found + lane;
    if (row.outputs[0] != nullptr) *row.output<float>(0) = value;
    return;
  }
}

#endif
