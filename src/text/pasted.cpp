#include "text/pasted.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <vector>

#include "ir/opcode.h"
#include "text/characters.h"

namespace theriac {
namespace {

using Lines = std::vector<std::string_view>;

// Null for UTF-8. IR begins with ASCII, so even without a byte-order mark a zero byte gives it away.
const char* wide_encoding(std::string_view text) {
  if (text.size() < 2) return nullptr;
  if (text.starts_with("\xff\xfe") || (text[0] != '\0' && text[1] == '\0')) return "UTF-16LE";
  if (text.starts_with("\xfe\xff") || (text[0] == '\0' && text[1] != '\0')) return "UTF-16BE";
  return nullptr;
}

std::optional<std::string> converted(std::string_view text, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string result(text.size() / 2 * 3, '\0');
  char* in =
      const_cast<char*>(text.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): its size goes too
  char* out = result.data();
  size_t in_left = text.size();
  size_t out_left = result.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  result.resize(result.size() - out_left);
  return in_left == 0 ? std::optional(std::move(result)) : std::nullopt;
}

// Whether the text has a byte that may need repair. Compilers write no such byte, and their large files must
// not pay for the repairs, so this looks at 16 bytes at a time.
bool has_suspicious_byte(std::string_view text) {
  using Bytes = signed char __attribute__((vector_size(16)));
  const auto bytes_at = [&](size_t offset) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + offset, sizeof bytes);
    return bytes;
  };
  Bytes found{};
  for (size_t at = 0; at < text.size(); at += sizeof(Bytes)) {
    const Bytes bytes = bytes_at(at);
    const Bytes next = bytes_at(at + 1);
    const Bytes is_run = (bytes == next) & (bytes == bytes_at(at + 2));
    found |= (bytes < 0) | (bytes == '\x1b') | (bytes == '\x1a') | ((bytes == '\r') & (next != '\n')) |
             (is_run & ((bytes == '`') | (bytes == '~'))) | ((bytes == '\n') & (next == '>'));
  }
  return std::bit_cast<unsigned __int128>(found) != 0 || text.starts_with('>');
}

struct Replacement {
  std::string_view from;
  std::string_view to;
};

// Non-breaking spaces, typographic and zero-width spaces, and byte-order marks.
// clang-format off
constexpr auto kUnusualSpaces = std::to_array<Replacement>({
    {"\u00a0", " "}, {"\u202f", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "}, {"\u2009", " "},
    {"\u3000", " "}, {"\u200b", ""}, {"\u2060", ""}, {"\ufeff", ""}, {"\xa0", " "}});
// clang-format on

// The length of the terminal's color code that begins the text, or zero.
size_t color_code_length(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && (text[end] == 'm' || text[end] == 'K') ? end + 1 : 0;
}

// Whether the line has a character that IR lacks outside of its strings and its comment.
bool has_foreign_character(std::string_view line) {
  bool is_quoted = false;
  for (const char c : line) {
    is_quoted ^= c == '"';
    if (!is_quoted && c == ';') break;
    if (!is_quoted && (static_cast<signed char>(c) < 0 || c == '\x1b')) return true;
  }
  return false;
}

// This also replaces the spaces inside the line's strings. If a string was meant to hold an unusual space,
// its length then no longer fits its type, so the reader reports it.
void append_with_plain_spaces(std::string& result, std::string_view line) {
  while (!line.empty()) {
    const auto* space =
        std::ranges::find_if(kUnusualSpaces, [&](const Replacement& r) { return line.starts_with(r.from); });
    size_t length = color_code_length(line);
    if (space != kUnusualSpaces.end()) {
      result += space->to;
      length = space->from.size();
    } else if (length == 0) {
      // Copy the whole character, because its last byte alone may look like the non-breaking space of
      // Latin-1.
      const int lead = std::countl_one(static_cast<uint8_t>(line[0]));
      length = std::min<size_t>(line.size(), std::max(lead, 1));
      result += line.substr(0, length);
    }
    line.remove_prefix(length);
  }
}

Lines split_lines(std::string_view text) {
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  Lines lines;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(line_end);
    lines.push_back(text.substr(0, end));
  }
  return lines;
}

std::string_view without_leading(std::string_view line, std::string_view characters) {
  return line.substr(std::min(line.find_first_not_of(characters), line.size()));
}

