// The family of `scanf`. Each round gives the host a literal and at most one conversion, between two `%n`,
// whose counts stay negative if the input did not match. With `m` the host allocates a string, so that its
// length is known before the program's buffer is checked.
#include <cctype>
#include <cstdlib>

#include "interp/library/format.h"
#include "interp/library/streams.h"

namespace theriac::interp {
namespace {

class InputScanner {
 public:
  // It reads from the stream if there is one, and otherwise from the first argument.
  InputScanner(Call& call, size_t index, Passing passing, const StreamInUse* stream)
      : library_(call.library), format_(call, index, passing), stream_(stream) {
    if (stream == nullptr) text_ = call.string(0);
  }

  Cell run() {
    while (!format_.is_at_end() && status_ >= 0 && scan_next()) continue;
    return from_signed(status_ == EOF && assigned_ == 0 ? EOF : assigned_);
  }

 private:
  // The host would block after the end of a line, so white space is taken here, where other threads can run.
  // Returns false if a signal has interrupted the wait.
  bool await_input(bool skips_spaces) {
    while (stream_->await_input()) {
      if (!skips_spaces) return true;
      const int byte = std::fgetc(stream_->file());
      if (std::isspace(byte) == 0) {
        std::ungetc(byte, stream_->file());
        return true;
      }
      ++consumed_;
    }
    return false;
  }

  // Returns how many bytes the conversion took, or -1.
  int scan(const std::string& literal, const std::string& conversion, void* value) {
    const std::string format = literal + "%n" + conversion + "%n";
    int before = -1;
    int after = -1;
    void* second = value != nullptr ? value : &after;
    // Of the conversions that read, only `%c` and `%[` take white space.
    const bool skips_spaces =
        literal.empty() ? !conversion.empty() && conversion.back() != 'c' && conversion.back() != ']'
                        : std::isspace(static_cast<uint8_t>(literal[0])) != 0;
    if (stream_ != nullptr && !(literal.empty() && conversion.empty()) && !await_input(skips_spaces))
      return status_ = EOF;
    status_ = stream_ != nullptr
                  ? std::fscanf(stream_->file(), format.c_str(), &before, second, &after)
                  : std::sscanf(text_.c_str() + consumed_, format.c_str(), &before, second, &after);
    if (after < 0) return -1;
    consumed_ += after;
    return after - before;
  }

  bool scan_next() {
    const std::string literal = format_.take_literal();
    if (!format_.begin_conversion()) return scan(literal, "", nullptr) >= 0;
    const size_t position = format_.take_position();
    const bool is_skipped = format_.accept('*');
    const std::string width = format_.take("0123456789");
    const bool allocates = format_.accept('m');
    const std::string length = format_.take("hlLqjzt");
    const std::string conversion = format_.take_conversion("diouxXaAeEfFgGscpn%[");
    const char letter = conversion[0];
    if (Format::integer_size(length) == 0) format_.reject();
    if (letter == '%') return scan(literal, "%%", nullptr) >= 0;
    if (is_skipped)
      return scan(literal, letter == 'n' ? "" : "%*" + width + length + conversion, nullptr) >= 0;
    if (letter == 'n') {
      if (scan(literal, "", nullptr) < 0) return false;
      library_.write_word(*format_.argument(kPtr, position), {consumed_}, Format::integer_size(length));
      return true;
    }
    const bool is_text = std::strchr("sc[", letter) != nullptr;
    if (is_text && !length.empty()) throw Failure{"cannot model the input of wide characters"};
    const std::optional<std::string> bytes =
        is_text ? scan_text(literal, width, conversion) : scan_number(literal, width, length, letter);
    if (!bytes) return false;
    ++assigned_;
    const Cell destination = *format_.argument(kPtr, position);
    allocates ? library_.write_word(destination, library_.allocate_for_program(*bytes))
              : library_.write_bytes(destination, *bytes);
    return true;
  }

  std::optional<std::string> scan_text(const std::string& literal, const std::string& width,
                                       const std::string& conversion) {
    char* allocated = nullptr;
    // The spaces that `%s` skips must not be counted.
    const int count = scan(conversion == "s" ? literal + " " : literal, "%" + width + "m" + conversion,
                           static_cast<void*>(&allocated));
    const std::unique_ptr<char, void (*)(void*)> owner(allocated, std::free);
    if (count < 0) return std::nullopt;
    return std::string(allocated, conversion == "c" ? count : count + 1);
  }

  std::optional<std::string> scan_number(const std::string& literal, const std::string& width,
                                         const std::string& length, char letter) {
    alignas(long double) std::array<char, sizeof(long double)> value{};
    if (scan(literal, "%" + width + length + letter, value.data()) < 0) return std::nullopt;
    const bool is_long_double =
        std::strchr("aAeEfFgG", letter) != nullptr && (length == "L" || length == "ll");
    return std::string(value.data(), letter == 'p'    ? kPointerBytes
                                     : is_long_double ? kValueBytes<long double>
                                                      : Format::integer_size(length));
  }

  Library& library_;
  Format format_;
  const StreamInUse* stream_;
  std::string text_;
  uint64_t consumed_ = 0;
  int assigned_ = 0;
  int status_ = 0;
};

Cell scan_stream(Call& call, size_t index, Passing passing, const StreamInUse& stream) {
  return InputScanner(call, index, passing, &stream).run();
}

template <Passing How>
void add_scanners(Models& models, const std::string& prefix) {
  models[prefix + "scanf"] = [](Call& c) {
    return scan_stream(c, 0, How, standard_stream(c.library, "stdin"));
  };
  models[prefix + "fscanf"] = [](Call& c) { return scan_stream(c, 1, How, {c, 0}); };
  models[prefix + "sscanf"] = [](Call& c) { return InputScanner(c, 1, How, nullptr).run(); };
}

}  // namespace

void add_scanning(Models& models) {
  add_scanners<Passing::kDirect>(models, "");
  add_scanners<Passing::kInList>(models, "v");
}

}  // namespace theriac::interp
