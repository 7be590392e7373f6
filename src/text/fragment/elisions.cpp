#include "text/fragment/elisions.h"

#include <algorithm>

namespace theriac::fragment {
namespace {

bool has_word(const Statement& statement, std::string_view word) {
  return std::ranges::count(statement.tokens, word, &Token::text) != 0;
}

// An item of a list takes one comma with it.
void blank_item(Tokens tokens, size_t at, Draft& draft) {
  draft.blank(tokens[at]);
  if (tokens[at - 1].is(",")) {
    draft.blank(tokens[at - 1]);
  } else if (at + 1 < tokens.size() && tokens[at + 1].is(",")) {
    draft.blank(tokens[at + 1]);
  }
}

// Whether only an alignment, attributes or attachments can be missing after the operands that are shown.
bool has_all_operands(const Statement& instruction) {
  const std::vector<Operand>& operands = instruction.operands();
  if (is_call_like(instruction.op))
    return instruction.op == Opcode::kCall && instruction.arguments() != nullptr;
  if (instruction.op == Opcode::kBr) return instruction.targets.size() == (operands.size() == 1 ? 1U : 2U);
  if (instruction.op == Opcode::kAlloca) return !operands.empty();
  const bool is_counted = instruction.op == Opcode::kLoad || instruction.op == Opcode::kStore ||
                          is_binary(instruction.op) || is_compare(instruction.op);
  return is_counted && operands.size() == 2 && instruction.elisions.back().type.empty();
}

}  // namespace

void settle_elisions_of_instruction(Statement& instruction, Draft& draft) {
  const Tokens tokens = instruction.tokens;
  // A landing pad and an invoke go on in a second line, which is easily cut off.
  if (instruction.op == Opcode::kLandingPad && instruction.elisions.empty() &&
      !has_word(instruction, "cleanup") && !has_word(instruction, "catch") &&
      !has_word(instruction, "filter"))
    draft.insert(instruction.end(), "cleanup");
  const bool is_cut = instruction.op == Opcode::kInvoke && instruction.targets.empty();
  if ((instruction.elisions.empty() && !is_cut) || has_word(instruction, "musttail")) return;

  const bool is_intrinsic = instruction.callee != nullptr && instruction.callee->name.starts_with("llvm.");
  const auto is_dispensable = [&](const Elision& elision) {
    if (elision.position + 1 == tokens.size()) return has_all_operands(instruction);
    return elision.is_in_list && elision.type.empty() && !is_intrinsic;
  };
  if (is_cut || !std::ranges::all_of(instruction.elisions, is_dispensable)) {
    instruction.kind = Statement::Kind::kGap;
    draft.blank(tokens);
    return draft.assume(Assumption::kOmittedLines, draft.line_at(instruction.offset()));
  }
  draft.assume(Assumption::kOmittedParts, draft.line_at(instruction.offset()));
  for (const Elision& elision : instruction.elisions) {
    blank_item(tokens, elision.position, draft);
    if (!elision.is_in_list || !is_call_like(instruction.op) || instruction.operands().empty()) continue;
    // The arguments that are left need not fit the type of the function.
    Tokens& type = instruction.lists[0].operands[0].type;
    draft.blank(type.subspan(result_type(type).size()));
    type = result_type(type);
  }
}

bool settle_elisions_of_entity(const Statement& entity, Draft& draft) {
  const Tokens tokens = entity.tokens;
  for (const Elision& elision : entity.elisions) {
    const size_t at = elision.position;
    const bool is_variadic =
        elision.is_in_list && tokens[at].is("...") && at + 1 < tokens.size() && tokens[at + 1].is(")");
    if (is_variadic) continue;
    draft.assume(Assumption::kOmittedParts, draft.line_at(tokens[at].offset));
    if (entity.kind != Statement::Kind::kDefine && !tokens[0].is("attributes")) {
      draft.blank(tokens);
      return true;
    }
    blank_item(tokens, at, draft);
  }
  return false;
}

}  // namespace theriac::fragment