// Whether the line begins something at the top level of a module, as no line of prose does.
bool starts_entity(std::string_view line) {
  line = without_leading(line, " \t");
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (line.starts_with("define ") || line.starts_with("declare ")) return has(" @");
  for (const std::string_view start :
       {"target triple", "target datalayout", "source_filename", "attributes #"}) {
    if (line.starts_with(start)) return has("=");
  }
  return line.starts_with("module asm \"") ||
         (line.size() > 1 && std::string_view("@%!$").find(line[0]) != std::string_view::npos &&
          line[1] != ' ' && has(" = "));
}

// Whether the line is an instruction without a result. Prose may begin with "call" too, but has no operands.
bool starts_instruction(std::string_view line) {
  line = without_leading(line, " \t");
  if (line.starts_with("tail ")) line.remove_prefix(5);
  if (line.starts_with("ret ") || line.starts_with("unreachable"))
    return std::ranges::count(line, ' ') <= 2 || line.find('%') != std::string_view::npos;
  return opcode_named(line.substr(0, line.find(' '))) && line.find_first_of("%@") != std::string_view::npos;
}

bool starts_code(std::string_view line) { return starts_entity(line) || starts_instruction(line); }

// Whether the line is a label, an elision or a closing bracket, with which a fragment may begin or end.
bool borders_on_code(std::string_view line) {
  line = without_leading(line, " \t");
  const std::string_view word = line.substr(0, line.find_first_of(" \t\r"));
  const std::string_view rest = without_leading(line.substr(word.size()), " \t\r");
  return (word.ends_with(':') && (rest.empty() || rest.starts_with(';'))) || line.starts_with("; <label>") ||
         line.starts_with("...") || line.starts_with('}') || line.starts_with(']');
}

void remove_mail_quoting(Lines& lines) {
  const auto is_quoted_entity = [](std::string_view line) {
    return line.starts_with('>') && starts_code(without_leading(line, "> \t"));
  };
  if (std::ranges::none_of(lines, is_quoted_entity)) return;
  // A quoted label is code, but the "Look:" before the quotation is not.
  const auto is_code = [](std::string_view line) {
    const std::string_view unquoted = without_leading(line, "> \t");
    return starts_code(unquoted) || unquoted.starts_with('}') ||
           (line.starts_with('>') && borders_on_code(unquoted));
  };
  // Before a whole function, not even a quoted one is.
  const auto first_code = std::ranges::find_if(
      lines, [](std::string_view line) { return starts_code(without_leading(line, "> \t")); });
  const std::string_view start = without_leading(*first_code, "> \t");
  const bool is_fragment = starts_instruction(start) ||
                           (start.starts_with('%') && start.find("= type ") == std::string_view::npos);
  std::fill(lines.begin(), is_fragment ? std::ranges::find_if(lines, is_code) : first_code, "");
  std::fill(lines.rbegin(), std::find_if(lines.rbegin(), lines.rend(), is_code), "");
  for (std::string_view& line : lines) {
    if (line.starts_with('>')) line = without_leading(line, "> \t");
  }
}

// Markdown fences divide the text into stretches. This keeps only the stretches that hold IR.
void remove_fences(Lines& lines) {
  const auto is_fence = [](std::string_view line) {
    line = without_leading(line, " \t");
    return line.starts_with("```") || line.starts_with("~~~");
  };
  if (std::ranges::none_of(lines, is_fence) || std::ranges::none_of(lines, starts_code)) return;
  for (auto first = lines.begin(); first != lines.end();) {
    const auto fence = std::find_if(first, lines.end(), is_fence);
    if (std::none_of(first, fence, starts_code)) std::fill(first, fence, "");
    first = fence;
    if (first != lines.end()) *first++ = "";
  }
}

std::string repaired(std::string_view text) {
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // how DOS ended a file
  std::string plain;
  for (const std::string_view line : split_lines(text)) {
    if (has_foreign_character(line)) {
      append_with_plain_spaces(plain, line);
    } else {
      plain += line;
    }
    plain += '\n';
  }
  plain.pop_back();

  Lines lines = split_lines(plain);
  remove_mail_quoting(lines);
  remove_fences(lines);
  std::string result;
  for (const std::string_view line : lines) result.append(line) += '\n';
  result.pop_back();
  return result;
}

}  // namespace

SourceFile as_plain_text(const SourceFile& file) {
  SourceFile narrow = file;
  if (const char* encoding = wide_encoding(file.text())) {
    const std::optional<std::string> text = converted(file.text(), encoding);
    // What is not valid UTF-16 is some binary file, which the reader refuses.
    if (text) narrow = SourceFile(file.name(), *text);
  }
  return has_suspicious_byte(narrow.text()) ? SourceFile(file.name(), repaired(narrow.text())) : narrow;
}

}  // namespace theriac
