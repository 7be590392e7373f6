// One call of a library function, as its model sees it.
//
// The models declare no signatures. Each says what it expects when it takes an argument or gives its result,
// and that is compared with the type of the call. Integers and pointers pass for one another, as they do in
// the registers of every target; a floating-point type must be the very one.
#pragma once

#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "interp/code.h"

namespace theriac::interp {

class Library;

// The type in IR of one of the host's floating-point types.
template <typename Real>
inline constexpr TypeId kTypeOf = std::numeric_limits<Real>::digits == 24   ? kFloat
                                  : std::numeric_limits<Real>::digits == 53 ? kDouble
                                  : std::numeric_limits<Real>::digits == 64 ? float_type(FloatFormat::kX87)
                                                                            : float_type(FloatFormat::kQuad);

// The bytes of such a type that are no padding.
template <typename Real>
inline constexpr size_t kValueBytes = std::numeric_limits<Real>::digits == 64 ? 10 : sizeof(Real);

template <typename Real>
Real real_in(const Cell* cells, std::string_view what) {
  std::array<uint64_t, cells_for(8 * sizeof(Real))> words{};
  for (size_t i = 0; i < words.size(); ++i) words[i] = known(cells[i], what);
  Real value = 0;
  std::memcpy(&value, words.data(), sizeof(value));
  return value;
}

inline Cell from_signed(int64_t number) { return {static_cast<uint64_t>(number)}; }

struct Call {
  static constexpr std::string_view kArgumentIs = "an argument of a library function is";

  size_t count() const { return site != nullptr ? site->arguments.size() : arguments.size(); }
  // The type is none if the runtime made the call.
  Operand operand(size_t index) const;
  // An integer or a pointer.
  const Cell& operator[](size_t index) const;
  // These reject undef and poison.
  uint64_t number(size_t index) const;
  int integer(size_t index) const { return static_cast<int>(number(index)); }
  std::string string(size_t index, uint64_t limit = UINT64_MAX) const;
  std::optional<std::string> string_or_null(size_t index) const;
  template <typename Real>
  Real real(size_t index, size_t lane = 0) const {
    return real_in<Real>(real_cells(index, kTypeOf<Real>) + lane, kArgumentIs);
  }

  // A model returns the first cell of its result. For a floating-point one, or a pair, it gets that from
  // here.
  template <typename Real>
  Cell give(Real value) {
    std::array<uint64_t, cells_for(8 * sizeof(Real))> words{};
    std::memcpy(words.data(), &value, kValueBytes<Real>);
    for (const uint64_t word : words) result.push_back({word});
    real_result = kTypeOf<Real>;
    return result.front();
  }
  Cell give_pair(const Cell& first, const Cell& second) {
    result = {first, second};
    return first;
  }
  // Puts the result into the caller's registers.
  void store_result(const Cell& first, Cell* registers) const;

  const Cell* real_cells(size_t index, TypeId wanted) const;
  // Throws UndefinedBehavior about the type of the call.
  [[noreturn]] void reject_type(const std::string& reason) const;

  Library& library;
  std::string_view name;
  std::vector<Cell> arguments;  // the cells of them all
  const Site* site = nullptr;   // none if the runtime made the call, whose arguments have one cell each
  std::vector<Cell> result;
  TypeId real_result;
};

// For a C function that takes a null pointer in place of a string.
inline const char* c_str(const std::optional<std::string>& text) { return text ? text->c_str() : nullptr; }

}  // namespace theriac::interp
