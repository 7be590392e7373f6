#include "text/read/mistakes.h"

#include <algorithm>
#include <initializer_list>

#include "base/source.h"
#include "ir/attribute.h"
#include "ir/spellings.h"
#include "text/characters.h"

namespace theriac {
namespace {

using Words = std::initializer_list<std::string_view>;

// How much of a file is searched for signs of another language.
constexpr size_t kSampleSize = 8 << 10;

constexpr std::string_view kCopiedHtml = "this is HTML; copy the text from the page as a browser shows it";

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, [](char c) { return !is_in(c, kNameCharacter); })};
}

bool starts_with_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.starts_with(word); });
}

bool contains_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != text.npos; });
}

std::string_view explain_file(std::string_view whole) {
  if (starts_with_any(whole, {"BC\xc0\xde", "\xde\xc0\x17\x0b"}))
    return "this is bitcode; convert it with llvm-dis";
  if (starts_with_any(whole, {"\x7f"
                              "ELF",
                              "\xcf\xfa\xed\xfe"}))
    return "this is machine code, not LLVM IR; compile with 'clang -S -emit-llvm'";
  if (whole.starts_with("!<arch>"))
    return "this is an archive; take out its members with 'ar x', and give one of them";
  if (whole.starts_with("\xca\xfe\xba\xbe"))
    return "this is a universal binary; take out one architecture with 'lipo -thin'";
  if (starts_with_any(whole, {"\x1f\x8b", "PK\x03\x04",
                              "\xfd"
                              "7zXZ",
                              "\x28\xb5\x2f\xfd"}))
    return "this file is compressed; unpack it first";
  if (starts_with_any(whole, {"\xff\xfe", "\xfe\xff"}))
    return "this is not valid UTF-16; save the text as UTF-8";
  if (whole.starts_with("{\\rtf")) return "this is a rich-text document; save it as plain text";
  return {};
}

std::string_view explain_language(std::string_view rest) {
  rest = rest.substr(0, kSampleSize);
  if (rest.starts_with('<') && contains_any(rest, {"</", "<!DOCTYPE", "<!doctype", "<html"}))
    return "this is HTML, not LLVM IR; download the raw file, or copy the text out of the page";
  if (contains_any(rest, {"\ndefine ", "\ndeclare "})) return {};
  if (contains_any(rest, {"fn main(", "pub fn ", "use std::"}))
    return "this is Rust, not LLVM IR; compile it with 'rustc --emit=llvm-ir'";
  if (contains_any(rest, {".globl", ".section", "\t.text", "\t.file"}))
    return "this is assembly code, not LLVM IR; add '-emit-llvm' to the compiler's options";
  if (contains_any(rest, {"#include", "#define", "return ", "int main", ");", "};", ";\n}", ";\r\n}"}))
    return "this is C or C++, not LLVM IR; compile it with 'clang -S -emit-llvm'";
  return {};
}

}  // namespace

void refuse_html_entities(std::string_view whole) {
  for (size_t at = 0; (at = whole.find_first_of("&;\"", at)) != std::string_view::npos; ++at) {
    if (starts_with_any(whole.substr(at), {"&quot;", "&lt;", "&gt;", "&amp;", "&nbsp;", "&#"}))
      throw InputError(static_cast<uint32_t>(at), std::string(kCopiedHtml));
    if (whole[at] != '&') at = std::min(whole.find(whole[at] == ';' ? '\n' : '"', at + 1), whole.size());
  }
}

std::string_view explain_top_level(std::string_view rest, std::string_view whole) {
  if (const std::string_view cause = explain_file(whole); !cause.empty()) return cause;
  const std::string_view word = first_word(rest);
  const bool is_label = !word.empty() && starts_with_any(rest.substr(word.size()), {":\n", ":\r", ":  "});
  if (opcode_named(word) || word == "tail") return kOutsideOfFunction;
  if (const std::string_view cause = explain_language(rest); !cause.empty()) return cause;
  if (is_label) return kOutsideOfFunction;
  if (word.starts_with('1') && rest.data() <= whole.data() + 8 && word.size() <= 2)
    return "the lines begin with numbers; copy the text without them";
  return {};
}

std::string_view explain_token(std::string_view rest, std::string_view expected) {
  const std::string_view word = first_word(rest);
  if (std::ranges::find(kFlagWords, word, &MaskSpelling::word) != kFlagWords.end()) {
    return expected == "a type" ? "this instruction cannot have that flag, or not at this place"
                                : "a flag stands between the opcode and the type, as in 'add nsw i32 %a, %b'";
  }
  if (attribute_named(word))
    return "an attribute follows the type of a parameter, but precedes that of a result";
  if (starts_with_any(rest, {"...", "\u2026", "[...]"})) return "a part of the text is left out here";
  if (rest.starts_with("//")) return "a comment begins with ';'";
  if (starts_with_any(rest, {"&quot", "&lt", "&gt", "&amp", "&nbsp", "&#", "<span", "<br", "</"}))
    return kCopiedHtml;
  if (starts_with_any(rest, {"\u201c", "\u201d", "\u201e"}))
    return "replace typographic quotes with plain ones";
  if (starts_with_any(rest, {"\u2013", "\u2014", "\u2212"})) return "replace the dash with a plain '-'";
  if (expected == "an instruction" && !word.empty() &&
      starts_with_any(rest.substr(word.size()), {"\n", "\r"}))
    return "a label ends with a colon";
  if (expected == "'='" && rest.starts_with(':')) return "a label is defined without its '%'";
  return {};
}

}  // namespace theriac
