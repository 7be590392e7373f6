#include "rules/rule.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace theriac::rules {
namespace {

void collect_private(const Rule& rule, NodeIndex condition, std::vector<NodeIndex>& found) {
  const Node& node = rule[condition];
  if (node.kind != NodeKind::kBuiltin) return;
  for (const NodeIndex operand : node.operands) {
    if (node.builtin == Builtin::kBoth) collect_private(rule, operand, found);
    const auto is_user = [&](NodeIndex n) { return std::ranges::count(rule[n].operands, operand) != 0; };
    if (node.builtin == Builtin::kHasOneUse && std::ranges::any_of(rule.source, is_user))
      found.push_back(operand);
  }
}

}  // namespace

std::string canonical_text(std::span<const Rule> members) {
  std::string text;
  for (const Rule& rule : members) {
    for (const Node& node : rule.nodes) {
      const std::string_view operation =
          node.kind == NodeKind::kBuiltin ? info(node.builtin).name : opcode_name(node.op);
      text += fmt::format(
          "{} {} {} {} {} {} {} {} {} {} {} {} {} {};", static_cast<int>(node.kind), node.name, operation,
          intrinsic_name(node.intrinsic), predicate_name(node.predicate), static_cast<int>(node.flags),
          static_cast<int>(node.optional_flags), node.integer, node.real, node.written_type,
          node.written_pointee, fmt::join(node.operands, ","), fmt::join(node.labels, ","), node.is_step);
    }
    text += fmt::format("{} {}\n", rule.source_end, rule.precondition.value_or(0));
  }
  return text;
}

std::vector<NodeIndex> private_registers(const Rule& rule) {
  std::vector<NodeIndex> found;
  if (rule.precondition) collect_private(rule, *rule.precondition, found);
  return found;
}

}  // namespace theriac::rules
