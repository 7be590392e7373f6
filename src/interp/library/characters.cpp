// <ctype.h>, <wctype.h> and <locale.h>.
#include <langinfo.h>

#include <cctype>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <cwctype>

#include "interp/library/host.h"

namespace theriac::interp {
namespace {

// The tables of glibc also serve a signed `char`.
constexpr int kFirstCharacter = -128;
constexpr int kCharacterCount = 384;

template <int (*Test)(int)>
Cell classify(Call& call) {
  const int character = call.integer(0);
  if (character < kFirstCharacter || character >= kFirstCharacter + kCharacterCount) {
    throw UndefinedBehavior{"@" + std::string(call.name) + " of " + std::to_string(character) +
                            ", which is no character and not EOF"};
  }
  return from_signed(Test(character));
}

// The address of a pointer into a copy of the host's table.
template <typename Entry>
Cell copy_table(Call& call, const Entry* table) {
  Library& library = call.library;
  if (const auto found = library.statics.find(call.name); found != library.statics.end())
    return found->second;
  const Cell entries = library.allocate_zeroed(kCharacterCount * sizeof(Entry), "a character table");
  library.write_bytes(
      entries, {reinterpret_cast<const char*>(table + kFirstCharacter), kCharacterCount * sizeof(Entry)});
  const Cell pointer = library.static_object(call.name, kPointerBytes);
  library.write_word(pointer, entries.plus(-kFirstCharacter * sizeof(Entry)));
  return pointer;
}

// The program shares the host's locale, which is restored after the run.
class HostLocale {
 public:
  explicit HostLocale(Library& /*library*/) : original_(std::setlocale(LC_ALL, nullptr)) {}
  HostLocale(const HostLocale&) = delete;
  HostLocale& operator=(const HostLocale&) = delete;
  ~HostLocale() { std::setlocale(LC_ALL, original_.c_str()); }

 private:
  std::string original_;
};

// An `lconv` begins with its strings, and ends with its numbers.
Cell conventions(Call& call) {
  const std::lconv* original = std::localeconv();
  const Cell copy = call.library.static_object("a struct lconv", sizeof(std::lconv));
  call.library.write_as(copy, *original);
  for (size_t offset = 0; offset < offsetof(std::lconv, int_frac_digits); offset += kPointerBytes) {
    const char* text = nullptr;
    std::memcpy(static_cast<void*>(&text), reinterpret_cast<const char*>(original) + offset, kPointerBytes);
    call.library.write_word(copy.plus(offset), call.library.shared_string(text));
  }
  return copy;
}

}  // namespace

void add_characters(Models& models) {
  models.insert(
      {{"isalnum", classify<isalnum>}, {"isalpha", classify<isalpha>}, {"isblank", classify<isblank>},
       {"iscntrl", classify<iscntrl>}, {"isdigit", classify<isdigit>}, {"isgraph", classify<isgraph>},
       {"islower", classify<islower>}, {"isprint", classify<isprint>}, {"ispunct", classify<ispunct>},
       {"isspace", classify<isspace>}, {"isupper", classify<isupper>}, {"isxdigit", classify<isxdigit>},
       {"isascii", host<isascii>},     {"toascii", host<toascii>},     {"tolower", host<tolower>},
       {"toupper", host<toupper>},     {"iswalnum", host<iswalnum>},   {"iswalpha", host<iswalpha>},
       {"iswblank", host<iswblank>},   {"iswcntrl", host<iswcntrl>},   {"iswdigit", host<iswdigit>},
       {"iswgraph", host<iswgraph>},   {"iswlower", host<iswlower>},   {"iswprint", host<iswprint>},
       {"iswpunct", host<iswpunct>},   {"iswspace", host<iswspace>},   {"iswupper", host<iswupper>},
       {"iswxdigit", host<iswxdigit>}, {"towlower", host<towlower>},   {"towupper", host<towupper>},
       {"wcwidth", host<wcwidth>},     {"btowc", host<btowc>},         {"wctob", host<wctob>}});
  models["__ctype_b_loc"] = [](Call& c) { return copy_table(c, *__ctype_b_loc()); };
  models["__ctype_tolower_loc"] = [](Call& c) { return copy_table(c, *__ctype_tolower_loc()); };
  models["__ctype_toupper_loc"] = [](Call& c) { return copy_table(c, *__ctype_toupper_loc()); };
  models["__ctype_get_mb_cur_max"] = [](Call&) { return Cell{MB_CUR_MAX}; };
  models["setlocale"] = [](Call& c) {
    c.library.state<HostLocale>();
    return c.library.shared_string(std::setlocale(c.integer(0), c_str(c.string_or_null(1))));
  };
  models["localeconv"] = conventions;
  models["nl_langinfo"] = host<nl_langinfo>;
}

}  // namespace theriac::interp
