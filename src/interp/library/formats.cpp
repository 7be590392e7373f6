// printf and scanf. The host converts one checked argument at a time.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/float.h"
#include "interp/library/library.h"

namespace theriac::interp {
namespace {

class Formatter {
 public:
  // The format is the argument at `index`. A `va_list` follows it if the function's name begins with v.
  Formatter(Call& call, size_t index)
      : library_(call.library),
        format_(call.string(index)),
        next_(call.name.starts_with('v')
                  ? library_.read_word(call[index + 1].plus(Variadics::kNextArgumentField))
                  : call.variadic) {}

  std::string print() {
    std::string text;
    while (at_ < format_.size()) {
      const char c = format_[at_++];
      text += c == '%' ? print_one() : std::string(1, c);
    }
    return text;
  }

  // Reads from the file, or else from the text. Each round gives the host a literal and at most one
  // conversion, followed by `%n`, whose count stays negative if they did not match. With `m` the host
  // allocates a string, so that its length is known before the program's buffer is checked.
  int scan(std::FILE* file, const std::string& text) {
    int assigned = 0;
    for (size_t consumed = 0; at_ < format_.size();) {
      const size_t start = at_;
      at_ = std::min(format_.find('%', at_), format_.size());
      const std::string literal = format_.substr(start, at_ - start);
      const bool converts = accept('%');
      const bool is_skipped = accept('*');
      const std::string width = take("0123456789");
      const std::string length = take("hlLjzt");
      const std::string conversion = converts ? take_conversion() : "";
      const bool stores = converts && !is_skipped && conversion != "%" && conversion != "n";
      std::string host = literal;
      if (converts && conversion != "n") host.append(is_skipped ? "%*" : "%").append(width);
      const bool is_text = converts && (conversion == "s" || conversion == "c" || conversion[0] == '[');
      if (is_text && !length.empty()) throw Failure{"cannot model wide characters"};
      if (converts && conversion != "n") host.append(is_text && stores ? "m" : length).append(conversion);
      host += "%n";

      alignas(16) std::array<char, 16> value{};
      int count = -1;
      void* first = stores ? static_cast<void*>(value.data()) : &count;
      const int status = file != nullptr ? std::fscanf(file, host.c_str(), first, &count)
                                         : std::sscanf(text.c_str() + consumed, host.c_str(), first, &count);
      if (count < 0) return status == EOF && assigned == 0 ? EOF : assigned;
      consumed += count;
      if (conversion == "n" && !is_skipped)
        library_.write_word(argument(8), {consumed}, integer_size(length));
      if (!stores) continue;
      ++assigned;
      store_scanned(value.data(), width, length, conversion[0]);
    }
    return assigned;
  }

 private:
  static uint32_t integer_size(const std::string& length) {
    return length.empty() ? 4 : length == "h" ? 2 : length == "hh" ? 1 : 8;
  }
  static bool is_real(char conversion) {
    return std::string_view("aAeEfFgG").find(conversion) != std::string_view::npos;
  }

  template <typename Argument>
  static std::string host_format(const std::string& specification, Argument value) {
    std::string text(std::max(0, std::snprintf(nullptr, 0, specification.c_str(), value)), 0);
    std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
    return text;
  }

  bool accept(char c) {
    const bool found = at_ < format_.size() && format_[at_] == c;
    at_ += found ? 1 : 0;
    return found;
  }
  std::string take(const char* characters) {
    const size_t start = at_;
    at_ = std::min(format_.find_first_not_of(characters, at_), format_.size());
    return format_.substr(start, at_ - start);
  }
  [[noreturn]] void reject() const { throw Failure{"cannot model the format \"" + format_ + "\""}; }

  std::string take_conversion() {
    const size_t start = at_;
    if (accept('[')) {
      accept('^');
      at_ = format_.find(']', at_ + 1);
    } else if (format_.find_first_of("diouxXaAeEfFgGscpn%", at_) != at_) {
      reject();
    }
    if (at_ == std::string::npos) reject();
    return format_.substr(start, ++at_ - start);
  }

  // Reads that many bytes of the next variadic slot.
  Cell argument(uint32_t size) {
    const Cell value = library_.read_word(next_, size);
    known(value, "the argument for a conversion is");
    next_.bits += Variadics::kSlotBytes;
    return value;
  }
  int integer_argument() { return static_cast<int>(argument(kIntBytes).bits); }

