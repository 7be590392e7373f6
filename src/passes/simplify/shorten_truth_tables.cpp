// Computes the truth table of an expression, and looks up the shortest formula that has it.
#include <array>

#include "ir/builder.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

constexpr size_t kTableInputs = 3;
constexpr std::array kTableDepths = {5U, 2U};

// A value in each of 64 cases: every input is set or clear, and poison or not. The low byte has no poison.
struct Column {
  constexpr Column operator~() const { return {~ones, poison}; }
  constexpr uint8_t table() const { return static_cast<uint8_t>(ones); }

  uint64_t ones = 0;
  uint64_t poison = 0;
};
constexpr std::array<Column, kTableInputs> kInputColumns = {{{0xAAAAAAAAAAAAAAAA, 0xFF00FF00FF00FF00},
                                                             {0xCCCCCCCCCCCCCCCC, 0xFFFF0000FFFF0000},
                                                             {0xF0F0F0F0F0F0F0F0, 0xFFFFFFFF00000000}}};

constexpr Column bitwise_column(Opcode op, Column a, Column b) {
  const uint64_t ones = op == Opcode::kAnd  ? a.ones & b.ones
                        : op == Opcode::kOr ? a.ones | b.ones
                                            : a.ones ^ b.ones;
  return {ones, a.poison | b.poison};
}

Column select_column(Column c, Column a, Column b) {
  return {(c.ones & a.ones) | (~c.ones & b.ones), c.poison | (c.ones & a.poison) | (~c.ones & b.poison)};
}

// A formula that reads each of three inputs once is a chain, where each link adds one input.
struct Link {
  uint8_t input = 0;
  bool negates_input = false;
  Opcode op = Opcode::kNone;  // none in the first link
  bool negates_result = false;
};
struct Formula {
  std::array<Link, kTableInputs> links;
  uint8_t length = 0;
  uint8_t cost = 0;
};
using Formulas = std::array<Formula, 256>;

constexpr void enumerate_formulas(const Formula& start, Column so_far, unsigned used, Formulas& best) {
  for (uint8_t input = 0; input < kTableInputs; ++input) {
    if ((used >> input & 1) != 0) continue;
    for (const Opcode op : {Opcode::kNone, Opcode::kAnd, Opcode::kOr, Opcode::kXor}) {
      if ((op == Opcode::kNone) != (used == 0)) continue;
      for (const unsigned nots : {0U, 2U, 1U, 3U}) {
        const Link link{input, (nots & 1) != 0, op, (nots & 2) != 0};
        Column column = link.negates_input ? ~kInputColumns[input] : kInputColumns[input];
        if (used != 0) column = bitwise_column(op, so_far, column);
        if (link.negates_result) column = ~column;
        Formula formula = start;
        formula.links[formula.length++] = link;
        formula.cost += std::popcount(nots) + (used != 0 ? 1 : 0);
        Formula& known = best[column.table()];
        if (known.length == 0 || formula.cost < known.cost) known = formula;
        enumerate_formulas(formula, column, used | 1U << input, best);
      }
    }
  }
}

// By truth table. The length is zero where every formula reads some input twice.
constexpr Formulas kShortestFormulas = [] {
  Formulas best{};
  enumerate_formulas({}, {}, 0, best);
  return best;
}();

// A select can stand for `and` or `or`, and then hides the poison of one operand.
enum class Shield : uint8_t { kNone, kInput, kChain };
constexpr std::array kShields = {Shield::kNone, Shield::kInput, Shield::kChain};

// Follows the links with columns or with instructions.
template <typename Algebra>
auto follow(const Formula& formula, std::array<Shield, kTableInputs> shields, Algebra algebra) {
  decltype(algebra.input(0)) chain;
  for (size_t i = 0; i < formula.length; ++i) {
    const Link& link = formula.links[i];
    auto input = algebra.input(link.input);
    if (link.negates_input) input = algebra.negate(input);
    if (i == 0) {
      chain = input;
    } else if (shields[i] == Shield::kNone || link.op == Opcode::kXor) {
      chain = algebra.bitwise(link.op, chain, input);
    } else {
      if (shields[i] == Shield::kChain) std::swap(chain, input);
      chain = link.op == Opcode::kAnd ? algebra.select(chain, input, algebra.constant(false))
                                      : algebra.select(chain, algebra.constant(true), input);
    }
    if (link.negates_result) chain = algebra.negate(chain);
  }
  return chain;
}

struct ColumnAlgebra {
  static Column input(size_t index) { return kInputColumns[index]; }
  static Column constant(bool truth) { return truth ? ~Column{} : Column{}; }
  static Column negate(Column a) { return ~a; }
  static Column bitwise(Opcode op, Column a, Column b) { return bitwise_column(op, a, b); }
  static Column select(Column c, Column a, Column b) { return select_column(c, a, b); }
};

