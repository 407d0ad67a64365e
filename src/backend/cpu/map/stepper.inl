// The compact kernel that most functions get: one loop of whole steps, with one copy of the
// functor. Rows, their ends and repeated inputs are left to map_by_steps, which all of them share.

// `Function` has the functor as its static member `apply`. With kAsValue, a bool is written as a 1
// or 0 of type T.
template <class Function, MapFunction kFunction, class T, bool kAsValue = false>
class Stepper {
  static constexpr MapSignature kSignature = signature_of(kFunction);
  static constexpr MapResult kResult = kAsValue ? MapResult::kExact : kSignature.result;
  static constexpr bool kLight = kSignature.dtypes.contains(DType::kFloat16);

  // Comparing integers needs no wider lanes, and a complex formula's roundings should not show.
  using NarrowLane = std::conditional_t<std::is_same_v<T, Bool>, uint8_t, T>;
  using WideLane = std::conditional_t<Complex<T>, WiderComplex<T>, Widened<T>>;
  static constexpr bool kNarrow =
      kSignature.result == MapResult::kBool && kind_of(kDTypeOf<T>) <= Kind::kInteger;

  using OnValues = Functor<T, kSignature.inputs, std::conditional_t<kNarrow, NarrowLane, WideLane>>;
  using OnBits = Functor<uint16_t, kSignature.inputs, uint16_t>;

  struct Applied : std::conditional_t<kResult == MapResult::kBits, OnBits, OnValues> {
    template <class M, class... Arguments>
    FOOTHILL_INLINE auto operator()(M m, Arguments... arguments) const {
      return Function::apply(m, arguments...);
    }
  };
  using F = std::conditional_t<kAsValue, AsValue<Applied, T>, Applied>;

  using One = Step<F, kResult, kSignature.inputs, kSignature.parameters>;
  using M = typename One::M;
  static constexpr int64_t kStepBytes = One::kElements * One::kOutputSize;
  // With little to compute in half a line, the loop itself would be the cost.
  static constexpr bool kQuick = kind_of(kDTypeOf<T>) == Kind::kFloating ? kLight : sizeof(T) >= 4;
  static constexpr int64_t kRepeats = kQuick && M::kLanes > 1 && kStepBytes < kCacheLine ? 2 : 1;
  static constexpr int64_t kElements = One::kElements * kRepeats;
  static constexpr int64_t kBytes = kStepBytes * kRepeats;
  static constexpr bool kCanStream = M::kLanes > 1 && kBytes >= 16;

  static void run(const Steps& steps) {
    typename One::Operands operands{};
    std::array<int64_t, kSignature.inputs> advance;
    std::array<int64_t, kSignature.inputs> ahead;
#pragma GCC unroll 4
    for (size_t i = 0; i != kSignature.inputs; ++i) {
      operands.data[i] = steps.inputs[i].data;
      advance[i] = steps.inputs[i].advance;
      ahead[i] = steps.inputs[i].ahead;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i != kSignature.parameters; ++i) {
      operands.fixed[i] = M::splat(load_one<Lane<M>, std::conditional_t<Half<T>, float, T>>(
          steps.parameters[i].bytes.data()));
    }
    const bool prefetches = M::kLanes > 1 && steps.traffic != Traffic::kInCache;
    const bool streams = kCanStream && steps.traffic == Traffic::kStreamed;
    const int64_t output_ahead = steps.output_ahead;
    std::byte* const end = steps.output + steps.count * kBytes;

    for (std::byte* output = steps.output; output != end; output += kBytes) {
      alignas(kCacheLine) std::array<std::byte, kBytes> held;
      std::byte* results = streams ? held.data() : output;
#pragma GCC unroll 2
      for (int64_t i = 0; i < kRepeats; ++i) {
        One::run(F(), operands, i * One::kElements, results + i * kStepBytes);
      }
      if (prefetches) {
#pragma GCC unroll 4
        for (size_t i = 0; i != kSignature.inputs; ++i) {
          prefetch<kElements * One::kInputSize>(operands.data[i] + ahead[i]);
        }
        if (streams) {
          stream_bytes<kBytes, kStepBytes>(output, results);
        } else {
          prefetch<kBytes>(output + output_ahead);
        }
      }
#pragma GCC unroll 4
      for (size_t i = 0; i != kSignature.inputs; ++i) operands.data[i] += advance[i];
    }
  }

  static constexpr int cost() {
    if (Complex<T>) return 1000;
    const int moved = One::kOutputSize + kSignature.inputs * One::kInputSize;
    return kLight ? moved : moved + (sizeof(T) == 8 ? 100 : 20);
  }

  static constexpr DType result() {
    if (One::kParts) return sizeof(T) == 8 ? DType::kComplex128 : DType::kComplex64;
    return One::kWritesBools ? DType::kBool : kDTypeOf<T>;
  }

 public:
  static constexpr MapKernel kKernel = {.over_runs = map_by_steps,
                                        .over_run_and_scalar = map_by_steps,
                                        .over_steps = run,
                                        .cost = cost(),
                                        .step = kElements,
                                        .inputs = kSignature.inputs,
                                        .compute = kDTypeOf<T>,
                                        .result = result(),
                                        .takes_mask = One::kMasked};
};

// Complex numbers use no vectors, so every target shares the fallback's kernels.
template <class Function, MapFunction kFunction, class T>
constexpr MapKernelPair steppers_if_any() {
  constexpr MapSignature kSignature = signature_of(kFunction);
  if constexpr (!kSignature.dtypes.contains(kDTypeOf<T>) || (FOOTHILL_HAS_VECTORS && Complex<T>)) {
    return {};
  } else {
    const MapKernel* natural = &Stepper<Function, kFunction, T>::kKernel;
    // A comparison in place would otherwise spend most of its time converting from BOOL.
    constexpr bool kCompares = kSignature.result == MapResult::kBool && kSignature.inputs == 2 &&
                               kSignature.parameters == 0;
    if constexpr (FOOTHILL_HAS_VECTORS && kCompares && !std::is_same_v<T, Bool>) {
      return {natural, &Stepper<Function, kFunction, T, true>::kKernel};
    } else {
      return {natural, natural};
    }
  }
}

#ifndef FOOTHILL_DEFINE_STEPPERS
#define FOOTHILL_STEPPER_FUNCTION(name, functor, ...)                \
  struct name##Function {                                            \
    template <class M, class... Arguments>                           \
    FOOTHILL_INLINE static auto apply(M m, Arguments... arguments) { \
      return functor(m, arguments...);                               \
    }                                                                \
  };
#define FOOTHILL_STEPPER_ROW(name, ...) steppers_of<name##Function, MapFunction::k##name>(),

// Defines kernels(), which lists the kernels for a list of functions.
#define FOOTHILL_DEFINE_STEPPERS(functions)                                         \
  functions(FOOTHILL_STEPPER_FUNCTION) std::span<const FunctionKernels> kernels() { \
    static constexpr FunctionKernels kRows[] = {functions(FOOTHILL_STEPPER_ROW)};   \
    return kRows;                                                                   \
  }
#endif

template <class Function, MapFunction kFunction>
constexpr FunctionKernels steppers_of() {
#define FOOTHILL_ROW(enumerator, type, ...) steppers_if_any<Function, kFunction, type>(),
  return {kFunction, {FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)}};
#undef FOOTHILL_ROW
}
