// The unformatted input that the headers leave to the library for narrow characters.
#include <istream>
#include <limits>

namespace {

constexpr int kEnd = std::char_traits<char>::eof();
constexpr std::streamsize kUnlimited = std::numeric_limits<std::streamsize>::max();

int code_of(char c) { return static_cast<unsigned char>(c); }

// Runs `read` on the stream's buffer if the stream is good. It returns the bits to add to the stream's state.
template <typename Read>
std::ios_base::iostate guarded(std::istream& stream, bool keeps_spaces, const Read& read) {
  const std::istream::sentry sentry(stream, keeps_spaces);
  try {
    if (sentry) return read(*stream.rdbuf());
  } catch (...) {
    stream._M_setstate(std::ios_base::badbit);
  }
  return std::ios_base::goodbit;
}

std::istream& finish(std::istream& stream, std::ios_base::iostate state, bool has_failed) {
  if (has_failed) state |= std::ios_base::failbit;
  if (state != std::ios_base::goodbit) stream.setstate(state);
  return stream;
}

// Hands `store` the characters up to the next space.
template <typename Store>
std::ios_base::iostate read_word(std::istream& stream, std::streamsize limit, const Store& store) {
  const auto& classes = std::use_facet<std::ctype<char>>(stream._M_getloc());
  std::streambuf& buffer = *stream.rdbuf();
  int next = buffer.sgetc();
  for (; limit > 0 && next != kEnd && !classes.is(std::ctype_base::space, next); --limit) {
    store(next);
    next = buffer.snextc();
  }
  stream.width(0);
  return limit > 0 && next == kEnd ? std::ios_base::eofbit : std::ios_base::goodbit;
}

// Hands `store` the characters of a line, and counts them together with the delimiter.
template <typename Store>
std::ios_base::iostate read_line(std::streambuf& buffer, std::streamsize limit, char delimiter,
                                 std::streamsize& count, const Store& store) {
  for (int next = buffer.sgetc(); next != kEnd; next = buffer.snextc()) {
    if (next != code_of(delimiter) && count >= limit) return std::ios_base::failbit;
    ++count;
    if (next == code_of(delimiter)) {
      buffer.sbumpc();
      return std::ios_base::goodbit;
    }
    store(next);
  }
  return std::ios_base::eofbit;
}

}  // namespace

namespace std {

template <>
istream& istream::getline(char* line, streamsize size, char delimiter) {
  _M_gcount = 0;
  const iostate state = guarded(*this, true, [&](streambuf& buffer) {
    return read_line(buffer, size - 1, delimiter, _M_gcount, [&](char c) { *line++ = c; });
  });
  if (size > 0) *line = 0;
  return finish(*this, state, _M_gcount == 0);
}

template <>
istream& getline(istream& stream, string& line, char delimiter) {
  streamsize count = 0;
  const ios_base::iostate state = guarded(stream, true, [&](streambuf& buffer) {
    line.clear();
    return read_line(buffer, kUnlimited, delimiter, count, [&](char c) { line.push_back(c); });
  });
  return finish(stream, state, count == 0);
}

template <>
istream& operator>>(istream& stream, string& word) {
  bool has_any = false;
  const ios_base::iostate state = guarded(stream, false, [&](streambuf& /*buffer*/) {
    word.clear();
    return read_word(stream, stream.width() > 0 ? stream.width() : kUnlimited, [&](char c) {
      word.push_back(c);
      has_any = true;
    });
  });
  return finish(stream, state, !has_any);
}

void __istream_extract(istream& stream, char* word, streamsize size) {
  char* end = word;
  const ios_base::iostate state = guarded(stream, false, [&](streambuf& /*buffer*/) {
    if (stream.width() > 0) size = min(size, stream.width());
    const ios_base::iostate result = read_word(stream, size - 1, [&](char c) { *end++ = c; });
    *end = 0;
    return result;
  });
  finish(stream, state, end == word);
}

template <>
istream& istream::ignore(streamsize count, int delimiter) {
  _M_gcount = 0;
  const iostate state = guarded(*this, true, [&](streambuf& buffer) {
    while (_M_gcount < count) {
      const int next = buffer.sbumpc();
      if (next == kEnd) return eofbit;
      ++_M_gcount;
      if (next == delimiter) break;
    }
    return goodbit;
  });
  return finish(*this, state, false);
}

template <>
istream& istream::ignore(streamsize count) {
  return ignore(count, kEnd);
}

template <>
streamsize __copy_streambufs_eof(streambuf* from, streambuf* to, bool& has_ended) {
  streamsize count = 0;
  int next = from->sgetc();
  for (; next != kEnd && to->sputc(next) != kEnd; next = from->snextc()) ++count;
  has_ended = next == kEnd;
  return count;
}

}  // namespace std
