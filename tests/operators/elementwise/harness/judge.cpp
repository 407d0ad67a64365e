#include "operators/elementwise/harness/judge.h"

#include <algorithm>
#include <cmath>

#include "operators/elementwise/harness/call.h"

namespace foothill::test::family {
namespace {

constexpr int kLeastUlpBeyondFloat = 4;  // in DOUBLE and in complex types

bool is_finite(Value value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); }

// A conversion to an integer saturates if it comes from a floating type, and else wraps.
Value converted(Value value, bool from_floating, aclDataType to) {
  const DtypeTraits& type = traits(to);
  if (!from_floating || type.kind != Kind::kInteger) return cast_to(to, value);
  const Real end = std::ldexp(1.0L, static_cast<int>(8 * type.size) - (type.is_signed ? 1 : 0));
  if (std::isnan(value.real())) return 0;
  return cast_to(to, std::clamp(value.real(), type.is_signed ? -end : 0, end - 1));
}

class Judge {
 public:
  Judge(const Form& form, const std::vector<Elements>& operands)
      : operands_(operands),
        types_(types_of(form).value()),
        is_near_(form.op->accuracy == "near"),
        is_exact_(form.op->accuracy == "exact"),
        ulp_(form.op->ulp) {
    inputs_.working = types_.working;
    if (ulp_ > 0 && types_.result != ACL_FLOAT) ulp_ = std::max(ulp_, kLeastUlpBeyondFloat);
    size_t setting = 0;
    size_t place = 0;
    for (const Parameter& parameter : form.op->parameters) {
      if (parameter.is_setting()) {
        const Real value = form.settings[setting++];
        const bool is_float = parameter.type == "float";
        inputs_.values[place++] =
            as_operand(is_float ? round_to(ACL_FLOAT, value) : value, ACL_DOUBLE, false);
      } else if (parameter.is_operand()) {
        for (int half = 0; half < (parameter.halved ? 2 : 1); ++half) {
          sources_.push_back({place++, parameter.use == "mask"});
        }
      }
    }
  }

  void take_element(size_t index) {
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Elements& operand = operands_[i];
      inputs_.values[sources_[i].place] = as_operand(operand[operand.size() == 1 ? 0 : index],
                                                     operand.dtype(), sources_[i].is_mask);
    }
  }

  Value exact(const Reference& reference) const { return reference(bounded(inputs_)); }

  bool accepts(Value actual, const Reference& reference, aclDataType out) const {
    const Value wanted = exact(reference);
    if (identical(actual, stored(wanted, out))) return true;
    if (is_integral(types_.result) || types_.working == ACL_DT_UNDEFINED) return false;
    if (is_complex(types_.working) || is_complex(types_.result)) {
      return accepts_complex(actual, wanted, reference, out);
    }
    if (ulp_ == 0 || actual.imag() != 0) return false;
    // Infinity times a factor that may have underflowed has no one right answer.
    if (is_near_ && sources_.size() > 1 && !operands_are(std::not_fn(is_infinite))) return true;
    // A product of three may overflow on its way.
    const auto has_room = [&](Value v) {
      return !(std::abs(v) > traits(types_.result).format.largest() / 2);
    };
    if (is_near_ && sources_.size() > 2 && !operands_are(has_room)) return true;
    if (!is_near_ && std::signbit(actual.real()) != std::signbit(wanted.real())) return false;
    // Rounding the ends of the interval adds the remaining half.
    const Real slack = (ulp_ - 0.5L) * traits(types_.result).format.ulp(wanted.real()) +
                       (is_near_ ? sensitivity(reference, wanted, ulp_) : 0);
    return stored(wanted - slack, out).real() <= actual.real() &&
           actual.real() <= stored(wanted + slack, out).real();
  }

 private:
  struct Source {
    size_t place;
    bool is_mask;
  };

  static bool is_infinite(Value value) { return std::isinf(value.real()); }

  bool operands_are(auto property) const {
    return std::all_of(sources_.begin(), sources_.end(),
                       [&](Source source) { return property(inputs_.values[source.place]); });
  }

  Value as_operand(Value value, aclDataType dtype, bool is_mask) const {
    if (dtype == ACL_BOOL || is_mask) return cast_to(ACL_BOOL, value);
    if (types_.working == ACL_DT_UNDEFINED)
      return converted(value, !is_integral(dtype), types_.result);
    return round_to(types_.working, value);
  }

  Value stored(Value value, aclDataType out) const {
    if (is_integral(out) && out != ACL_BOOL && std::isnan(value.real()))
      return 0;  // as a cast does
    return cast_to(out, cast_to(types_.result, value));
  }

  // A composed function's value at an infinity is its limit.
  Inputs bounded(Inputs inputs) const {
    for (const Source& source : sources_) {
      Value& value = inputs.values[source.place];
      if (is_near_ && is_infinite(value)) value.real(std::copysign(1e1000L, value.real()));
    }
    return inputs;
  }

  // How far the result moves when each operand moves by some ULP, plus what an underflow can lose.
  Real sensitivity(const Reference& reference, Value wanted, int ulp) const {
    const FloatFormat format = traits(types_.result).format;
    const Real step = ulp * std::ldexp(1.0L, 1 - format.precision);
    Real moved = 0;
    Real lost = std::ldexp(1.0L, format.min_exponent());
    for (const Source& source : sources_) {
      if (!is_finite(inputs_.values[source.place])) continue;
      Real most = 0;
      for (const Real factor : {1 - step, 1 + step}) {
        Inputs nudged = inputs_;
        nudged.values[source.place] *= factor;
        most = std::fmax(most, std::abs(reference(bounded(nudged)) - wanted));
      }
      moved += most;
      lost *= std::max(1.0L, std::abs(inputs_.values[source.place]));
    }
    return moved + lost;
  }

  // Relative to the magnitude. Nothing is promised where a part is not finite.
  bool accepts_complex(Value actual, Value wanted, const Reference& reference,
                       aclDataType out) const {
    if (!is_exact_ && !(operands_are(is_finite) && is_finite(stored(std::abs(wanted), out))))
      return true;
    const Real magnitude = std::abs(wanted);
    Real slack = kLeastUlpBeyondFloat * traits(types_.result).format.ulp(magnitude);
    if (!is_exact_) slack += sensitivity(reference, wanted, kLeastUlpBeyondFloat);
    return std::abs(actual - wanted) <= slack + traits(out).format.ulp(magnitude);
  }

  const std::vector<Elements>& operands_;
  Types types_;
  bool is_near_;
  bool is_exact_;
  int ulp_;
  Inputs inputs_{};
  std::vector<Source> sources_;  // by operand
};

}  // namespace

testing::AssertionResult matches_reference(const Form& form, const std::vector<Elements>& operands,
                                           size_t count, aclrtStream stream) {
  const std::vector<Elements> results = evaluate(form, operands, count, stream);
  Judge judge(form, operands);
  for (size_t i = 0; i < count; ++i) {
    judge.take_element(i);
    for (size_t k = 0; k < results.size(); ++k) {
      const Reference& reference = form.op->row->references.at(k);
      if (judge.accepts(results[k][i], reference, results[k].dtype())) continue;
      testing::AssertionResult failure = testing::AssertionFailure() << form.describe() << " of";
      for (const Elements& operand : operands) {
        failure << " " << to_string(operand[operand.size() == 1 ? 0 : i]);
      }
      return failure << " gave " << to_string(results[k][i]) << " as result " << k << ", not "
                     << to_string(judge.exact(reference));
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace foothill::test::family
