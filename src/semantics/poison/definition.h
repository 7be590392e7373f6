// The interface of a definition of poison. Like the operations in semantics/evaluate.h, a definition is
// written once over a Domain, so the calculator, the interpreter and the prover all run the same text.
#pragma once

#include <optional>
#include <string_view>

#include "base/function_ref.h"
#include "semantics/evaluate.h"
#include "semantics/poison/masked.h"

namespace theriac::semantics {

// Asks for the bitwise or of `run` over every pair of fillings, where no closed form is known.
template <Domain D>
struct Union {
  using Bits = typename D::Bits;

  std::string_view name;  // with the opcode and the operands, it determines `run`
  Opcode op;
  Masked<D> a;
  Masked<D> b;
  FunctionRef<Bits(const Bits&, const Bits&)> run;
  // Has every bit that the answer may have. A search that has found them all is over, at any width.
  FunctionRef<Bits()> ceiling;
};

// What a definition needs beyond arithmetic, and gets in one way from numbers and in another from a solver.
template <Domain D>
class Context {
 public:
  using Bits = typename D::Bits;

  explicit Context(D& domain) : d(domain) {}
  virtual ~Context() = default;

  // Any one filling, chosen anew at each call. The prover first lets the source copy the target's choices of
  // the same role. The roles "left" and "right" are for the operands themselves.
  virtual Bits fill(std::string_view role, const Masked<D>& value) = 0;
  // Whether a result may be left out if it refines another. That never changes whether a rewrite holds.
  virtual bool needs_only_the_worst() const = 0;
  // Exact, or else the question that needs it stays undecided.
  virtual Bits unite(const Union<D>& question) = 0;
  // The number, if that is known already. It may select a shortcut, but never another meaning.
  virtual std::optional<WideInt> known(const Bits& bits) const = 0;

  D& d;
};

// What a `select` makes of its condition. Unless that is poison, the result is the arm as it is.
template <Domain D>
struct Selection {
  typename D::Bool is_poison;
  typename D::Bool takes_first;
};

template <Domain D>
Selection<D> poison_condition_wins(Context<D>& c, const Masked<D>& condition, const Masked<D>& /*first*/,
                                   const Masked<D>& /*second*/) {
  return {has_poison(c.d, condition), is_all_ones(c.d, condition.bits)};
}

template <Domain D>
struct Definition {
  std::string_view name;
  // Of an integer binary operation, `icmp` or cast without flags, when no filling traps or shifts too far. A
  // cast gets its operand twice. Operands without poison must give the plain result.
  Masked<D> (*result)(Context<D>&, const Operation&, const Masked<D>&, const Masked<D>&);
  Selection<D> (*select)(Context<D>&, const Masked<D>&, const Masked<D>&,
                         const Masked<D>&) = poison_condition_wins<D>;
  bool is_bitwise = false;  // otherwise every mask is empty or full, and a load or bitcast widens poison
  // Promises that the bits which are not poison are those of a run on the fillings with the roles "left" and
  // "right", or on any filling where it takes none. That makes proofs faster.
  bool keeps_plain_bits = false;
};

// The operation on numbers.
template <Domain D>
Lane<D> run_on(D& d, const Operation& op, const typename D::Bits& a, const typename D::Bits& b) {
  if (is_integer_binary(op.op)) return {wrapping(d, op.op, a, b), violates(d, op.op, op.flags, a, b)};
  return op.op == Opcode::kICmp ? icmp(d, op, a, b) : integer_cast(d, op, a);
}

}  // namespace theriac::semantics
