#include "support/rule_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <utility>

#include "rules/meaning.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

using semantics::ConcreteLane;
using Random = std::mt19937;

constexpr uint32_t kMaxEnumeratedWidth = 8;
constexpr uint32_t kMaxFullUndefWidth = 4;
// Tries at symbols that satisfy a precondition, for each case of the budget.
constexpr uint64_t kSymbolTries = 8;
constexpr uint64_t kSampleTries = 4000;

// What the uses of a value may see.
struct Possible {
  void add(const WideInt& number) {
    if (std::ranges::find(numbers, number) == numbers.end()) numbers.push_back(number);
  }

  std::vector<WideInt> numbers;
  bool poison = false;
  bool is_undef = false;  // two uses may disagree
};

std::vector<WideInt> interesting_numbers(const LaneType& type, Random& random) {
  const uint32_t width = type.width;
  Possible set;
  if (type.is_float()) {
    for (const double real :
         {0.0, 1.0, 2.0, 0.5, 3.0, 0.1, 255.5, 65504.0, 6e-8, 1e300, HUGE_VAL, std::nan("")}) {
      for (const double signed_real : {real, -real})
        set.add(Float::from_double(signed_real).convert(type.format).bits());
    }
  } else if (width <= kMaxEnumeratedWidth) {
    for (uint64_t bits = 0; bits >> width == 0; ++bits) set.numbers.emplace_back(width, bits);
  } else {
    for (const uint32_t small : {0U, 1U, 2U, 3U, 8U, width / 2, width - 1, width}) {
      for (const WideInt& number :
           {WideInt(width, small), WideInt::one_bit(width, small), WideInt::low_ones(width, small)}) {
        set.add(number);
        set.add(-number);
      }
    }
    for (int i = 0; i < 6; ++i)
      set.add(WideInt::from_words(width, std::array<uint64_t, 2>{random() * random(), random()}));
  }
  return set.numbers;
}

Possible undef(const LaneType& type) {
  const uint32_t width = type.width;
  Possible set{.is_undef = true};
  for (uint64_t bits = 0; bits < (width <= kMaxFullUndefWidth ? 1U << width : 2); ++bits)
    set.add({width, bits});
  set.add(WideInt::all_ones(width));
  set.add(WideInt::signed_min(width));
  return set;
}

// One instance of a rule, and the current case.
class Machine {
 public:
  Machine(const Rule& rule, const Instance& instance, uint64_t seed)
      : rule_(rule),
        instance_(instance),
        random_(seed),
        values_(rule.nodes.size()),
        is_static_(rule.nodes.size()) {
    for (NodeIndex n = 0; n < rule.nodes.size(); ++n) {
      const Node& node = rule[n];
      const bool reads_type = node.kind == NodeKind::kBuiltin && info(node.builtin).reach == Reach::kType;
      is_static_[n] =
          node.is_constant() &&
          (reads_type || std::ranges::all_of(node.operands, [&](NodeIndex o) { return is_static_[o]; }));
      if (node.kind == NodeKind::kSymbol || node.kind == NodeKind::kInput) {
        (node.kind == NodeKind::kSymbol ? symbols_ : inputs_).push_back({n, choices(n)});
      } else if (node.is_constant() && node.operands.empty()) {
        values_[n] = literal(n);
      }
    }
  }

  SearchResult search(uint64_t budget) {
    const auto limit = static_cast<double>(budget);
    const bool all_symbols = count(symbols_) <= limit * kSymbolTries;
    std::vector<uint64_t> accepted;
    for (uint64_t i = 0; all_symbols ? static_cast<double>(i) < count(symbols_)
                                     : i < budget * kSymbolTries && accepted.size() < budget;
         ++i) {
      const uint64_t code = all_symbols ? i : random_code();
      if (set_symbols(code)) accepted.push_back(code);
    }
    const bool all_cases = static_cast<double>(accepted.size()) * count(inputs_) <= limit;
    result_.is_exhaustive = all_symbols && all_cases && is_enumerable_;
    if (accepted.size() > budget) {
      std::ranges::shuffle(accepted, random_);
      accepted.resize(budget);
    }
    for (const uint64_t code : accepted) {
      set_symbols(code);
      const uint64_t cases = all_cases ? static_cast<uint64_t>(count(inputs_)) : budget / accepted.size();
      for (uint64_t i = 0; i < cases; ++i) {
        assign(inputs_, all_cases ? i : random_code());
        if (const char* fault = run_case()) return refuted(fault);
      }
    }
    return result_;
  }

