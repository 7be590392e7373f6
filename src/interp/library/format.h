// What `printf` and `scanf` share: reading a format, and taking its arguments.
#pragma once

#include <string>
#include <vector>

#include "interp/library/library.h"

namespace theriac::interp {

// Where the arguments after the format are.
enum class Passing : uint8_t { kDirect, kInList };

class Format {
 public:
  // The format is the argument at `index`.
  Format(Call& call, size_t index, Passing passing);

  const std::string& text() const { return text_; }
  bool is_at_end() const { return at_ == text_.size(); }
  // Up to the next `%`.
  std::string take_literal();
  // Goes past the `%`. Messages quote the text from there.
  bool begin_conversion();
  bool accept(char c);
  std::string take(const char* characters);
  // The `2$` that says which argument is meant, from one. Zero if there is none.
  size_t take_position();
  // The size of the integer that a length such as `hh` names, and zero for one that C does not have.
  static uint32_t integer_size(const std::string& length);
  // The letter, or a whole set in brackets. Throws UndefinedBehavior unless it begins with one of the
  // letters.
  std::string take_conversion(const char* letters);
  [[noreturn]] void reject() const;

  // The next argument, or that at a position. Throws UndefinedBehavior unless it is known and has the type,
  // for which a pointer and an `i64` count as the same.
  const Cell* argument(TypeId type, size_t position = 0);
  // That for a `*`. C wants an `int`, but libstdc++ itself passes a `long`.
  int star_argument();

 private:
  struct Passed {
    TypeId type;
    Cell address;  // in the area of a `va_list`
    const Cell* cells = nullptr;
  };

  void collect_from_list(const Cell& list);
  std::string conversion() const { return text_.substr(start_, at_ - start_); }

  Call& call_;
  std::string text_;
  size_t at_ = 0;
  size_t start_ = 0;
  std::vector<Passed> passed_;
  size_t next_ = 0;
  std::array<Cell, 2> loaded_;
};

}  // namespace theriac::interp
