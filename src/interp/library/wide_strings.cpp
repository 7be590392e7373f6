// Strings of `wchar_t`, and their conversion from and to those of bytes.
#include "interp/library/wide_strings.h"

#include <climits>
#include <cstdlib>
#include <cwchar>

#include "interp/library/host.h"

namespace theriac::interp {
namespace {

constexpr uint64_t kWideBytes = sizeof(wchar_t);

std::wstring wide_argument(Call& call, size_t index, uint64_t limit = UINT64_MAX) {
  return read_wide_string(call.library, call[index], limit);
}

wchar_t wide_at(Call& call, size_t argument, uint64_t index) {
  return call.library.read_as<wchar_t>(call[argument].plus(index * kWideBytes));
}

uint64_t bytes_of(uint64_t count) {
  return count > UINT64_MAX / kWideBytes ? UINT64_MAX : count * kWideBytes;
}

Cell write_wide(Call& call, const Cell& address, std::wstring_view text) {
  call.library.write_bytes(address, {reinterpret_cast<const char*>(text.data()), bytes_of(text.size())});
  return call[0];
}

Cell wide_position(Call& call, size_t index) {
  return index == std::wstring::npos ? Cell{} : call[0].plus(bytes_of(index));
}

Cell compare_wide(Call& call, uint64_t limit, bool stops_at_zero) {
  for (uint64_t i = 0; i < limit; ++i) {
    const wchar_t a = wide_at(call, 0, i);
    const wchar_t b = wide_at(call, 1, i);
    if (a != b) return from_signed(a < b ? -1 : 1);
    if (a == 0 && stops_at_zero) break;
  }
  return {};
}

Cell copy_wide(Call& call, Overlap overlap) {
  call.library.machine.access().copy(call[0], call[1], bytes_of(call.number(2)), overlap);
  return call[0];
}

// As `mbstowcs` and `wcstombs` do, it only counts if the destination is null.
template <typename To, typename From>
Cell convert_string(Call& call, size_t (*convert)(To*, const From*, size_t),
                    const std::basic_string<From>& text) {
  const size_t length = convert(nullptr, text.c_str(), 0);
  if (call.number(0) == 0 || length == SIZE_MAX) return {length};
  std::basic_string<To> result(std::min<uint64_t>(length + 1, call.number(2)), 0);
  const size_t count = convert(result.data(), text.c_str(), result.size());
  if (count != length) result.resize(count);
  call.library.write_bytes(call[0],
                           {reinterpret_cast<const char*>(result.data()), result.size() * sizeof(To)});
  return {count};
}

// The state is that at the argument, if the function has one.
template <typename Convert>
Cell with_shift_state(Call& call, size_t index, const Convert& convert) {
  const Cell address = index < call.count() && call.number(index) != 0
                           ? call[index]
                           : call.library.static_object("a shift state", sizeof(std::mbstate_t));
  auto state = call.library.read_as<std::mbstate_t>(address);
  const size_t result = convert(state);
  call.library.write_as(address, state);
  return {result};
}

// The bytes are read one by one, since the text may end right after the character.
Cell decode_character(Call& call) {
  constexpr auto kIncomplete = static_cast<size_t>(-2);
  if (call.number(1) == 0) return {};
  return with_shift_state(call, 3, [&](std::mbstate_t& state) {
    for (size_t count = 1; count <= call.number(2); ++count) {
      const char byte = static_cast<char>(call.library.read_byte(call[1].plus(count - 1)));
      wchar_t character = 0;
      const size_t status = std::mbrtowc(&character, &byte, 1, &state);
      if (status == kIncomplete) continue;
      if (status <= 1 && call.number(0) != 0) call.library.write_as(call[0], character);
      return status == 1 ? count : status;
    }
    // Without a state of its own, `mbtowc` cannot go on later.
    if (call.count() <= 3) state = {};
    return call.count() > 3 ? kIncomplete : SIZE_MAX;
  });
}

Cell encode_character(Call& call) {
  if (call.number(0) == 0) return {call.count() > 2 ? 1U : 0U};
  return with_shift_state(call, 2, [&](std::mbstate_t& state) {
    std::array<char, MB_LEN_MAX> bytes{};
    const size_t count = std::wcrtomb(bytes.data(), static_cast<wchar_t>(call.number(1)), &state);
    if (count != SIZE_MAX) call.library.write_bytes(call[0], {bytes.data(), count});
    return count;
  });
}

}  // namespace

std::wstring read_wide_string(Library& library, const Cell& address, uint64_t limit) {
  std::wstring text;
  while (text.size() < limit) {
    const auto character = library.read_as<wchar_t>(address.plus(bytes_of(text.size())));
    if (character == 0) break;
    text += character;
  }
  return text;
}

void add_wide_strings(Models& models) {
  models["wcslen"] = [](Call& c) { return Cell{wide_argument(c, 0).size()}; };
  models["wcsnlen"] = [](Call& c) { return Cell{wide_argument(c, 0, c.number(1)).size()}; };
  models["wcscmp"] = [](Call& c) { return compare_wide(c, UINT64_MAX, true); };
  models["wcsncmp"] = [](Call& c) { return compare_wide(c, c.number(2), true); };
  models["wmemcmp"] = [](Call& c) { return compare_wide(c, c.number(2), false); };
  models["wmemcpy"] = [](Call& c) { return copy_wide(c, Overlap::kOnlyExact); };
  models["wmemmove"] = [](Call& c) { return copy_wide(c, Overlap::kAllowed); };
  models["wmemset"] = [](Call& c) {
    c.library.require_room(c[0], bytes_of(c.number(2)));
    return write_wide(c, c[0], std::wstring(c.number(2), static_cast<wchar_t>(c.number(1))));
  };
  models["wmemchr"] = [](Call& c) {
    for (uint64_t i = 0; i < c.number(2); ++i) {
      if (wide_at(c, 0, i) == static_cast<wchar_t>(c.number(1))) return wide_position(c, i);
    }
    return Cell{};
  };
  models["wcscpy"] = [](Call& c) { return write_wide(c, c[0], wide_argument(c, 1) + L'\0'); };
  models["wcsncpy"] = [](Call& c) {
    c.library.require_room(c[0], bytes_of(c.number(2)));
    std::wstring text = wide_argument(c, 1, c.number(2));
    text.resize(c.number(2));
    return write_wide(c, c[0], text);
  };
  models["wcscat"] = [](Call& c) {
    return write_wide(c, wide_position(c, wide_argument(c, 0).size()), wide_argument(c, 1) + L'\0');
  };
  models["wcschr"] = [](Call& c) {
    return wide_position(c, (wide_argument(c, 0) + L'\0').find(static_cast<wchar_t>(c.number(1))));
  };
  models["wcsrchr"] = [](Call& c) {
    return wide_position(c, (wide_argument(c, 0) + L'\0').rfind(static_cast<wchar_t>(c.number(1))));
  };
  models["wcsstr"] = [](Call& c) { return wide_position(c, wide_argument(c, 0).find(wide_argument(c, 1))); };
  models["fputwc"] = models["putwc"] = host<fputwc>;
  models["fgetwc"] = models["getwc"] = host<fgetwc>;
  models["ungetwc"] = host<ungetwc>;
  models["fputws"] = [](Call& c) {
    return from_signed(std::fputws(wide_argument(c, 0).c_str(), StreamInUse(c, 1).file()));
  };
  models["mbstowcs"] = [](Call& c) { return convert_string(c, std::mbstowcs, c.string(1)); };
  models["wcstombs"] = [](Call& c) { return convert_string(c, std::wcstombs, wide_argument(c, 1)); };
  models["mbrtowc"] = models["mbtowc"] = decode_character;
  models["wcrtomb"] = models["wctomb"] = encode_character;
}

}  // namespace theriac::interp
