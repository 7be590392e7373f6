// The facets that read and write numbers.
#include <climits>
#include <cstdlib>
#include <cstring>
#include <ios>
#include <limits>

// The headers switch to the locale "C" around a conversion, and the interpreter converts in no other.
extern "C" locale_t __gnu_cxx::__uselocale(locale_t /*wanted*/) noexcept { return nullptr; }

namespace {

template <typename Real>
void convert(Real (*parse)(const char*, char**), const char* text, Real& value,
             std::ios_base::iostate& state) {
  constexpr Real kGreatest = std::numeric_limits<Real>::max();
  char* end = nullptr;
  value = parse(text, &end);
  if (end == text || *end != 0) {
    value = 0;
  } else if (value > kGreatest || value < -kGreatest) {
    value = value > 0 ? kGreatest : -kGreatest;
  } else {
    return;
  }
  state = std::ios_base::failbit;
}

char conversion_for(std::ios_base::fmtflags flags) {
  const bool is_upper = (flags & std::ios_base::uppercase) != 0;
  const std::ios_base::fmtflags notation = flags & std::ios_base::floatfield;
  if (notation == std::ios_base::fixed) return 'f';
  if (notation == std::ios_base::scientific) return is_upper ? 'E' : 'e';
  if (notation == std::ios_base::floatfield) return is_upper ? 'A' : 'a';
  return is_upper ? 'G' : 'g';
}

}  // namespace

namespace std {

// In the order of the enumerators in `__num_base`.
const char* __num_base::_S_atoms_out = "-+xX0123456789abcdef0123456789ABCDEF";
const char* __num_base::_S_atoms_in = "-+xX0123456789abcdefABCDEF";

// Writes the format of `printf` that the stream's flags ask for.
void __num_base::_S_format_float(const ios_base& stream, char* format, char length) noexcept {
  const ios_base::fmtflags flags = stream.flags();
  *format++ = '%';
  if ((flags & ios_base::showpos) != 0) *format++ = '+';
  if ((flags & ios_base::showpoint) != 0) *format++ = '#';
  if ((flags & ios_base::floatfield) != ios_base::floatfield) format = stpcpy(format, ".*");
  if (length != 0) *format++ = length;
  format[0] = conversion_for(flags);
  format[1] = 0;
}

template <>
void __convert_to_v(const char* text, float& value, ios_base::iostate& state, const __c_locale&) noexcept {
  convert(strtof, text, value, state);
}
template <>
void __convert_to_v(const char* text, double& value, ios_base::iostate& state, const __c_locale&) noexcept {
  convert(strtod, text, value, state);
}
template <>
void __convert_to_v(const char* text, long double& value, ios_base::iostate& state,
                    const __c_locale&) noexcept {
  convert(strtold, text, value, state);
}

// The rule gives the sizes of the groups from the right, and its last one repeats. `found` has the sizes in
// the input from the left, where the first group may be short.
bool __verify_grouping(const char* rule, size_t rule_size, const string& found) noexcept {
  for (size_t from_right = 0; from_right < found.size(); ++from_right) {
    const char wanted = rule[min(from_right, rule_size - 1)];
    const char size = found[found.size() - 1 - from_right];
    if (from_right + 1 == found.size()) return size <= wanted || static_cast<signed char>(wanted) <= 0;
    if (size != wanted) return false;
  }
  return true;
}

template <>
void numpunct<char>::_M_initialize_numpunct(__c_locale /*handle*/) {
  if (_M_data == nullptr) _M_data = new __numpunct_cache<char>;
  _M_data->_M_grouping = "";
  _M_data->_M_decimal_point = '.';
  _M_data->_M_thousands_sep = ',';
  _M_data->_M_truename = "true";
  _M_data->_M_truename_size = strlen(_M_data->_M_truename);
  _M_data->_M_falsename = "false";
  _M_data->_M_falsename_size = strlen(_M_data->_M_falsename);
  memcpy(_M_data->_M_atoms_out, __num_base::_S_atoms_out, sizeof(_M_data->_M_atoms_out));
  memcpy(_M_data->_M_atoms_in, __num_base::_S_atoms_in, sizeof(_M_data->_M_atoms_in));
}

template <>
numpunct<char>::~numpunct() {
  delete _M_data;
}

template class numpunct<char>;
template class num_get<char>;
template class num_put<char>;
template bool has_facet<numpunct<char>>(const locale&) noexcept;
template bool has_facet<num_get<char>>(const locale&) noexcept;
template bool has_facet<num_put<char>>(const locale&) noexcept;
template const numpunct<char>& use_facet<numpunct<char>>(const locale&);
template const num_get<char>& use_facet<num_get<char>>(const locale&);
template const num_put<char>& use_facet<num_put<char>>(const locale&);

}  // namespace std

namespace {

[[gnu::constructor(91)]] void install_number_facets() {
  [[clang::no_destroy]] static std::__numpunct_cache<char> cache(1);
  [[clang::no_destroy]] static std::numpunct<char> punctuation(&cache, 1);
  [[clang::no_destroy]] static std::num_get<char> reader(1);
  [[clang::no_destroy]] static std::num_put<char> writer(1);
  std::locale::_Impl& classic = *std::locale::_S_classic;
  classic._M_init_facet(&punctuation);
  classic._M_init_facet(&reader);
  classic._M_init_facet(&writer);
  classic._M_install_cache(&cache, std::numpunct<char>::id._M_id());
}

}  // namespace
