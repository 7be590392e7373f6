#include "rules/typing.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <string>

#include "base/error.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

constexpr uint32_t kMaxWrittenWidth = 1024;
constexpr uint8_t kInteger = TypeClass::kInteger;
constexpr uint8_t kFloat = TypeClass::kFloat;
constexpr uint8_t kPointer = TypeClass::kPointer;
using Relation = TypeRelation::Kind;

// Unification. Variable n is the type of node n, and variable `n + node count` that of its pointee.
class Inference {
 public:
  Inference(const Rule& rule, bool only_guaranteed)
      : rule_(rule),
        only_guaranteed_(only_guaranteed),
        parents_(2 * rule.nodes.size()),
        classes_(parents_.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Typing run() {
    const auto count = static_cast<NodeIndex>(rule_.nodes.size());
    for (NodeIndex n = 0; n < (only_guaranteed_ ? rule_.source_end : count); ++n) {
      offset_ = rule_[n].offset;
      constrain_node(n);
      if (!only_guaranteed_) constrain_as_written(n);
    }
    if (!only_guaranteed_) {
      for (const auto [source, target] : rule_.replacements) {
        offset_ = rule_[target].offset;
        if (is_pair(rule_[source]) != is_pair(rule_[target])) fail("only one of these is a pair");
        unify(source, target);
      }
      if (rule_.has_steps()) unify_pointers();
    }
    return numbered();
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw InputError(offset_, message); }

  uint32_t pointee(NodeIndex n) const { return n + static_cast<uint32_t>(rule_.nodes.size()); }
  uint32_t find(uint32_t variable) {
    while (parents_[variable] != variable) variable = parents_[variable] = parents_[parents_[variable]];
    return variable;
  }

  void demand(uint32_t variable, const TypeClass& wanted) {
    TypeClass& type = classes_[find(variable)];
    type.kinds &= wanted.kinds;
    if (type.kinds == 0) fail("integers, floats and pointers do not mix here");
    if (type.width != 0 && wanted.width != 0 && type.width != wanted.width) {
      fail("this would need " + std::to_string(type.width) + " and " + std::to_string(wanted.width) +
           " bits at once");
    }
    type.width = std::max(type.width, wanted.width);
    type.min_width = std::max(type.min_width, wanted.min_width);
    type.width_step = std::max(type.width_step, wanted.width_step);
  }
  void demand(uint32_t variable, uint8_t kinds, uint32_t width = 0) {
    demand(variable, {.kinds = kinds, .width = width});
  }
  void demand_bit(uint32_t variable) { demand(variable, kInteger, 1); }

  void unify(uint32_t a, uint32_t b) {
    demand(a, TypeClass(classes_[find(b)]));
    parents_[find(b)] = find(a);
  }
  void unify_all(uint32_t a, std::span<const NodeIndex> others, uint8_t kinds) {
    demand(a, kinds);
    for (const NodeIndex other : others) unify(a, other);
  }
  void convert(NodeIndex from, uint8_t from_kinds, NodeIndex to, uint8_t to_kinds) {
    demand(from, from_kinds);
    demand(to, to_kinds);
  }
  void widen(NodeIndex narrow, NodeIndex wide, uint8_t kinds) {
    convert(narrow, kinds, wide, kinds);
    relations_.push_back({Relation::kNarrower, narrow, wide});
  }

  // A proof has one address space, and a rule with steps may depend on its width.
  void unify_pointers() {
    const auto step =
        static_cast<NodeIndex>(std::ranges::find(rule_.nodes, true, &Node::is_step) - rule_.nodes.begin());
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      if (classes_[find(n)].kinds == kPointer) unify(step, n);
    }
  }

  void constrain_node(NodeIndex n) {
    const Node& node = rule_[n];
    for (const NodeIndex operand : node.operands) {
      const bool wants_pair = node.op == Opcode::kExtractValue;
      if (is_pair(rule_[operand]) != wants_pair &&
          (node.kind != NodeKind::kBuiltin || node.builtin != Builtin::kHasOneUse)) {
        fail(wants_pair ? "expected the pair of a with.overflow intrinsic"
                        : "only extractvalue can read a pair");
      }
    }
    switch (node.kind) {
      case NodeKind::kSymbol: return demand(n, kInteger | kFloat);
      case NodeKind::kInteger: return demand(n, kInteger);
      case NodeKind::kBoolean: return demand(n, kInteger, only_guaranteed_ ? 0 : 1);
      case NodeKind::kReal: return demand(n, kFloat);
      case NodeKind::kNull: return demand(n, kPointer);
      case NodeKind::kBuiltin: return only_guaranteed_ ? void() : constrain_builtin(n);
      case NodeKind::kInstruction: return constrain_instruction(n);
      case NodeKind::kResize: return convert(node.operands[0], kInteger, n, kInteger);
      case NodeKind::kCopy: return unify(n, node.operands[0]);
      case NodeKind::kLabel: return demand_bit(n);
      default: return;
    }
  }

