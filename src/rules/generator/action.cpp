#include "rules/generator/action.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "rules/generator/pattern.h"
#include "rules/match_plan.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

using fmt::format;

class ActionBuilder {
 public:
  ActionBuilder(const Rule& rule, const Typing& typing)
      : rule_(rule), typing_(typing), plan_(plan_of(rule, typing)) {}

  Action run() {
    if (plan_.only_adds_flags) {
      action_.tier = Tier::kAddFlags;
      require(format("!has(m.flags(@{};), {})", plan_.root, flags_code(rule_[rule_.target[0]].flags)));
    }
    require_phis();
    require_types();
    require_source_constants();
    if (rule_.precondition) require_precondition(*rule_.precondition);
    for (const NodeIndex n : plan_.exact_flags)
      require(format("has({}, m.flags(@{};))", flags_code(rule_[n].flags), n));
    for (const NodeIndex n : plan_.signed_zeros)
      action_.steps.push_back({format("m.fix_zero_sign(@{};);", n)});
    build_target();
    return std::move(action_);
  }

 private:
  void require(std::string code, bool is_symmetric = false) {
    action_.conditions.push_back({std::move(code), is_symmetric});
  }

  // Types.

  std::vector<NodeIndex> members(uint32_t type) const {
    std::vector<NodeIndex> result;
    std::ranges::copy_if(plan_.bound, std::back_inserter(result),
                         [&](NodeIndex n) { return typing_.class_of[n] == type && !is_pair(rule_[n]); });
    // Symbols first, so that equal conditions of different rules read alike and share code.
    std::ranges::sort(result, {},
                      [&](NodeIndex n) { return std::pair(rule_[n].kind != NodeKind::kSymbol, n); });
    return result;
  }

  std::string width(uint32_t type) const {
    if (typing_.classes[type].width != 0) return std::to_string(typing_.classes[type].width);
    if (const std::vector<NodeIndex> known = members(type); !known.empty())
      return format("m.width(@{};)", known[0]);
    return "32";  // of a count that only the precondition sees
  }

  std::string type_of(NodeIndex n) const {
    const uint32_t type = typing_.class_of[n];
    if (const std::vector<NodeIndex> known = members(type); !known.empty())
      return format("m.type(@{};)", known[0]);
    if (typing_.classes[type].kinds != TypeClass::kInteger)
      throw InputError(rule_[n].offset, "the source does not determine this type");
    return format("m.integer_type({})", width(type));
  }

  // Tests what the rule demands of types beyond what well-formed IR gives.
  void require_types() {
    const Typing given = guaranteed_types(rule_);
    for (uint32_t type = 0; type < typing_.classes.size(); ++type) {
      const std::vector<NodeIndex> known = members(type);
      if (known.empty()) continue;
      TypeClass have;
      std::set<uint32_t> seen;
      for (const NodeIndex n : known) {
        const TypeClass& part = given.classes[given.class_of[n]];
        have.kinds &=
            rule_[n].is_constant() && rule_[n].kind != NodeKind::kUndef && rule_[n].kind != NodeKind::kPoison
                ? typing_.classes[type].kinds
                : part.kinds;
        have.width = std::max(have.width, part.width);
        have.min_width = std::max(have.min_width, part.min_width);
        have.width_step = std::max(have.width_step, part.width_step);
        if (seen.insert(given.class_of[n]).second && n != known[0])
          require(format("m.type(@{};) == m.type(@{};)", known[0], n), true);
      }
      require_class(known[0], typing_.classes[type], have);
    }
    require_relations(given);
  }

  void require_class(NodeIndex n, const TypeClass& wanted, const TypeClass& have) {
    if ((have.kinds & ~wanted.kinds) != 0) require(format("m.has_kind(@{};, {})", n, wanted.kinds));
    if (have.width != wanted.width) require(format("m.width(@{};) == {}", n, wanted.width));
    if (wanted.kinds == TypeClass::kFloat && wanted.width == 16)
      require(format("m.precision(@{};) == 11", n));
    if (have.min_width != wanted.min_width) require(format("m.width(@{};) >= {}", n, wanted.min_width));
    if (have.width_step != wanted.width_step)
      require(format("m.width(@{};) % {} == 0", n, wanted.width_step));
  }

