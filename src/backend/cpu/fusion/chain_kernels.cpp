// Runs the links of a chain. See chain.h.
#include "backend/cpu/fusion/chain.h"
#include "backend/cpu/kernels/prelude.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/fusion/chain_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "math/arithmetic.inl"
#include "math/piecewise.inl"
#include "math/elementary/root.inl"
// clang-format on

using M = Vocabulary<float>;
constexpr int64_t kVectors = 8;  // half of AVX2's registers
constexpr int64_t kVectorBytes = M::kLanes * sizeof(float);
using Strip = Vec<M>[kVectors];

FOOTHILL_INLINE void load_strip(Strip& strip, const std::byte* from) {
#pragma GCC unroll 8
  for (int64_t i = 0; i < kVectors; ++i) strip[i] = load_lanes<float>(M(), from + i * kVectorBytes);
}

template <bool kStreams>
FOOTHILL_INLINE void store_strip(const Strip& strip, std::byte* to) {
#pragma GCC unroll 8
  for (int64_t i = 0; i < kVectors; ++i) {
#if FOOTHILL_HAS_VECTORS
    if constexpr (kStreams) {
      hn::Stream(strip[i], M::Tag(), reinterpret_cast<float*>(to) + i * M::kLanes);
      continue;
    }
#endif
    store_lanes<float, true>(M(), strip[i], to + i * kVectorBytes);
  }
}

FOOTHILL_INLINE void sum_along(const Strip& x, std::byte* to) {
  const Vec<M> sum = ((x[0] + x[1]) + (x[2] + x[3])) + ((x[4] + x[5]) + (x[6] + x[7]));
  auto* totals = reinterpret_cast<double*>(to);
#if FOOTHILL_HAS_VECTORS
  const hn::ScalableTag<double> doubles;
  const hn::Half<M::Tag> half;
  const auto wide = hn::PromoteTo(doubles, hn::LowerHalf(half, sum)) +
                    hn::PromoteTo(doubles, hn::UpperHalf(half, sum));
  hn::StoreU(hn::LoadU(doubles, totals) + wide, doubles, totals);
#else
  *totals += sum;
#endif
}

FOOTHILL_INLINE void sum_across(const Strip& strip, std::byte* sums) {
#pragma GCC unroll 8
  for (int64_t i = 0; i < kVectors; ++i) {
    std::byte* at = sums + i * kVectorBytes;
    store_lanes<float, true>(M(), load_lanes<float>(M(), at) + strip[i], at);
  }
}

#define FOOTHILL_ROW(name, functor)                                                               \
  struct name##Link {                                                                             \
    static constexpr MapSignature kSignature = signature_of(MapFunction::k##name);                \
    FOOTHILL_INLINE static Vec<M> apply(auto... arguments) { return functor(M(), arguments...); } \
  };
FOOTHILL_CHAIN_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW

// The strip is input kHeld of the function, or none if that is -1, and becomes its result.
// It recurs over the strip's vectors, since Clang does not unroll a loop around Sqrt's branch.
template <class Function, int kHeld, int kVector, int... kInput>
FOOTHILL_INLINE void apply_from(Strip& strip, const auto& data, Vec<M> parameter) {
  const Vec<M> inputs[] = {
      (kInput == kHeld ? strip[kVector]
                       : load_lanes<float>(M(), data[kInput] + kVector * kVectorBytes))...};
  if constexpr (Function::kSignature.parameters == 1) {
    strip[kVector] = Function::apply(inputs[kInput]..., parameter);
  } else {
    strip[kVector] = Function::apply(inputs[kInput]...);
  }
  if constexpr (kVector + 1 < kVectors) {
    apply_from<Function, kHeld, kVector + 1, kInput...>(strip, data, parameter);
  }
}

template <class Function, int kHeld, int... kInput>
FOOTHILL_INLINE void apply_link(Strip& strip, const Link& link, int64_t offset,
                                std::integer_sequence<int, kInput...> /*each_input*/) {
  static_assert(Function::kSignature.parameters <= 1);
  if constexpr (kHeld < Function::kSignature.inputs) {
    const std::array data = {link.operands[kInput].at(offset)...};
    apply_from<Function, kHeld, 0, kInput...>(strip, data, M::splat(link.parameter));
  }
}

// Each link jumps straight to the next. A loop around a switch takes three jumps for each, which
// costs as much as the arithmetic.
// NOLINTNEXTLINE(readability-function-size): the macros write the cases
void run_chain(Link* first, int64_t strips) {
#define FOOTHILL_ROW(name, functor) &&name##_none, &&name##_0, &&name##_1, &&name##_2,
  static const void* const cases[] = {
      &&end, &&load, &&store, &&stream, &&along, &&across, FOOTHILL_CHAIN_FUNCTIONS(FOOTHILL_ROW)};
#undef FOOTHILL_ROW
  for (Link* each = first; each->target == nullptr; each += each->code == Link::kEnd ? 0 : 1) {
    each->target = cases[each->code];
  }
  Strip strip;
#pragma GCC unroll 8
  for (Vec<M>& vector : strip) vector = M::splat(0);
  int64_t offset = 0;
  const Link* link = first;
  goto * link->target;

#define FOOTHILL_CASE(label, ...) \
  label:                          \
  __VA_ARGS__;                    \
  goto*(++link)->target;
#define FOOTHILL_HELD(label, name, held)             \
  FOOTHILL_CASE(label, apply_link<name##Link, held>( \
                           strip, *link, offset,     \
                           std::make_integer_sequence<int, name##Link::kSignature.inputs>()))
#define FOOTHILL_ROW(name, functor)    \
  FOOTHILL_HELD(name##_none, name, -1) \
  FOOTHILL_HELD(name##_0, name, 0) FOOTHILL_HELD(name##_1, name, 1) FOOTHILL_HELD(name##_2, name, 2)
  FOOTHILL_CASE(load, load_strip(strip, link->operands[0].at(offset)))
  FOOTHILL_CASE(store, store_strip<false>(strip, link->operands[0].data + offset))
  FOOTHILL_CASE(stream, store_strip<true>(strip, link->operands[0].data + offset))
  FOOTHILL_CASE(along, sum_along(strip, link->operands[0].data))
  FOOTHILL_CASE(across, sum_across(strip, link->operands[0].data + offset))
  FOOTHILL_CHAIN_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
#undef FOOTHILL_HELD
#undef FOOTHILL_CASE

end:
  if (--strips == 0) return;
  offset += kVectors * kVectorBytes;
  link = first;
  goto * link->target;
}

void spread(std::byte* to, const std::byte* value) {
  Strip strip;
#pragma GCC unroll 8
  for (Vec<M>& vector : strip) vector = M::splat(load_element<float>(value));
  store_strip<false>(strip, to);
}

const ChainKernel& kernel() {
  static constexpr ChainKernel kKernel = {run_chain, spread, kVectors * M::kLanes};
  return kKernel;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const foothill::cpu::ChainKernel& foothill::cpu::chain_kernel(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernel);
}
#endif
