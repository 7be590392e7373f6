// Formulas over Booleans and bit-vectors, as a graph in which equal terms are one node.
//
// Terms are simplified as they are built, so the two sides of a rewrite share most of theirs, and many
// questions never reach the solver.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/float_format.h"
#include "base/function_ref.h"
#include "base/small_vector.h"
#include "base/wide_int.h"
#include "refine/smt/origin.h"

namespace theriac::smt {

// clang-format off
enum class Op : uint8_t {
  kConstant,
  kSymbol,   // a variable, or a function without a definition applied to the operands
  kNot, kAnd, kIte, kEqual, kUlt, kSlt,
  kAdd, kSub, kMul, kUDiv, kSDiv, kURem, kSRem, kShl, kLShr, kAShr, kBitAnd, kBitOr, kBitXor,
  kExtract,  // `index` is the lowest bit
  kConcat,   // the high part comes first
  kSExt,
  kFloat,    // `index` is a packed FloatOp. Floats are their bits, and a NaN result is the preferred NaN.
};
// clang-format on

struct FloatOp {
  enum class Kind : uint8_t {
    kAdd,
    kSub,
    kMul,
    kDiv,
    kFma,
    kSqrt,
    kRound,
    kConvert,
    kFromInteger,
    kToInteger
  };

  Kind kind;
  FloatFormat format;    // of the operands, or else of the result
  uint8_t detail = 0;    // the Rounding, the format to convert to, or whether the integer is signed
  uint8_t rounding = 0;  // the Rounding of arithmetic and of conversions to a float
};

// Marks on symbols, which every term inherits from its operands.
enum Trait : uint8_t {
  kUndef = 1,         // is chosen again at each use of the value
  kSourceChoice = 2,  // the source may pick it to match the target
  kTargetChoice = 4,
  kLocalAddress = 8,  // where an allocation happens to lie
  kProbe = 16,        // a place at which two memories are compared
  kFunction = 32,     // a symbol with operands
  kFloating = 64,
};

// The formula has outgrown what is worth trying.
class TooLarge : public std::runtime_error {
 public:
  TooLarge() : std::runtime_error("the formula is too large") {}
};

class Terms;
struct Node;

class Term {
 public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}

  // There is no conversion to `bool`, because `!` and `&&` build terms.
  bool exists() const { return node_ != nullptr; }
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  // Whether the two are the same node. `equal` builds an equation.
  bool operator==(const Term&) const = default;
  Term operator[](size_t operand) const;

  bool is(Op op) const;
  bool has(unsigned traits) const;
  bool is_constant() const { return is(Op::kConstant); }
  bool is_zero() const;
  bool is_all_ones() const;
  bool is_true() const { return is_all_ones(); }
  bool is_false() const { return is_zero(); }
  // Zero for a Boolean.
  uint32_t width() const;
  // A constant of the same width.
  Term number(int64_t value) const;

 private:
  const Node* node_ = nullptr;
};

struct Node {
  Op op;
  uint8_t traits = 0;
  uint16_t leaves = 0;  // of a small tree of `ite` over constants; otherwise zero
  uint32_t width = 0;
  uint32_t index = 0;  // of a symbol: its place in the table
  uint32_t id = 0;     // greater than those of the operands
  WideInt value;       // of a constant; one bit for a Boolean
  SmallVector<Term, 3> operands;
  Terms* table = nullptr;
  mutable Term simplified;  // what the builder made of this term, where that took work
};

inline Term Term::operator[](size_t operand) const { return node_->operands[operand]; }
inline bool Term::is(Op op) const { return node_->op == op; }
inline bool Term::has(unsigned traits) const { return (node_->traits & traits) != 0; }
inline bool Term::is_zero() const { return is_constant() && node_->value.is_zero(); }
inline bool Term::is_all_ones() const { return is_constant() && node_->value.is_all_ones(); }
inline uint32_t Term::width() const { return node_->width; }

struct TermHash {
  size_t operator()(Term term) const { return term->id; }
};
template <typename T>
using TermMap = std::unordered_map<Term, T, TermHash>;
using TermSet = std::unordered_set<Term, TermHash>;

// Owns the terms of one problem.
class Terms {
 public:
  static constexpr uint32_t kMaxTerms = 1'500'000;

