// Random numbers, and masks of bits. Each block of Philox gives the next few elements, so it does
// not matter which thread makes them.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/random/philox.h"

namespace foothill::cpu {
namespace {

using HalfWords = std::array<uint32_t, 8>;

// `make` turns a block and its number into an array of elements.
template <class Make>
void fill_by_blocks(const Machine& machine, const Philox& philox, std::byte* out, int64_t size,
                    Make make) {
  constexpr int64_t kSize = sizeof(make(Philox::Block(), 0));
  constexpr double kCostOfBlock = 256;
  const int64_t blocks = size / kSize;
  const auto made = [&](int64_t block) {
    return make(philox(static_cast<uint64_t>(block)), block);
  };
  parallel_for(team_for(machine.threads, kCostOfBlock * static_cast<double>(blocks)), blocks,
               [&](int /*worker*/, int64_t begin, int64_t end) {
                 for (; begin < end; ++begin) store_element(out + begin * kSize, made(begin));
               });
  const auto last = made(blocks);
  std::memcpy(out + blocks * kSize, &last, static_cast<size_t>(size % kSize));
}

template <class Word, class Convert>
auto each_word(Convert convert) {
  return [=](const Philox::Block& block, int64_t /*number*/) {
    constexpr size_t kCount = sizeof block / sizeof(Word);
    std::array<decltype(convert(Word())), kCount> elements;
    std::ranges::transform(std::bit_cast<std::array<Word, kCount>>(block), elements.begin(),
                           convert);
    return elements;
  };
}

auto each_bit(const Random& random) {
  const auto threshold = static_cast<uint64_t>(std::llround(random.chance * 0x1p32));
  return [threshold, bits = random.bits](const Philox::Block& block, int64_t number) {
    unsigned byte = 0;
    for (int bit = 0; const uint32_t word : std::bit_cast<HalfWords>(block)) {
      byte |= (word < threshold ? 1U : 0U) << bit++;
    }
    return static_cast<uint8_t>(byte & ((1U << std::clamp<int64_t>(bits - 8 * number, 0, 8)) - 1));
  };
}

}  // namespace

void run_primitive(const Machine& machine, const Random& random, const PrimitiveStep& step,
                   Addresses addresses) {
  const auto addend = [&](const ShapedView& view) {
    return view.has_slot() ? load_element<uint64_t>(addresses[view.slot] + view.offset) : 0;
  };
  const Philox philox = {
      {random.seed + addend(step.inputs[0]), random.offset + addend(step.inputs[1])}};
  const ShapedView& output = step.outputs[0];
  const auto fill = [&](auto make) {
    fill_by_blocks(machine, philox, addresses[output.slot] + output.offset,
                   output.shape[0] * size_of(output.dtype), make);
  };
  if (random.distribution == Random::Distribution::kBits) return fill(each_bit(random));
  if (random.distribution == Random::Distribution::kIntegers) {
    return fill(each_word<uint64_t>([&](uint64_t word) {
      return static_cast<uint64_t>(random.lowest) + Philox::high_product(word, random.range);
    }));
  }
  if (output.dtype == DType::kFloat) {
    return fill(each_word<uint32_t>(
        [](uint32_t word) { return static_cast<float>(word >> 8) * 0x1p-24F; }));
  }
  fill(
      each_word<uint64_t>([](uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }));
}

void run_primitive(const Machine& machine, const UnpackBits& /*unpack*/, const PrimitiveStep& step,
                   Addresses addresses) {
  static constexpr auto kUnpacked = [] {
    std::array<std::array<uint8_t, 8>, 256> table{};
    for (size_t i = 0; i < 8 * table.size(); ++i) table[i / 8][i % 8] = (i / 8 >> i % 8) & 1;
    return table;
  }();
  const std::byte* packed = addresses[step.inputs[0].slot] + step.inputs[0].offset;
  std::byte* out = addresses[step.outputs[0].slot] + step.outputs[0].offset;
  const int64_t count = step.inputs[0].shape[0];
  parallel_for(team_for(machine.threads, 16 * static_cast<double>(count)), count,
               [&](int /*worker*/, int64_t begin, int64_t end) {
                 for (; begin < end; ++begin) {
                   store_element(out + 8 * begin, kUnpacked[static_cast<size_t>(packed[begin])]);
                 }
               });
}

}  // namespace foothill::cpu
