// <string.h> and <ctype.h>.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

Cell compare_strings(Call& call, uint64_t limit) {
  for (uint64_t i = 0; i < limit; ++i) {
    const int a = call.library.read_byte(call[0].plus(i));
    const int b = call.library.read_byte(call[1].plus(i));
    if (a != b || a == 0) return from_signed(a - b);
  }
  return {};
}

// Comparing padding gives undef, which is an error only once it is used.
Cell compare_memory(Call& call) {
  const uint64_t size = call.number(2);
  if (size == 0) return {};
  const Region first = call.library.machine.access().locate(call[0], size, kUnaligned, Access::kRead);
  const Region second = call.library.machine.access().locate(call[1], size, kUnaligned, Access::kRead);
  bool saw_undef = false;
  for (uint64_t i = 0; i < size; ++i) {
    const Cell a = first.object->read(first.offset + i, 1);
    const Cell b = second.object->read(second.offset + i, 1);
    if (a.has_poison() || b.has_poison()) return Cell::poisoned(std::max(a.origin, b.origin), 8 * kIntBytes);
    const uint64_t unknown = a.unknown | b.unknown;
    if (((a.bits ^ b.bits) & ~unknown) != 0) return {a.bits - b.bits};
    saw_undef |= unknown != 0;
  }
  return saw_undef ? Cell::undef(8 * kIntBytes) : Cell{};
}

Cell find_byte(Call& call, uint64_t limit, bool stops_at_zero) {
  for (uint64_t i = 0; i < limit; ++i) {
    const uint8_t byte = call.library.read_byte(call[0].plus(i));
    if (byte == static_cast<uint8_t>(call.number(1))) return call[0].plus(i);
    if (byte == 0 && stops_at_zero) break;
  }
  return {};
}

Cell found_at(const Call& call, size_t position) {
  return position == std::string::npos ? Cell{} : call[0].plus(position);
}

Cell copy(Call& call, const Cell& to, uint64_t size, Overlap overlap = Overlap::kOnlyExact) {
  call.library.machine.access().copy(to, call[1], size, overlap);
  return call[0];
}

Cell duplicate(Call& call, const std::string& text) {
  const Cell block =
      call.library.machine.memory().allocate(Storage::kMalloc, text.size() + 1, kMallocAlignment);
  call.library.write_string(block, text);
  return block;
}

Cell next_token(Call& call) {
  Cell& rest = call.library.statics["strtok"];
  const Cell start = call.number(0) != 0 ? call[0] : rest;
  const std::string text = call.library.read_string(start);
  const size_t first = text.find_first_not_of(call.string(1));
  const size_t end = text.find_first_of(call.string(1), first);
  rest = start.plus(end == std::string::npos ? text.size() : end + 1);
  if (end != std::string::npos) call.library.write_word(start.plus(end), {}, 1);
  return first == std::string::npos ? Cell{} : start.plus(first);
}

// In the order of the bits of glibc's table, on a little-endian target.
struct CharacterClass {
  const char* name;
  int (*test)(int);
  uint32_t bit;
};
constexpr std::array<CharacterClass, 12> kClasses = {{
    {"isblank", isblank, 0},
    {"iscntrl", iscntrl, 1},
    {"ispunct", ispunct, 2},
    {"isalnum", isalnum, 3},
    {"isupper", isupper, 8},
    {"islower", islower, 9},
    {"isalpha", isalpha, 10},
    {"isdigit", isdigit, 11},
    {"isxdigit", isxdigit, 12},
    {"isspace", isspace, 13},
    {"isprint", isprint, 14},
    {"isgraph", isgraph, 15},
}};

int classes_of(int character) {
  int bits = 0;
  for (const CharacterClass& kind : kClasses)
    bits |= character >= 0 && character < 128 && kind.test(character) != 0 ? 1 << kind.bit : 0;
  return bits;
}
int lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
int upper(int c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }

// The address of a pointer to a table that the characters from -128 to 255 index.
Cell table(Call& call, uint32_t size, int (*entry)(int)) {
  constexpr int kNegativeEntries = 128;
  constexpr int kEntries = kNegativeEntries + 256;
  Cell& address = call.library.statics[std::string(call.name)];
  if (address.bits != 0) return address;
  const Cell entries = call.library.allocate_zeroed(kEntries * size, "a character table");
  for (int i = 0; i < kEntries; ++i)
    call.library.write_word(entries.plus(i * size), from_signed(entry(i - kNegativeEntries)), size);
  address = call.library.allocate_zeroed(kPointerBytes, "a pointer");
  call.library.write_word(address, entries.plus(kNegativeEntries * size));
  return address;
}

}  // namespace

void add_strings(Models& models) {
  models["memcpy"] = [](Call& c) { return copy(c, c[0], c.number(2)); };
  models["memmove"] = [](Call& c) { return copy(c, c[0], c.number(2), Overlap::kAllowed); };
  models["memset"] = [](Call& c) {
    c.library.machine.access().fill(c[0], c[1], c.number(2));
    return c[0];
  };
  models["memcmp"] = models["bcmp"] = compare_memory;
  models["memchr"] = [](Call& c) { return find_byte(c, c.number(2), false); };
  models["strchr"] = [](Call& c) { return find_byte(c, UINT64_MAX, true); };
  models["strrchr"] = [](Call& c) {
    return found_at(c, (c.string(0) + '\0').rfind(static_cast<char>(c.number(1))));
  };
  models["strstr"] = [](Call& c) { return found_at(c, c.string(0).find(c.string(1))); };
  models["strpbrk"] = [](Call& c) { return found_at(c, c.string(0).find_first_of(c.string(1))); };
  models["strspn"] = [](Call& c) { return Cell{std::strspn(c.string(0).c_str(), c.string(1).c_str())}; };
  models["strcspn"] = [](Call& c) { return Cell{std::strcspn(c.string(0).c_str(), c.string(1).c_str())}; };
  models["strlen"] = [](Call& c) { return Cell{c.string(0).size()}; };
  models["strnlen"] = [](Call& c) { return Cell{c.string(0, c.number(1)).size()}; };
  models["strcmp"] = models["strcoll"] = [](Call& c) { return compare_strings(c, UINT64_MAX); };
  models["strncmp"] = [](Call& c) { return compare_strings(c, c.number(2)); };
  models["strcpy"] = [](Call& c) { return copy(c, c[0], c.string(1).size() + 1); };
  models["stpcpy"] = [](Call& c) { return copy(c, c[0], c.string(1).size() + 1).plus(c.string(1).size()); };
  models["strcat"] = [](Call& c) { return copy(c, c[0].plus(c.string(0).size()), c.string(1).size() + 1); };
  models["strncpy"] = [](Call& c) {
    const uint64_t length = c.string(1, c.number(2)).size();
    c.library.machine.access().fill(c[0].plus(length), {}, c.number(2) - length);
    return copy(c, c[0], length);
  };
  models["strncat"] = [](Call& c) {
    c.library.write_string(c[0].plus(c.string(0).size()), c.string(1, c.number(2)));
    return c[0];
  };
  models["strdup"] = [](Call& c) { return duplicate(c, c.string(0)); };
  models["strndup"] = [](Call& c) { return duplicate(c, c.string(0, c.number(1))); };
  models["strtok"] = next_token;
  models["strerror"] = [](Call& c) { return c.library.keep_string(std::strerror(c.integer(0))); };

  for (const CharacterClass& kind : kClasses) {
    models[kind.name] = [](Call& c) {
      const auto is_called = [&](const CharacterClass& other) { return other.name == c.name; };
      return from_signed(classes_of(c.integer(0)) & 1 << std::ranges::find_if(kClasses, is_called)->bit);
    };
  }
  models["tolower"] = [](Call& c) { return from_signed(lower(c.integer(0))); };
  models["toupper"] = [](Call& c) { return from_signed(upper(c.integer(0))); };
  models["__ctype_b_loc"] = [](Call& c) { return table(c, sizeof(uint16_t), classes_of); };
  models["__ctype_tolower_loc"] = [](Call& c) { return table(c, kIntBytes, lower); };
  models["__ctype_toupper_loc"] = [](Call& c) { return table(c, kIntBytes, upper); };
}

}  // namespace theriac::interp