  void constrain_builtin(NodeIndex n) {
    const std::vector<NodeIndex>& in = rule_[n].operands;
    const BuiltinInfo& row = info(rule_[n].builtin);
    if (row.is_condition()) demand_bit(n);
    switch (row.signature) {
      case Signature::kArithmetic: return unify_all(n, in, kInteger);
      case Signature::kWiden: return widen(in[0], n, kInteger);
      case Signature::kNarrow: return widen(n, in[0], kInteger);
      case Signature::kCount:
        relations_.push_back({Relation::kCounts, n, in[0]});
        if (row.builtin == Builtin::kPrecision) return convert(in[0], kFloat, n, kInteger);
        return convert(in[0], row.builtin == Builtin::kWidth ? TypeClass::kAny : kInteger, n, kInteger);
      case Signature::kIntegerTest:
        return unify_all(in[0], in, row.builtin == Builtin::kIsNonZero ? kInteger | kPointer : kInteger);
      case Signature::kFloatTest: return unify_all(in[0], in, kFloat);
      case Signature::kPointerTest:
        unify(pointee(in[0]), pointee(in.back()));
        return unify_all(in[0], in, kPointer);
      default: return;
    }
  }

  void constrain_instruction(NodeIndex n) {
    const Node& node = rule_[n];
    const std::vector<NodeIndex>& in = node.operands;
    if (is_integer_binary(node.op)) return unify_all(n, in, kInteger);
    if (is_float_binary(node.op) || node.op == Opcode::kFNeg) return unify_all(n, in, kFloat);
    if (is_cast(node.op)) return constrain_cast(node.op, in[0], n);
    if (node.is_step) {
      unify_all(n, {in.data(), 1}, kPointer);
      unify_all(in[1], {&in[kStrideOperand], 1}, kInteger);
      return relations_.push_back({Relation::kIndexes, in[1], n});
    }
    switch (node.op) {
      case Opcode::kICmp:
      case Opcode::kFCmp:
        demand_bit(n);
        return unify_all(in[0], in, node.op == Opcode::kICmp ? kInteger | kPointer : kFloat);
      case Opcode::kSelect:
        demand_bit(in[0]);
        return unify_all(n, std::span(in).subspan(1), node.flags == Flags::kNone ? TypeClass::kAny : kFloat);
      case Opcode::kPhi:
      case Opcode::kFreeze: return unify_all(n, in, TypeClass::kAny);
      case Opcode::kCall: return constrain_intrinsic(n);
      case Opcode::kExtractValue:
        if (node.integer > 1) fail("a pair has the fields 0 and 1");
        return node.integer == 0 ? unify(n, in[0]) : demand_bit(n);
      default: return constrain_effect(n);
    }
  }

  void constrain_cast(Opcode op, NodeIndex from, NodeIndex to) {
    switch (op) {
      case Opcode::kTrunc: return widen(to, from, kInteger);
      case Opcode::kZExt:
      case Opcode::kSExt: return widen(from, to, kInteger);
      case Opcode::kFPTrunc: return widen(to, from, kFloat);
      case Opcode::kFPExt: return widen(from, to, kFloat);
      case Opcode::kFPToUI:
      case Opcode::kFPToSI: return convert(from, kFloat, to, kInteger);
      case Opcode::kUIToFP:
      case Opcode::kSIToFP: return convert(from, kInteger, to, kFloat);
      case Opcode::kPtrToInt: return convert(from, kPointer, to, kInteger);
      case Opcode::kIntToPtr: return convert(from, kInteger, to, kPointer);
      default: return relations_.push_back({Relation::kBitCast, from, to});
    }
  }

  void constrain_intrinsic(NodeIndex n) {
    const std::vector<NodeIndex>& in = rule_[n].operands;
    switch (operation_of(rule_[n]).shape) {
      case Shape::kIntegerWithFlag:
        if (!rule_[in[1]].is_constant()) fail("the last argument must be a constant");
        demand_bit(in[1]);
        return unify_all(n, {in.data(), 1}, kInteger);
      case Shape::kBytes: demand(n, {.width_step = 16}); return unify_all(n, in, kInteger);
      case Shape::kThreeWay:
        demand(n, {.kinds = kInteger, .min_width = 2});
        return unify_all(in[0], in, kInteger);
      case Shape::kFloat: return unify_all(n, in, kFloat);
      default: return unify_all(n, in, kInteger);
    }
  }

