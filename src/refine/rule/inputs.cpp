#include "refine/rule/inputs.h"

#include <algorithm>
#include <bit>

#include "rules/meaning.h"

namespace theriac::refine {
namespace {

using rules::Builtin;
using rules::NodeIndex;
using rules::NodeKind;

constexpr unsigned kMaxSetSize = 16;
// A fact about a register is spelled out for every way to pick from the sets.
constexpr uint32_t kMaxPickingBits = 8;

Term is_all_poison(const Lane& lane) { return lane.mask.exists() ? is_zero(~lane.mask) : lane.poison; }

std::vector<Lanes> every_pick(Lanes operands) {
  std::vector<Term> parts;
  for (const Lane& lane : operands)
    parts.insert(parts.end(), {lane.bits, lane.poison, lane.object, lane.mask});
  const std::vector<Term> picks = smt::symbols_in(parts, smt::kUndef);
  uint32_t bits = 0;
  for (const Term pick : picks) bits += pick.width();
  if (bits > kMaxPickingBits) throw Unsupported("a precondition about this much undef");
  std::vector<Lanes> all;
  for (uint64_t code = 0; code >> bits == 0; ++code) {
    smt::TermMap<Term> values;
    uint64_t rest = code;
    for (const Term pick : picks)
      values[pick] = pick->table->number(pick.width(), std::exchange(rest, rest >> pick.width()));
    std::vector<Term> picked = parts;
    smt::substitute(picked, smt::kUndef, values);
    for (size_t i = 0; i < operands.size(); ++i)
      operands[i] = {picked[4 * i], picked[4 * i + 1], picked[4 * i + 2], {}, picked[4 * i + 3]};
    all.push_back(operands);
  }
  return all;
}

}  // namespace

RuleInputs::RuleInputs(const rules::Rule& rule, const rules::Instance& instance,
                       const RuleFunctions& functions)
    : rule_(rule), instance_(instance), functions_(functions) {
  size_sets(std::ranges::any_of(rule.source, [&](NodeIndex n) { return rule[n].op == Opcode::kFreeze; }));
}

// If the source makes a lasting choice, that must serve two uses of the result.
void RuleInputs::size_sets(bool source_chooses) {
  set_sizes_.assign(rule_.nodes.size(), 0);
  for (const rules::Replacement& replacement : functions_.results)
    set_sizes_[replacement.target] += source_chooses ? 2 : 1;
  for (auto n = static_cast<NodeIndex>(rule_.nodes.size()); n-- > 0;) {
    const rules::Node& node = rule_[n];
    if (!node.is_computed()) continue;
    // An address or a condition is undefined behavior if two picks differ.
    const bool has_effect = node.kind == NodeKind::kInstruction && !is_pure(node.op) &&
                            node.op != Opcode::kCall && node.op != Opcode::kPhi;
    if (has_effect && (n >= rule_.source_end || set_sizes_[n] != 0))
      set_sizes_[n] = std::max(set_sizes_[n], 2U);
    for (const NodeIndex operand : node.operands)
      set_sizes_[operand] = std::min(set_sizes_[operand] + set_sizes_[n], 2 * kMaxSetSize);
  }
}

bool RuleInputs::may_be_undef(const World& world) const {
  return world.meets_undef_inputs() || std::ranges::any_of(functions_.parameters[1], [&](NodeIndex n) {
           return rule_[n].kind == NodeKind::kInput && set_sizes_[n] > 1;
         });
}

Lane RuleInputs::input(NodeIndex n, Side side) {
  const std::string& name = rule_[n].name;
  const auto member = [&](unsigned i) {
    return world_->unknown(name + " " + std::to_string(i), std::array{Slot{instance_.types[n]}}, {}, {},
                           Role::kArgument)[0];
  };
  Lane lane = member(0);
  if (!world_->has_undef_inputs() || set_sizes_[n] < 2) return lane;
  if (set_sizes_[n] > kMaxSetSize) throw Unsupported("this many uses of one input");
  const Lane first = lane;
  const Term pick = world_->undef(side, {.name = "pick " + name}, std::bit_width(set_sizes_[n] - 1));
  for (unsigned i = 1; i < set_sizes_[n]; ++i) lane = choose(equal(pick, pick.number(i)), member(i), lane);
  lane.poison = first.poison;
  lane.mask = first.mask;
  return lane;
}

Lane RuleInputs::register_value(NodeIndex n) {
  n = original_of(rule_, instance_, n);
  const rules::Node& node = rule_[n];
  if (node.kind == NodeKind::kInput) return input(n, Side::kSource);
  if (node.is_constant()) return {constant(n), world_->terms.truth(false)};
  if (source_ != nullptr) {
    for (const Step& step : source_->steps) {
      if (step.site.fn->name(step.site.inst) == std::string_view(node.name).substr(1))
        return world_->draw(step.value[0]);
    }
  }
  throw Unsupported("a constant of the source that depends on its registers");
}

// An analysis may know less than is true, so a variable says how much it does know.
Term RuleInputs::analysis(NodeIndex n) {
  const rules::Node& node = rule_[n];
  smt::Terms& terms = world_->terms;
  smt::TermDomain domain(terms);
  const uint32_t width = instance_.types[n].width;
  std::string name = "known " + std::string(rules::info(node.builtin).name);
  Lanes operands;
  for (const NodeIndex operand : node.operands) {
    Lane& lane = operands.emplace_back(register_value(operand));
    // Today's analyses speak of the bits that would be there but for poison, so of some filling.
    if (lane.mask.exists()) {
      const Term filling = terms.symbol("filling " + std::to_string(operand), lane.mask.width());
      lane.bits = (lane.bits & ~lane.mask) | (filling & lane.mask);
    }
    name += " " + std::to_string(operand);
  }
  const std::vector<Lanes> picks = every_pick(operands);
  Term known = terms.symbol(name, width);
  if (node.builtin == Builtin::kSignBits) known = ite(is_zero(known), known.number(1), known);
  for (const Lanes& in : picks) {
    const Term is_poison = in.front().poison || in.back().poison;
    Term exact = rules::meaning<smt::TermDomain>(domain, node.builtin, instance_.types[node.operands[0]],
                                                 width, std::array{in.front().bits, in.back().bits});
    if (node.builtin == Builtin::kIsNotPoison) {
      exact = semantics::as_bit(domain, !is_poison);
    } else if (node.builtin == Builtin::kIsNotUndefOrPoison) {
      exact =
          semantics::as_bit(domain, refines(picks[0][0], in[0]) && refines(in[0], picks[0][0]) && !is_poison);
    } else if (node.builtin == Builtin::kSameAddress) {
      exact = exact & semantics::as_bit(
                          domain, equal(in[0].object, in[1].object) && equal(in[0].poison, in[1].poison));
      if (in[0].mask.exists() || in[1].mask.exists())
        exact = exact & semantics::as_bit(domain, equal(in[0].poison_bits(), in[1].poison_bits()));
    } else {
      exact = ite(is_all_poison(in.front()) || is_all_poison(in.back()), exact.number(-1), exact);
    }
    known = node.builtin == Builtin::kSignBits ? ite(ult(exact, known), exact, known) : known & exact;
  }
  return known;
}

// A condition is one bit.
Term RuleInputs::constant(NodeIndex n) {
  const rules::Node& node = rule_[n];
  const LaneType& type = instance_.types[n];
  smt::Terms& terms = world_->terms;
  if (node.kind == NodeKind::kSymbol) return terms.symbol({Role::kArgument, node.name}, type.width);
  if (node.kind == NodeKind::kReal)
    return terms.constant(Float::from_double(node.real).convert(type.format).bits());
  if (node.kind == NodeKind::kUndef || node.kind == NodeKind::kPoison)
    throw Unsupported("a precondition about undef or poison itself");
  if (node.kind != NodeKind::kBuiltin) return terms.constant(WideInt::from_signed(type.width, node.integer));
  if (node.builtin == Builtin::kHasInvalidNull)
    return terms.number(1, instance_.environment.null_is_valid ? 0 : 1);
  if (node.builtin == Builtin::kKeepsSubnormals)
    return terms.number(
        1, instance_.environment.keeps_subnormals(instance_.types[node.operands[0]].format) ? 1 : 0);
  const rules::Reach reach = rules::info(node.builtin).reach;
  if (reach == rules::Reach::kProfit) return terms.symbol("profit " + std::to_string(n), 1);
  const bool has_register =
      std::ranges::any_of(node.operands, [&](NodeIndex operand) { return !rule_[operand].is_constant(); });
  if (reach == rules::Reach::kAnalysis && has_register) return analysis(n);
  std::vector<Term> in;
  in.reserve(node.operands.size());
  for (const NodeIndex operand : node.operands)
    in.push_back(reach == rules::Reach::kType ? terms.number(1, 0) : constant(operand));
  smt::TermDomain domain(terms);
  return rules::meaning<smt::TermDomain>(domain, node.builtin, instance_.types[node.operands[0]], type.width,
                                         in);
}

std::vector<Lanes> RuleInputs::arguments(World& world, Side side, const Execution* source) {
  world_ = &world;
  source_ = source;
  std::vector<Lanes> all;
  for (const NodeIndex n : functions_.parameters[static_cast<size_t>(side)]) {
    all.push_back(
        {rule_[n].kind == NodeKind::kInput ? input(n, side) : Lane{constant(n), world.terms.truth(false)}});
  }
  return all;
}

Term RuleInputs::precondition(World& world, const Execution& source) {
  source_ = &source;
  // Some definitions of poison choose too, which the first attempt, without undef, brings to light.
  if (!world.has_undef_inputs() && !world.dialect().semantics.is_default() && world.source_has_choices())
    size_sets(true);
  Term holds = rule_.precondition ? bit(constant(*rule_.precondition), 0) : world.terms.truth(true);
  // A matcher neither finds nor builds any other steps.
  for (const rules::Node& node : rule_.nodes) {
    if (!node.is_step) continue;
    const Term stride = constant(node.operands[rules::kStrideOperand]);
    holds = holds && slt(stride.number(0), stride);
  }
  return holds;
}

}  // namespace theriac::refine
