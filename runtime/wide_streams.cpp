// Streams of wide characters: `wcin`, `wcout`, `wcerr`, `wclog` and those on strings, but none on files.
#include <ext/stdio_sync_filebuf.h>
#include <iomanip>
#include <sstream>

#include "extraction.h"

extern "C" void __theriac_allow_races(const void* object);

template class __gnu_cxx::stdio_sync_filebuf<wchar_t>;

namespace std {

template <>
wistream& wistream::getline(wchar_t* line, streamsize size, wchar_t delimiter) {
  return extraction::line_into(*this, line, size, delimiter);
}

template <>
wistream& getline(wistream& stream, wstring& line, wchar_t delimiter) {
  return extraction::line_into(stream, line, delimiter);
}

template <>
wistream& wistream::ignore(streamsize count, int_type delimiter) {
  return extraction::skip(*this, count, delimiter);
}

template <>
wistream& wistream::ignore(streamsize count) {
  return extraction::skip(*this, count);
}

template <>
streamsize __copy_streambufs_eof(wstreambuf* from, wstreambuf* to, bool& has_ended) {
  return extraction::copy_all(*from, *to, has_ended);
}

template class basic_streambuf<wchar_t>;
template class basic_ios<wchar_t>;
template class basic_ostream<wchar_t>;
template class basic_istream<wchar_t>;
template class basic_iostream<wchar_t>;
template streamsize __copy_streambufs(wstreambuf*, wstreambuf*);

template wostream& __ostream_insert(wostream&, const wchar_t*, streamsize);
template wostream& endl(wostream&);
template wostream& ends(wostream&);
template wostream& flush(wostream&);
template wostream& operator<<(wostream&, wchar_t);
template wostream& operator<<(wostream&, const wchar_t*);
template wostream& operator<<(wostream&, const wstring&);
template wostream& wostream::_M_insert(bool);
template wostream& wostream::_M_insert(long);
template wostream& wostream::_M_insert(unsigned long);
template wostream& wostream::_M_insert(long long);
template wostream& wostream::_M_insert(unsigned long long);
template wostream& wostream::_M_insert(double);
template wostream& wostream::_M_insert(long double);
template wostream& wostream::_M_insert(const void*);

template wistream& ws(wistream&);
template wistream& getline(wistream&, wstring&);
template wistream& operator>>(wistream&, wchar_t&);
template wistream& wistream::_M_extract(bool&);
template wistream& wistream::_M_extract(unsigned short&);
template wistream& wistream::_M_extract(unsigned&);
template wistream& wistream::_M_extract(long&);
template wistream& wistream::_M_extract(unsigned long&);
template wistream& wistream::_M_extract(long long&);
template wistream& wistream::_M_extract(unsigned long long&);
template wistream& wistream::_M_extract(float&);
template wistream& wistream::_M_extract(double&);
template wistream& wistream::_M_extract(long double&);
template wistream& wistream::_M_extract(void*&);
template wistream& operator>>(wistream&, wstring&);
template void __istream_extract(wistream&, wchar_t*, streamsize);
template wostream& operator<<(wostream&, char);
template wostream& operator<<(wostream&, const char*);

template class basic_stringbuf<wchar_t>;
template class basic_istringstream<wchar_t>;
template class basic_ostringstream<wchar_t>;
template class basic_stringstream<wchar_t>;

template wostream& operator<<(wostream&, _Resetiosflags);
template wostream& operator<<(wostream&, _Setiosflags);
template wostream& operator<<(wostream&, _Setbase);
template wostream& operator<<(wostream&, _Setfill<wchar_t>);
template wostream& operator<<(wostream&, _Setprecision);
template wostream& operator<<(wostream&, _Setw);
template wistream& operator>>(wistream&, _Resetiosflags);
template wistream& operator>>(wistream&, _Setiosflags);
template wistream& operator>>(wistream&, _Setbase);
template wistream& operator>>(wistream&, _Setfill<wchar_t>);
template wistream& operator>>(wistream&, _Setprecision);
template wistream& operator>>(wistream&, _Setw);

// As those in standard_streams.cpp, these are bytes that hold a stream.
alignas(wistream) char wcin[sizeof(wistream)];
alignas(wostream) char wcout[sizeof(wostream)];
alignas(wostream) char wcerr[sizeof(wostream)];
alignas(wostream) char wclog[sizeof(wostream)];

}  // namespace std

namespace {

[[gnu::constructor(92)]] void create_wide_streams() {
  [[clang::no_destroy]] static __gnu_cxx::stdio_sync_filebuf<wchar_t> input(stdin), output(stdout),
      errors(stderr);
  auto* out = new (std::wcout) std::wostream(&output);
  (new (std::wcin) std::wistream(&input))->tie(out);
  auto* err = new (std::wcerr) std::wostream(&errors);
  err->tie(out);
  err->setf(std::ios_base::unitbuf);
  new (std::wclog) std::wostream(&errors);
  for (const void* object :
       std::initializer_list<const void*>{std::wcin, std::wcout, std::wcerr, std::wclog, &input})
    __theriac_allow_races(object);
}

}  // namespace
