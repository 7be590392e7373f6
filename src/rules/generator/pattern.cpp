#include "rules/generator/pattern.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

constexpr size_t kMaxCommutativeStatements = 8;

class PatternBuilder {
 public:
  PatternBuilder(const Rule& rule, const Typing& typing, const std::set<NodeIndex>& swapped)
      : rule_(rule), typing_(typing), swapped_(swapped) {}

  Pattern run() {
    visit(rule_.source.back(), "t");
    return std::move(pattern_);
  }

 private:
  static Path parent(const Path& path) { return path.substr(0, path.size() - 1); }

  void test_head(const Path& path, const std::string& label) {
    if (path == "t") {
      pattern_.root_label = label;
    } else {
      pattern_.tests.insert({path + ".head", label, {path}, {parent(path)}});
    }
  }
  void test(const Path& path, const std::string& code) { pattern_.tests.insert({code, "", {path}, {path}}); }

  void visit(NodeIndex n, const Path& path) {
    const auto [entry, is_new] = pattern_.paths.try_emplace(n, path);
    if (!is_new) {
      const auto [first, second] = std::minmax(entry->second, path);
      pattern_.tests.insert({fmt::format("{}.value == {}.value", first, second),
                             "",
                             {first, second},
                             {parent(first), parent(second)}});
    } else if (rule_[n].is_constant()) {
      visit_constant(n, path);
    } else if (rule_[n].kind != NodeKind::kInput) {
      visit_instruction(n, path);
    }
  }

  void visit_constant(NodeIndex n, const Path& path) {
    const Node& node = rule_[n];
    if (node.kind == NodeKind::kNull) return test_head(path, "Term::kNull");
    if (node.kind == NodeKind::kUndef) return test_head(path, "Term::kUndef");
    if (node.kind == NodeKind::kPoison) return test_head(path, "Term::kPoison");
    test_head(path, typing_.classes[typing_.class_of[n]].kinds == TypeClass::kFloat ? "Term::kReal"
                                                                                    : "Term::kInteger");
    if (!is_matched_by_pattern(node)) return;
    test(path, path + (node.integer == 0   ? ".is_zero()"
                       : node.integer == 1 ? ".is_one()"
                                           : ".is_all_ones()"));
  }

  void visit_instruction(NodeIndex n, const Path& path) {
    const Node& node = rule_[n];
    const bool is_swapped = swapped_.contains(n);
    test_head(path, head(node, is_swapped));
    if (node.flags != Flags::kNone) test(path, fmt::format("{}.has({})", path, flags_code(node.flags)));
    if (node.op == Opcode::kExtractValue)
      test(path, fmt::format("m.field({}.value) == {}", path, node.integer));
    if (may_cross_lanes(n)) test(path, fmt::format("m.is_plain({}.value)", path));
    for (size_t i = 0; i < node.operands.size(); ++i)
      visit(node.operands[i], path + std::to_string(is_swapped ? 1 - i : i));
  }

  static std::string head(const Node& node, bool is_swapped) {
    const std::string_view name = operation_of(node).name;
    if (is_compare(node.op)) {
      const Predicate p = is_swapped ? swapped(node.predicate) : node.predicate;
      return fmt::format("head_of(Predicate({}) /* {} {} */)", static_cast<int>(p), name, predicate_name(p));
    }
    if (node.op == Opcode::kCall)
      return fmt::format("head_of(Intrinsic({}) /* {} */)", static_cast<int>(node.intrinsic), name);
    return fmt::format("head_of(Opcode({}) /* {} */)", static_cast<int>(node.op), name);
  }

  // A select of whole vectors by one bit is harmless when it is the only select and its arms are only passed
  // on.
  bool may_cross_lanes(NodeIndex n) const {
    const Opcode op = rule_[n].op;
    // Bitcasts that lead back to lanes of the first width can only have spread poison.
    const auto is_bitcast = [&](NodeIndex s) { return rule_[s].op == Opcode::kBitCast; };
    if (rule_.source.size() > 1 && std::ranges::all_of(rule_.source, is_bitcast)) return false;
    if (op != Opcode::kSelect)
      return op == Opcode::kBitCast || op == Opcode::kPtrToInt || op == Opcode::kIntToPtr;
    const auto selects =
        std::ranges::count_if(rule_.source, [&](NodeIndex s) { return rule_[s].op == Opcode::kSelect; });
    return selects > 1 || typing_.classes[typing_.class_of[n]].kinds != TypeClass::kAny;
  }

  const Rule& rule_;
  const Typing& typing_;
  const std::set<NodeIndex>& swapped_;
  Pattern pattern_;
};

}  // namespace

std::vector<Pattern> patterns_of(const Rule& rule, const Typing& typing) {
  std::vector<std::set<NodeIndex>> orders = {{}};
  for (const NodeIndex n : rule.source) {
    if (!operation_of(rule[n]).is_commutative || rule[rule[n].operands[1]].is_constant()) continue;
    if (orders.size() >> kMaxCommutativeStatements != 0)
      throw InputError(rule.offset, "this rule commutes in too many ways");
    const size_t count = orders.size();
    for (size_t i = 0; i < count; ++i) {
      if (!rule[rule[n].operands[0]].is_constant()) orders.push_back(orders[i]);
      orders[rule[rule[n].operands[0]].is_constant() ? i : count + i].insert(n);
    }
  }
  std::vector<Pattern> patterns;
  patterns.reserve(orders.size());
  for (const std::set<NodeIndex>& swapped : orders)
    patterns.push_back(PatternBuilder(rule, typing, swapped).run());
  return patterns;
}

bool is_matched_by_pattern(const Node& constant) {
  if (constant.kind == NodeKind::kInteger) return constant.integer >= -1 && constant.integer <= 1;
  return constant.kind == NodeKind::kBoolean;
}

std::string flags_code(Flags flags) {
  std::string names;
  for (const char* name :
       {"inbounds", "nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "nnan", "ninf", "nsz"}) {
    if (has_any(flags, flag_named(name).value_or(Flags::kNone))) names += std::string(name) + " ";
  }
  return flags == Flags::kNone ? "Flags::kNone"
                               : fmt::format("Flags({} /* {}*/)", static_cast<int>(flags), names);
}

}  // namespace theriac::rules
