#include "rules/match_plan.h"

#include <algorithm>
#include <ranges>

#include "base/error.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

// Where a value is needed, as a set: on either edge of the phis, or from their block on.
using Places = uint8_t;
constexpr Places kOnFirstEdge = 1;
constexpr Places kOnSecondEdge = 2;
constexpr Places kAfterEdges = 4;

class Planner {
 public:
  Planner(const Rule& rule, const Typing& typing) : rule_(rule), typing_(typing) {}

  MatchPlan run() {
    plan_.root = rule_.source.back();
    check_statements();
    // A division turns poison into undefined behavior, which a poison root does not excuse.
    const auto divides = [&](NodeIndex n) { return is_integer_division(rule_[n].op); };
    bind(plan_.root, std::ranges::none_of(rule_.target, divides));
    check_reach();
    check_target();
    check_types_are_given();
    plan_.only_adds_flags = only_adds_flags();
    plan_flags();
    if (rule_.edge) plan_phis();
    return std::move(plan_);
  }

 private:
  [[noreturn]] void fail(NodeIndex n, const std::string& message) const {
    throw InputError(rule_[n].offset, message);
  }
  bool is_analysis(NodeIndex n) const {
    return rule_[n].kind == NodeKind::kBuiltin && info(rule_[n].builtin).reach == Reach::kAnalysis;
  }