  std::optional<std::vector<WideInt>> sample_constants() {
    for (uint64_t i = 0; i < kSampleTries; ++i) {
      if (!set_symbols(random_code())) continue;
      std::vector<WideInt> numbers;
      numbers.reserve(values_.size());
      for (const Possible& value : values_)
        numbers.push_back(value.numbers.empty() ? WideInt() : value.numbers[0]);
      return numbers;
    }
    return std::nullopt;
  }

 private:
  struct Variable {
    NodeIndex node;
    std::vector<Possible> choices;
  };

  std::vector<Possible> choices(NodeIndex n) {
    const LaneType& type = instance_.types[n];
    const bool is_input = rule_[n].kind == NodeKind::kInput;
    is_enumerable_ &= type.width <= (is_input ? kMaxFullUndefWidth : kMaxEnumeratedWidth);
    const std::vector<WideInt> numbers = interesting_numbers(type, random_);
    std::vector<Possible> result;
    result.reserve(numbers.size());
    for (const WideInt& number : numbers) result.push_back({.numbers = {number}});
    if (!is_input) return result;
    result.push_back({.poison = true});
    result.push_back(undef(type));
    // Partly undefined values, which an analysis may know something about.
    for (size_t i = 0; i < 2 && type.width > 1; ++i) {
      const size_t first = random_() % (numbers.size() - 1);
      result.push_back(
          {.numbers = {numbers[first], numbers[first + 1 + random_() % (numbers.size() - first - 1)]},
           .is_undef = true});
    }
    return result;
  }

  Possible literal(NodeIndex n) const {
    const LaneType& type = instance_.types[n];
    switch (rule_[n].kind) {
      case NodeKind::kUndef: return undef(type);
      case NodeKind::kPoison: return {.poison = true};
      case NodeKind::kReal:
        return {.numbers = {Float::from_double(rule_[n].real).convert(type.format).bits()}};
      default: return {.numbers = {WideInt::from_signed(type.width, rule_[n].integer)}};
    }
  }

  // A code is a number in mixed radix, with one digit per variable.
  static double count(const std::vector<Variable>& variables) {
    double product = 1;
    for (const Variable& variable : variables) product *= static_cast<double>(variable.choices.size());
    return product;
  }
  uint64_t random_code() { return std::uniform_int_distribution<uint64_t>()(random_); }
  void assign(const std::vector<Variable>& variables, uint64_t code) {
    for (const Variable& variable : variables) {
      values_[variable.node] = variable.choices[code % variable.choices.size()];
      code /= variable.choices.size();
    }
  }

  // Returns whether the precondition may hold for some inputs.
  bool set_symbols(uint64_t code) {
    assign(symbols_, code);
    for (NodeIndex n = 0; n < values_.size(); ++n) {
      if (is_static_[n] && rule_[n].kind == NodeKind::kBuiltin) apply_builtin(n);
    }
    return !rule_.precondition || may_be(true, *rule_.precondition, false);
  }

  bool may_be(bool wanted, NodeIndex n, bool has_inputs) const {
    const Node& node = rule_[n];
    if (node.kind == NodeKind::kBuiltin) {
      const auto operand = [&](size_t i) {
        return may_be(wanted != (node.builtin == Builtin::kNot), node.operands[i], has_inputs);
      };
      if (node.builtin == Builtin::kNot) return operand(0);
      const BuiltinInfo& row = info(node.builtin);
      if (row.signature == Signature::kLogic) {
        return (node.builtin == Builtin::kBoth) == wanted ? operand(0) && operand(1)
                                                          : operand(0) || operand(1);
      }
      if (row.reach == Reach::kProfit) return true;
      if (!is_static_[n] && (!has_inputs || (row.reach == Reach::kAnalysis && !wanted))) return true;
    }
    return values_[n].numbers[0].is_one() == wanted;
  }

