// Every operator against its reference, at the accuracy that it states.
#include <cmath>
#include <cstdlib>

#include "operators/core/harness/samples.h"
#include "operators/elementwise/harness/call.h"
#include "operators/elementwise/harness/judge.h"

namespace foothill::test::family {
namespace {

// FOOTHILL_SWEEP sets how many random inputs each floating form gets.
size_t sweep_size() {
  const char* text = std::getenv("FOOTHILL_SWEEP");
  return text != nullptr ? std::stoull(text) : 1 << 13;
}

class Values : public FamilyTest {
 protected:
  // `draw` gives some elements of a dtype. A call takes one value of each scalar operand.
  testing::AssertionResult matches(const Form& form, size_t count, const auto& draw) const {
    std::vector<Elements> operands;
    for (const size_t i : operand_parameters(op())) {
      operands.push_back(draw(form.dtypes[i], op().parameters[i].is_one_value() ? 1 : count));
    }
    return matches_reference(form, operands, count, stream());
  }

  static size_t count_operands(bool (Parameter::*property)() const) {
    const std::vector<size_t> all = operand_parameters(op());
    return std::count_if(all.begin(), all.end(),
                         [&](size_t i) { return (op().parameters[i].*property)(); });
  }

  Elements any_samples(aclDataType dtype, size_t count) {
    Elements elements(dtype);
    const Elements& source = samples(dtype);
    while (elements.size() < count)
      elements.append_bytes(source.address(random_.bits() % source.size()));
    return elements;
  }

  // Any bits; or numbers of any size near 1, where most functions do most.
  Elements any_numbers(aclDataType dtype, size_t count) {
    Elements elements(dtype);
    while (elements.size() < count) {
      const uint64_t bits[] = {random_.bits(), 0};
      const double size = std::exp2(random_.integer(-2, 7));
      if (!is_complex(dtype) && random_.integer(0, 2) == 0) {
        elements.append_bytes(bits);
      } else {
        elements.append({random_.real(-size, size), is_complex(dtype) ? random_.real(-3, 3) : 0});
      }
    }
    return elements;
  }

  Random random_{2026};
};
INSTANTIATE_FOR_OPERATORS(Values);

// Every pair of samples for the first two operands, in every dtype.
TEST_P(Values, SpecialOnes) {
  const std::vector<size_t> parameters = operand_parameters(op());
  const std::vector<Form> forms = plain_forms(op());
  ASSERT_FALSE(forms.empty());
  for (const Form& form : forms) {
    // One operand runs through the samples in each call, and another from call to call.
    const size_t inner = op().parameters[parameters[0]].is_one_value() ? 1 : 0;
    const Elements& all = samples(form.dtypes[parameters[inner]]);
    const size_t calls =
        parameters.size() > 1 ? samples(form.dtypes[parameters[1 - inner]]).size() : 1;
    for (size_t call = 0; call < calls; call += op().is_second_form() ? 7 : 1) {
      size_t position = 0;
      ASSERT_TRUE(matches(form, all.size(), [&](aclDataType dtype, size_t count) {
        const size_t operand = position++;
        if (operand > 1) return any_samples(dtype, count);
        return operand == inner ? all : samples(dtype).cycle(1, call).cycle(count);
      }));
    }
  }
}

TEST_P(Values, OverTheWholeRange) {
  const size_t batch = count_operands(&Parameter::is_one_value) > 0 ? 67 : 1021;
  for (const Form& form : plain_forms(op())) {
    const bool is_swept =
        DtypeSet{ACL_FLOAT, ACL_DOUBLE}.contains(form.dtypes[0]) && !op().is_second_form();
    for (size_t done = 0; done < (is_swept ? sweep_size() : 200); done += batch) {
      ASSERT_TRUE(matches(form, is_swept ? batch : 67, [&](aclDataType dtype, size_t count) {
        return any_numbers(dtype, count);
      }));
    }
  }
}

// All values of a half type, or as many as the sweep's size allows.
TEST_P(Values, OfHalfTypes) {
  if (op().is_second_form() || count_operands(&Parameter::is_operand) > 1) return;
  const size_t step = (1 << 16) / std::min<size_t>(sweep_size(), 1 << 16) | 1;
  for (const Form& form : plain_forms(op())) {
    if (form.dtypes[0] != ACL_FLOAT16 && form.dtypes[0] != ACL_BF16) continue;
    std::vector<uint16_t> patterns;
    for (size_t bits = 0; bits < 1 << 16; bits += step) patterns.push_back(bits);
    EXPECT_TRUE(matches(form, patterns.size(), [&](aclDataType dtype, size_t count) {
      return Elements::from_bytes(dtype, patterns.data(), count);
    }));
  }
}

TEST_P(Values, OfMixedDtypes) {
  for (int attempt = 0; attempt < 150; ++attempt) {
    const Form form = random_form(op(), random_, false);
    if (!is_accepted(form)) continue;
    // A scalar that an integer result cannot hold would change the type to compute in.
    const bool needs_small_scalars = traits(types_of(form).value().result).kind == Kind::kInteger;
    if (needs_small_scalars && !form.settings.empty() && form.settings[0] < 0) continue;
    ASSERT_TRUE(matches(form, 37, [&](aclDataType dtype, size_t count) {
      if (count == 1 && needs_small_scalars)
        return Elements(dtype, {Value(random_.integer(0, 100))});
      return any_samples(dtype, count);
    }));
  }
}

}  // namespace
}  // namespace foothill::test::family
