// There are two kinds of choice. That of a `freeze` or of a definition is made once, and splits a run in
// several. That of undef is made again at each use, so within one run a register holds a set of numbers.
#include "calculator/calculator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace theriac::calculator {
namespace {

using semantics::MaskedNumber;
using semantics::Semantics;
using semantics::Undecided;

constexpr uint64_t kMaxSteps = uint64_t{1} << 21;
constexpr size_t kMaxHeldNumbers = size_t{1} << 19;
// If a choice has more free bits than this, the calculator follows only one example.
constexpr uint32_t kMaxFreeBits = 18;
constexpr size_t kMaxListed = 32;
// Fewer consecutive numbers are listed.
constexpr size_t kMinRange = 5;

struct Member : MaskedNumber {
  friend std::strong_ordering operator<=>(const Member& a, const Member& b) {
    if (a.mask != b.mask)
      return a.mask.ult(b.mask) ? std::strong_ordering::less : std::strong_ordering::greater;
    if (a.bits == b.bits) return std::strong_ordering::equal;
    return a.bits.ult(b.bits) ? std::strong_ordering::less : std::strong_ordering::greater;
  }
};
using Register = std::set<Member>;  // what a use may see
using Run = std::vector<Register>;  // by node; empty once it has no more uses

std::string listed(const std::vector<std::string>& items) {
  const size_t shown = std::min(items.size(), kMaxListed);
  return fmt::format("{}{}", fmt::join(items.begin(), items.begin() + static_cast<ptrdiff_t>(shown), ", "),
                     shown == items.size() ? "" : fmt::format(" and {} more", items.size() - shown));
}

// With a `u` for each undef bit if that says it all, and otherwise as a list in braces.
std::string text_of(const Register& members) {
  const Member& first = *members.begin();
  WideInt varying(first.bits.width(), 0);
  std::vector<std::string> items;
  for (const Member& member : members) {
    varying = varying | (member.bits ^ first.bits);
    items.push_back(semantics::to_bit_string(member));
  }
  const bool is_cube = first.mask == members.rbegin()->mask && varying.popcount() < 64 &&
                       members.size() == uint64_t{1} << varying.popcount();
  if (!is_cube) return "{" + listed(items) + "}";
  for (uint32_t i = 0; i < varying.width(); ++i) {
    if (varying.bit(i)) items[0][varying.width() - 1 - i] = 'u';
  }
  return items[0];
}

// What an integer makes of bytes: one poison bit spoils all.
Register wholly_poison(const Register& bytes) {
  Register result;
  for (const Member& member : bytes) {
    const WideInt ones = WideInt::all_ones(member.bits.width());
    result.insert(member.mask.is_zero() ? member : Member{{~ones, ones}});
  }
  return result;
}

class Calculator {
 public:
  Calculator(const Expression& expression, Semantics semantics) : nodes_(expression), semantics_(semantics) {}

  std::string run() {
    std::vector<size_t> last_use(nodes_.size());
    for (size_t i = 0; i < nodes_.size(); ++i) {
      for (const size_t operand : nodes_[i].operands) last_use[operand] = i;
    }
    std::set<Run> runs = {{}};
    for (size_t i = 0; i < nodes_.size(); ++i) {
      std::set<Run> next;
      for (const Run& run : runs) {
        Run live = run;
        for (size_t k = 0; k < i; ++k) {
          if (last_use[k] <= i) live[k].clear();
        }
        for (const Register& result : results(nodes_[i], run)) {
          spend(i);
          live.push_back(result);
          next.insert(live);
          live.pop_back();
        }
        hold(next.size());
      }
      runs = std::move(next);
    }
    return describe(runs);
  }

 private:
  void spend(uint64_t steps) {
    steps_ += steps;
    if (steps_ > kMaxSteps) throw Undecided("there are too many choices to try");
  }
  static void hold(size_t count) {
    if (count > kMaxHeldNumbers) throw Undecided("there are too many results to list");
  }

  Register fillings(const MaskedNumber& value, const WideInt& free) {
    Register members;
    spend(uint64_t{1} << std::min(free.popcount(), 32U));
    semantics::for_each_subset(free, [&](const WideInt& part) {
      members.insert({{value.bits | part, value.mask}});
      hold(members.size());
      return true;
    });
    return members;
  }

