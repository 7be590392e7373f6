// The facets that streams of wide characters need. They classify and convert as the C library does.
#include <cwchar>
#include <cwctype>
#include <ios>

namespace {

using WideClasses = std::ctype<wchar_t>;

std::ctype_base::mask classes_of(wchar_t c) {
  constexpr wchar_t kFirstBeyondAscii = 128;
  using Base = std::ctype_base;
  if (c >= 0 && c < kFirstBeyondAscii) return std::ctype<char>::classic_table()[c];
  const auto when = [](int is_member, Base::mask bits) { return is_member != 0 ? bits : 0; };
  return when(iswupper(c), Base::upper) | when(iswlower(c), Base::lower) | when(iswalpha(c), Base::alpha) |
         when(iswspace(c), Base::space) | when(iswblank(c), Base::blank) | when(iswprint(c), Base::print) |
         when(iswcntrl(c), Base::cntrl) | when(iswpunct(c), Base::punct);
}

}  // namespace

namespace std {

locale::id WideClasses::id;
WideClasses::ctype(size_t owners) : __ctype_abstract_base(owners) {}
WideClasses::~ctype() = default;

bool WideClasses::do_is(mask wanted, wchar_t c) const { return (classes_of(c) & wanted) != 0; }
wchar_t WideClasses::do_toupper(wchar_t c) const { return towupper(c); }
wchar_t WideClasses::do_tolower(wchar_t c) const { return towlower(c); }
wchar_t WideClasses::do_widen(char c) const { return btowc(static_cast<unsigned char>(c)); }

char WideClasses::do_narrow(wchar_t c, char otherwise) const {
  const int narrow = wctob(c);
  return narrow >= 0 ? narrow : otherwise;
}

const wchar_t* WideClasses::do_is(const wchar_t* first, const wchar_t* last, mask* classes) const {
  while (first != last) *classes++ = classes_of(*first++);
  return last;
}

const wchar_t* WideClasses::do_scan_is(mask wanted, const wchar_t* first, const wchar_t* last) const {
  while (first != last && !do_is(wanted, *first)) ++first;
  return first;
}

const wchar_t* WideClasses::do_scan_not(mask wanted, const wchar_t* first, const wchar_t* last) const {
  while (first != last && do_is(wanted, *first)) ++first;
  return first;
}

const wchar_t* WideClasses::do_toupper(wchar_t* first, const wchar_t* last) const {
  for (; first != last; ++first) *first = ctype::do_toupper(*first);
  return last;
}

const wchar_t* WideClasses::do_tolower(wchar_t* first, const wchar_t* last) const {
  for (; first != last; ++first) *first = ctype::do_tolower(*first);
  return last;
}

const char* WideClasses::do_widen(const char* first, const char* last, wchar_t* wide) const {
  while (first != last) *wide++ = ctype::do_widen(*first++);
  return last;
}

const wchar_t* WideClasses::do_narrow(const wchar_t* first, const wchar_t* last, char otherwise,
                                      char* narrow) const {
  while (first != last) *narrow++ = ctype::do_narrow(*first++, otherwise);
  return last;
}

template <>
void numpunct<wchar_t>::_M_initialize_numpunct(__c_locale /*handle*/) {
  if (_M_data == nullptr) _M_data = new __numpunct_cache<wchar_t>;
  _M_data->_M_grouping = "";
  _M_data->_M_decimal_point = L'.';
  _M_data->_M_thousands_sep = L',';
  _M_data->_M_truename = L"true";
  _M_data->_M_truename_size = wcslen(_M_data->_M_truename);
  _M_data->_M_falsename = L"false";
  _M_data->_M_falsename_size = wcslen(_M_data->_M_falsename);
  copy(__num_base::_S_atoms_out, __num_base::_S_atoms_out + __num_base::_S_oend, _M_data->_M_atoms_out);
  copy(__num_base::_S_atoms_in, __num_base::_S_atoms_in + __num_base::_S_iend, _M_data->_M_atoms_in);
}

template <>
numpunct<wchar_t>::~numpunct() {
  delete _M_data;
}

template class numpunct<wchar_t>;
template class num_get<wchar_t>;
template class num_put<wchar_t>;
template bool has_facet<WideClasses>(const locale&) noexcept;
template bool has_facet<numpunct<wchar_t>>(const locale&) noexcept;
template bool has_facet<num_get<wchar_t>>(const locale&) noexcept;
template bool has_facet<num_put<wchar_t>>(const locale&) noexcept;
template const WideClasses& use_facet<WideClasses>(const locale&);
template const numpunct<wchar_t>& use_facet<numpunct<wchar_t>>(const locale&);
template const num_get<wchar_t>& use_facet<num_get<wchar_t>>(const locale&);
template const num_put<wchar_t>& use_facet<num_put<wchar_t>>(const locale&);

}  // namespace std

namespace {

[[gnu::constructor(91)]] void install_wide_facets() {
  [[clang::no_destroy]] static WideClasses classes(size_t{1});
  [[clang::no_destroy]] static std::__numpunct_cache<wchar_t> cache(1);
  [[clang::no_destroy]] static std::numpunct<wchar_t> punctuation(&cache, 1);
  [[clang::no_destroy]] static std::num_get<wchar_t> reader(1);
  [[clang::no_destroy]] static std::num_put<wchar_t> writer(1);
  std::locale::_Impl& classic = *std::locale::_S_classic;
  classic._M_init_facet(&classes);
  classic._M_init_facet(&punctuation);
  classic._M_init_facet(&reader);
  classic._M_init_facet(&writer);
  classic._M_install_cache(&cache, std::numpunct<wchar_t>::id._M_id());
}

}  // namespace
