// Keywords, flags and small numbers.
#include <bit>

#include "text/read/keyword_table.h"
#include "text/read/parser.h"

namespace theriac {
namespace {

bool is_calling_convention(std::string_view word) {
  if (word.ends_with("cc")) return true;
  if (word.size() < 8 || word.find('_') == std::string_view::npos) return false;
  constexpr std::array kTargets = {"amdgpu_", "aarch64_", "ptx_", "spir_"};
  return std::ranges::any_of(kTargets, [&](const char* target) { return word.starts_with(target); });
}

}  // namespace

Parser::Nested::Nested(Parser& parser) : depth_(parser.depth_) {
  if (depth_ == kMaxNesting)
    parser.in_.fail("this is nested more than " + std::to_string(kMaxNesting) + " levels deep");
  ++depth_;
}

std::optional<size_t> Parser::eat_one_of(std::span<const std::string_view> words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (!words[i].empty() && words[i][0] == in_.peek() && in_.eat(words[i])) return i;
  }
  return std::nullopt;
}

unsigned Parser::eat_mask_word(std::span<const MaskSpelling> words, unsigned allowed) {
  for (const MaskSpelling& spelling : words) {
    if ((spelling.bits & ~allowed) == 0 && spelling.word[0] == in_.peek() && in_.eat(spelling.word))
      return spelling.bits;
  }
  return 0;
}

Flags Parser::parse_flag_words(Opcode op) {
  const auto allowed = static_cast<unsigned>(allowed_flags(op));
  unsigned flags = 0;
  // Most often there is no flag, and one of a few other words follows.
  while (allowed != 0 && in_.peek() != 'p' && !in_.at("void") && !is_digit(in_.peek(1))) {
    const unsigned bits = in_.at("noundef") ? 0 : eat_mask_word(kFlagWords, allowed);
    if (bits == 0) break;
    flags |= bits;
  }
  if (flags != 0) note_syntax(first_version_with(op, Flags(flags)));
  return Flags(flags);
}

std::optional<Opcode> Parser::find_opcode(std::string_view word) {
  static const auto opcodes = [] {
    KeywordTable<Opcode, 512> table;
    for (auto i = static_cast<unsigned>(Opcode::kRet); i < kOpcodeCount; ++i)
      table.add(opcode_name(Opcode(i)), Opcode(i));
    return table;
  }();
  return opcodes.find(word);
}

Predicate Parser::parse_predicate(Opcode compare) {
  const std::string_view word = in_.peek_keyword();
  const std::optional<Predicate> predicate = predicate_named(compare, word);
  if (!predicate)
    in_.fail_expected(compare == Opcode::kICmp ? "a predicate such as 'eq'" : "a predicate such as 'oeq'");
  in_.advance(word.size());
  return *predicate;
}

Align Parser::parse_alignment() {
  const uint32_t start = in_.offset();
  const uint64_t bytes = in_.read_unsigned(uint64_t{1} << Align::kMaxLog2);
  if (!std::has_single_bit(bytes)) Scanner::fail_at(start, "an alignment must be a power of two");
  return Align::of(bytes);
}

std::optional<uint32_t> Parser::parse_optional_address_space() {
  if (!in_.eat("addrspace")) return std::nullopt;
  in_.expect('(');
  const uint32_t start = in_.offset();
  const std::optional<uint32_t> space = in_.peek() == '"'
                                            ? module_.layout().address_space_named(in_.read_string())
                                            : static_cast<uint32_t>(in_.read_unsigned(kMaxAddressSpace));
  if (!space) Scanner::fail_at(start, "the data layout has no address space of this name");
  in_.expect(')');
  return space;
}

StringId Parser::parse_calling_convention() {
  const std::string_view word = in_.peek_keyword();
  if (word == "cc" || (word.starts_with("cc") && is_digit(word[2]))) {
    in_.advance(2);
    const uint32_t number = in_.read_unsigned32();
    if (number == 0) return {};
    return module_.strings.intern(number == 8   ? "fastcc"
                                  : number == 9 ? "coldcc"
                                                : "cc" + std::to_string(number));
  }
  if (!is_calling_convention(word)) return {};
  in_.advance(word.size());
  if (word == "riscv_vls_cc" && in_.eat('(')) {
    const uint32_t length = in_.read_unsigned32();
    in_.expect(')');
    return module_.strings.intern("riscv_vls_cc(" + std::to_string(length) + ")");
  }
  if (word == "x86_64_win64cc") return module_.strings.intern("win64cc");  // its name since LLVM 5
  return word == "ccc" ? StringId{} : module_.strings.intern(word);
}

void Parser::check_annotation_count(size_t count) const {
  if (count > kMaxAnnotations)
    in_.fail("there are more than " + std::to_string(kMaxAnnotations) +
             " attributes or attachments in this place");
}

std::string_view Parser::lasting(std::string_view text) const {
  const std::string_view source = symbols_.source.text();
  const auto distance = reinterpret_cast<uintptr_t>(text.data()) - reinterpret_cast<uintptr_t>(source.data());
  return text.empty() || distance < source.size() ? text : module_.keep(text);
}

}  // namespace theriac
