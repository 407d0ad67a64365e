#include "plan/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

namespace foothill {
namespace {

using Words = std::vector<std::string>;

std::string label_of(const Reduction& reduction) {
  constexpr std::array kNames = {"Sum", "Norm", "Max", "Min", "Spread"};
  const bool is_mean = reduction.function == Reduction::Function::kSum && reduction.divisor != 1;
  return is_mean ? "Mean" : kNames[static_cast<size_t>(reduction.function)];
}

std::string label_of(const MapCall& map) { return name_of(map.function); }

std::string label_of(const Primitive& primitive) {
  if (const auto* reduction = std::get_if<Reduction>(&primitive)) return label_of(*reduction);
  if (const auto* function = std::get_if<RowFunction>(&primitive)) {
    constexpr std::array kNames = {"Softmax",   "LogSoftmax",   "CrossEntropy", "RmsNorm",
                                   "LayerNorm", "RotateHalves", "RotatePairs",  "SoftmaxGradient",
                                   "Affine",    "Moments"};
    static_assert(kNames.size() == RowFunction::kKinds);
    return kNames[static_cast<size_t>(function->kind)];
  }
  if (const auto* scan = std::get_if<Scan>(&primitive)) {
    constexpr std::array kNames = {"Scan", "ProductScan", "MaxScan", "MinScan"};
    return kNames[static_cast<size_t>(scan->function)];
  }
  if (const auto* function = std::get_if<MatrixFunction>(&primitive)) {
    constexpr std::array kNames = {"Svd", "Qr", "Inverse", "LogDeterminant", "Cholesky"};
    return kNames[static_cast<size_t>(function->kind)];
  }
  if (const auto* indexing = std::get_if<Indexing>(&primitive)) {
    return indexing->scatters ? "Scatter" : "Gather";
  }
  constexpr std::array kNames = {
      "Arange", "Constants",    "Random",      "UnpackBits",      "",          "",
      "",       "Sort",         "Search",      "TriangularSolve", "CtcPaths",  "",
      "",       "Nonzero",      "Matmul",      "GroupedMatmul",   "Attention", "AttentionGradient",
      "Window", "WindowArgMax", "Convolution", "FilterGradient",  "Fusion",    "Loop"};
  static_assert(kNames.size() == std::variant_size_v<Primitive>);
  return kNames[primitive.index()];
}

// Outermost first, as in the API.
std::string shape_text(Axes shape) {
  std::ranges::reverse(shape);
  return to_string(std::span<const int64_t>(shape));
}

std::string call_text(const Words& results, const std::string& function, const Words& operands) {
  return fmt::format("{} = {}({})", fmt::join(results, ", "), function, fmt::join(operands, ", "));
}

class Printer {
 public:
  explicit Printer(const Plan& plan) : plan_(plan) {}

  std::string operator()(const MapStep& step) const {
    Words operands;
    for (const View& input : step.inputs) {
      operands.push_back(input.has_slot() ? label(input) : to_string(step.constant));
    }
    return fmt::format("  {} over {}\n", map_text(label(step.output), step, operands),
                       shape_text(step.shape));
  }

  std::string operator()(const PrimitiveStep& step) const {
    if (const auto* fusion = std::get_if<Fusion>(&step.primitive)) return fused(*fusion, step);
    const auto shaped = [&](const std::vector<ShapedView>& views) {
      Words words;
      for (const ShapedView& view : views) {
        words.push_back(view.has_slot() ? label(view) + shape_text(view.shape) : "none");
      }
      return words;
    };
    return fmt::format(
        "  {}\n", call_text(shaped(step.outputs), label_of(step.primitive), shaped(step.inputs)));
  }

 private:
  [[nodiscard]] std::string label(const View& view) const {
    if (view.slot < plan_.slots.size()) return plan_.slots[view.slot].label();
    return fmt::format("t{}", view.slot - plan_.slots.size());
  }

  static std::string map_text(const std::string& result, const MapCall& map, Words operands) {
    for (const Scalar& parameter : map.parameters) operands.push_back(to_string(parameter));
    return call_text({result}, label_of(map), operands) + " in " + name_of(map.compute);
  }

  [[nodiscard]] std::string fused(const Fusion& fusion, const PrimitiveStep& step) const {
    using enum Fusion::Operand::Source;
    constexpr std::array kExtents = {"", ", for each row", ", across rows"};
    std::string text = fmt::format("  fused over {}:\n", shape_text(step.outputs[0].shape));
    Words results;
    for (const auto& [work, extent, sources, output] : fusion.operations) {
      const auto* map = std::get_if<MapCall>(&work);
      Words operands;
      for (const auto [source, index] : sources) {
        operands.push_back(source == kInput       ? label(step.inputs[index])
                           : source == kOperation ? results[index]
                                                  : to_string(std::get<MapCall>(work).constant));
      }
      results.push_back(fmt::format("%{}", results.size()));
      const std::string result =
          results.back() + (output ? ", " + label(step.outputs[*output]) : "");
      text += fmt::format("    {}{}\n",
                          map != nullptr
                              ? map_text(result, *map, operands)
                              : call_text({result}, label_of(std::get<Reduction>(work)), operands),
                          kExtents[static_cast<size_t>(extent)]);
    }
    return text;
  }

  const Plan& plan_;
};

// Without the bodies of its loops.
std::string own_text(const Plan& plan) {
  std::string text =
      fmt::format("plan of {}, with {} bytes of scratch:\n", plan.name, plan.scratch_size);
  for (size_t i = 0; const auto& [size, offset] : plan.temporaries) {
    text += fmt::format("  t{} is {} bytes at {}\n", i++, size, offset);
  }
  for (const Step& step : plan.steps) text += std::visit(Printer(plan), step);
  return text;
}

}  // namespace

std::string name_of(const Step& step) {
  const auto* map = std::get_if<MapStep>(&step);
  return map != nullptr ? label_of(*map) : label_of(std::get<PrimitiveStep>(step).primitive);
}

std::string to_string(const Plan& plan) {
  std::string text = own_text(plan);
  for (const Step& step : plan.steps) {
    const auto* other = std::get_if<PrimitiveStep>(&step);
    const auto* loop = other != nullptr ? std::get_if<Loop>(&other->primitive) : nullptr;
    if (loop != nullptr) text += own_text(*loop->body);
  }
  return text;
}

}  // namespace foothill
