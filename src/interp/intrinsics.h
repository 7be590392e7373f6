// The models of the intrinsics. Those that only compute go to the shared semantics, or else to the model of
// the library function of the same name.
#pragma once

#include "interp/lanes.h"
#include "interp/variadic.h"

namespace theriac::interp {

class Library;

class Intrinsics {
 public:
  Intrinsics(Layouts& layouts, Memory& memory, MemoryAccess& access, Monitor& monitor, LaneEvaluator& lanes,
             Variadics& variadics, Library& library)
      : types_(layouts.types()),
        layouts_(layouts),
        memory_(memory),
        access_(access),
        monitor_(monitor),
        lanes_(lanes),
        variadics_(variadics),
        library_(library) {}

  // Runs the call at which the frame stands, on the arguments that its attributes have left. Throws Failure
  // if it has no model.
  void execute(const Frame& frame, Operands in, const AccessTerms& terms);

 private:
  // These return whether there is a model.
  bool compute(Intrinsic id, const Inst& inst, Operands in, Cell* out);
  bool execute_other(const Frame& frame, Intrinsic id, Operands in);

  void reduce(Intrinsic id, const Inst& inst, Operands in, Cell* out);
  void mask_pointers(Operand pointers, Operand masks, Cell* out);
  void copy_or_fill(Intrinsic id, Operands in, const AccessTerms& terms);
  void access_masked(Intrinsic id, Operands in, const AccessTerms& terms, Cell* out);

  const TypeTable& types_;
  Layouts& layouts_;
  Memory& memory_;
  MemoryAccess& access_;
  Monitor& monitor_;
  LaneEvaluator& lanes_;
  Variadics& variadics_;
  Library& library_;
};

}  // namespace theriac::interp