  // One for each way in which the run may go on.
  std::set<Register> results(const Node& node, const Run& run) {
    if (node.is_constant()) return {fillings(node.constant, node.undef)};
    const Register& first = run[node.operands[0]];
    std::set<Register> all;
    switch (node.operation.op) {
      case Opcode::kRet: return {first};
      case Opcode::kBitCast: return {node.is_byte || semantics_.is_bitwise() ? first : wholly_poison(first)};
      case Opcode::kBr:
        if (first.size() == 1 && first.begin()->mask.is_zero()) return {first};
        may_be_undefined_ = true;
        return {};
      case Opcode::kFreeze:
        for (const Member& member : first) {
          const bool is_too_free = member.mask.popcount() > kMaxFreeBits;
          has_only_examples_ |= is_too_free;
          const WideInt none(node.width(), 0);
          for (const Member& filling : fillings({member.bits, none}, is_too_free ? none : member.mask))
            all.insert({filling});
        }
        return all;
      default: return results_of_choices(node, run);
    }
  }

  // Counts through the bits that the definition has asked for, like an odometer with a wheel for each choice.
  std::set<Register> results_of_choices(const Node& node, const Run& run) {
    std::set<Register> all;
    std::vector<WideInt> free;
    std::vector<WideInt> chosen;
    for (;;) {
      std::optional<Register> result = result_of(node, run, free, chosen);
      may_be_undefined_ |= !result;
      if (result) all.insert(std::move(*result));
      hold(all.size());
      uint32_t free_bits = 0;
      for (const WideInt& bits : free) free_bits += bits.popcount();
      has_only_examples_ |= free_bits > kMaxFreeBits;
      if (free_bits > kMaxFreeBits) return all;
      size_t wheel = 0;
      for (; wheel < free.size(); ++wheel) {
        chosen[wheel] = (chosen[wheel] - free[wheel]) & free[wheel];
        if (!chosen[wheel].is_zero()) break;
      }
      if (wheel == free.size()) return all;
    }
  }

  // Nothing if some use is undefined behavior.
  std::optional<Register> result_of(const Node& node, const Run& run, std::vector<WideInt>& free,
                                    std::vector<WideInt>& chosen) {
    size_t used = 0;
    const auto choose = [&](const WideInt& bits) {
      if (used == free.size()) {
        free.push_back(bits);
        chosen.emplace_back(bits.width(), 0);
      }
      free[used] = free[used] | bits;
      return chosen[used++];
    };
    const bool is_select = node.operation.op == Opcode::kSelect;
    const Register unused = {{}};
    const WideInt ones = WideInt::all_ones(node.width());
    Register result;
    for (const Member& condition : is_select ? run[node.operands[0]] : unused) {
      for (const Member& a : run[node.operands[is_select ? 1 : 0]]) {
        for (const Member& b : node.operands.size() == 1 ? unused : run[node.operands.back()]) {
          spend(1);
          used = 0;
          if (is_select) {
            const std::optional<bool> takes_first = selects_first(semantics_, condition, a, b, choose);
            result.insert(!takes_first ? Member{{~ones, ones}} : *takes_first ? a : b);
            continue;
          }
          const auto value =
              semantics::apply(semantics_, node.operation, a, node.operands.size() == 1 ? a : b, choose);
          if (!value) return std::nullopt;
          result.insert({*value});
        }
      }
    }
    return result;
  }

  std::string describe(const std::set<Run>& runs) const {
    std::vector<std::string> items;
    items.reserve(runs.size() + 1);
    for (const Run& run : runs) items.push_back(text_of(run.back()));
    if (may_be_undefined_) items.emplace_back("UB");
    if (has_only_examples_) return "for example " + listed(items) + " (too many choices to try all)";
    if (items.size() == 1) return items[0];
    const auto is_number = [](const std::string& item) {
      return item.find_first_not_of("01") == std::string::npos;
    };
    if (items.size() >= kMinRange && std::ranges::all_of(items, is_number)) {
      const WideInt& low = runs.begin()->back().begin()->bits;
      const WideInt& high = runs.rbegin()->back().begin()->bits;
      if (high - low == WideInt(low.width(), items.size() - 1))
        return fmt::format("any of {}..{}", low.to_unsigned_string(), high.to_unsigned_string());
    }
    return "one of " + listed(items);
  }

  const Expression& nodes_;
  Semantics semantics_;
  uint64_t steps_ = 0;
  bool may_be_undefined_ = false;
  bool has_only_examples_ = false;
};

}  // namespace

Answer calculate(const Expression& expression, Semantics semantics) {
  const auto is_partly_poison = [](const Node& node) {
    return node.is_constant() && !node.is_byte && !node.constant.mask.is_zero() &&
           !node.constant.mask.is_all_ones();
  };
  if (!semantics.is_bitwise() && std::ranges::any_of(expression, is_partly_poison)) return {"n/a"};
  try {
    return {Calculator(expression, semantics).run()};
  } catch (const Undecided& undecided) {
    return {std::string("undecided: ") + undecided.what(), false};
  }
}

}  // namespace theriac::calculator
