// Attention, and the rotary embedding.
#include <aclnnop/aclnn_ops.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

// A query, key, value or result, in one of the layouts.
struct Heads {
  Shape shape() const {
    if (layout == "BSH") return {batch, length, heads * size};
    return layout == "BSND" ? Shape{batch, length, heads, size} : Shape{batch, heads, length, size};
  }

  int64_t start(int64_t entry, int64_t head, int64_t token) const {
    if (layout == "BNSD") return ((entry * heads + head) * length + token) * size;
    return ((entry * length + token) * heads + head) * size;
  }

  std::string_view layout;
  int64_t batch;
  int64_t heads;
  int64_t length;
  int64_t size;
  std::vector<double> values = {};
};

class Attention {
 public:
  explicit Attention(Case& c) : c_(c) {
    draw_tensors();
    query_lengths_ = draw_lengths("actualSeqLengths", Shape(query_.batch, query_.length));
    key_lengths_ = draw_lengths("actualSeqLengthsKv", key_lengths_);
    draw_window();
    if (c.one_in(2)) draw_shift();
    if (mode_ == 1 || (mode_ == 0 && c.one_in(2))) draw_mask();
    scale_ = static_cast<double>(
        c.set_real("scaleValue", c.pick_real({1, 1, -0.5, 3}) / std::sqrt(Real(query_.size))));
    c.set("innerPrecise", c.integer(0, 3));
  }

  void expect_results() {
    Array out{result_.shape(), Line(count_of(result_.shape()))};
    const Array lse = tabulate({query_.batch, query_.heads, query_.length}, [&](Shape& i) {
      return attend(i[0], i[1], i[2], &out.values[result_.start(i[0], i[1], i[2])]);
    });
    const Real scale = 16 + 2 * std::sqrt(Real(query_.size));
    c_.output("attentionOut", out, scale);
    c_.statistic("softmaxLse", lse, scale);
    std::vector<Operand>& statistic = c_.call["softmaxLse"].tensors;
    if (!statistic.empty())
      statistic[0].stays_unwritten = c_.set("softmaxLseFlag", !c_.one_in(4)) == 0;
  }

 private:
  Heads draw_heads(std::string_view name, Heads heads) {
    heads.values = c_.input(name, heads.shape(), {-1.5, 1.5}).reals();
    return heads;
  }

  void draw_tensors() {
    constexpr std::string_view kLayouts[] = {"BSH", "BSND", "BNSD", "BNSD_BSND"};
    const std::string_view name = kLayouts[c_.integer(0, 3)];
    if (name != "BSH" || c_.one_in(2)) c_.call["inputLayout"].text = name;
    const std::string_view layout = name.substr(0, 4);
    const bool is_long = c_.is_large() && c_.turn() % 3 == 0;
    const int64_t batch = c_.extent(c_.is_large() ? 2 : 3);
    const int64_t key_heads = c_.integer(1, 2);
    const int64_t heads = c_.set("numHeads", key_heads * c_.integer(1, is_long ? 2 : 4));
    c_.set("numKeyValueHeads", heads == key_heads && c_.one_in(2) ? 0 : key_heads);
    int64_t queries = c_.extent(9);
    int64_t size = c_.integer(1, 20);
    longest_ = c_.extent(c_.pick({5, 40}));
    if (c_.is_large()) {
      queries = is_long ? c_.integer(140, 160) : c_.pick({1, 1, 5});
      size = is_long ? c_.pick({16, 24, 35}) : c_.pick({64, 80, 128, 75});
      longest_ = c_.turn() % 15 == 1 ? 2100 : c_.integer(280, 320);
    }
    const int64_t value_size = c_.one_in(3) ? c_.integer(1, size + 9) : size;
    query_ = draw_heads("query", {layout, batch, heads, queries, size});
    result_ = {name == "BNSD_BSND" ? "BSND" : layout, batch, heads, queries, value_size};
    const int64_t lists = batch > 1 && c_.one_in(3) ? batch : 1;
    const int64_t full = c_.integer(0, lists - 1);
    for (int64_t i = 0; i < lists; ++i) {
      const int64_t length = i == full ? longest_ : c_.integer(0, longest_);
      keys_.push_back(draw_heads("key", {layout, batch / lists, key_heads, length, size}));
      values_.push_back(
          draw_heads("value", {layout, batch / lists, key_heads, length, value_size}));
      key_lengths_.insert(key_lengths_.end(), batch / lists, length);
    }
  }

  Shape draw_lengths(std::string_view name, Shape lengths) {
    if (lengths.empty() || !c_.one_in(3)) return lengths;
    for (int64_t& length : lengths) length = c_.integer(c_.is_large() ? length / 2 : 0, length);
    if (c_.one_in(2)) return c_.set_array(name, lengths);
    const int64_t shortest = *std::min_element(lengths.begin(), lengths.end());
    std::fill(lengths.begin(), lengths.end(), c_.set_array(name, {shortest})[0]);
    return lengths;
  }

  void draw_window() {
    mode_ = c_.set("sparseMode", c_.is_large() ? c_.turn() % 5 : c_.pick({0, 0, 1, 2, 3, 4}));
    const auto tokens = [&] {
      return c_.one_in(3) ? c_.pick({INT64_MAX, INT32_MAX, 65535}) : c_.integer(-2, longest_ / 2);
    };
    before_ = c_.set("preTokens", tokens());
    after_ = c_.set("nextTokens", tokens());
  }