  void require_relations(const Typing& given) {
    std::map<uint32_t, uint32_t> merged;
    for (const NodeIndex n : plan_.bound) merged[given.class_of[n]] = typing_.class_of[n];
    std::vector<TypeRelation> known;
    known.reserve(given.relations.size());
    for (const TypeRelation& r : given.relations)
      known.push_back({r.kind, merged[r.first], merged[r.second]});
    for (const TypeRelation& r : typing_.relations) {
      if (std::ranges::find(known, r) != known.end()) continue;
      known.push_back(r);
      const std::string first = width(r.first);
      if (r.kind == TypeRelation::Kind::kIndexes) {
        require(format("m.index_width(m.type(@{};)) == {}", members(r.second).at(0), first));
        continue;
      }
      const std::string second = width(r.second);
      if (r.kind == TypeRelation::Kind::kNarrower) {
        require(format("{} < {}", first, second));
      } else if (r.kind == TypeRelation::Kind::kBitCast) {
        if (members(r.first).empty() || members(r.second).empty())
          throw InputError(rule_.offset, "the source must have both types of a bitcast");
        require(format("m.can_bitcast(@{};, @{};)", members(r.first)[0], members(r.second)[0]));
      } else if (r.first != r.second && first != "32") {
        require(format("low_mask({}) >= {}", first, second));
      }
    }
  }

  // Conditions.

  void require_source_constants() {
    for (const NodeIndex n : plan_.bound) {
      const Node& node = rule_[n];
      if (node.kind == NodeKind::kReal) {
        require(format("m.is_real(@{};, {:a})", n, node.real));
      } else if ((node.kind == NodeKind::kInteger && !is_matched_by_pattern(node)) ||
                 node.kind == NodeKind::kBuiltin) {
        require(format("(${}; == {})", n, number(n)));
      }
    }
  }

  void require_precondition(NodeIndex n) {
    const Node& node = rule_[n];
    if (node.kind == NodeKind::kBoolean) return require(node.integer != 0 ? "true" : "false");
    if (node.builtin != Builtin::kBoth) return require(number(n), info(node.builtin).is_commutative);
    for (const NodeIndex operand : node.operands) require_precondition(operand);
  }

  void require_phis() {
    for (const NodeIndex n : plan_.phis) {
      require(n == plan_.phis[0] ? format("m.joins_two_blocks(@{};)", n)
                                 : format("m.share_block(@{};, @{};)", plan_.phis[0], n));
    }
    for (const NodeIndex n : plan_.above_phis) require(format("m.is_above(@{};, @{};)", n, plan_.phis[0]));
  }

  // Expressions.

  static std::string bound_value(NodeIndex n) { return format("@{};", n); }

  // A WideInt, or a bool for a condition.
  std::string number(NodeIndex n) {
    const Node& node = rule_[n];
    if (node.kind == NodeKind::kSymbol) return "$" + bound_value(n).substr(1);
    if (node.kind == NodeKind::kInteger || node.kind == NodeKind::kBoolean) {
      return format("WideInt::from_signed({}, {})", width(typing_.class_of[n]), node.integer);
    }
    if (node.kind != NodeKind::kBuiltin) throw InputError(node.offset, "the matcher needs a constant here");
    const BuiltinInfo& row = info(node.builtin);
    const bool has_register =
        std::ranges::any_of(node.operands, [&](NodeIndex o) { return !rule_[o].is_constant(); });
    const std::string_view pattern =
        has_register && !row.register_code.empty() ? row.register_code : row.code;
    std::string code;
    for (size_t i = 0; i < pattern.size(); ++i) {
      const char c = pattern[i];
      code += c == '$' || c == '@' ? hole(n, c, pattern[++i]) : std::string(1, c);
    }
    return code;
  }

  std::string hole(NodeIndex n, char sigil, char which) {
    if (which == 'w') return width(typing_.class_of[n]);
    const NodeIndex operand = rule_[n].operands[which - '0'];
    const BuiltinInfo& row = info(rule_[n].builtin);
    if (row.signature == Signature::kLogic && rule_[operand].kind == NodeKind::kBoolean)
      return rule_[operand].integer != 0 ? "true" : "false";
    if (sigil == '$') return number(operand);
    return plan_.bound.contains(operand) ? bound_value(operand) : constant(operand);
  }

