// What regular expressions need: the facet `collate`, and their exception.
#include <cstring>
#include <locale>
#include <regex>

extern "C" const char* __theriac_describe_regex_error(int code);

namespace std {

// In the locale "C", strings sort by their bytes.
template <>
int collate<char>::_M_compare(const char* first, const char* second) const noexcept {
  const int order = strcmp(first, second);
  return order < 0 ? -1 : order > 0 ? 1 : 0;
}

template <>
size_t collate<char>::_M_transform(char* to, const char* from, size_t capacity) const noexcept {
  const size_t size = strlen(from);
  if (size < capacity) memcpy(to, from, size + 1);
  return size;
}

template class collate<char>;
template bool has_facet<collate<char>>(const locale&) noexcept;
template const collate<char>& use_facet<collate<char>>(const locale&);

regex_error::regex_error(regex_constants::error_type code)
    : runtime_error(__theriac_describe_regex_error(code)), _M_code(code) {}
regex_error::~regex_error() noexcept = default;
void __throw_regex_error(regex_constants::error_type code) { throw regex_error(code); }

}  // namespace std

namespace {

[[gnu::constructor(91)]] void install_collation() {
  [[clang::no_destroy]] static std::collate<char> facet(size_t{1});
  std::locale::_S_classic->_M_init_facet(&facet);
}

}  // namespace
