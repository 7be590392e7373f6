// A rewrite rule in Alive's language, parsed and with its type constraints collected.
// docs/rules.md describes the language.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ir/intrinsic.h"
#include "ir/opcode.h"
#include "rules/builtin.h"

namespace theriac::rules {

// A position in `Rule::nodes`. Operands come before their users.
using NodeIndex = uint32_t;

enum class NodeKind : uint8_t {
  kInput,    // a register without a definition
  kSymbol,   // C, C1, ...
  kInteger,  // a literal, reduced modulo 2^width
  kBoolean,  // true or false
  kReal,
  kNull,
  kUndef,
  kPoison,
  kBuiltin,      // an operator, constant function or predicate
  kInstruction,  // operands as in the IR, but a call has no callee
  kResize,       // ZExtOrTrunc
  kCopy,         // %r = value
  kLabel,        // starts a block
};

// The position of the size of an element among the operands of a step.
inline constexpr size_t kStrideOperand = 2;

struct Node {
  NodeKind kind;
  uint32_t offset = 0;  // in the file
  std::string name;     // of a register (with its %), symbol or label
  std::vector<NodeIndex> operands;

  int64_t integer = 0;  // a literal, the index of an extractvalue, or an alignment
  double real = 0;
  Builtin builtin{};
  Opcode op = Opcode::kNone;
  Intrinsic intrinsic{};
  Predicate predicate{};
  Flags flags{};
  Flags optional_flags{};           // written `nsw?`; see Instance
  std::vector<std::string> labels;  // the successors of a branch
  // A getelementptr that names its element type. Its operands are the base, an index as wide as the base, and
  // the size of an element, which is a positive constant.
  bool is_step = false;

  // Types as written: of the value (each time, followed by a blank), and of what an alloca or `T*` points to.
  std::string written_type;
  std::string written_pointee;

  bool is_computed() const { return kind >= NodeKind::kInstruction && kind <= NodeKind::kCopy; }
  // Known when the rule is applied: a symbol, a literal or a constant expression.
  bool is_constant() const { return kind >= NodeKind::kSymbol && kind <= NodeKind::kBuiltin; }
};

// A register that both sides define. The target's value must refine the source's.
struct Replacement {
  NodeIndex source;
  NodeIndex target;
};

struct Rule {
  std::string name;
  std::string member;  // which of a `For:` family this is, like "eq ne"
  uint32_t offset = 0;
  std::vector<Node> nodes;
  std::optional<NodeIndex> precondition;
  // The statements in order. The target's operands may be statements of the source, which it inherits
  // along with every source register that it does not define again. Stores and branches are not inherited.
  std::vector<NodeIndex> source;
  std::vector<NodeIndex> target;
  std::vector<Replacement> replacements;
  // The nodes before this one make up the source.
  NodeIndex source_end = 0;
  // If the rule has phis, which all stand in one block: a bit that says whether control came by the first of
  // its two edges. No statement has it as an operand.
  std::optional<NodeIndex> edge;

  bool has_steps() const { return std::ranges::any_of(nodes, &Node::is_step); }
  std::string full_name() const { return member.empty() ? name : name + "[" + member + "]"; }
  const Node& operator[](NodeIndex node) const { return nodes[node]; }
  // The replacement of the source's last statement, if that defines a register.
  std::optional<Replacement> root() const {
    for (const Replacement& replacement : replacements) {
      if (replacement.source == source.back()) return replacement;
    }
    return std::nullopt;
  }
};

// A text that is equal for two families only if they mean the same.
std::string canonical_text(std::span<const Rule> members);

// The registers of the source that, by the precondition, nothing outside the source uses.
std::vector<NodeIndex> private_registers(const Rule& rule);

}  // namespace theriac::rules