  // Calls `visit` for each way in which the operands can be seen.
  template <typename Visit>
  void for_each_combination(const std::vector<NodeIndex>& operands, Visit visit) {
    size_t total = 1;
    for (const NodeIndex operand : operands)
      total *= values_[operand].numbers.size() + (values_[operand].poison ? 1 : 0);
    std::array<ConcreteLane, 3> lanes{};
    for (size_t combination = 0; combination < total; ++combination) {
      size_t rest = combination;
      for (size_t i = 0; i < operands.size(); ++i) {
        const Possible& value = values_[operands[i]];
        const size_t size = value.numbers.size() + (value.poison ? 1 : 0);
        const size_t digit = total == 1 ? 0 : std::exchange(rest, rest / size) % size;
        lanes[i].poison = digit == value.numbers.size();
        lanes[i].bits =
            lanes[i].poison ? WideInt(instance_.types[operands[i]].width, 0) : value.numbers[digit];
      }
      visit(std::span<const ConcreteLane>(lanes.data(), operands.size()));
    }
  }

  void apply_builtin(NodeIndex n) {
    const Node& node = rule_[n];
    const uint32_t width = instance_.types[n].width;
    const LaneType& argument = instance_.types[node.operands[0]];
    semantics::ConcreteDomain domain;
    WideInt answer =
        node.builtin == Builtin::kSignBits ? WideInt(width, argument.width) : WideInt::all_ones(width);
    if (info(node.builtin).reach == Reach::kType) {
      answer = meaning(domain, node.builtin, argument, width, std::array{WideInt()});
    } else if (node.builtin == Builtin::kIsNotPoison || node.builtin == Builtin::kIsNotUndefOrPoison) {
      const Possible& value = values_[node.operands[0]];
      answer = WideInt(1, value.poison || (value.is_undef && node.builtin != Builtin::kIsNotPoison) ? 0 : 1);
    } else if (info(node.builtin).reach != Reach::kProfit) {
      for_each_combination(node.operands, [&](std::span<const ConcreteLane> in) {
        if (in.front().poison || in.back().poison) return;
        const WideInt one =
            meaning(domain, node.builtin, argument, width, std::array{in.front().bits, in.back().bits});
        answer = node.builtin != Builtin::kSignBits ? answer & one : one.ult(answer) ? one : answer;
      });
    }
    values_[n].numbers.assign(1, answer);
  }

  // Returns false if the statement may be undefined behavior.
  bool execute(NodeIndex n) {
    const Node& node = rule_[n];
    Possible& result = values_[n];
    result.numbers.clear();
    result.poison = result.is_undef = false;
    if (is_pair(node)) {
      result = values_[node.operands[0]];
      return true;
    }
    if (node.op == Opcode::kFreeze) {
      result.numbers =
          (values_[node.operands[0]].poison ? undef(instance_.types[n]) : values_[node.operands[0]]).numbers;
      return true;
    }
    const semantics::Operation operation = operation_at(rule_, instance_, n);
    const std::vector<NodeIndex>& operands =
        (node.op == Opcode::kExtractValue ? rule_[node.operands[0]] : node).operands;
    bool is_defined = true;
    for_each_combination(operands, [&](std::span<const ConcreteLane> in) {
      const semantics::ConcreteOutcome outcome = semantics::evaluate(operation, in);
      is_defined &= !outcome.ub;
      result.poison |= outcome.poison;
      if (!outcome.poison) add_with_float_choices(result, operation, outcome.bits);
    });
    result.is_undef = result.numbers.size() > 1 &&
                      std::ranges::any_of(operands, [&](NodeIndex o) { return values_[o].is_undef; });
    return is_defined;
  }

