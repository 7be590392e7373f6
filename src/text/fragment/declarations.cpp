#include "text/fragment/declarations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/characters.h"

namespace theriac::fragment {
namespace {

using NameSet = HashMap<std::string_view, bool>;

bool is_node(const Token& token) { return token.kind == Token::Kind::kMetadata && is_digit(token.name[0]); }

// Those that are not defined, and those that refer to one of them, however indirectly.
NameSet find_lost_nodes(std::span<const Statement> statements) {
  NameSet defined;
  HashMap<std::string_view, std::vector<std::string_view>> users;
  std::vector<std::string_view> pending;
  for (const Statement& statement : statements) {
    if (statement.result != nullptr && is_node(*statement.result)) defined[statement.result->name] = true;
  }
  for (const Statement& statement : statements) {
    for (const Token& token : statement.tokens) {
      if (!is_node(token)) continue;
      if (!defined.contains(token.name)) pending.push_back(token.name);
      if (statement.result != nullptr && is_node(*statement.result))
        users[token.name].push_back(statement.result->name);
    }
  }
  NameSet lost;
  while (!pending.empty()) {
    const std::string_view node = pending.back();
    pending.pop_back();
    if (lost.insert(node, true).second) pending.insert(pending.end(), users[node].begin(), users[node].end());
  }
  return lost;
}

// Whether a kind such as `!dbg` stands at this position, before a node.
bool is_attachment(Tokens tokens, size_t at) {
  return at > 0 && at + 1 < tokens.size() && tokens[at].kind == Token::Kind::kMetadata &&
         !is_node(tokens[at]) && is_node(tokens[at + 1]);
}

bool is_debug_record(const Statement& statement) {
  return statement.kind == Statement::Kind::kInstruction &&
         (statement.tokens[0].kind == Token::Kind::kHash ||
          (statement.callee != nullptr && statement.callee->name.starts_with("llvm.dbg.")));
}

std::string declaration_for_call(const Statement& call) {
  const Tokens written = call.operands()[0].type;
  const Tokens result = result_type(written);
  std::string convention;
  // A call under another convention than its callee's would be undefined behavior.
  for (const Token* word = call.tokens.data(); word != written.data(); ++word) {
    const bool is_numbered = word->text.starts_with("cc") && word->kind == Token::Kind::kWord;
    if (word->is("cc"))
      convention = joined({word, 2});
    else if (is_numbered || (word->kind == Token::Kind::kWord && word->text.ends_with("cc")))
      convention = word->text;
  }
  std::string parameters;
  if (result.size() != written.size() && !written.back().is("*")) {
    parameters = joined(written.subspan(result.size()));
  } else if (written.size() > 3 && written[written.size() - 3].is("...")) {
    parameters = joined(written.subspan(result.size(), written.size() - result.size() - 1));
  } else {
    std::vector<std::string> types;
    for (const Operand& argument : call.arguments()->operands) types.push_back(joined(argument.type));
    return fmt::format("declare {} {} {}({})", convention, joined(written), call.callee->text,
                       fmt::join(types, ", "));
  }
  return fmt::format("declare {} {} {}{}", convention, joined(result), call.callee->text, parameters);
}

// The `addrspace (N)` of a pointer type, or nothing.
std::string_view address_space_of(std::string_view type) {
  if (type.ends_with(" *")) type.remove_suffix(2);
  const size_t start = type.rfind("addrspace");
  return start != std::string_view::npos && type.find(')', start) + 1 == type.size() ? type.substr(start)
                                                                                     : "";
}

void blank_missing_comdat(const Statement& statement, const NameSet& defined, Draft& draft) {
  const Tokens tokens = statement.tokens;
  const Token* own = statement.kind == Statement::Kind::kDefine ? statement.callee : statement.result;
  for (size_t at = 3; own != nullptr && at < tokens.size(); ++at) {
    if (!tokens[at].is("comdat")) continue;
    const bool is_named = at + 3 < tokens.size() && tokens[at + 1].is("(");
    if (defined.contains(is_named ? std::string(tokens[at + 2].text) : "$" + std::string(own->name)))
      continue;
    draft.blank(tokens.subspan(at, is_named ? skip_brackets(tokens, at + 1) - at : 1));
    if (tokens[at - 1].is(",")) draft.blank(tokens[at - 1]);
  }
}

}  // namespace

void drop_missing_metadata(std::vector<Statement>& statements, bool drops_locations, Draft& draft) {
  const NameSet lost = find_lost_nodes(statements);
  const auto is_lost = [&](const Token& token) { return is_node(token) && lost.contains(token.name); };
  for (const Statement& statement : statements) {
    drops_locations |= is_debug_record(statement) && std::ranges::any_of(statement.tokens, is_lost);
    for (size_t at = 0; at < statement.tokens.size(); ++at)
      drops_locations |= is_attachment(statement.tokens, at) && statement.tokens[at].is("!dbg") &&
                         is_lost(statement.tokens[at + 1]);
  }
  std::erase_if(statements, [&](const Statement& statement) {
    const Tokens tokens = statement.tokens;
    bool needs_lost_node = false;
    for (size_t at = 0; at < tokens.size(); ++at) {
      if (!is_attachment(tokens, at)) {
        needs_lost_node |= is_lost(tokens[at]);
      } else if (const Token& kind = tokens[at++];
                 is_lost(tokens[at]) || (drops_locations && kind.is("!dbg"))) {
        draft.blank(tokens[at - 2].is(",") ? tokens.subspan(at - 2, 3) : tokens.subspan(at - 1, 2));
        draft.assume(Assumption::kMetadata, std::string(kind.text));
      }
    }
    const bool only_describes =
        is_debug_record(statement) ||
        (statement.result != nullptr && statement.result->kind == Token::Kind::kMetadata) ||
        (statement.callee != nullptr && statement.callee->is("@llvm.experimental.noalias.scope.decl"));
    if (!(needs_lost_node && only_describes) && !(drops_locations && is_debug_record(statement)))
      return false;
    draft.blank(tokens);
    draft.assume(Assumption::kMetadata);
    return true;
  });
}

void declare_missing_globals(std::span<const Statement> statements, Draft& draft) {
  NameSet declared;
  NameSet comdats;
  NameSet groups;
  for (const Statement& statement : statements) {
    if (statement.kind != Statement::Kind::kEntity && statement.kind != Statement::Kind::kDefine) continue;
    const Token* own = statement.result != nullptr ? statement.result : statement.callee;
    if (own != nullptr && own->kind == Token::Kind::kGlobal) declared[own->name] = true;
    if (own != nullptr && own->kind == Token::Kind::kWord) comdats[own->text] = true;
    if (statement.tokens[0].is("attributes") && statement.tokens.size() > 1)
      groups[statement.tokens[1].text] = true;
  }
  const auto is_new = [&](const Token& global) {
    return !global.name.starts_with("llvm.") && declared.insert(global.name, true).second;
  };
  for (const Statement& statement : statements) {
    if (statement.kind != Statement::Kind::kInstruction || statement.callee == nullptr ||
        statement.operands().empty() || statement.arguments() == nullptr || !is_new(*statement.callee))
      continue;
    draft.append_entity(declaration_for_call(statement));
    draft.assume(Assumption::kFunctions, std::string(statement.callee->text));
  }
  for (const Statement& statement : statements) {
    if (statement.kind == Statement::Kind::kGap) continue;
    if (statement.kind != Statement::Kind::kInstruction) blank_missing_comdat(statement, comdats, draft);
    for (const Token& token : statement.tokens) {
      if (token.kind == Token::Kind::kHash && is_digit(token.name[0]) && !groups.contains(token.text))
        draft.assume(Assumption::kGroups, std::string(token.text));
    }
    for (const Use& use : statement.globals) {
      if (!is_new(*use.token)) continue;
      draft.append_entity(
          fmt::format("{} = external {} global [0 x i8]", use.token->text, address_space_of(use.type)));
      draft.assume(Assumption::kGlobals, std::string(use.token->text));
    }
  }
}

}  // namespace theriac::fragment
