// What <string> declares as instantiated elsewhere, for wide characters.
#include <string>

template class std::allocator<wchar_t>;
template class std::basic_string<wchar_t>;
