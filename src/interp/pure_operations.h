// The operations that compute from their operands alone, whether as instructions or as constant expressions.
// Since a constant has no instruction to view, the operands come as a list, in the order of ir/opcode.h.
#pragma once

#include "interp/lanes.h"
#include "interp/memory_access.h"

namespace theriac::interp {

class PureOperations {
 public:
  PureOperations(Layouts& layouts, Memory& memory, MemoryAccess& access, Borrows& borrows,
                 LaneEvaluator& lanes, PoisonHistory& history, Choices& choices)
      : types_(layouts.types()),
        layouts_(layouts),
        memory_(memory),
        access_(access),
        borrows_(borrows),
        lanes_(lanes),
        history_(history),
        choices_(choices) {}

  void compute(const Operation& op, Operands in, Cell* out);

 private:
  // The cells of one member of an aggregate or vector.
  struct Member {
    uint64_t first_cell = 0;
    TypeId type;
    std::optional<uint32_t>
        origin;  // if there is no such member: of the poison that results, or zero for undef
  };

  void cast_pointers(const Operation& op, Operand value, Cell* out);
  void freeze(Operand value, Cell* out);
  void select(Operand condition, Operand if_true, Operand if_false, Cell* out);
  Cell address(const Operation& op, Operand base, Operands indices, uint32_t lane);
  void shuffle(Operand first, Operand second, Operand mask, TypeId type, Cell* out);
  void extract(Operand whole, Operands path, TypeId type, Cell* out);
  void insert(Operand whole, Operand part, Operands path, Cell* out);
  Member member_at(TypeId type, Operands path);
  void spoil(TypeId type, uint32_t origin, Cell* out);

  const TypeTable& types_;
  Layouts& layouts_;
  Memory& memory_;
  MemoryAccess& access_;
  Borrows& borrows_;
  LaneEvaluator& lanes_;
  PoisonHistory& history_;
  Choices& choices_;
};

}  // namespace theriac::interp
