// The facet `ctype<char>`, on the tables of the C library.
#include <cctype>
#include <ios>

namespace {

alignas(std::ctype<char>) char classic_ctype[sizeof(std::ctype<char>)];

// The tables that the facet otherwise fills on first use are filled now, so that threads can share it.
[[gnu::constructor(91)]] void install_ctype() {
  auto* facet = new (classic_ctype) std::ctype<char>(nullptr, false, 1);
  facet->_M_widen_init();
  facet->_M_narrow_init();
  std::locale::_S_classic->_M_init_facet(facet);
}

struct AllCharacters {
  constexpr AllCharacters() {
    for (size_t i = 0; i < sizeof(bytes); ++i) bytes[i] = static_cast<char>(i);
  }
  const char* begin() const { return bytes; }
  const char* end() const { return bytes + sizeof(bytes); }
  // How `ctype` records that a table of conversions is filled: 1 if it changes nothing, and otherwise 2.
  char state_of(const char* table) const {
    return __builtin_memcmp(table, bytes, sizeof(bytes)) == 0 ? 1 : 2;
  }

  char bytes[std::ctype<char>::table_size] = {};
};
constexpr AllCharacters kAllCharacters;

}  // namespace

namespace std {

const ctype_base::mask ctype_base::upper, ctype_base::lower, ctype_base::alpha, ctype_base::digit,
    ctype_base::xdigit, ctype_base::space, ctype_base::print, ctype_base::graph, ctype_base::cntrl,
    ctype_base::punct, ctype_base::alnum, ctype_base::blank;
const size_t ctype<char>::table_size;
locale::id ctype<char>::id;

const ctype_base::mask* ctype<char>::classic_table() noexcept { return *__ctype_b_loc(); }

ctype<char>::ctype(const mask* table, bool owns_table, size_t owners)
    : facet(owners),
      _M_c_locale_ctype(nullptr),
      _M_del(table != nullptr && owns_table),
      _M_toupper(*__ctype_toupper_loc()),
      _M_tolower(*__ctype_tolower_loc()),
      _M_table(table != nullptr ? table : classic_table()),
      _M_widen_ok(0),
      _M_widen{},
      _M_narrow{},
      _M_narrow_ok(0) {}

ctype<char>::~ctype() {
  if (_M_del) delete[] _M_table;
}

char ctype<char>::do_toupper(char c) const { return _M_toupper[static_cast<unsigned char>(c)]; }
char ctype<char>::do_tolower(char c) const { return _M_tolower[static_cast<unsigned char>(c)]; }

const char* ctype<char>::do_toupper(char* first, const char* last) const {
  for (; first != last; ++first) *first = ctype::do_toupper(*first);
  return last;
}

const char* ctype<char>::do_tolower(char* first, const char* last) const {
  for (; first != last; ++first) *first = ctype::do_tolower(*first);
  return last;
}

void ctype<char>::_M_widen_init() const {
  do_widen(kAllCharacters.begin(), kAllCharacters.end(), _M_widen);
  _M_widen_ok = kAllCharacters.state_of(_M_widen);
}

void ctype<char>::_M_narrow_init() const {
  do_narrow(kAllCharacters.begin(), kAllCharacters.end(), 0, _M_narrow);
  // With zero as the default, the table cannot show whether zero itself has a narrow form.
  _M_narrow_ok = do_narrow(0, 1) == 0 ? kAllCharacters.state_of(_M_narrow) : 2;
}

template bool has_facet<ctype<char>>(const locale&) noexcept;
template const ctype<char>& use_facet<ctype<char>>(const locale&);

}  // namespace std
