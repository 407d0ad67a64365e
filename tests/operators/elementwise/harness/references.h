// Ways to write a reference as a plain function of numbers.
#pragma once

#include <cmath>

#include "operators/elementwise/harness/row.h"

namespace foothill::test::family {

template <class T>
T number_as(Value value) {
  if constexpr (std::is_same_v<T, Value>) {
    return value;
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<int64_t>(value.real()));
  } else {
    return static_cast<T>(value.real());
  }
}

// Passes as many values as the function takes.
template <class T, class Function, class... Taken>
Value invoke_as(const Function& function, const Inputs& inputs, Taken... taken) {
  if constexpr (std::is_invocable_v<Function, Taken...>) {
    const auto result = function(taken...);
    if constexpr (std::is_same_v<T, uint64_t>)
      return static_cast<Real>(static_cast<int64_t>(result));
    return Value(result);
  } else {
    return invoke_as<T>(function, inputs, taken..., number_as<T>(inputs.values[sizeof...(Taken)]));
  }
}

// In long double.
Reference real(auto function) {
  return [=](const Inputs& inputs) { return invoke_as<Real>(function, inputs); };
}

// In complex long double, whatever the dtype.
Reference any(auto function) {
  return [=](const Inputs& inputs) { return invoke_as<Value>(function, inputs); };
}

// In long double, real or complex.
Reference analytic(auto function) {
  return [=](const Inputs& inputs) {
    return is_complex(inputs.working) ? invoke_as<Value>(function, inputs)
                                      : invoke_as<Real>(function, inputs);
  };
}

// In float or double, so that each operation rounds as it does there.
Reference stepwise(auto function) {
  return [=](const Inputs& inputs) {
    return inputs.working == ACL_DOUBLE ? invoke_as<double>(function, inputs)
                                        : invoke_as<float>(function, inputs);
  };
}

// As stepwise, and for complex numbers too.
Reference field(auto function) {
  return [=](const Inputs& inputs) {
    if (is_complex(inputs.working)) return invoke_as<Value>(function, inputs);
    return inputs.working == ACL_DOUBLE ? invoke_as<double>(function, inputs)
                                        : invoke_as<float>(function, inputs);
  };
}

// In 64 bits that wrap.
Reference bits(auto function) {
  return [=](const Inputs& inputs) { return invoke_as<uint64_t>(function, inputs); };
}

inline Reference by_kind(const Reference& of_integers, const Reference& of_the_rest) {
  return [=](const Inputs& x) { return is_integral(x.working) ? of_integers(x) : of_the_rest(x); };
}

// For every dtype.
Reference ring(auto function) { return by_kind(bits(function), field(function)); }

// a * b + c, rounded once.
template <class T>
T fused(T a, T b, T c) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::fma(a, b, c);
  } else {
    return a * b + c;
  }
}

}  // namespace foothill::test::family
