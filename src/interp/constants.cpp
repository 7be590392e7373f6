#include "interp/constants.h"

#include "base/small_vector.h"

namespace theriac::interp {

// After a stop the user stays set on purpose, so that the report points at it.
std::vector<Cell> Constants::evaluate(Value constant, Place user) {
  stack_.set_constant_user(user);
  std::vector<Cell> cells;
  append(constant, cells);
  stack_.set_constant_user({});
  return cells;
}

void Constants::append_expression(const Constant& expression, std::vector<Cell>& cells) {
  std::vector<std::vector<Cell>> values(expression.operands.size());
  SmallVector<Operand> in;
  for (size_t i = 0; i < values.size(); ++i) {
    append(expression.operands[i], values[i]);
    in.push_back({values[i].data(), module_.type_of_constant(expression.operands[i])});
  }
  const size_t first = cells.size();
  cells.resize(first + layouts_.cells(expression.type));
  operations_.compute({expression.op, expression.type, expression.flags, expression.extra},
                      {in.data(), in.size()}, cells.data() + first);
}

void Constants::append(Value value, std::vector<Cell>& cells) {
  assert(!value.is_local());
  ConstantPool& pool = module_.constants;
  if (value.is_global()) {
    const Global& global = module_[value.global()];
    if (global.kind == GlobalKind::kAlias) return append(global.initializer, cells);
    return cells.push_back(address(value.global()));
  }
  if (const std::optional<WideInt> bits = pool.bits_of(value)) {
    for (const uint64_t word : bits->words()) cells.push_back({word});
    return;
  }
  const Constant& constant = pool[value];
  const Layout& layout = layouts_.of(constant.type);
  switch (constant.kind) {
    case ConstantKind::kUndef:
    case ConstantKind::kPoison: {
      const uint32_t origin = pool.is_poison(value) ? history_.create("it is the constant poison") : 0;
      for (const Layout::Piece& piece : layout.pieces) cells.push_back(Cell::poisoned(origin, piece.width));
      return;
    }
    case ConstantKind::kSplat:
    case ConstantKind::kAggregate:
    case ConstantKind::kBytes:
      for (uint64_t i = 0; i < module_.types[constant.type].element_count(); ++i)
        append(pool.element(value, i), cells);
      return;
    case ConstantKind::kExpression: return append_expression(constant, cells);
    // The address of a block is the id of its label, which is below the address of every object.
    case ConstantKind::kBlockAddress: return cells.push_back({constant.extra});
    case ConstantKind::kDsoLocalEquivalent:
    case ConstantKind::kNoCfi:
    case ConstantKind::kPtrAuth: return append(constant.operands[0], cells);
    default: cells.resize(cells.size() + layout.cells());
  }
}

}  // namespace theriac::interp