struct InstructionAlgebra {
  Value input(size_t index) const { return inputs[index]; }
  Value constant(bool truth) const {
    return edit.function().constants().integer(edit.function()[root].type, truth ? -1 : 0);
  }
  Value negate(Value a) const { return bitwise(Opcode::kXor, a, constant(true)); }
  Value bitwise(Opcode op, Value a, Value b) const { return Builder(edit, root).binary(op, a, b); }
  Value select(Value c, Value a, Value b) const { return Builder(edit, root).select(c, a, b); }

  Editor& edit;
  InstId root;
  std::span<const Value> inputs;
};

bool is_logic(const Function& fn, Value value) {
  const Opcode op = fn.op_of(value);
  return is_bitwise(op) ||
         (op == Opcode::kSelect && fn.type_of(fn.operand(value.inst(), 0)) == fn.type_of(value));
}

class TruthTable {
 public:
  TruthTable(Editor& edit, InstId root) : edit_(edit), fn_(edit.function()), root_(root), expression_(fn_) {}

  Value shorten(unsigned depth) {
    const Column wanted = column_of(root_, depth);
    if (has_too_many_inputs_) return {};
    const InstructionAlgebra build{edit_, root_, inputs_};
    if (wanted.table() == 0 || wanted.table() == UINT8_MAX) return build.constant(wanted.table() != 0);
    const auto refines = [&](Column column) {
      return column.ones == wanted.ones && (column.poison & ~wanted.poison) == 0;
    };
    const bool is_bit = has_bit_lanes(fn_, fn_[root_].type);
    const Formula& formula = kShortestFormulas[wanted.table()];
    if (formula.length == 0) {
      std::array<size_t, kTableInputs> order = {0, 1, 2};
      for (bool more = is_bit && expression_.freed() > 1; more;
           more = std::ranges::next_permutation(order).found) {
        if (refines(select_column(kInputColumns[order[0]], kInputColumns[order[1]], kInputColumns[order[2]])))
          return build.select(inputs_[order[0]], inputs_[order[1]], inputs_[order[2]]);
      }
      return {};
    }
    if (formula.cost >= operations_ || formula.cost >= expression_.freed()) return {};
    // Without a select every input spreads its poison, so the first try succeeds.
    for (const Shield second : kShields) {
      for (const Shield third : kShields) {
        const std::array shields = {Shield::kNone, second, third};
        if (refines(follow(formula, shields, ColumnAlgebra{}))) return follow(formula, shields, build);
      }
    }
    return {};
  }

  bool has_too_many_inputs() const { return has_too_many_inputs_; }

 private:
  Column column_of(Value value, unsigned depth) {
    if (has_too_many_inputs_) return {};
    if (const std::optional<WideInt> number = lane_number(fn_, value);
        number && (number->is_zero() || number->is_all_ones()))
      return ColumnAlgebra::constant(!number->is_zero());
    const auto known = static_cast<size_t>(std::ranges::find(inputs_, value) - inputs_.begin());
    if (known < inputs_.size()) return kInputColumns[known];
    if (depth == 0 || !is_logic(fn_, value)) {
      has_too_many_inputs_ = known == kTableInputs;
      if (has_too_many_inputs_) return {};
      inputs_.push_back(value);
      return kInputColumns[known];
    }
    std::array<Column, 3> in;
    const std::span<const Value> operands = fn_.operands(value.inst());
    for (size_t i = 0; i < operands.size(); ++i) in[i] = column_of(operands[i], depth - 1);
    expression_.add(value);
    ++operations_;
    const Opcode op = fn_.op_of(value);
    return op == Opcode::kSelect ? select_column(in[0], in[1], in[2]) : bitwise_column(op, in[0], in[1]);
  }

  Editor& edit_;
  const Function& fn_;
  InstId root_;
  Expression expression_;
  SmallVector<Value, kTableInputs> inputs_;
  unsigned operations_ = 0;
  bool has_too_many_inputs_ = false;
};

}  // namespace

Value shorten_by_truth_table(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const auto is_inner = [&](Value operand) { return is_logic(fn, operand); };
  const auto inner_count = std::ranges::count_if(fn.operands(root), is_inner);
  if (inner_count == 0 || !is_logic(fn, root)) return {};
  for (const unsigned depth : kTableDepths) {
    TruthTable table(edit, root);
    const Value result = table.shorten(depth);
    if (!table.has_too_many_inputs() || inner_count == 1) return result;
  }
  return {};
}

}  // namespace theriac::simplify
