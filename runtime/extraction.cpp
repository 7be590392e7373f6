// The input of narrow characters that the headers leave to the library.
#include "extraction.h"

namespace {

// Hands `store` the characters up to the next space.
template <typename Store>
extraction::State read_word(std::istream& stream, std::streamsize limit, const Store& store) {
  const auto& classes = std::use_facet<std::ctype<char>>(stream._M_getloc());
  std::streambuf& buffer = *stream.rdbuf();
  int next = buffer.sgetc();
  for (; limit > 0 && next != extraction::kEnd<char> && !classes.is(std::ctype_base::space, next); --limit) {
    store(next);
    next = buffer.snextc();
  }
  stream.width(0);
  return limit > 0 && next == extraction::kEnd<char> ? std::ios_base::eofbit : std::ios_base::goodbit;
}

}  // namespace

namespace std {

template <>
istream& operator>>(istream& stream, string& word) {
  bool has_any = false;
  const ios_base::iostate state = extraction::guarded(stream, false, [&](streambuf& /*buffer*/) {
    word.clear();
    return read_word(stream, stream.width() > 0 ? stream.width() : extraction::kUnlimited, [&](char c) {
      word.push_back(c);
      has_any = true;
    });
  });
  return extraction::finish(stream, state, !has_any);
}

void __istream_extract(istream& stream, char* word, streamsize size) {
  char* end = word;
  const ios_base::iostate state = extraction::guarded(stream, false, [&](streambuf& /*buffer*/) {
    if (stream.width() > 0) size = min(size, stream.width());
    const ios_base::iostate result = read_word(stream, size - 1, [&](char c) { *end++ = c; });
    *end = 0;
    return result;
  });
  extraction::finish(stream, state, end == word);
}

template <>
istream& istream::getline(char* line, streamsize size, char delimiter) {
  return extraction::line_into(*this, line, size, delimiter);
}

template <>
istream& getline(istream& stream, string& line, char delimiter) {
  return extraction::line_into(stream, line, delimiter);
}

template <>
istream& istream::ignore(streamsize count, int delimiter) {
  return extraction::skip(*this, count, delimiter);
}

template <>
istream& istream::ignore(streamsize count) {
  return extraction::skip(*this, count);
}

template <>
streamsize __copy_streambufs_eof(streambuf* from, streambuf* to, bool& has_ended) {
  return extraction::copy_all(*from, *to, has_ended);
}

}  // namespace std
