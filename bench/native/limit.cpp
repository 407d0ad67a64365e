// The limit: plain loops that read and write as many bytes as a case does, and compute nothing.
// Problem::variant picks one way of doing it; the worker tries them all and keeps the fastest.
#include <omp.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <string>
#include <string_view>

#include "limit.h"
#include "module.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "limit.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::bench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <Prefetch How, size_t Lines>
HWY_INLINE void prefetch(const uint64_t* words) {
  for (size_t line = 0; line < Lines; ++line) {
    const uint64_t* address = words + line * kWordsPerLine;
    if (How == Prefetch::kNear) __builtin_prefetch(address + kNearWords, 0, 3);
    if (How == Prefetch::kFar) __builtin_prefetch(address + kFarWords, 0, 2);
  }
}

// Each step reads Self and Other cache lines and writes Out.
template <size_t Self, size_t Other, size_t Out, bool Streaming, Prefetch How>
void move_lines(Streams streams, size_t begin, size_t end) {
  const hn::CappedTag<uint64_t, kWordsPerLine> tag;
  const size_t lanes = hn::Lanes(tag);
  for (size_t step = begin; step < end; ++step) {
    const uint64_t* self = streams.self + step * Self * kWordsPerLine;
    const uint64_t* other = streams.other + step * Other * kWordsPerLine;
    uint64_t* out = streams.out + step * Out * kWordsPerLine;
    prefetch<How, Self>(self);
    prefetch<How, Other>(other);
    prefetch<How, Streaming ? 0 : Out>(out);
    auto sum = hn::Set(tag, 1);
    for (size_t i = 0; i != Self * kWordsPerLine; i += lanes) {
      sum = hn::Xor(sum, hn::Load(tag, self + i));
    }
    for (size_t i = 0; i != Other * kWordsPerLine; i += lanes) {
      sum = hn::Xor(sum, hn::Load(tag, other + i));
    }
    for (size_t i = 0; i != Out * kWordsPerLine; i += lanes) {
      Streaming ? hn::Stream(sum, tag, out + i) : hn::Store(sum, tag, out + i);
    }
  }
  if (Streaming) hwy::FlushStream();
}

template <size_t Self, size_t Other, size_t Out>
constexpr Loops kLoops = {{Self, Other, Out},
                          {move_lines<Self, Other, Out, false, Prefetch::kNone>,
                           move_lines<Self, Other, Out, false, Prefetch::kNear>,
                           move_lines<Self, Other, Out, false, Prefetch::kFar>,
                           move_lines<Self, Other, Out, true, Prefetch::kNone>,
                           move_lines<Self, Other, Out, true, Prefetch::kNear>,
                           move_lines<Self, Other, Out, true, Prefetch::kFar>}};

Loop find_loop(Proportions proportions, size_t index) {
  for (const Loops& loops : {kLoops<1, 0, 1>, kLoops<2, 0, 1>, kLoops<4, 0, 1>, kLoops<8, 0, 1>,
                             kLoops<1, 0, 2>, kLoops<1, 0, 4>, kLoops<1, 1, 1>, kLoops<2, 1, 2>}) {
    if (loops.proportions == proportions) return loops.variants.at(index);
  }
  return nullptr;
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace foothill::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::bench {
namespace {

HWY_EXPORT(find_loop);
HWY_EXPORT(target_name);

void follow_foothill_simd() {
#if HWY_ARCH_X86
  const char* simd = std::getenv("FOOTHILL_SIMD");  // NOLINT(concurrency-mt-unsafe): one thread
  if (simd != nullptr && std::string_view(simd) == "avx2") {
    hwy::DisableTargets(HWY_AVX2 - 1);  // wider targets have lower bits
  }
#endif
}

// Gives body(begin, end) an equal share of the steps on each thread.
template <class Body>
Call spread(size_t steps, bool parallel, Body body) {
  if (!parallel) return [=] { body(0, steps); };
  return [=] {
#pragma omp parallel
    {
      const auto thread = static_cast<size_t>(omp_get_thread_num());
      const auto threads = static_cast<size_t>(omp_get_num_threads());
      body(steps * thread / threads, steps * (thread + 1) / threads);
    }
  };
}

}  // namespace

// The variant is twice the loop's index, plus 1 to use all threads. The last loop is memcpy.
Call prepare(const Problem& problem) {
  follow_foothill_simd();
  const bool parallel = problem.variant % 2 == 1;
  const auto index = static_cast<size_t>(problem.variant / 2);
  const auto lines = [](const Operand& operand) {
    return static_cast<size_t>(operand.bytes()) / kLineBytes;
  };
  const size_t self = lines(problem.self);
  const size_t out = lines(problem.out);
  // A broadcast operand stays in the cache.
  const size_t other = problem.other.shape == problem.out.shape ? lines(problem.other) : 0;
  Streams streams = {static_cast<const uint64_t*>(problem.self.data),
                     static_cast<const uint64_t*>(problem.other.data),
                     static_cast<uint64_t*>(problem.out.data)};
  if (out == 0) return {};
  if (index == kLoopVariants) {
    return spread((self + other + out) / 2, parallel, [=](size_t begin, size_t end) {
      std::memcpy(streams.out + begin * kWordsPerLine, streams.self + begin * kWordsPerLine,
                  (end - begin) * kLineBytes);
    });
  }
  if (problem.in_place) streams.self = streams.out;
  const size_t steps = std::gcd(std::gcd(self, other), out);
  const Loop loop =
      HWY_DYNAMIC_DISPATCH(find_loop)({self / steps, other / steps, out / steps}, index);
  if (loop == nullptr) return {};
  return spread(steps, parallel, [=](size_t begin, size_t end) { loop(streams, begin, end); });
}

std::string version() {
  follow_foothill_simd();
  return std::string("Highway ") + HWY_DYNAMIC_DISPATCH(target_name)();
}

}  // namespace foothill::bench
#endif
