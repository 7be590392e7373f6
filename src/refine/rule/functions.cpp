#include "refine/rule/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "refine/encode/value.h"
#include "rules/operations.h"
#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

using fmt::format;
using rules::Node;
using rules::NodeIndex;
using rules::NodeKind;

std::string attributes_text(const rules::Environment& environment) {
  std::string text = environment.null_is_valid ? " null_pointer_is_valid" : "";
  if (!environment.denormal_mode.empty())
    text += format(R"( "denormal-fp-math"="{}")", environment.denormal_mode);
  if (!environment.single_denormal_mode.empty())
    text += format(R"( "denormal-fp-math-f32"="{}")", environment.single_denormal_mode);
  return text;
}

std::string layout_text(const rules::Instance& instance) {
  constexpr uint32_t kDefaultPointerWidth = 64;
  const auto pointer = std::ranges::find(instance.types, LaneType::Kind::kPointer, &LaneType::kind);
  if (pointer == instance.types.end() || pointer->width == kDefaultPointerWidth) return "";
  return format("target datalayout = \"p:{}:8\"\n", pointer->width);
}

std::string flags_text(Flags flags) {
  std::string text;
  for (const char* name : {"inbounds", "nusw", "nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "nnan",
                           "ninf", "nsz", "arcp", "contract", "afn", "reassoc"}) {
    const Flags flag = *rules::flag_named(name);
    if (!has(flags, flag)) continue;
    text += format(" {}", name);
    flags &= ~flag;
  }
  return text;
}

class Writer {
 public:
  Writer(const rules::Rule& rule, const rules::Instance& instance, std::span<const NodeIndex> shared)
      : rule_(rule), instance_(instance), shared_(shared), results_(rule.replacements) {
    for (const NodeIndex n : shared) results_.push_back({n, n});
  }

  RuleFunctions run() {
    RuleFunctions result{.text = layout_text(instance_), .results = results_};
    result.text += function("src", rule_.source, &rules::Replacement::source, result.parameters[0]);
    std::set<NodeIndex> inherited(shared_.begin(), shared_.end());
    for (const NodeIndex n : shared_) inherit(n, inherited);
    for (const NodeIndex n : rule_.target) inherit(n, inherited);
    std::vector<NodeIndex> statements(inherited.begin(), inherited.end());
    statements.insert(statements.end(), rule_.target.begin(), rule_.target.end());
    result.text += function("tgt", statements, &rules::Replacement::target, result.parameters[1]);
    return result;
  }

 private:
  void inherit(NodeIndex user, std::set<NodeIndex>& inherited) const {
    for (const NodeIndex n : rule_[user].operands) {
      if (n < rule_.source_end && rule_[n].is_computed() && inherited.insert(n).second) inherit(n, inherited);
    }
  }

  std::string type(NodeIndex n) const {
    const std::string scalar = rules::type_name(instance_.types[n]);
    return rules::is_pair(rule_[n]) ? "{" + scalar + ", i1}" : scalar;
  }

  // A register of the target that the source has too gets a suffix.
  std::string name(NodeIndex n) const {
    const Node& node = rule_[n];
    if (node.name.empty()) return format("%constant.{}", n);
    if (node.kind == NodeKind::kSymbol) return "%" + node.name;
    const auto is_namesake = [&](NodeIndex other) { return other != n && rule_[other].name == node.name; };
    const bool is_again = std::ranges::any_of(rule_.source, is_namesake);
    return format("%\"{}{}\"", node.name.substr(1), is_again ? ".new" : "");
  }

  std::string value(NodeIndex n) {
    n = original_of(rule_, instance_, n);
    const Node& node = rule_[n];
    switch (node.kind) {
      case NodeKind::kInteger:
      case NodeKind::kBoolean:
        return WideInt::from_signed(instance_.types[n].width, node.integer).to_signed_string();
      case NodeKind::kNull: return "null";
      case NodeKind::kUndef: return "undef";
      case NodeKind::kPoison: return "poison";
      default: break;
    }
    if (!node.is_computed()) parameters_.insert(n);
    return name(n);
  }
  std::string typed(NodeIndex n) { return type(n) + " " + value(n); }

  std::string operand_list(const Node& node) {
    std::string text;
    for (const NodeIndex operand : node.operands) text += (text.empty() ? "" : ", ") + typed(operand);
    return text;
  }