  // Memory and control.
  void constrain_effect(NodeIndex n) {
    const Node& node = rule_[n];
    const std::vector<NodeIndex>& in = node.operands;
    if (node.op == Opcode::kLoad || node.op == Opcode::kStore) {
      demand(in.back(), kPointer);
      if (has_pointee(in.back())) unify(node.op == Opcode::kLoad ? n : in[0], pointee(in.back()));
    }
    if (node.op == Opcode::kAlloca || node.op == Opcode::kGetElementPtr) {
      demand(n, kPointer);
      for (size_t i = 0; i < in.size(); ++i)
        demand(in[i], i == 0 && node.op != Opcode::kAlloca ? kPointer : kInteger);
    }
    if (node.op == Opcode::kBr && !in.empty()) demand_bit(in[0]);
    if (node.name.empty()) demand_bit(n);
  }

  bool has_pointee(NodeIndex n) const {
    const auto compares_it = [&](const Node& node) {
      return node.kind == NodeKind::kBuiltin && node.builtin == Builtin::kSameAddress &&
             std::ranges::count(node.operands, n) != 0;
    };
    return !rule_[n].written_pointee.empty() || rule_[n].op == Opcode::kAlloca ||
           std::ranges::any_of(rule_.nodes, compares_it);
  }

  void constrain_as_written(NodeIndex n) {
    for (std::string_view rest = rule_[n].written_type; !rest.empty();
         rest.remove_prefix(rest.find(' ') + 1)) {
      demand_named(n, rest.substr(0, rest.find(' ')));
    }
    if (!has_pointee(n)) demand(pointee(n), kInteger, 8);
    if (!rule_[n].written_pointee.empty()) demand_named(pointee(n), rule_[n].written_pointee);
  }

  void demand_named(uint32_t variable, std::string_view name) {
    if (name.starts_with("Ty"))
      return unify(variable, type_variables_.try_emplace(name, variable).first->second);
    if (name == "ptr" || name.ends_with('*')) return demand(variable, kPointer);
    if (name == "iN") return demand(variable, kInteger);
    if (name[0] != 'i') return demand(variable, kFloat, name == "half" ? 16 : name == "float" ? 32 : 64);
    uint32_t width = 0;
    std::from_chars(name.begin() + 1, name.end(), width);
    if (width == 0 || width > kMaxWrittenWidth)
      fail("a width is from 1 to " + std::to_string(kMaxWrittenWidth));
    demand(variable, kInteger, width);
  }

  Typing numbered() {
    Typing typing;
    std::map<uint32_t, uint32_t> numbers;
    const auto number = [&](uint32_t variable) {
      const auto [entry, is_new] = numbers.try_emplace(find(variable), typing.classes.size());
      if (is_new) typing.classes.push_back(classes_[entry->first]);
      return entry->second;
    };
    // The nodes of the precondition lie between those of the source and the target.
    for (NodeIndex n = 0; n < rule_.nodes.size(); ++n) {
      typing.class_of.push_back(number(n));
      typing.pointee_class_of.push_back(number(pointee(n)));
      if (n >= rule_.source_end && rule_.precondition && n <= *rule_.precondition) continue;
      typing.classes[typing.class_of[n]].is_only_in_precondition = false;
      typing.classes[typing.pointee_class_of[n]].is_only_in_precondition = false;
    }
    for (const TypeRelation& r : relations_)
      typing.relations.push_back({r.kind, number(r.first), number(r.second)});
    return typing;
  }

  const Rule& rule_;
  bool only_guaranteed_;
  uint32_t offset_ = 0;
  std::vector<uint32_t> parents_;
  std::vector<TypeClass> classes_;
  std::vector<TypeRelation> relations_;
  std::map<std::string_view, uint32_t> type_variables_;
};

}  // namespace

Typing infer_types(const Rule& rule) { return Inference(rule, false).run(); }

Typing guaranteed_types(const Rule& rule) { return Inference(rule, true).run(); }

// Raises lower bounds until they hold, as in Bellman-Ford. A cycle of casts raises them forever.
void check_types(const Rule& rule) {
  const Typing typing = infer_types(rule);
  std::vector<uint32_t> least;
  least.reserve(typing.classes.size());
  for (const TypeClass& type : typing.classes)
    least.push_back(std::max({type.width, type.min_width, type.width_step}));
  bool has_changed = true;
  const auto raise = [&](uint32_t type, uint32_t width) {
    if (least[type] < width) has_changed = true;
    least[type] = std::max(least[type], width);
  };
  for (size_t round = 0; has_changed && round <= typing.relations.size(); ++round) {
    has_changed = false;
    for (const TypeRelation& r : typing.relations) {
      if (r.kind == Relation::kNarrower) raise(r.second, least[r.first] + 1);
      if (r.kind != Relation::kBitCast) continue;
      raise(r.second, least[r.first]);
      raise(r.first, least[r.second]);
    }
  }
  for (size_t i = 0; i < least.size(); ++i) {
    const TypeClass& type = typing.classes[i];
    if (has_changed || (type.width != 0 && (type.width < least[i] || type.width % type.width_step != 0))) {
      throw InputError(rule.offset, "no choice of widths suits this rule");
    }
  }
}

}  // namespace theriac::rules
