#include "interp/constants.h"

#include "base/small_vector.h"

namespace theriac::interp {
namespace {

// The value shows an address that may be another in a real program, and a harness could not notice that.
bool shows_arbitrary_address(const Constant& constant) {
  using enum ConstantKind;
  return constant.kind == kBlockAddress || constant.kind == kDsoLocalEquivalent || constant.kind == kNoCfi ||
         constant.kind == kPtrAuth || (constant.kind == kExpression && constant.op == Opcode::kPtrToAddr);
}

}  // namespace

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
  const std::vector<int64_t> range = numbers_in(expression.bytes);
  if (range.size() == 2 && cells[first].object != 0)
    borrows_.restrict_range(cells[first], range[0], range[1]);
}

bool Constants::depends_on_thread(Value constant) const {
  if (!module_.constants.mentions_global(constant)) return false;
  if (constant.is_global()) return module_[constant.global()].thread_local_mode != ThreadLocal::kNone;
  return std::ranges::any_of(module_.constants[constant].operands,
                             [&](Value part) { return depends_on_thread(part); });
}

Cell Constants::copy_of(const Cell& variable, GlobalId id) {
  const Object& original = memory_.slot(variable.object);
  const uint64_t size = original.size;
  const Cell copy = memory_.allocate(original.storage, size, uint64_t{1} << std::countr_zero(original.base),
                                     module_[id].name);
  memory_.slot(copy.object).copy(0, memory_.slot(variable.object), 0, size);
  return copy;
}

void Constants::remember_thread_locals() {
  for (const GlobalId id : module_.globals()) {
    const Global& global = module_[id];
    if (global.is_variable() && global.initializer && global.thread_local_mode != ThreadLocal::kNone)
      first_values_[id] = copy_of(address(id), id);
  }
}

Cell Constants::address_in_thread(GlobalId id) {
  if (stack_.thread() == 0 || !first_values_.contains(id)) return address(id);
  Cell& own = thread_locals_[stack_.thread()][id.index()];
  if (own.object == 0) own = copy_of(first_values_[id], id);
  return own;
}

void Constants::release_thread_locals() {
  for (const auto& [index, variable] : thread_locals_[stack_.thread()])
    memory_.release(memory_.slot(variable.object));
  thread_locals_.erase(stack_.thread());
}

void Constants::append(Value value, std::vector<Cell>& cells) {
  assert(!value.is_local());
  ConstantPool& pool = module_.constants;
  if (value.is_global()) {
    const Global& global = module_[value.global()];
    if (harness_ != nullptr && address(value.global()).object == 0)
      set_address(value.global(), harness_->create_global(value.global()));
    if (global.kind == GlobalKind::kAlias) return append(global.initializer, cells);
    return cells.push_back(address_in_thread(value.global()));
  }
  if (const std::optional<WideInt> bits = pool.bits_of(value)) {
    for (const uint64_t word : bits->words()) cells.push_back({word});
    return;
  }
  const Constant& constant = pool[value];
  if (harness_ != nullptr && shows_arbitrary_address(constant))
    throw Failure{"cannot model the address in this constant"};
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