  Shape draw_plane() {
    return joined(c_.narrowed({query_.batch, query_.heads}),
                  {query_.length + c_.pick({0, 0, 2}), longest_ + c_.pick({0, 0, 3})});
  }

  // Hides some rows, the first keys of others, and single positions.
  Array draw_hidden(const Shape& shape, Real hidden, Real spread) {
    int64_t first_seen = 0;
    return tabulate(shape, [&](Shape& i) {
      if (i[3] == 0) first_seen = c_.pick({0, 0, 0, shape[3] - 2, shape[3]});
      return i[3] < first_seen || c_.one_in(4) ? hidden : spread * c_.integer(-8, 8);
    });
  }

  void draw_shift() {
    if (c_.one_in(2)) {
      shift_ = c_.input("pseShift", draw_plane());
      return;
    }
    shift_ = draw_hidden(draw_plane(), -kInfinity, 0.25);
    c_.given("pseShift", shift_, c_.next_dtype());
  }

  void draw_mask() {
    Shape shape = draw_plane();
    const int64_t rank = c_.integer(2, 4);
    if (rank < 4) shape[1] = 1;
    if (rank < 3) shape[0] = 1;
    mask_ = draw_hidden(shape, c_.pick_real({1, 1, 2, -128}), 0);
    Array given{rank == 3 ? Shape{shape[0], shape[2], shape[3]} : part_of(shape, 4 - rank),
                mask_.values};
    c_.given("attenMask", given, c_.pick_dtype({ACL_BOOL, ACL_INT8, ACL_UINT8}));
  }

  // The index is (entry, head, query, key).
  bool sees(const Shape& index) const {
    const int64_t ahead = index[3] - index[2];
    const int64_t ahead_of_end = ahead - (key_lengths_[index[0]] - query_lengths_[index[0]]);
    if (index[2] >= query_lengths_[index[0]]) return false;
    if (mode_ == 2) return ahead <= 0;
    if (mode_ == 3) return ahead_of_end <= 0;
    if (mode_ == 4) return -before_ <= ahead_of_end && ahead_of_end <= after_;
    if (mask_.shape.empty()) return true;
    return mask_.at(index) == Value(0) && (mode_ == 1 || (-before_ <= ahead && ahead <= after_));
  }

  // Writes one query's result, and returns the logarithm of its softmax's denominator. The scores
  // are too small for exp to overflow in double.
  Real attend(int64_t entry, int64_t head, int64_t token, Value* out) const {
    const Heads& key = keys_[keys_.size() > 1 ? entry : 0];
    const Heads& value = values_[keys_.size() > 1 ? entry : 0];
    const int64_t own_entry = keys_.size() > 1 ? 0 : entry;
    const int64_t key_head = head / (query_.heads / key.heads);
    const double* const q = &query_.values[query_.start(entry, head, token)];
    std::vector<double> sums(value.size);
    double total = 0;
    for (Shape index = {entry, head, token, 0}; index[3] < key_lengths_[entry]; ++index[3]) {
      if (!sees(index)) continue;
      const double* const k = &key.values[key.start(own_entry, key_head, index[3])];
      const double* const v = &value.values[value.start(own_entry, key_head, index[3])];
      const double score = scale_ * std::inner_product(q, q + key.size, k, 0.0);
      const double weight = std::exp(score + static_cast<double>(shift_.at(index).real()));
      for (int64_t d = 0; d < value.size; ++d) sums[d] += weight * v[d];
      total += weight;
    }
    for (int64_t d = 0; d < value.size; ++d) out[d] = total == 0 ? 0 : sums[d] / total;
    return std::log(total);
  }

  Case& c_;
  Heads query_;
  Heads result_;
  std::vector<Heads> keys_;
  std::vector<Heads> values_;
  int64_t longest_ = 0;
  Shape query_lengths_;
  Shape key_lengths_;
  Array shift_{{}, {0}};
  Array mask_;
  int64_t mode_ = 0;
  int64_t before_ = 0;
  int64_t after_ = 0;
  double scale_ = 1;
};

void draw_attention(Case& c) { Attention(c).expect_results(); }

void draw_rotary(Case& c) {
  const int64_t half = c.is_large() ? 45 : c.extent(c.pick({4, 40}));
  const Shape outer =
      c.is_large() ? Shape{2, 151, 5} : Shape{c.extent(2), c.extent(5), c.extent(3)};
  const Array x = c.input("x", joined(outer, {2 * half}));
  const Shape angles = joined(c.narrowed(outer), {2 * half});
  const Array cos = c.input("cos", angles, {-1, 1});
  const Array sin = c.input("sin", angles, {-1, 1});
  const int64_t distance = c.set("mode", c.turn() % 2) == 0 ? half : 1;
  const auto element = [&](Shape& i) {
    const Real straight = x.at(i).real() * cos.at(i).real();
    const Real sine = sin.at(i).real();
    const int64_t sign = i[3] / distance % 2 == 0 ? -1 : 1;
    i[3] -= sign * distance;
    return straight + sign * x.at(i).real() * sine;
  };
  c.output("yOut", tabulate(x.shape, element), 1);
}

}  // namespace

std::vector<Row> attention_rows() {
  return {
      {STRUCTURED(FusedInferAttentionScoreV2), draw_attention, kUpToFloat, Mixing::kAny, 30},
      {STRUCTURED(RotaryPositionEmbedding), draw_rotary, kFloating, Mixing::kAny},
  };
}

}  // namespace foothill::test::structured