  void store_scanned(const char* value, const std::string& width, const std::string& length,
                     char conversion) {
    if (conversion != 's' && conversion != 'c' && conversion != '[') {
      const uint32_t size = conversion == 'p'                      ? 8
                            : is_real(conversion) && length == "L" ? 16
                                                                   : integer_size(length);
      return library_.write_bytes(argument(8), {value, size});
    }
    char* allocated = nullptr;
    std::memcpy(static_cast<void*>(&allocated), value, sizeof(char*));
    const std::unique_ptr<char, void (*)(void*)> text(allocated, std::free);
    const size_t size = conversion != 'c' ? std::strlen(allocated) + 1
                        : width.empty()   ? 1
                                          : strnlen(allocated, std::stoul(width));
    library_.write_bytes(argument(8), {allocated, size});
  }

  // An x86_fp80 has ten bytes, in two slots that are aligned to 16.
  long double long_double_argument() {
    next_.bits = Align::of(16).round_up(next_.bits);
    const std::array<uint64_t, 2> words = {argument(8).bits, argument(2).bits};
    if (std::numeric_limits<long double>::digits != 64) reject();
    long double value = 0;
    std::memcpy(&value, words.data(), std::min(sizeof(value), sizeof(words)));
    return value;
  }

  std::string print_one() {
    std::string specification = "%" + take("-+ #0'");
    specification += accept('*') ? std::to_string(integer_argument()) : take("0123456789");
    int precision = -1;
    if (accept('.'))
      precision = accept('*') ? integer_argument()
                              : static_cast<int>(std::strtol(take("0123456789").c_str(), nullptr, 10));
    if (precision >= 0) specification += "." + std::to_string(precision);
    const std::string length = take("hlLjzt");
    const char conversion = take_conversion()[0];
    if (is_real(conversion) && length == "L")
      return host_format(specification + 'L' + conversion, long_double_argument());
    if (is_real(conversion))
      return host_format(specification + conversion, std::bit_cast<double>(argument(8).bits));
    if (conversion == 'n' || conversion == '[' ||
        ((conversion == 's' || conversion == 'c') && !length.empty()))
      reject();
    switch (conversion) {
      case '%': return "%";
      case 'c': return host_format(specification + 'c', integer_argument());
      case 'p': return host_format(specification + 'p', std::bit_cast<void*>(argument(8).bits));
      case 's':
        return host_format(specification + 's',
                           library_.read_string(argument(8), precision < 0 ? UINT64_MAX : precision).c_str());
      default:
        if (integer_size(length) < 8)
          return host_format(specification + length + conversion, integer_argument());
        return host_format(specification + "ll" + conversion, static_cast<long long>(argument(8).bits));
    }
  }

  Library& library_;
  std::string format_;
  Cell next_;
  size_t at_ = 0;
};

Cell print_to(std::FILE* file, const std::string& text) {
  return from_signed(
      std::fwrite(text.data(), 1, text.size(), file) == text.size() ? static_cast<int64_t>(text.size()) : -1);
}

Cell print_into(Call& call, uint64_t capacity, const std::string& text) {
  if (capacity != 0) call.library.write_string(call[0], text.substr(0, capacity - 1));
  return {text.size()};
}

}  // namespace

void add_formats(Models& models) {
  for (const std::string v : {"", "v"}) {
    models[v + "printf"] = [](Call& c) { return print_to(stdout, Formatter(c, 0).print()); };
    models[v + "fprintf"] = [](Call& c) { return print_to(c.library.stream(c[0]), Formatter(c, 1).print()); };
    models[v + "sprintf"] = [](Call& c) { return print_into(c, UINT64_MAX, Formatter(c, 1).print()); };
    models[v + "snprintf"] = [](Call& c) { return print_into(c, c.number(1), Formatter(c, 2).print()); };
  }
  models["scanf"] = [](Call& c) { return from_signed(Formatter(c, 0).scan(stdin, "")); };
  models["fscanf"] = [](Call& c) { return from_signed(Formatter(c, 1).scan(c.library.stream(c[0]), "")); };
  models["sscanf"] = [](Call& c) { return from_signed(Formatter(c, 1).scan(nullptr, c.string(0))); };
}

}  // namespace theriac::interp
