#include "refine/encode/poison.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/smt/domain.h"
#include "semantics/poison/numbers.h"
#include "semantics/poison/registry.h"

namespace theriac::refine {
namespace {

using smt::TermDomain;
using Masked = semantics::Masked<TermDomain>;
using Union = semantics::Union<TermDomain>;

// A union is spelled out as a table if at most this many bits of its operands may be poison.
constexpr uint32_t kMaxTabledBits = 10;

// The bits that are not plainly zero.
WideInt possible_bits(Term mask) {
  if (mask.is_constant()) return mask->value;
  WideInt bits(mask.width(), 0);
  for (uint32_t i = 0; i < mask.width(); ++i) {
    if (!extract(mask, i, 1).is_zero()) bits = bits | WideInt::one_bit(mask.width(), i);
  }
  return bits;
}

Masked masked_of(const Lane& lane) {
  const Term mask = lane.poison_bits();
  return {lane.mask.exists() ? lane.bits & ~mask : ite(lane.poison, mask.number(0), lane.bits), mask};
}

}  // namespace

class PoisonDefinition::TermContext : public semantics::Context<TermDomain> {
 public:
  TermContext(TermDomain& domain, PoisonDefinition& owner)
      : Context(domain),
        world_(owner.world_),
        side_(owner.side_),
        filled_arguments_(owner.filled_arguments_) {}

  // The filling of an operand is told by how it differs from the bits that lie under the poison. A source
  // that chooses zero then computes as if there were none, which is usually how it can match the target.
  Term fill(std::string_view role, const Masked& value) override {
    if (value.mask.is_zero()) return value.bits;
    const auto choice = [&] {
      return world_.choice(side_, {Role::kFilling, std::string(role)}, value.bits.width()) & value.mask;
    };
    const auto operand = std::ranges::find(operands, role, &Hidden::role);
    if (operand == operands.end()) return value.bits | choice();
    // The bits under an argument's poison are unknowns already, and can serve as the target's first choice.
    const Term hidden = world_.without_undef(operand->bits);
    const bool is_free = side_ == Side::kTarget && hidden.is(smt::Op::kSymbol) && hidden->operands.empty() &&
                         world_.terms.role(value.mask) == Role::kPoison &&
                         world_.terms.origin(value.mask).name == world_.terms.origin(hidden).name &&
                         filled_arguments_.insert(hidden).second;
    const Term own = hidden == operand->bits ? hidden : value.bits | (hidden & value.mask);
    return operand->bits = is_free ? own : own ^ choice();
  }

  bool needs_only_the_worst() const override { return true; }

  std::optional<WideInt> known(const Term& bits) const override {
    return bits.is_constant() ? std::optional(bits->value) : std::nullopt;
  }

  Term unite(const Union& question) override {
    const Term ceiling = question.ceiling();
    if (ceiling.is_zero()) return ceiling;
    const WideInt first = possible_bits(question.a.mask);
    const WideInt second = possible_bits(question.b.mask);
    if (first.popcount() + second.popcount() > kMaxTabledBits) return in_outline(question, ceiling);
    return tabled(question, rows(question.a, first), rows(question.b, second));
  }

  struct Hidden {
    std::string_view role;
    Term bits;  // some filling
  };

  std::vector<Hidden> operands;
  std::vector<Approximation> approximations;

 private:
  struct Row {
    Term number;
    Term applies;
  };

  // The numbers that may be fillings. They are constants if every bit may be poison.
  std::vector<Row> rows(const Masked& value, const WideInt& possible) {
    std::vector<Row> list;
    const Term fixed = value.bits & d.constant(~possible);
    semantics::for_each_subset(possible, [&](const WideInt& part) {
      const Term number = fixed | d.constant(part);
      list.push_back({number, possible.is_zero() ? d.truth(true) : semantics::can_be(d, value, number)});
      return true;
    });
    return list;
  }

  static Term tabled(const Union& question, std::span<const Row> first, std::span<const Row> second) {
    std::vector<Term> results;
    smt::TermMap<Term> conditions;
    for (const Row& x : first) {
      for (const Row& y : second) {
        const Term result = question.run(x.number, y.number);
        const auto [entry, is_new] = conditions.try_emplace(result, x.applies.number(0));
        if (is_new) results.push_back(result);
        entry->second = entry->second || (x.applies && y.applies);
      }
    }
    Term all = results[0].number(0);
    for (const Term result : results) all = all | ite(conditions[result], result, result.number(0));
    return all;
  }

  // Exact for one poison bit in each operand, and otherwise an unknown function under the ceiling. The true
  // answer is one such function, so a proof counts.
  Term in_outline(const Union& question, Term ceiling) {
    const Masked& a = question.a;
    const Masked& b = question.b;
    const auto is_few = [](Term mask) { return is_zero(mask & (mask - mask.number(1))); };
    const Term has_few = is_few(a.mask) && is_few(b.mask);
    Term few = ceiling.number(0);
    for (const Term x : {a.bits, a.bits | a.mask}) {
      for (const Term y : {b.bits, b.bits | b.mask}) few = few | question.run(x, y);
    }
    const bool swaps =
        question.op == Opcode::kMul && std::pair(a.bits->id, a.mask->id) > std::pair(b.bits->id, b.mask->id);
    const Masked& x = swaps ? b : a;
    const Masked& y = swaps ? a : b;
    const Term rest = world_.terms.symbol(fmt::format("{} of {}", question.name, opcode_name(question.op)),
                                          ceiling.width(), {x.bits, x.mask, y.bits, y.mask});
    // A counterexample is judged by one choice of the source, but must defeat them all.
    Term is_loose = !has_few && !equal(few, ceiling);
    if (is_loose.has(smt::kSourceChoice)) is_loose = d.truth(true);
    approximations.push_back({Direction::kStricter, is_loose,
                              fmt::format("the poison bits of a wide {}", opcode_name(question.op))});
    return ite(has_few, few, few | (rest & ceiling));
  }

  World& world_;
  Side side_;
  smt::TermSet& filled_arguments_;
};

Lane PoisonDefinition::apply(const semantics::Operation& op, const Lane& a, const Lane& b,
                             Consequences& consequences) {
  TermDomain domain(world_.terms);
  TermContext context(domain, *this);
  const semantics::Semantics semantics = world_.dialect().semantics;
  context.operands = {{"left", a.bits}, {"right", b.bits}};
  const auto [value, ub] = semantics::apply(context, semantics, op, masked_of(a), masked_of(b));
  consequences.ub = consequences.ub || ub;
  std::ranges::move(context.approximations, std::back_inserter(consequences.approximations));
  Lane result{value.bits};
  // This keeps the bits under the poison, and gives the very terms that `value` gives.
  if (semantics::kDefinitions<TermDomain>[semantics.index()].keeps_plain_bits)
    result.bits = semantics::run_on(domain, op, context.operands[0].bits, context.operands[1].bits).bits;
  result.set_poison_bits(value.mask);
  return semantics.is_bitwise() ? result : result.whole();
}

Lane PoisonDefinition::select(const Lane& condition, const Lane& a, const Lane& b) {
  TermDomain domain(world_.terms);
  TermContext context(domain, *this);
  const auto selection = semantics::kDefinitions<TermDomain>[world_.dialect().semantics.index()].select(
      context, masked_of(condition), masked_of(a), masked_of(b));
  Lane chosen = choose(selection.takes_first, a, b);
  chosen.poison_if(selection.is_poison);
  return chosen;
}

}  // namespace theriac::refine