  std::string call(NodeIndex n, const std::string& flags) {
    const Node& node = rule_[n];
    const auto suffix = [&](NodeIndex of) {
      const LaneType& lane = instance_.types[of];
      return format(".{}{}",
                    !lane.is_float()                      ? "i"
                    : lane.format == FloatFormat::kBFloat ? "bf"
                                                          : "f",
                    lane.width);
    };
    const bool is_three_way = rules::operation_of(node).shape == rules::Shape::kThreeWay;
    return format("call{} {} @llvm.{}{}{}({})", flags, type(n), intrinsic_name(node.intrinsic), suffix(n),
                  is_three_way ? suffix(node.operands[0]) : "", operand_list(node));
  }

  // An array type cannot have a symbol for its length. So the index is scaled by a product, with the flags
  // that the LangRef gives to that part of a getelementptr.
  std::string step(NodeIndex n) {
    const std::vector<NodeIndex>& in = rule_[n].operands;
    const Flags flags = instance_.flags_of(rule_[n]);
    const Node& stride = rule_[in[rules::kStrideOperand]];
    std::string text;
    std::string offset = typed(in[1]);
    if (stride.kind != NodeKind::kInteger || stride.integer != 1) {
      const Flags wraps = (flags & Flags::kNuw) | (has(flags, Flags::kNusw) ? Flags::kNsw : Flags::kNone);
      text = format("%$offset.{} = mul{} {}, {}\n", n, flags_text(wraps), offset,
                    value(in[rules::kStrideOperand]));
      offset = format("{} %$offset.{}", type(in[1]), n);
    }
    return format("{}{} = getelementptr{} i8, {}, {}\n", text, name(n), flags_text(flags), typed(in[0]),
                  offset);
  }

  // Each phi gets a diamond of its own, and all diamonds go the same way.
  std::string phi(NodeIndex n) {
    const std::vector<NodeIndex>& in = rule_[n].operands;
    return format(
        "br {1}, label %$first.{0}, label %$second.{0}\n$first.{0}:\nbr label %$join.{0}\n"
        "$second.{0}:\nbr label %$join.{0}\n$join.{0}:\n{2} = phi {3} [{4}, %$first.{0}], [{5}, "
        "%$second.{0}]\n",
        n, typed(*rule_.edge), name(n), type(n), value(in[0]), value(in[1]));
  }

  std::string right_side(NodeIndex n) {
    const Node& node = rule_[n];
    const std::vector<NodeIndex>& in = node.operands;
    const std::string flags = flags_text(instance_.flags_of(node));
    const Opcode op = node.kind == NodeKind::kResize ? operation_at(rule_, instance_, n).op : node.op;
    const std::string head = std::string(opcode_name(op)) + flags;
    const std::string align = format(", align {}", std::max<int64_t>(node.integer, 1));
    if (is_binary(op)) return format("{} {}, {}", head, typed(in[0]), value(in[1]));
    if (is_compare(op))
      return format("{} {} {}, {}", head, predicate_name(node.predicate), typed(in[0]), value(in[1]));
    if (is_cast(op)) return format("{} {} to {}", head, typed(in[0]), type(n));
    switch (op) {
      case Opcode::kCall: return call(n, flags);
      case Opcode::kExtractValue: return format("{} {}, {}", head, typed(in[0]), node.integer);
      case Opcode::kAlloca:
        return format("alloca {}{}{}{}", rules::type_name(instance_.pointees[n]), in.empty() ? "" : ", ",
                      operand_list(node), align);
      case Opcode::kLoad: return format("load {}, {}{}", type(n), typed(in[0]), align);
      case Opcode::kStore: return format("store {}{}", operand_list(node), align);
      case Opcode::kGetElementPtr:
        if (in.size() > 2) throw Unsupported("a getelementptr of a rule with several indices");
        return format("{} {}, {}", head, rules::type_name(instance_.pointees[in[0]]), operand_list(node));
      case Opcode::kBr: {
        std::string text = "br " + operand_list(node);
        for (const std::string& label : node.labels)
          text += format("{}label %\"{}\"", text == "br " ? "" : ", ", label);
        return text;
      }
      default: return head + " " + operand_list(node);
    }
  }

