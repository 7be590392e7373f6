// The unformatted input that the headers leave to the library, for either kind of character.
#pragma once

#include <istream>
#include <limits>

namespace extraction {

using State = std::ios_base::iostate;

inline constexpr std::streamsize kUnlimited = std::numeric_limits<std::streamsize>::max();

template <typename Char>
inline constexpr auto kEnd = std::char_traits<Char>::eof();

// Runs `read` on the stream's buffer if the stream is good. It returns the bits to add to the stream's state.
template <typename Char, typename Read>
State guarded(std::basic_istream<Char>& stream, bool keeps_spaces, const Read& read) {
  const typename std::basic_istream<Char>::sentry sentry(stream, keeps_spaces);
  try {
    if (sentry) return read(*stream.rdbuf());
  } catch (...) {
    stream._M_setstate(std::ios_base::badbit);
  }
  return std::ios_base::goodbit;
}

template <typename Char>
std::basic_istream<Char>& finish(std::basic_istream<Char>& stream, State state, bool has_failed) {
  if (has_failed) state |= std::ios_base::failbit;
  if (state != std::ios_base::goodbit) stream.setstate(state);
  return stream;
}

// Hands `store` the characters of a line, and counts them together with the delimiter.
template <typename Char, typename Store>
State read_line(std::basic_streambuf<Char>& buffer, std::streamsize limit, Char delimiter,
                std::streamsize& count, const Store& store) {
  for (auto next = buffer.sgetc(); next != kEnd<Char>; next = buffer.snextc()) {
    const bool is_delimiter = static_cast<Char>(next) == delimiter;
    if (!is_delimiter && count >= limit) return std::ios_base::failbit;
    ++count;
    if (is_delimiter) {
      buffer.sbumpc();
      return std::ios_base::goodbit;
    }
    store(next);
  }
  return std::ios_base::eofbit;
}

template <typename Char>
std::basic_istream<Char>& line_into(std::basic_istream<Char>& stream, Char* line, std::streamsize size,
                                    Char delimiter) {
  stream._M_gcount = 0;
  const State state = guarded(stream, true, [&](auto& buffer) {
    return read_line(buffer, size - 1, delimiter, stream._M_gcount, [&](Char c) { *line++ = c; });
  });
  if (size > 0) *line = 0;
  return finish(stream, state, stream._M_gcount == 0);
}

template <typename Char>
std::basic_istream<Char>& line_into(std::basic_istream<Char>& stream, std::basic_string<Char>& line,
                                    Char delimiter) {
  std::streamsize count = 0;
  const State state = guarded(stream, true, [&](auto& buffer) {
    line.clear();
    return read_line(buffer, kUnlimited, delimiter, count, [&](Char c) { line.push_back(c); });
  });
  return finish(stream, state, count == 0);
}

template <typename Char>
std::basic_istream<Char>& skip(std::basic_istream<Char>& stream, std::streamsize count,
                               typename std::char_traits<Char>::int_type delimiter = kEnd<Char>) {
  stream._M_gcount = 0;
  const State state = guarded(stream, true, [&](auto& buffer) {
    while (stream._M_gcount < count) {
      const auto next = buffer.sbumpc();
      if (next == kEnd<Char>) return std::ios_base::eofbit;
      ++stream._M_gcount;
      if (next == delimiter) break;
    }
    return std::ios_base::goodbit;
  });
  return finish(stream, state, false);
}

template <typename Char>
std::streamsize copy_all(std::basic_streambuf<Char>& from, std::basic_streambuf<Char>& to, bool& has_ended) {
  std::streamsize count = 0;
  auto next = from.sgetc();
  for (; next != kEnd<Char> && to.sputc(next) != kEnd<Char>; next = from.snextc()) ++count;
  has_ended = next == kEnd<Char>;
  return count;
}

}  // namespace extraction