  // Payloads are not followed: `refines` treats NaNs of one sign alike.
  static void add_with_float_choices(Possible& result, const semantics::Operation& operation,
                                     const WideInt& bits) {
    result.add(bits);
    if (!operation.result.is_float()) return;
    const Float real(operation.result.format, bits);
    const bool has_free_sign = real.is_nan() ? chooses_nan(operation)
                                             : real.is_zero() && has(operation.flags, Flags::kNoSignedZeros);
    if (has_free_sign) result.add((-real).bits());
  }

  bool refines(const Replacement& pair) const {
    const Possible& before = values_[pair.source];
    const Possible& after = values_[pair.target];
    if (before.poison) return true;
    if (after.poison || (after.is_undef && !before.is_undef)) return false;
    const LaneType& type = instance_.types[pair.source];
    return std::ranges::all_of(after.numbers, [&](const WideInt& a) {
      return std::ranges::any_of(before.numbers, [&](const WideInt& b) {
        if (a == b || !type.is_float()) return a == b;
        return Float(type.format, a).is_nan() && Float(type.format, b).is_nan() &&
               a.is_negative() == b.is_negative();
      });
    });
  }

  // What is wrong with the target, or null.
  const char* run_case() {
    const NodeIndex target_start = rule_.precondition ? *rule_.precondition + 1 : rule_.source_end;
    for (NodeIndex n = 0; n < values_.size(); ++n) {
      if (n == target_start) {
        if (rule_.precondition && !may_be(true, *rule_.precondition, true)) return nullptr;
        ++result_.applicable_cases;
      }
      if (rule_[n].kind == NodeKind::kBuiltin && !is_static_[n]) apply_builtin(n);
      if (rule_[n].is_computed() && !execute(n))
        return n < target_start ? nullptr : "the target is undefined";
    }
    const bool holds =
        std::ranges::all_of(rule_.replacements, [&](const Replacement& pair) { return refines(pair); });
    return holds ? nullptr : "the target does not refine the source";
  }

  SearchResult refuted(std::string text) {
    for (NodeIndex n = 0; n < values_.size(); ++n) {
      if (rule_[n].name.empty()) continue;
      text += n < rule_.source_end ? "\n  " : "\n  target ";
      text += rule_[n].name + " (" + std::to_string(instance_.types[n].width) + " bits) =";
      for (const WideInt& number : values_[n].numbers) text += " " + number.to_signed_string();
      if (values_[n].poison) text += " poison";
    }
    result_.counterexample = std::move(text);
    return result_;
  }

  const Rule& rule_;
  const Instance& instance_;
  Random random_;
  std::vector<Possible> values_;
  std::vector<bool> is_static_;  // known once the symbols are
  std::vector<Variable> symbols_;
  std::vector<Variable> inputs_;
  bool is_enumerable_ = true;
  SearchResult result_;
};

}  // namespace

bool is_searchable(const Rule& rule) {
  std::vector<unsigned> uses(rule.nodes.size());
  for (const Node& node : rule.nodes) {
    if (node.kind == NodeKind::kLabel) return false;
    if (node.kind != NodeKind::kInstruction) continue;
    if (node.op != Opcode::kFreeze && node.op != Opcode::kExtractValue &&
        !semantics::is_lane_wise(node.op, node.intrinsic))
      return false;
    for (const NodeIndex operand : node.operands) {
      if (rule[operand].op == Opcode::kFreeze && ++uses[operand] > 1) return false;
    }
  }
  return true;
}

SearchResult search(const Rule& rule, const Instance& instance, uint64_t budget) {
  return Machine(rule, instance, 1).search(budget);
}

std::optional<std::vector<WideInt>> sample_constants(const Rule& rule, const Instance& instance,
                                                     uint64_t seed) {
  return Machine(rule, instance, seed).sample_constants();
}

}  // namespace theriac::rules
