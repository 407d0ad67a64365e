// Finds the chains among a program's calls.
#include <algorithm>
#include <optional>

#include "backend/cpu/fusion/program.h"

namespace foothill::cpu {
namespace {

bool is_same_memory(const Place& a, const Place& b) {
  return a.kind == b.kind && a.index == b.index;
}

bool reads_from(const Call& call, const Place& place) {
  return std::ranges::any_of(call.inputs,
                             [&](const Place& input) { return is_same_memory(input, place); });
}

bool can_be_linked(const Program& program, const Call& call) {
  if (call.kind == Call::Kind::kCopy) return false;
  if (call.kind != Call::Kind::kMap) {
    return !program.packs_rows && call.reduction->may_add_floats &&
           call.inputs[0].dtype == DType::kFloat;
  }
  return call.map->compute == DType::kFloat && !call.output.has_one_column() &&
         Link::code_of(call.map->function);
}

// Moves the calls that a chain lacks out of its way, where the order allows. Returns its end.
size_t gather_chain(Program& program, size_t& begin) {
  std::vector<Call>& calls = program.calls;
  const auto at = [&](size_t index) { return calls.begin() + static_cast<ptrdiff_t>(index); };
  size_t end = begin + 1;
  // The calls from `end` to `next` are stores, which can wait until the chain is done.
  for (size_t next = end; next < calls.size(); ++next) {
    const Call& call = calls[next];
    const auto feeds_it = [&](const Call& earlier) { return reads_from(call, earlier.output); };
    if (can_be_linked(program, call)) {
      std::rotate(at(end++), at(next), at(next + 1));
    } else if (call.output.kind == Place::Kind::kBuffer &&
               std::none_of(at(begin), at(end), feeds_it)) {
      std::rotate(at(begin++), at(next), at(next + 1));
      ++end;
    } else if (call.kind != Call::Kind::kCopy || call.output.kind != Place::Kind::kArea) {
      break;
    }
  }
  return end;
}

class Linker {
 public:
  Linker(const ChainKernel& kernel, Program& program, size_t begin, size_t end)
      : kernel_(kernel), program_(program), calls_(program.calls), begin_(begin), end_(end) {}

  void link() {
    Chain chain = {begin_, end_ - begin_, program_.links.size(), program_.bindings.size(), 0};
    for (size_t i = begin_; i < end_; ++i)
      calls_[i].kind == Call::Kind::kMap ? add_map(i) : add_sum(i);
    program_.links.push_back({Link::kEnd});
    chain.binding_count = program_.bindings.size() - chain.first_binding;
    program_.chains.push_back(chain);
  }

 private:
  using Kind = Chain::Binding::Kind;

  // Which input of a call is in registers when its turn comes.
  [[nodiscard]] std::optional<size_t> held_input(size_t index) const {
    if (index == begin_ || index >= end_) return std::nullopt;
    const Call& previous = calls_[index - 1];
    const Place& held = previous.kind == Call::Kind::kMap ? previous.output : previous.inputs[0];
    for (size_t i = 0; i < calls_[index].inputs.size(); ++i) {
      if (is_same_memory(calls_[index].inputs[i], held)) return i;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_needed_in_memory(size_t index) const {
    const Place& output = calls_[index].output;
    for (size_t reader = index + 1; reader < calls_.size(); ++reader) {
      for (size_t i = 0; i < calls_[reader].inputs.size(); ++i) {
        if (is_same_memory(calls_[reader].inputs[i], output) && held_input(reader) != i)
          return true;
      }
    }
    return output.kind == Place::Kind::kArea;
  }

  // An operand of the last link. It gets `size` bytes of its own.
  void bind(size_t operand, Kind kind, const Place& place, int64_t size) {
    program_.bindings.push_back({kind, static_cast<uint8_t>(operand),
                                 static_cast<uint32_t>(program_.links.size() - 1), place,
                                 size > 0 ? program_.reserve(size) : 0});
  }

  void bind_row(size_t operand, const Place& place) {
    if (!place.has_one_column()) return bind(operand, Kind::kRow, place, 0);
    program_.links.back().operands[operand].mask = 0;
    bind(operand, Kind::kSpread, place, kernel_.strip * int64_t{sizeof(float)});
  }

  void add_map(size_t index) {
    const Call& call = calls_[index];
    const std::optional<size_t> held = held_input(index);
    const auto& parameters = call.map->parameters;
    program_.links.push_back(
        {static_cast<Link::Code>(*Link::code_of(call.map->function) + (held ? 1 + *held : 0)),
         parameters.empty() ? 0 : load_element<float>(parameters[0].bytes.data())});
    for (size_t i = 0; i < call.inputs.size(); ++i) {
      if (held != i) bind_row(i, call.inputs[i]);
    }
    if (!is_needed_in_memory(index)) return;
    program_.links.push_back({call.streams ? Link::kStream : Link::kStore});
    bind_row(0, call.output);
  }

  void add_sum(size_t index) {
    const Call& call = calls_[index];
    if (!held_input(index)) {
      program_.links.push_back({Link::kLoad});
      bind_row(0, call.inputs[0]);
    }
    if (call.output.has_one_column()) {
      program_.links.push_back({Link::kSumAlong});
      bind(0, Kind::kSumAlong, call.output, sizeof(ChainKernel::Sums));
    } else {
      program_.links.push_back({Link::kSumAcross});
      bind(0, Kind::kSumAcross, call.output,
           program_.block_columns * int64_t{sizeof(float)} + kCacheLine);
    }
  }

  const ChainKernel& kernel_;
  Program& program_;
  const std::vector<Call>& calls_;
  size_t begin_;
  size_t end_;
};

}  // namespace

void find_chains(const ChainKernel& kernel, Program& program) {
  for (size_t begin = 0; begin < program.calls.size();) {
    const size_t end =
        can_be_linked(program, program.calls[begin]) ? gather_chain(program, begin) : begin + 1;
    if (end - begin > 1) Linker(kernel, program, begin, end).link();
    begin = end;
  }
}

}  // namespace foothill::cpu
