// The family of `printf`. The host converts one checked argument at a time.
#include <cerrno>
#include <cstdlib>

#include "interp/library/format.h"
#include "interp/library/pipes.h"
#include "interp/library/streams.h"
#include "interp/library/wide_strings.h"

namespace theriac::interp {
namespace {

class Printer {
 public:
  Printer(Call& call, size_t index, Passing passing) : library_(call.library), format_(call, index, passing) {
    sources_.emplace_back(call[index], format_.text().size() + 1);
    while (!format_.is_at_end() && !has_failed_) {
      text_ += format_.take_literal();
      if (format_.begin_conversion()) convert();
    }
  }

  const std::string& text() const { return text_; }
  // What the function returns if it could write the text.
  Cell count() const { return from_signed(has_failed_ ? -1 : static_cast<int64_t>(text_.size())); }
  // The format and the strings that were printed.
  const std::vector<std::pair<Cell, uint64_t>>& sources() const { return sources_; }

 private:
  template <typename Argument>
  void append(const std::string& specification, Argument value) {
    const int size = std::snprintf(nullptr, 0, specification.c_str(), value);
    has_failed_ |= size < 0;
    if (size <= 0) return;
    text_.resize(text_.size() + size);
    std::snprintf(text_.data() + text_.size() - size, size + 1UL, specification.c_str(), value);
  }

  int integer(size_t position) { return static_cast<int>(format_.argument(kI32, position)->bits); }
  template <typename Real>
  Real real(size_t position) {
    return real_in<Real>(format_.argument(kTypeOf<Real>, position), Call::kArgumentIs);
  }

  void append_string(const std::string& specification, const Cell& address, int precision, bool is_wide) {
    const uint64_t limit = precision < 0 ? UINT64_MAX : precision;
    if (is_wide) return append(specification + "ls", read_wide_string(library_, address, limit).c_str());
    const std::string text = library_.read_string(address, limit);
    sources_.emplace_back(address, std::min(text.size() + 1, limit));
    append(specification + 's', text.c_str());
  }

  void convert() {
    const size_t position = format_.take_position();
    std::string specification = "%" + format_.take("-+ #0'");
    if (!format_.accept('*')) {
      specification += format_.take("0123456789");
    } else if (const int width = format_.star_argument(); width != 0) {
      specification += std::to_string(width);
    }
    int precision = -1;
    if (format_.accept('.')) {
      precision = format_.accept('*')
                      ? format_.star_argument()
                      : static_cast<int>(std::strtol(format_.take("0123456789").c_str(), nullptr, 10));
    }
    if (precision >= 0) specification += "." + std::to_string(precision);
    const std::string length = format_.take("hlLqjzt");
    const char letter = format_.take_conversion("diouxXbBaAeEfFgGscpnm%")[0];
    const uint32_t size = Format::integer_size(length);
    if (size == 0) format_.reject();
    if (std::strchr("aAeEfFgG", letter) != nullptr) {
      return length == "L" ? append(specification + 'L' + letter, real<long double>(position))
                           : append(specification + letter, real<double>(position));
    }
    switch (letter) {
      case '%': text_ += '%'; return;
      case 'm': return append(specification + 's', std::strerror(library_.error_number()));
      case 'n': return library_.write_word(*format_.argument(kPtr, position), {text_.size()}, size);
      case 'c': return append(specification + (length == "l" ? "lc" : "c"), integer(position));
      case 'p':
        return append(specification + 'p', std::bit_cast<void*>(format_.argument(kPtr, position)->bits));
      case 's':
        return append_string(specification, *format_.argument(kPtr, position), precision, length == "l");
      default:
        if (size <= kIntBytes) return append(specification + length + letter, integer(position));
        return append(specification + "ll" + letter,
                      static_cast<long long>(format_.argument(kI64, position)->bits));
    }
  }

  Library& library_;
  Format format_;
  std::string text_;
  std::vector<std::pair<Cell, uint64_t>> sources_;
  bool has_failed_ = false;
};

Cell print_to(const StreamInUse& stream, const Printer& printer) {
  const std::string& text = printer.text();
  return stream.write(text) == text.size() ? printer.count() : from_signed(-1);
}

Cell print_into(Call& call, uint64_t capacity, const Printer& printer) {
  if (capacity == 0) return printer.count();
  const std::string text = printer.text().substr(0, capacity - 1);
  for (const auto& [source, size] : printer.sources())
    require_disjoint(call, call[0], text.size() + 1, source, size);
  call.library.write_string(call[0], text);
  return printer.count();
}

// With _FORTIFY_SOURCE, each function has a twin with a flag before the format, and also the size of a
// buffer.
template <Passing How, size_t Flags>
void add_family(Models& models) {
  const auto name = [](const std::string& plain) {
    return (Flags != 0 ? "__" : "") + std::string(How == Passing::kInList ? "v" : "") + plain +
           (Flags != 0 ? "_chk" : "");
  };
  models[name("printf")] = [](Call& c) {
    return print_to(standard_stream(c.library, "stdout"), {c, Flags, How});
  };
  models[name("fprintf")] = [](Call& c) { return print_to({c, 0}, {c, 1 + Flags, How}); };
  models[name("sprintf")] = [](Call& c) { return print_into(c, UINT64_MAX, {c, 1 + 2 * Flags, How}); };
  models[name("snprintf")] = [](Call& c) { return print_into(c, c.number(1), {c, 2 + 2 * Flags, How}); };
  models[name("dprintf")] = [](Call& c) {
    const Printer printer(c, 1 + Flags, How);
    return write_descriptor(c.library, c.integer(0), printer.text());
  };
  models[name("asprintf")] = [](Call& c) {
    const Printer printer(c, 1 + Flags, How);
    c.library.write_word(c[0], c.library.allocate_for_program(printer.text() + '\0'));
    return printer.count();
  };
}

}  // namespace

void add_printing(Models& models) {
  add_family<Passing::kDirect, 0>(models);
  add_family<Passing::kInList, 0>(models);
  add_family<Passing::kDirect, 1>(models);
  add_family<Passing::kInList, 1>(models);
}

}  // namespace theriac::interp
