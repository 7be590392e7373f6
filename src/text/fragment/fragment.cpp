#include "text/fragment/fragment.h"

#include <algorithm>

#include "text/fragment/body.h"
#include "text/fragment/declarations.h"
#include "text/fragment/elisions.h"
#include "text/fragment/layouts.h"
#include "text/pasted.h"

namespace theriac::fragment {
namespace {

bool is_code(const Statement& statement) {
  return statement.kind == Statement::Kind::kInstruction || statement.kind == Statement::Kind::kLabel;
}

bool has_code_outside_of_functions(std::span<const Statement> statements) {
  bool is_inside = false;
  return std::ranges::any_of(statements, [&](const Statement& statement) {
    if (statement.kind == Statement::Kind::kDefine || statement.kind == Statement::Kind::kClose)
      is_inside = statement.kind == Statement::Kind::kDefine;
    return !is_inside && is_code(statement);
  });
}

// A selection with the mouse easily takes the last line of the function before, or the first of the next.
void drop_neighbors(std::vector<Statement>& statements, Draft& draft) {
  const auto drop = [&](std::vector<Statement>::iterator statement) {
    draft.blank(statement->tokens);
    draft.assume(Assumption::kOmittedParts, draft.line_at(statement->offset()));
    statements.erase(statement);
  };
  if (statements.size() > 1 && statements.front().kind == Statement::Kind::kClose) drop(statements.begin());
  if (statements.size() > 1 && statements.back().kind == Statement::Kind::kDefine) drop(statements.end() - 1);
}

std::vector<Body> gather_bodies(std::span<Statement> statements, Draft& draft) {
  std::vector<Body> bodies;
  bool is_inside = false;
  for (Statement& statement : statements) {
    if (statement.kind == Statement::Kind::kGap) {
      draft.blank(statement.tokens);
      if (is_inside || !statement.tokens[0].text.starts_with(';'))
        draft.assume(is_inside ? Assumption::kOmittedLines : Assumption::kOmittedParts,
                     draft.line_at(statement.offset()));
    }
    // The second line of an `invoke` or a `landingpad` whose first one is omitted.
    const Token& first = statement.tokens[0];
    if (statement.kind == Statement::Kind::kOther && is_inside &&
        (first.is("to") || first.is("cleanup") || first.is("catch") || first.is("filter")) &&
        (&statement - 1)->kind == Statement::Kind::kGap)
      draft.blank(statement.tokens);
    if (statement.kind == Statement::Kind::kDefine || (!is_inside && is_code(statement))) {
      bodies.push_back({is_code(statement) ? nullptr : &statement});
      is_inside = true;
    }
    if (!is_inside || statement.kind == Statement::Kind::kDefine || statement.kind == Statement::Kind::kOther)
      continue;
    if (statement.kind == Statement::Kind::kClose) bodies.back().close = &statement;
    is_inside = is_code(statement) || statement.kind == Statement::Kind::kGap;
    if (statement.kind == Statement::Kind::kInstruction) settle_elisions_of_instruction(statement, draft);
    if (is_inside) bodies.back().statements.push_back(&statement);
  }
  return bodies;
}

}  // namespace

uint32_t Completion::original_offset(uint32_t offset) const {
  for (const auto& [place, length] : insertions) {
    if (offset < place + length) return std::min(offset, place);
    offset -= length;
  }
  return std::min(offset, original_size);
}

std::optional<Completion> complete(const SourceFile& source) {
  const std::string_view text = source.text();
  if (source.is_binary() || text.size() > kMaxFragmentSize) return std::nullopt;
  const TokenizedText tokenized = tokenize(text);
  std::vector<Statement> statements = split_into_statements(tokenized.tokens);
  // The reader knows best what to say about a text that is no IR.
  if (statements.empty() || statements[0].kind == Statement::Kind::kOther) return std::nullopt;

  Draft draft(text, tokenized.tokens);
  draft.blank(tokenized.asides);
  drop_neighbors(statements, draft);
  std::erase_if(statements, [&](const Statement& statement) {
    return statement.kind != Statement::Kind::kInstruction && settle_elisions_of_entity(statement, draft);
  });
  drop_missing_metadata(statements, has_code_outside_of_functions(statements), draft);
  const std::vector<Body> bodies = gather_bodies(statements, draft);
  declare_missing_globals(statements, draft);
  guess_missing_types(statements, bodies, draft);
  const bool lacks_frame = std::ranges::any_of(
      bodies, [](const Body& body) { return body.define == nullptr || body.close == nullptr; });
  if (bodies.empty() || (!lacks_frame && draft.assumptions().empty() && tokenized.asides.empty()))
    return std::nullopt;
  for (const Body& body : bodies) complete_body(body, draft);

  Completion completion{{source.name(), draft.finish().append(kCompletedFragmentMark)}, draft.assumptions()};
  for (const Draft::Insertion& insertion : draft.insertions())
    completion.insertions.emplace_back(insertion.offset, insertion.text.size());
  completion.original_size = static_cast<uint32_t>(text.size());
  return completion;
}

}  // namespace theriac::fragment