  std::string constant(NodeIndex n) {
    switch (rule_[n].kind) {
      case NodeKind::kReal: return format("m.real({}, {:a})", type_of(n), rule_[n].real);
      case NodeKind::kNull: return format("m.zero({})", type_of(n));
      case NodeKind::kUndef: return format("m.undef({})", type_of(n));
      case NodeKind::kPoison: return format("m.poison({})", type_of(n));
      case NodeKind::kBuiltin: return format("m.integer({}, {})", type_of(n), number(n));
      default: return format("m.integer({}, {})", type_of(n), rule_[n].integer);
    }
  }

  // The target.

  std::string value(NodeIndex n) {
    if (n < rule_.source_end) return bound_value(n);
    if (rule_[n].kind == NodeKind::kCopy) return value(rule_[n].operands[0]);
    if (rule_[n].is_computed()) return format("v{}", n);
    if (rule_[n].kind != NodeKind::kBuiltin) return constant(n);
    action_.constants.push_back({constant(n)});
    return format("k{}", action_.constants.size() - 1);
  }

  std::string flags(const Node& node) const {
    if (node.optional_flags == Flags::kNone) return flags_code(node.flags);
    std::string code = flags_code(node.optional_flags);
    for (const NodeIndex n : rule_.source) {
      const Flags marked = rule_[n].optional_flags;
      if (has_any(marked, node.optional_flags))
        code += format(" & (m.flags(@{};) | ~{})", n, flags_code(marked));
    }
    return format("{} | ({})", flags_code(node.flags), code);
  }

  std::string statement(NodeIndex n) {
    const Node& node = rule_[n];
    std::vector<std::string> operands;
    operands.reserve(node.operands.size());
    for (const NodeIndex operand : node.operands) operands.push_back(value(operand));
    if (node.kind == NodeKind::kResize) return format("m.resize({}, {})", operands[0], type_of(n));
    if (node.op == Opcode::kPhi) return format("m.phi(@{};, {})", plan_.phis[0], fmt::join(operands, ", "));
    if (node.is_step) {
      const Node& stride = rule_[node.operands[kStrideOperand]];
      if (stride.kind != NodeKind::kInteger || stride.integer != 1)
        require(format("is_stride({})", number(node.operands[kStrideOperand])));
      return format("m.step({}, {})", flags(node), fmt::join(operands, ", "));
    }
    const OperationInfo operation = operation_of(node);
    if (operation.shape == Shape::kIntegerWithFlag && rule_[node.operands[1]].kind != NodeKind::kSymbol) {
      operands[1] = format("m.flag_argument({})", number(node.operands[1]));
    }
    const std::string what = node.op == Opcode::kCall
                                 ? format("Intrinsic({})", static_cast<int>(node.intrinsic))
                             : is_compare(node.op) ? format("Predicate({})", static_cast<int>(node.predicate))
                                                   : format("Opcode({})", static_cast<int>(node.op));
    return format("m.build({} /* {} */, {}, {}, {})", what,
                  is_compare(node.op) ? predicate_name(node.predicate) : operation.name, flags(node),
                  type_of(n), fmt::join(operands, ", "));
  }

  void build_target() {
    if (action_.tier == Tier::kAddFlags) {
      action_.result = {format("m.add_flags({})", flags(rule_[rule_.target[0]]))};
      return;
    }
    for (const NodeIndex n : rule_.target) {
      if (rule_[n].kind == NodeKind::kCopy) continue;
      action_.tier = Tier::kCombine;
      action_.steps.push_back({format("const Value v{} = {};", n, statement(n))});
    }
    action_.result = {value(rule_.target.back())};
  }

  const Rule& rule_;
  const Typing& typing_;
  MatchPlan plan_;
  Action action_;
};

}  // namespace

Action action_of(const Rule& rule, const Typing& typing) { return ActionBuilder(rule, typing).run(); }

}  // namespace theriac::rules