  void check_statements() const {
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      const Node& node = rule_[n];
      const bool is_effect = node.kind == NodeKind::kInstruction && node.op != Opcode::kCall &&
                             node.op != Opcode::kPhi && !is_pure(node.op);
      if (is_effect || node.kind == NodeKind::kLabel)
        fail(n, "the optimizer's rules cannot access memory or branch");
      if (node.op == Opcode::kGetElementPtr && !node.is_step)
        fail(n, "name the type of the elements, as in 'getelementptr i8, %p, %n'");
      if (node.kind == NodeKind::kBuiltin && info(node.builtin).code.empty())
        fail(n, "the matcher cannot compute this");
    }
    for (const NodeIndex n : rule_.source) {
      if (rule_[n].kind != NodeKind::kInstruction) fail(n, "the matcher needs an instruction here");
    }
    if (rule_.replacements.size() != 1 || rule_.replacements[0].target != rule_.target.back()) {
      throw InputError(
          rule_.offset,
          "the matcher replaces only the last register of the source, with the last of the target");
    }
  }

  // Notes the values that a pattern reaches, and those whose poison makes the root poison.
  void bind(NodeIndex n, bool poisons_root) {
    const Node& node = rule_[n];
    const bool is_new = plan_.bound.insert(n).second;
    const bool is_newly_fatal = poisons_root && poisons_root_.insert(n).second;
    if (node.kind != NodeKind::kInstruction || (!is_new && !is_newly_fatal)) return;
    for (size_t i = 0; i < node.operands.size(); ++i) {
      const bool is_shielded =
          node.op == Opcode::kFreeze || node.op == Opcode::kPhi || (node.op == Opcode::kSelect && i > 0);
      bind(node.operands[i], poisons_root && !is_shielded);
    }
  }

  void check_reach() const {
    for (NodeIndex n = 0; n < rule_.source_end; ++n) {
      if (plan_.bound.contains(n) || n == rule_.edge || rule_[n].name.empty()) continue;
      fail(n, rule_[n].is_computed() ? "the result of the source does not depend on this"
                                     : "the matcher finds this only inside a constant expression");
    }
  }

  void check_target() const {
    for (const NodeIndex n : rule_.target) {
      const Node& node = rule_[n];
      const auto uses = [&](NodeIndex user) { return std::ranges::count(rule_[user].operands, n) != 0; };
      if (n != rule_.target.back() && std::ranges::none_of(rule_.target, uses))
        fail(n, "the target never uses this");
      if (std::ranges::count(node.operands, plan_.root) != 0)
        fail(n, "the target cannot use the result that it replaces");
      if (is_pair(node) || node.op == Opcode::kExtractValue) fail(n, "the matcher cannot build a pair");
      if (node.op != Opcode::kCall || operation_of(node).shape != Shape::kIntegerWithFlag) continue;
      const NodeKind flag = rule_[node.operands[1]].kind;
      if (flag == NodeKind::kUndef || flag == NodeKind::kPoison)
        fail(n, "the last argument must be a number");
    }
  }

  void check_types_are_given() const {
    std::set<uint32_t> given;
    for (const NodeIndex n : plan_.bound) given.insert(typing_.class_of[n]);
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      const uint32_t index = typing_.class_of[n];
      const TypeClass& type = typing_.classes[index];
      const bool is_resized = std::ranges::any_of(typing_.relations, [&](const TypeRelation& r) {
        return r.kind == TypeRelation::Kind::kNarrower && (r.first == index || r.second == index);
      });
      const bool is_any_count =
          type.is_only_in_precondition && type.kinds == TypeClass::kInteger && !is_resized;
      if (!given.contains(index) && type.width == 0 && !is_any_count)
        fail(n, "the source does not determine this type");
    }
  }

  bool only_adds_flags() const {
    const Node& before = rule_[plan_.root];
    const Node& after = rule_[rule_.target[0]];
    // Each mention of an element type is a literal of its own.
    const auto is_same = [&](NodeIndex a, NodeIndex b) {
      return a == b || (before.is_step && rule_[a].kind == NodeKind::kInteger &&
                        rule_[b].kind == NodeKind::kInteger && rule_[a].integer == rule_[b].integer);
    };
    return rule_.target.size() == 1 && before.op == after.op && before.intrinsic == after.intrinsic &&
           before.predicate == after.predicate &&
           std::ranges::equal(before.operands, after.operands, is_same) && has(after.flags, before.flags);
  }

  // The instructions of the source whose values still matter once the root is replaced.
  std::set<NodeIndex> observed() const {
    std::set<NodeIndex> seen;
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      if (is_analysis(n) || (n >= rule_.source_end && rule_[n].is_computed()))
        seen.insert(rule_[n].operands.begin(), rule_[n].operands.end());
    }
    // The other users of a freeze see which value it has given to poison.
    const std::vector<NodeIndex> unshared = private_registers(rule_);
    std::set<NodeIndex> frozen;
    for (const NodeIndex n : rule_.source) {
      const auto is_frozen = [&](NodeIndex operand) { return frozen.contains(operand); };
      if (rule_[n].op != Opcode::kFreeze && std::ranges::none_of(rule_[n].operands, is_frozen)) continue;
      frozen.insert(n);
      if (n != plan_.root && std::ranges::count(unshared, n) == 0) seen.insert(n);
    }
    for (const NodeIndex n : std::views::reverse(rule_.source)) {
      if (seen.contains(n)) seen.insert(rule_[n].operands.begin(), rule_[n].operands.end());
    }
    return seen;
  }

  void plan_flags() {
    const std::set<NodeIndex> seen = observed();
    for (const NodeIndex n : std::views::reverse(rule_.source)) {
      const Node& node = rule_[n];
      const bool may_be_float = (typing_.classes[typing_.class_of[n]].kinds & TypeClass::kFloat) != 0;
      if (n != plan_.root && may_be_float && has(allowed_flags(node.op), Flags::kNoSignedZeros) &&
          !has(node.flags, Flags::kNoSignedZeros))
        plan_.signed_zeros.push_back(n);
      if (!seen.contains(n) || poisons_root_.contains(n)) continue;
      if (node.op == Opcode::kCall) fail(n, "the attributes of this call could make the target poison");
      if (allowed_flags(node.op) != node.flags) plan_.exact_flags.push_back(n);
    }
  }

  // By node: where the statements need it.
  std::vector<Places> places_in(std::span<const NodeIndex> statements) const {
    std::vector<Places> places(rule_.nodes.size());
    places[statements.back()] = kAfterEdges;
    for (const NodeIndex n : std::views::reverse(statements)) {
      const Node& node = rule_[n];
      for (size_t i = 0; i < node.operands.size(); ++i)
        places[node.operands[i]] |= node.op != Opcode::kPhi ? places[n]
                                    : i == 0                ? kOnFirstEdge
                                                            : kOnSecondEdge;
    }
    return places;
  }

  void plan_phis() {
    const std::vector<Places> source = places_in(rule_.source);
    std::vector<Places> target = places_in(rule_.target);
    for (const NodeIndex n : rule_.source) {
      if (rule_[n].op == Opcode::kPhi) plan_.phis.push_back(n);
      if (source[n] == kAfterEdges) continue;
      if (rule_[n].op == Opcode::kPhi) fail(n, "the matcher cannot find a phi that feeds a phi");
      // The proof would count on its undefined behavior along both edges.
      if (is_integer_division(rule_[n].op)) fail(n, "the matcher cannot find a division that feeds a phi");
    }
    for (const NodeIndex n : rule_.target) {
      if (target[n] != kAfterEdges) fail(n, "the matcher cannot build an instruction that feeds a phi");
    }
    // The proof also takes each fact to hold along both edges.
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      if (!is_analysis(n)) continue;
      for (const NodeIndex operand : rule_[n].operands) target[operand] |= kAfterEdges;
    }
    for (const NodeIndex n : plan_.bound) {
      const bool spans_edge = (source[n] & kAfterEdges) != 0 && source[n] != kAfterEdges;
      if (!rule_[n].is_constant() && (spans_edge || (target[n] & ~source[n]) != 0))
        plan_.above_phis.push_back(n);
    }
  }

  const Rule& rule_;
  const Typing& typing_;
  std::set<NodeIndex> poisons_root_;
  MatchPlan plan_;
};

}  // namespace

MatchPlan plan_of(const Rule& rule, const Typing& typing) { return Planner(rule, typing).run(); }

Rule as_applied(Rule rule) {
  std::erase_if(rule.replacements, [&](const Replacement& r) { return r.source != rule.source.back(); });
  return rule;
}

Rule mirrored(Rule rule) {
  for (Node& node : rule.nodes) {
    if (node.op == Opcode::kPhi) std::ranges::reverse(node.operands);
  }
  return rule;
}

}  // namespace theriac::rules
