#include <algorithm>
#include <array>
#include <vector>

#include "fuzz/target.h"
#include "text/characters.h"

namespace theriac {
namespace {

using Words = std::vector<std::string_view>;

// Words that can take each other's place, separated by `|`.
constexpr auto kFamilies = std::to_array<std::string_view>({
    "0|1|-1|2|3|7|8|16|31|32|63|64|127|-128|255|65536|2147483647|-2147483648|4294967295|4294967296|"
    "9223372036854775807|-9223372036854775808|18446744073709551615|undef|poison|zeroinitializer",
    "i1|i2|i7|i8|i16|i32|i33|i64|i65|i128|i129|i1000|<2 x i32>|<4 x i1>|<1 x i64>|<3 x i8>|<vscale x 2 x "
    "i64>",
    "i32|i64|i8|ptr|float|double|{}|[0 x i8]|[4 x i32]|{ i8, i64 }|<{ i8, ptr }>|<2 x ptr>|[4294967296 x "
    "i8]|[9 x {}]",
    "ptr|ptr addrspace(1)|i8*",
    "float|double|half|bfloat|fp128|x86_fp80|ppc_fp128|<2 x float>",
    "add|sub|mul|udiv|sdiv|urem|srem|shl|lshr|ashr|and|or|xor|add nsw|add nuw|sub nsw|shl nuw|ashr exact|or "
    "disjoint",
    "fadd|fsub|fmul|fdiv|frem|fadd fast|fmul nnan",
    "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge",
    "zext|sext|trunc|bitcast|ptrtoint|inttoptr|sitofp|fptoui|addrspacecast",
    "load|load volatile|load atomic",
    "call|tail call|musttail call|call fastcc",
    "define|define internal|define linkonce_odr|define available_externally|define weak",
    "internal|private|weak|linkonce_odr|external|common|appending|available_externally",
    "global|constant|thread_local global|addrspace(1) global",
    "null|undef|poison|inttoptr (i64 1 to ptr)",
    "noundef|noalias|nonnull|returned|readonly|byval(i64)|sret(i8)|captures(none)|dereferenceable(8)|inreg|"
    "signext",
    "nounwind|noinline|alwaysinline|willreturn|noreturn|memory(none)|optsize|convergent|returns_twice|naked",
});

Words split(std::string_view text, char separator) {
  Words parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

Words words_of(std::string_view text) {
  const auto is_sigil = [](char c) { return c == '%' || c == '@' || c == '!' || c == '#'; };
  Words words;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_sigil(text[at]) && !is_in(text[at], kNameCharacter)) continue;
    const size_t start = at;
    while (at + 1 < text.size() && is_in(text[at + 1], kNameCharacter)) ++at;
    words.push_back(text.substr(start, at + 1 - start));
  }
  return words;
}

template <typename Items>
auto pick(const Items& items, std::mt19937& random) {
  return items[random() % items.size()];
}

std::string_view substitute(std::string_view word, const Words& words, std::mt19937& random) {
  const bool is_number = is_digit(word.back()) && (is_digit(word[0]) || word[0] == '-');
  if (is_number || (word[0] == '%' && random() % 4 == 0)) return pick(split(kFamilies[0], '|'), random);
  Words choices;
  for (const std::string_view family : kFamilies) {
    const Words members = split(family, '|');
    if (std::ranges::find(members, word) != members.end())
      choices.insert(choices.end(), members.begin(), members.end());
  }
  if (choices.empty())
    std::ranges::copy_if(words, std::back_inserter(choices),
                         [&](std::string_view other) { return other[0] == word[0]; });
  return pick(choices, random);
}

}  // namespace

std::string mutate_bits(std::string_view bitcode, std::mt19937& random) {
  constexpr size_t kMagicSize = 4;
  std::string result(bitcode);
  for (unsigned left = 1 + random() % 3; left > 0 && result.size() > kMagicSize; --left)
    result[kMagicSize + random() % (result.size() - kMagicSize)] ^= static_cast<char>(1 << random() % 8);
  return result;
}

std::string mutate_words(std::string_view text, std::mt19937& random) {
  const Words words = words_of(text);
  if (words.empty()) return std::string(text);
  const auto offset_of = [&](std::string_view part) {
    return static_cast<size_t>(part.data() - text.data());
  };
  std::string result(text);
  const unsigned choice = random() % 8;
  if (choice < 2) {
    const Words lines = split(text, '\n');
    const std::string_view line = pick(lines, random);
    if (choice == 0) return result.erase(offset_of(line), line.size() + 1);
    return result.insert(offset_of(pick(lines, random)), std::string(line) + "\n");
  }
  const std::string_view word = pick(words, random);
  const std::string_view other = substitute(word, words, random);
  if (choice < 6) return result.replace(offset_of(word), word.size(), other);
  // A type must change everywhere at once.
  for (auto later = words.rbegin(); later != words.rend(); ++later) {
    if (*later == word) result.replace(offset_of(*later), word.size(), other);
  }
  return result;
}

}  // namespace theriac