  Terms() = default;
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  Term truth(bool value) { return intern({.op = Op::kConstant, .value = WideInt(1, value ? 1 : 0)}); }
  Term constant(const WideInt& value) {
    return intern({.op = Op::kConstant, .width = value.width(), .value = value});
  }
  Term number(uint32_t width, uint64_t value) { return constant(WideInt(width, value)); }
  // The same origin, traits and widths give the same symbol.
  Term symbol(const Origin& origin, uint32_t width, std::span<const Term> operands = {}, uint8_t traits = 0);
  Term symbol(const std::string& name, uint32_t width, std::initializer_list<Term> operands = {}) {
    return symbol({.name = name}, width, std::span(operands));
  }
  // A variable unlike any other, even of the same origin.
  Term fresh(const Origin& origin, uint32_t width, uint8_t traits = 0);
  Term fresh(const std::string& name, uint32_t width) { return fresh(Origin{.name = name}, width); }
  const Origin& origin(Term symbol) const { return origins_[symbol->index]; }
  Role role(Term term) const { return term.is(Op::kSymbol) ? origin(term).role : Role::kPlain; }
  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  Term at(uint32_t id) const { return Term(&nodes_[id]); }

  // Does not simplify. Throws TooLarge.
  Term intern(Node node);

 private:
  struct NodeHash {
    size_t operator()(const Node* node) const;
  };
  struct SameNode {
    bool operator()(const Node* a, const Node* b) const;
  };

  std::deque<Node> nodes_;
  std::unordered_set<const Node*, NodeHash, SameNode> index_;
  std::deque<Origin> origins_;
  std::map<std::pair<Origin, std::vector<uint32_t>>, uint32_t> symbols_;  // by origin, traits and widths
};

// Simplifies. This and the builders below are in simplify.cpp.
Term make(Op op, uint32_t width, uint32_t index, std::span<const Term> operands);
Term binary(Op op, Term a, Term b);

Term operator!(Term a);
Term operator&&(Term a, Term b);
inline Term operator||(Term a, Term b) { return !(!a && !b); }
inline Term implies(Term a, Term b) { return !(a && !b); }
Term ite(Term condition, Term a, Term b);
Term equal(Term a, Term b);
inline Term ult(Term a, Term b) { return binary(Op::kUlt, a, b); }
inline Term ule(Term a, Term b) { return !ult(b, a); }
inline Term slt(Term a, Term b) { return binary(Op::kSlt, a, b); }
inline Term is_zero(Term a) { return equal(a, a.number(0)); }

inline Term operator+(Term a, Term b) { return binary(Op::kAdd, a, b); }
inline Term operator-(Term a, Term b) { return binary(Op::kSub, a, b); }
inline Term operator*(Term a, Term b) { return binary(Op::kMul, a, b); }
inline Term operator&(Term a, Term b) { return binary(Op::kBitAnd, a, b); }
inline Term operator|(Term a, Term b) { return binary(Op::kBitOr, a, b); }
inline Term operator^(Term a, Term b) { return binary(Op::kBitXor, a, b); }
inline Term operator~(Term a) { return a ^ a.number(-1); }

Term extract(Term a, uint32_t low, uint32_t width);
Term concat(Term high, Term low);
// These two truncate if the width is smaller.
Term zext(Term a, uint32_t width);
Term sext(Term a, uint32_t width);
inline Term bit(Term a, uint32_t position) { return !is_zero(extract(a, position, 1)); }

// Every term under the roots, operands first. With `traits`, only those that have one of them.
std::vector<Term> subterms(std::span<const Term> roots, unsigned traits = 0);
std::vector<Term> symbols_in(std::span<const Term> roots, unsigned traits = 0);
// Rebuilds the roots bottom-up. `replace` sees each term that has one of the traits, with its new operands,
// and may return no term to keep it. Roots need not exist.
void rewrite(std::span<Term> roots, unsigned traits, FunctionRef<Term(Term, std::span<const Term>)> replace);
void substitute(std::span<Term> roots, unsigned traits, const TermMap<Term>& replacements);
// Applies a function to each arm of nested `ite`s.
Term map_arms(Term tree, FunctionRef<Term(Term)> function);

}  // namespace theriac::smt
