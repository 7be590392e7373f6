// Formulas over the integers of mathematics, which never overflow. Where a machine's arithmetic wraps, the
// formula says so with `wrap`.
//
// The functions that make a formula put it into a normal form: a number is a sum of multiples of atoms, and a
// condition is made of comparisons with zero. Equal forms are one node, so `==` compares forms. Each node
// knows an interval that holds its value, and what that alone decides is folded at once. Anything that needs
// more is the job of facts.h.
#pragma once

#include <deque>
#include <exception>
#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "explain/symbolic/number.h"

namespace theriac::symbolic {

enum class Kind : uint8_t {
  kSum,  // also a constant
  // Atoms.
  kSymbol,
  kProduct,            // of atoms
  kQuotient,           // rounds down; the divisor is positive
  kTruncatedQuotient,  // rounds toward zero; the divisor is positive
  kWrap,               // the member of the node's range that equals the operand modulo the range's size
  kMin,
  kMax,
  kChoice,  // condition, if true, if false
  kBitAnd,
  kBitOr,
  kBitXor,
  kPowerOfTwo,
  kDigits,  // of the first operand in the base that the second gives; zero unless the first is positive
  kSquareRoot,
  kPopCount,
  // Conditions.
  kNotNegative,
  kZero,
  kNotZero,
  kAll,  // true if it has no operands
  kAny,  // false if it has no operands
};

// Thrown instead of making a formula that is very large, or whose numbers are.
struct TooComplex : std::exception {};

class FormulaPool;
struct Node;
struct Term;

// Valid as long as its pool. A default one is null.
class Formula {
 public:
  Formula() = default;
  explicit Formula(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(Formula, Formula) = default;
  const Node* operator->() const { return node_; }
  Formula operator[](size_t operand) const;

 private:
  const Node* node_ = nullptr;
};

struct Term {
  friend bool operator==(const Term&, const Term&) = default;

  Formula atom;
  Number factor = 0;
};

struct Node {
  bool is_constant() const { return kind == Kind::kSum && terms.empty(); }
  bool is_true() const { return kind == Kind::kAll && operands.empty(); }
  bool is_false() const { return kind == Kind::kAny && operands.empty(); }

  Kind kind = Kind::kSum;
  // Any number is this plus its terms. An atom is its own only term.
  Number constant = 0;
  SmallVector<Term, 2> terms;
  SmallVector<Formula, 3> operands;
  Interval range;

  FormulaPool* pool = nullptr;
  uint32_t serial = 0;
  uint32_t size = 1;        // as a tree
  uint64_t signature = 0;   // a bit for each symbol in it or in their definitions; symbols may share one
  bool is_varying = false;  // it has a symbol that may differ from one iteration to the next
  Formula definition;       // of a symbol: a condition that always holds
  mutable Formula negation;
};

inline Formula Formula::operator[](size_t operand) const { return node_->operands[operand]; }

class FormulaPool {
 public:
  FormulaPool() = default;
  FormulaPool(const FormulaPool&) = delete;
  FormulaPool& operator=(const FormulaPool&) = delete;

  Formula number(Number value);
  Formula truth(bool value);
  // A new unknown.
  Formula symbol(Interval range, bool is_varying);
  // Call this before the symbol is used in anything but the condition.
  void define(Formula symbol, Formula condition);
  // The node as it is, without normalizing it. Its range must be set.
  Formula intern(Node node);

 private:
  struct Key {
    bool operator==(const Key& other) const;

    const Node* node;
  };
  struct KeyHash {
    size_t operator()(Key key) const;
  };

  Node& add(Node node);

  std::deque<Node> nodes_;
  HashMap<Key, Formula, KeyHash> known_;
  uint32_t symbol_count_ = 0;
};

// arithmetic.cpp
Formula operator+(Formula a, Formula b);
Formula operator-(Formula a, Formula b);
Formula operator*(Formula a, Formula b);
Formula operator*(Formula a, Number factor);
Formula operator+(Formula a, Number b);
inline Formula operator-(Formula a, Number b) { return a + -b; }
inline Formula operator-(Formula a) { return a * -1; }
Formula quotient(Formula dividend, Formula divisor);
Formula quotient(Formula dividend, Number divisor);
Formula truncated_quotient(Formula dividend, Formula divisor);
Formula wrap(Formula value, Interval window);
// A plainer formula that leaves the same remainder.
Formula modulo(Formula value, Number modulus);
Formula minimum(Formula a, Formula b);
Formula maximum(Formula a, Formula b);
Formula maximum(Formula a, Number b);
Formula choice(Formula condition, Formula if_true, Formula if_false);
Formula bitwise(Kind kind, Formula a, Formula b);
// The exponent must be such that the result is at most `limit`.
Formula power_of_two(Formula exponent, Number limit);
Formula digits(Formula value, Number base);
// These two are for a value that is not negative.
Formula square_root(Formula value);
Formula population_count(Formula value);

// logic.cpp
Formula is_not_negative(Formula value);
Formula is_zero(Formula value);
Formula negation(Formula condition);
Formula both(Formula a, Formula b);
Formula either(Formula a, Formula b);
inline Formula is_not_zero(Formula value) { return negation(is_zero(value)); }
inline Formula is_positive(Formula value) { return is_not_negative(value - 1); }
inline Formula at_most(Formula a, Formula b) { return is_not_negative(b - a); }
inline Formula equal(Formula a, Formula b) { return is_zero(a - b); }
inline Formula implies(Formula a, Formula b) { return either(negation(a), b); }
Formula is_within(Formula value, Interval range);
// The conditions that make up `both` or `either`, or else the condition alone.
SmallVector<Formula, 3> parts_of(Formula condition, Kind kind);

// rewrite.cpp
// The same operation on what `map` makes of the operands, or of the atoms of a sum.
Formula rebuilt(Formula formula, FunctionRef<Formula(Formula)> map);
struct Binding {
  Formula symbol;
  Formula value;
};
Formula substituted(Formula formula, std::span<const Binding> bindings);
Formula substituted(Formula formula, Formula symbol, Formula value);
// Adds those that are not in the list yet.
void collect_symbols(Formula formula, std::vector<Formula>& symbols);
std::vector<Formula> symbols_of(Formula formula);
bool mentions(Formula formula, Formula symbol);
Number factor_of(Formula sum, Formula atom);

// start + step * x
struct Line {
  Formula start;
  Formula step;
};
std::optional<Line> as_line(Formula formula, Formula x);

}  // namespace theriac::symbolic
