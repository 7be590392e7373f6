// Spells out `llvm.masked.udiv` and its kin. A disabled lane may hold anything, so it divides by one.
#include <algorithm>

#include "compat/downgrade/steps.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/named_callee.h"
#include "ir/views.h"

namespace theriac {

Opcode masked_division_named(std::string_view name) {
  constexpr std::string_view kPrefix = "llvm.masked.";
  if (!name.starts_with(kPrefix)) return Opcode::kNone;
  name.remove_prefix(kPrefix.size());
  for (const Opcode op : {Opcode::kUDiv, Opcode::kSDiv, Opcode::kURem, Opcode::kSRem}) {
    if (name.substr(0, name.find('.')) == opcode_name(op)) return op;
  }
  return Opcode::kNone;
}

bool fits_masked_division(const Function& fn, InstId call) {
  TypeTable& types = fn.module().types;
  const TypeId type = fn[call].type;
  const auto has_type = [&](uint32_t index, TypeId wanted) {
    return fn.type_of(fn.operand(call, argument_position(index))) == wanted;
  };
  return fn[call].op == Opcode::kCall && types[types.scalar(type)].is_integer() &&
         fn.operand_count(call) == argument_position(3) && has_type(0, type) && has_type(1, type) &&
         has_type(2, types.with_shape_of(type, kI1));
}

void expand_masked_divisions(Module& module) {
  const auto is_division = [&](GlobalId id) {
    return masked_division_named(module[id].name) != Opcode::kNone;
  };
  if (std::ranges::none_of(module.globals(), is_division)) return;
  for (const GlobalId id : module.globals()) {
    if (module[id].is_intrinsic() && is_division(id)) module.erase_global(id);
    if (!module[id].body) continue;
    const Function& fn = *module[id].body;
    Editor edit(*module[id].body);
    for (const BlockId block : fn.blocks()) {
      for (const InstId inst : fn.insts(block)) {
        if (fn[inst].op != Opcode::kCall) continue;
        const CallRef call(fn, inst);
        const Opcode op = masked_division_named(named_callee(fn, inst).name);
        if (op == Opcode::kNone) continue;
        Builder build(edit, inst);
        const Value mask = build.freeze(call.argument(2));
        const Value divisor =
            build.select(mask, call.argument(1), module.constants.integer(fn[inst].type, 1));
        edit.replace(inst, build.binary(op, call.argument(0), divisor));
      }
    }
  }
}

}  // namespace theriac
