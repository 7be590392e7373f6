#include "text/read/outline.h"

#include "text/read/mistakes.h"
#include "text/read/scanner.h"

namespace theriac {
namespace {

using EntityList = std::vector<Outline::Entity>;

// Steps over a name, which starts an entity if `=` follows.
EntityList* scan_name(Scanner& in, Outline& outline) {
  const char sigil = in.peek();
  const bool is_numbered = is_digit(in.peek(1));
  if (in.peek(1) == '"') {
    in.advance(1);
    in.skip_token();
  } else if (sigil == '!' && (is_letter(in.peek(1)) || in.peek(1) == '\\')) {
    in.read_metadata_name();
  } else {
    in.skip_token();
  }
  if (!in.eat('=')) return nullptr;
  if (sigil == '!' && in.eat_prefix("!DILocation") && in.peek() == '(') in.skip_token();
  switch (sigil) {
    case '%': return &outline.types;
    case '$': return &outline.comdats;
    case '@': return &outline.globals;
    case '!': return is_numbered ? &outline.metadata_nodes : &outline.named_metadata;
    default: return &outline.ignored;
  }
}

// Steps over a token, and returns the list for the entity that it starts, if it does.
EntityList* scan_token(Scanner& in, Outline& outline) {
  switch (in.peek()) {
    case '%':
    case '$':
    case '@':
    case '!':
    case '^': return scan_name(in, outline);
    case 'a':
      if (in.eat("attributes")) return &outline.attribute_groups;
      break;
    case 'd':
      if (in.eat("define") || in.eat("declare")) return &outline.globals;
      if (in.eat("deplibs")) return &outline.ignored;
      break;
    case 'm':
    case 's':
      if (in.eat("module") || in.eat("source_filename")) return &outline.directives;
      break;
    case 't':
      if (in.eat("target")) return in.peek() == '(' ? nullptr : &outline.directives;
      break;
    case 'u':
      if (in.eat("uselistorder") || in.eat("uselistorder_bb")) return &outline.ignored;
      break;
    default: break;
  }
  in.skip_token();
  return nullptr;
}

}  // namespace

Outline outline_module(const SourceFile& source) {
  Outline outline;
  Scanner in(source);
  const auto size = static_cast<uint32_t>(source.text().size());
  for (EntityList* current = nullptr; !in.at_end();) {
    const uint32_t start = in.offset();
    if (in.peek() == '*' && source.text().substr(start).starts_with(kDumpBanner)) [[unlikely]] {
      if (current != nullptr) current->back().end = start;
      current = nullptr;
      in.advance(std::min<size_t>(source.text().find('\n', start), size) - start);
    } else if (EntityList* next = scan_token(in, outline)) {
      if (current != nullptr) current->back().end = start;
      current = next;
      current->push_back({.start = start, .end = size});
    } else if (current == nullptr) {
      in.seek(start);
      in.fail_expected_entity();
    }
  }
  return outline;
}

}  // namespace theriac
