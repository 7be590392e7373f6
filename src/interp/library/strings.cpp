// <string.h> and <strings.h>. A function reads no more than it needs, so that its cost is that of the real
// one.
#include <strings.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

#include "interp/library/byte_reader.h"
#include "interp/library/host.h"

namespace theriac::interp {
namespace {

int unchanged(int byte) { return byte; }

Cell compare_strings(Call& call, uint64_t limit, int (*fold)(int) = unchanged) {
  ByteReader first(call.library, call[0]);
  ByteReader second(call.library, call[1]);
  int order = 0;
  for (int byte = 1; order == 0 && byte != 0 && limit != 0; --limit) {
    byte = fold(first.next());
    order = byte - fold(second.next());
  }
  first.finish();
  second.finish();
  return from_signed(order);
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

// How many bytes precede the first that is the argument at `index`, or `limit`.
uint64_t distance_to_byte(Call& call, const Cell& start, size_t index, uint64_t limit) {
  const auto wanted = static_cast<uint8_t>(call.number(index));
  return call.library.read_until(start, limit, [&](uint8_t byte) { return byte == wanted; }).size();
}

// The length of the start of a string whose bytes are all among the characters, or all not.
uint64_t span_of(Call& call, const Cell& start, const std::string& characters, bool are_among) {
  const auto is_end = [&](uint8_t byte) {
    return byte == 0 || (characters.find(static_cast<char>(byte)) != std::string::npos) != are_among;
  };
  return call.library.read_until(start, UINT64_MAX, is_end).size();
}

Cell character_or_end(Call& call) {
  return call[0].plus(span_of(call, call[0], std::string(1, static_cast<char>(call.number(1))), false));
}

Cell found_at(const Call& call, size_t position) {
  return position == std::string::npos ? Cell{} : call[0].plus(position);
}

Cell find_text(Call& call, const std::string& wanted, uint64_t limit, bool stops_at_zero) {
  if (wanted.empty()) return call[0];
  std::string seen;
  call.library.read_until(call[0], limit, [&](uint8_t byte) {
    seen += static_cast<char>(byte);
    return (stops_at_zero && byte == 0) || seen.ends_with(wanted);
  });
  return found_at(call, seen.ends_with(wanted) ? seen.size() - wanted.size() : std::string::npos);
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](uint8_t byte) { return std::tolower(byte); });
  return text;
}

// Compilers emit `memcpy` for an assignment of a struct to itself, so that one case of overlap is allowed.
Cell copy_memory(Call& call, Overlap overlap) {
  call.library.machine.access().copy(call[0], call[1], call.number(2), overlap);
  return call[0];
}

// Copies at most `limit` bytes of the second argument, and adds zeros up to `size`, or else one zero. Returns
// the end of the text.
Cell copy_string(Call& call, const Cell& to, uint64_t limit = UINT64_MAX, std::optional<uint64_t> size = {}) {
  const std::string text = call.string(1, limit);
  const uint64_t written = size.value_or(text.size() + 1);
  require_disjoint(call, to, written, call[1], std::min(text.size() + 1, limit));
  call.library.require_room(to, written);
  call.library.write_bytes(to, text);
  call.library.machine.access().fill(to.plus(text.size()), {}, written - text.size());
  return to.plus(text.size());
}

Cell first_argument(Call& call, const Cell& /*end*/) { return call[0]; }

// As `strlcpy`, into a buffer of that capacity. Returns the length of the whole text.
Cell copy_what_fits(Call& call, const Cell& to, uint64_t capacity, const std::string& text) {
  if (capacity != 0) call.library.write_string(to, text.substr(0, capacity - 1));
  return {text.size()};
}

Cell duplicate(Call& call, const std::string& text) {
  return call.library.allocate_for_program({text.c_str(), text.size() + 1});
}

// Ends the token at `start` with a zero. Returns what follows, or null if the string ended there.
Cell cut_token(Call& call, const Cell& start, uint64_t length) {
  if (call.library.read_byte(start.plus(length)) == 0) return {};
  call.library.write_word(start.plus(length), {}, 1);
  return start.plus(length + 1);
}

Cell next_token(Call& call, const Cell& position) {
  const std::string separators = call.string(1);
  const Cell from = call.number(0) != 0 ? call[0] : call.library.read_word(position);
  const Cell start = from.plus(span_of(call, from, separators, true));
  const uint64_t length = span_of(call, start, separators, false);
  const Cell rest = cut_token(call, start, length);
  call.library.write_word(position, rest.bits != 0 ? rest : start.plus(length));
  return length == 0 ? Cell{} : start;
}

Cell separate(Call& call) {
  const Cell start = call.library.read_word(call[0]);
  if (known(start, "the string is") != 0)
    call.library.write_word(call[0], cut_token(call, start, span_of(call, start, call.string(1), false)));
  return start;
}

Cell transform_for_order(Call& call) {
  const std::string text = call.string(1);
  std::string key(std::strxfrm(nullptr, text.c_str(), 0), 0);
  std::strxfrm(key.data(), text.c_str(), key.size() + 1);
  return copy_what_fits(call, call[0], call.number(2), key);
}

// The function of POSIX, which returns the number of an error.
Cell describe_error(Call& call) {
  const std::string text = std::strerror(call.integer(0));
  copy_what_fits(call, call[1], call.number(2), text);
  return from_signed(text.starts_with("Unknown") ? EINVAL : text.size() >= call.number(2) ? ERANGE : 0);
}

void add_copying(Models& models) {
  models["memcpy"] = [](Call& c) { return copy_memory(c, Overlap::kOnlyExact); };
  models["memmove"] = [](Call& c) { return copy_memory(c, Overlap::kAllowed); };
  models["mempcpy"] = [](Call& c) { return copy_memory(c, Overlap::kOnlyExact).plus(c.number(2)); };
  models["bcopy"] = [](Call& c) {
    c.library.machine.access().copy(c[1], c[0], c.number(2), Overlap::kAllowed);
    return Cell{};
  };
  models["memccpy"] = [](Call& c) {
    const uint64_t before = distance_to_byte(c, c[1], 2, c.number(3));
    c.library.machine.access().copy(c[0], c[1], std::min(before + 1, c.number(3)), Overlap::kOnlyExact);
    return before < c.number(3) ? c[0].plus(before + 1) : Cell{};
  };
  models["memset"] = [](Call& c) {
    c.library.machine.access().fill(c[0], c[1], c.number(2));
    return c[0];
  };
  models["bzero"] = models["explicit_bzero"] = [](Call& c) {
    c.library.machine.access().fill(c[0], {}, c.number(1));
    return Cell{};
  };
  models["stpcpy"] = [](Call& c) { return copy_string(c, c[0]); };
  models["strcpy"] = [](Call& c) { return first_argument(c, copy_string(c, c[0])); };
  models["stpncpy"] = [](Call& c) { return copy_string(c, c[0], c.number(2), c.number(2)); };
  models["strncpy"] = [](Call& c) {
    return first_argument(c, copy_string(c, c[0], c.number(2), c.number(2)));
  };
  models["strcat"] = [](Call& c) {
    const uint64_t length = c.string(0).size();
    require_disjoint(c, c[0], length, c[1], 1);
    return first_argument(c, copy_string(c, c[0].plus(length)));
  };
  models["strncat"] = [](Call& c) {
    return first_argument(c, copy_string(c, c[0].plus(c.string(0).size()), c.number(2)));
  };
  models["strlcpy"] = [](Call& c) { return copy_what_fits(c, c[0], c.number(2), c.string(1)); };
  models["strlcat"] = [](Call& c) {
    const uint64_t length = c.string(0, c.number(2)).size();
    return copy_what_fits(c, c[0].plus(length), c.number(2) - length, c.string(1)).plus(length);
  };
  models["strdup"] = [](Call& c) { return duplicate(c, c.string(0)); };
  models["strndup"] = [](Call& c) { return duplicate(c, c.string(0, c.number(1))); };
  // These have the size of the destination as one more argument, which the interpreter knows anyway.
  for (const std::string name : {"memcpy", "memmove", "mempcpy", "memset", "stpcpy", "strcpy", "stpncpy",
                                 "strncpy", "strcat", "strncat"}) {
    const Model plain = models[name];
    models["__" + name + "_chk"] = plain;
  }
}

void add_searching(Models& models) {
  models["strlen"] = [](Call& c) { return Cell{c.string(0).size()}; };
  models["strnlen"] = [](Call& c) { return Cell{c.string(0, c.number(1)).size()}; };
  models["memchr"] = [](Call& c) {
    const uint64_t before = distance_to_byte(c, c[0], 1, c.number(2));
    return before < c.number(2) ? c[0].plus(before) : Cell{};
  };
  models["rawmemchr"] = [](Call& c) { return c[0].plus(distance_to_byte(c, c[0], 1, UINT64_MAX)); };
  models["memrchr"] = [](Call& c) {
    return found_at(c, c.library.read_known_bytes(c[0], c.number(2)).rfind(static_cast<char>(c.number(1))));
  };
  models["strchrnul"] = character_or_end;
  models["strchr"] = models["index"] = [](Call& c) {
    const Cell found = character_or_end(c);
    return c.library.read_byte(found) == static_cast<uint8_t>(c.number(1)) ? found : Cell{};
  };
  models["strrchr"] = models["rindex"] = [](Call& c) {
    return found_at(c, (c.string(0) + '\0').rfind(static_cast<char>(c.number(1))));
  };
  models["strstr"] = [](Call& c) { return find_text(c, c.string(1), UINT64_MAX, true); };
  models["memmem"] = [](Call& c) {
    return find_text(c, c.library.read_known_bytes(c[2], c.number(3)), c.number(1), false);
  };
  models["strcasestr"] = [](Call& c) {
    return found_at(c, in_lower_case(c.string(0)).find(in_lower_case(c.string(1))));
  };
  models["strspn"] = [](Call& c) { return Cell{span_of(c, c[0], c.string(1), true)}; };
  models["strcspn"] = [](Call& c) { return Cell{span_of(c, c[0], c.string(1), false)}; };
  models["strpbrk"] = [](Call& c) {
    const Cell found = c[0].plus(span_of(c, c[0], c.string(1), false));
    return c.library.read_byte(found) != 0 ? found : Cell{};
  };
  models["strtok"] = [](Call& c) {
    return next_token(c, c.library.static_object("the state of strtok", kPointerBytes));
  };
  models["strtok_r"] = [](Call& c) { return next_token(c, c[2]); };
  models["strsep"] = separate;
}

}  // namespace

void add_strings(Models& models) {
  add_copying(models);
  add_searching(models);
  models["memcmp"] = models["bcmp"] = compare_memory;
  models["strcmp"] = [](Call& c) { return compare_strings(c, UINT64_MAX); };
  models["strncmp"] = [](Call& c) { return compare_strings(c, c.number(2)); };
  models["strcasecmp"] = [](Call& c) { return compare_strings(c, UINT64_MAX, tolower); };
  models["strncasecmp"] = [](Call& c) { return compare_strings(c, c.number(2), tolower); };
  models["strcoll"] = host<strcoll>;
  models["strverscmp"] = host<strverscmp>;
  models["strxfrm"] = transform_for_order;
  models["strerror"] = host<strerror>;
  // That of GNU, which need not use the buffer.
  models["strerror_r"] = host<strerror>;
  models["__xpg_strerror_r"] = describe_error;
  models["ffs"] = host<ffs>;
  models["ffsl"] = models["ffsll"] = host<ffsll>;
}

}  // namespace theriac::interp