  std::string function(std::string_view function_name, std::span<const NodeIndex> statements,
                       NodeIndex rules::Replacement::* side, std::vector<NodeIndex>& parameters) {
    parameters_.clear();
    std::string body;
    bool is_open = true;
    for (const NodeIndex n : statements) {
      const Node& node = rule_[n];
      if (original_of(rule_, instance_, n) != n) continue;
      if (node.kind == NodeKind::kLabel) {
        body += format("{}\"{}\":\n", is_open && !body.empty() ? format("br label %\"{}\"\n", node.name) : "",
                       node.name);
      } else if (node.is_step || node.op == Opcode::kPhi) {
        body += node.is_step ? step(n) : phi(n);
      } else {
        body += (node.name.empty() ? "" : name(n) + " = ") + right_side(n) + "\n";
      }
      is_open = !is_terminator(node.op);
    }
    const std::string result = returned_type();
    if (is_open) body += ending(side, result);
    parameters.assign(parameters_.begin(), parameters_.end());
    std::string list;
    for (const NodeIndex n : parameters)
      list += format("{}{} {}", list.empty() ? "" : ", ", type(n), name(n));
    return format("define {} @{}({}){} {{\n{}}}\n", result, function_name, list,
                  attributes_text(instance_.environment), body);
  }

  std::string returned_type() const {
    const auto ret = std::ranges::find(rule_.nodes, Opcode::kRet, &Node::op);
    if (ret != rule_.nodes.end()) return type(ret->operands[0]);
    std::string members;
    for (const rules::Replacement& replacement : results_)
      members += (members.empty() ? "" : ", ") + type(replacement.source);
    return members.empty() ? "void" : results_.size() == 1 ? members : "{" + members + "}";
  }

  std::string ending(NodeIndex rules::Replacement::* side, const std::string& result) {
    if (std::ranges::count(rule_.nodes, Opcode::kRet, &Node::op) != 0)
      throw Unsupported("a rule that returns on only some paths");
    if (results_.size() <= 1)
      return results_.empty() ? "ret void\n" : "ret " + typed(results_[0].*side) + "\n";
    std::string text;
    std::string all = "poison";
    for (size_t i = 0; i < results_.size(); ++i) {
      text +=
          format("%results.{} = insertvalue {} {}, {}, {}\n", i, result, all, typed(results_[i].*side), i);
      all = format("%results.{}", i);
    }
    return format("{}ret {} {}\n", text, result, all);
  }

  const rules::Rule& rule_;
  const rules::Instance& instance_;
  std::span<const NodeIndex> shared_;
  std::vector<rules::Replacement> results_;
  std::set<NodeIndex> parameters_;
};

}  // namespace

std::vector<NodeIndex> shared_choices(const rules::Rule& rule, const rules::Instance& instance) {
  // A rule that returns is a whole function, and one that branches need not define a register on each path.
  const auto is_control = [](const Node& node) {
    return node.kind == NodeKind::kLabel || is_terminator(node.op);
  };
  if (std::ranges::any_of(rule.nodes, is_control)) return {};
  const std::vector<NodeIndex> unshared = rules::private_registers(rule);
  std::vector<bool> is_chosen(rule.nodes.size());
  std::vector<NodeIndex> shared;
  for (const NodeIndex n : rule.source) {
    const Node& node = rule[n];
    const LaneType& type = instance.types[n];
    is_chosen[n] = node.op == Opcode::kFreeze ||
                   semantics::chooses_nan({.op = node.op, .intrinsic = node.intrinsic, .result = type}) ||
                   (type.is_float() && has(instance.flags_of(node), Flags::kNoSignedZeros)) ||
                   std::ranges::any_of(node.operands, [&](NodeIndex operand) { return is_chosen[operand]; });
    const bool stays = !node.name.empty() && std::ranges::count(unshared, n) == 0 &&
                       std::ranges::count(rule.replacements, n, &rules::Replacement::source) == 0;
    if (is_chosen[n] && stays) shared.push_back(n);
  }
  return shared;
}

RuleFunctions functions_of(const rules::Rule& rule, const rules::Instance& instance,
                           std::span<const NodeIndex> shared) {
  return Writer(rule, instance, shared).run();
}

NodeIndex original_of(const rules::Rule& rule, const rules::Instance& instance, NodeIndex node) {
  const bool is_copy =
      rule[node].kind == NodeKind::kCopy || (rule[node].kind == NodeKind::kResize &&
                                             instance.types[node] == instance.types[rule[node].operands[0]]);
  return is_copy ? original_of(rule, instance, rule[node].operands[0]) : node;
}

}  // namespace theriac::refine
