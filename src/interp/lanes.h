// Lane-wise operations on any values, by way of the semantics that the folder and the prover use.
//
// Those semantics know numbers and poison, but not undef. So an operation with undef bits runs on several
// *fillings*, which give those bits values, and a bit of the result is undef if two fillings disagree on it:
//
//   and i4 0b1uu0, 0b0011   gives 0b0000 and 0b0010, so the result is 0b00u0
//
// The result is poison if any filling makes it so. A sample of the fillings may miss an undef bit but never
// invents one, so it causes no false report.
#pragma once

#include "interp/choices.h"
#include "interp/poison_history.h"
#include "interp/scalar.h"
#include "semantics/operation.h"
#include "semantics/poison/semantics.h"

namespace theriac::interp {

class LaneEvaluator {
 public:
  // Which definition of poison an operation follows. The rival definitions cover only instructions.
  enum class Definition : uint8_t { kOfRun, kLangRef };

  LaneEvaluator(const TypeTable& types, semantics::Semantics semantics, PoisonHistory& history,
                Choices& choices)
      : types_(types), semantics_(semantics), history_(history), choices_(choices) {}

  // Computes each lane of a result of that type, and fills in the lane types of `op`. A scalar operand serves
  // all lanes. `out` may be the cells of an operand.
  void compute(semantics::Operation op, Operands in, TypeId type, Cell* out,
               Definition definition = Definition::kOfRun);
  // One lane of a select whose condition is poison.
  void select_on_poison(const Cell& condition, const Cell* if_true, const Cell* if_false, uint32_t width,
                        Cell* out);

 private:
  using Scalars = std::span<const Scalar>;

  Scalar compute_lane(const semantics::Operation& op, Scalars in, Definition definition);
  Scalar compute_with_undef(const semantics::Operation& op, Scalars in);
  Scalar compute_by_rival_definition(const semantics::Operation& op, Scalars in);
  WideInt filled(const semantics::Operation& op, Scalars in, size_t index, unsigned filling);

  const TypeTable& types_;
  semantics::Semantics semantics_;
  PoisonHistory& history_;
  Choices& choices_;
};

}  // namespace theriac::interp
