// Edits that leave the control flow alone. Each is made, checked where it has an effect, and undone if that
// fails.
#include <algorithm>

#include "base/strings.h"
#include "capi/edit_checks.h"
#include "capi/operations.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac::capi {
namespace {

void keep_if_valid(const Entry& at, InstId id, theriac_value* output) {
  try {
    check_instruction(at, id);
  } catch (const Failure&) {
    at.editor().erase(id);
    throw;
  }
  for (const Value operand : at.fn().operands(id)) at.body().note_use(id, operand);
  at.session().note_new_effects(at.body(), id);
  if (output != nullptr) *output = at.body().handle(id);
}

std::vector<Value> usable_values(const AtInstruction& at, const theriac_value* values, size_t count) {
  std::vector<Value> found = at.values_of(values, count);
  for (const Value value : found) check_usable(at, at.id, value);
  return found;
}

InstId insert_phi(const AtInstruction& at, const Operation& operation, std::span<const Value> operands) {
  const BlockId block = at.fn()[at.id].block;
  const size_t edges = at.fn().predecessors(block).size();
  if (edges == 0 || (!operands.empty() && operands.size() != edges))
    at.refuse(at.id,
              "a phi needs one operand for each predecessor, and this block has " + std::to_string(edges));
  Editor& edit = at.editor();
  const InstId phi = edit.create_phi(block, operation.type);
  if (!operands.empty()) edit.set_operands(phi, operands);
  edit.set_flags(phi, operation.flags);
  return phi;
}

// In a Windows funclet, each call must name the funclet in a bundle.
void check_may_call(const AtInstruction& at) {
  if (at.body().has_funclets())
    at.refuse(at.id, "calls cannot be placed in a function with Windows exception pads");
}

// LLVM rejects a call without a location in a function with debug information.
void give_location(Editor& edit, InstId call) {
  const Function& fn = edit.function();
  MetadataTable& metadata = edit.module().metadata;
  const MetadataId scope = metadata.find(fn.global().attachments, AttachmentKind::kDbg);
  if (scope && !fn.location(call)) edit.set_location(call, metadata.create_location({.scope = scope}));
}

// The callee's own attributes say how arguments are passed, and its calls must agree.
AttributeListId attributes_for_call(Module& module, GlobalId callee) {
  using enum Attribute;
  constexpr AttributeFlags kPassing = {kByRef,      kByVal,        kInAlloca,  kInReg,
                                       kNest,       kPreallocated, kSignExt,   kStructRet,
                                       kSwiftAsync, kSwiftError,   kSwiftSelf, kZeroExt};
  const AttributeListId declared = module[callee].attributes;
  AttributeListId list;
  for (uint32_t slot = kResultSlot; slot < module.attributes[declared].size(); ++slot) {
    const AttributeSet& all = module.attributes.at(declared, slot);
    AttributeSet set{.flags = all.flags & kPassing};
    if (set.passes_copy() || set.has_any({kByRef, kStructRet})) {
      set.type = all.type;
      if (all.has_align) set.set_align(all.align);
    }
    list = module.attributes.with(list, slot, set);
  }
  return list;
}

// Sets operands, all or none.
class OperandChanges {
 public:
  OperandChanges(const Entry& at, Value value) : at_(at), value_(value) {}

  void add(InstId user, uint32_t position) {
    const Function& fn = at_.fn();
    const Value old = fn.operand(user, position);
    if (old == value_) return;
    check_usable(at_, user, value_);
    if (fn.type_of(old) != fn.type_of(value_)) {
      at_.refuse(user, "a value of type " + quoted(print_type(at_.module(), fn.type_of(value_))) +
                           " cannot replace one of type " +
                           quoted(print_type(at_.module(), fn.type_of(old))));
    }
    if (is_exception_pad(fn[user].op) || fn.constants().kind(old) == ConstantKind::kInlineAsm ||
        (is_callee(user, position) && intrinsic_of(fn, user) != Intrinsic::kNone))
      at_.refuse(user, "this operand of " + quoted(opcode_name(fn[user].op)) + " cannot be changed");
    changes_.push_back({user, position, old});
  }

  void apply() {
    Editor& edit = at_.editor();
    for (const Change& change : changes_) edit.set_operand(change.user, change.position, value_);
    try {
      for (size_t i = 0; i < changes_.size(); ++i) {
        if (i == 0 || changes_[i].user != changes_[i - 1].user) check_instruction(at_, changes_[i].user);
      }
    } catch (const Failure&) {
      for (const Change& change : changes_) edit.set_operand(change.user, change.position, change.old);
      throw;
    }
    for (const Change& change : changes_) note(change);
  }

 private:
  struct Change {
    InstId user;
    uint32_t position;
    Value old;
  };

  bool is_callee(InstId user, uint32_t position) const {
    return position == 0 && is_call_like(at_.fn()[user].op);
  }

  void note(const Change& change) {
    const Function& fn = at_.fn();
    at_.body().note_use(change.user, value_);
    if (is_callee(change.user, change.position)) {
      // What the call promised was true of another function, and MemorySSA does not expect a call to change.
      drop_promises_of_call(at_.editor(), change.user, kAllPromises);
      give_location(at_.editor(), change.user);
      at_.body().forget_analyses();
      at_.session().note_new_effects(at_.body(), change.user);
    } else if (is_call_like(fn[change.user].op)) {
      drop_promises_of_argument(at_.editor(), change.user, change.position - 1);
    }
    at_.session().note_breach(at_.body(), change.user, breach_by_operand(fn, change.old, value_));
  }

  const Entry& at_;
  Value value_;
  std::vector<Change> changes_;
};

// A call that disagrees with its callee is valid IR, but has undefined behavior.
void redirect_call(const AtInstruction& at, GlobalId callee) {
  Module& module = at.module();
  OperandChanges changes(at, callee);
  changes.add(at.id, 0);
  const CallSite old = CallRef(at.fn(), at.id).site();
  const std::string name = quoted("@" + std::string(module[callee].name));
  if (module[callee].value_type != old.function_type)
    at.refuse(at.id, name + " does not have the type of this call, " +
                         quoted(print_type(module, old.function_type)));
  const AttributeListId needed = attributes_for_call(module, callee);
  for (uint32_t slot = parameter_slot(0); slot < module.attributes[needed].size(); ++slot) {
    if (!module.attributes.at(old.attributes, slot).flags.has_all(module.attributes.at(needed, slot).flags))
      at.refuse(at.id, name + " takes its arguments in another way; insert a new call, and replace this one");
  }
  CallSite site = old;
  site.calling_convention = module[callee].calling_convention;
  at.editor().set_call_site(at.id, site);
  try {
    changes.apply();
  } catch (const Failure&) {
    at.editor().set_call_site(at.id, old);
    throw;
  }
}

void replace_uses(const Entry& at, InstId old, Value replacement) {
  const Function& fn = at.fn();
  if (fn[old].type != fn.type_of(replacement) || fn[old].type == kVoid) {
    at.refuse(old, "a value of type " + quoted(print_type(at.module(), fn.type_of(replacement))) +
                       " cannot replace one of type " + quoted(print_type(at.module(), fn[old].type)));
  }
  OperandChanges changes(at, replacement);
  for (const InstId user : at.body().users(old)) {
    if (replacement == user) continue;
    for (uint32_t i = 0; i < fn.operand_count(user); ++i) {
      if (fn.operand(user, i) == old) changes.add(user, i);
    }
  }
  changes.apply();
}

// This is checked before the move, since undoing one would not bring the debug records back to their places.
void check_move(const AtInstruction& at, InstId before) {
  const Function& fn = at.fn();
  const DominatorTree& dominators = at.body().analyses().dominators();
  const auto refuse_for = [&](Value other, const char* what, const char* why) {
    FunctionPrinter& printer = at.body().printer();
    const std::string name =
        fn.type_of(other) == kVoid ? one_line(printer, other.inst()) : printer.value(other);
    at.refuse(at.id,
              quoted(one_line(printer, at.id)) + " cannot move there: its " + what + quoted(name) + why);
  };
  for (const Value operand : fn.operands(at.id)) {
    if (operand == at.id || !dominators.is_available_before(operand, before))
      refuse_for(operand, "operand ", " is not defined on every path to that place");
  }
  const BlockId block = fn[before].block;
  for (const InstId user : at.body().users(at.id)) {
    bool is_dominated = true;
    if (fn[user].op == Opcode::kPhi) {
      for (uint32_t i = 0; i < fn.operand_count(user); ++i) {
        if (fn.operand(user, i) == at.id)
          is_dominated &= dominators.dominates(block, fn.predecessors(fn[user].block)[i].block);
      }
    } else {
      is_dominated = fn[user].block == block ? user == before || fn.comes_before(before, user)
                                             : dominators.dominates(block, fn[user].block);
    }
    if (!is_dominated) refuse_for(user, "user ", " could then run without it");
  }
}

void check_is_movable(const AtInstruction& at, InstId id) {
  check_is_ordinary(at, id);
  const Opcode op = at.fn()[id].op;
  if (op == Opcode::kPhi) at.refuse(id, "a phi belongs to the edges of its block");
  if (op == Opcode::kCall) check_may_call(at);
}

}  // namespace

extern "C" {

theriac_status theriac_insert(theriac_value before, const char* operation, theriac_type type,
                              const theriac_value* operands, size_t count, theriac_value* instruction) {
  return guarded([&] {
    clear_if_given(instruction);
    const AtInstruction at(before);
    std::vector<Value> values = usable_values(at, operands, count);
    Operation wanted;
    try {
      wanted = read_operation(at.fn(), required_text(operation, "the operation"),
                              type != nullptr ? at.type_of(type) : TypeId{}, values);
    } catch (const InputError& error) {
      at.refuse(at.id, error.what());
    }
    if (wanted.op == Opcode::kPhi) return keep_if_valid(at, insert_phi(at, wanted, values), instruction);
    check_place(at, at.id);
    if (wanted.op == Opcode::kAlloca && values.empty()) values.push_back(Value::small(32, 1));
    keep_if_valid(at, Builder(at.editor(), at.id).insert(wanted, values), instruction);
  });
}

theriac_status theriac_insert_call(theriac_value before, theriac_value function,
                                   const theriac_value* arguments, size_t count, theriac_value* call) {
  return guarded([&] {
    clear_if_given(call);
    const AtInstruction at(before);
    const Value callee = at.value_of(function);
    if (!callee.is_global() || !at.module()[callee.global()].is_function())
      misuse("the callee is not a function");
    const Global& header = at.module()[callee.global()];
    if (header.is_implicit || at.module().types[header.value_type].element == kTokenType)
      at.refuse(at.id, "the rules for calls of " + quoted(header.name) + " are unknown");
    check_place(at, at.id);
    check_may_call(at);
    const std::vector<Value> values = usable_values(at, arguments, count);
    Editor& edit = at.editor();
    const InstId id =
        Builder(edit, at.id).call(callee.global(), values, attributes_for_call(at.module(), callee.global()));
    give_location(edit, id);
    keep_if_valid(at, id, call);
  });
}

theriac_status theriac_insert_copy(theriac_value before, theriac_value original, theriac_value* copy) {
  return guarded([&] {
    clear_if_given(copy);
    const AtInstruction at(before);
    const InstId source = at.instruction_of(original);
    check_is_movable(at, source);
    check_place(at, at.id);
    Editor& edit = at.editor();
    const InstId id = edit.clone(source);
    edit.insert_before(at.id, id);
    prepare_to_speculate(edit, id);
    keep_if_valid(at, id, copy);
  });
}

theriac_status theriac_move(theriac_value instruction, theriac_value before) {
  return guarded([&] {
    const AtInstruction at(instruction);
    const Function& fn = at.fn();
    const InstId place = at.instruction_of(before);
    if (place == at.id || place == fn.next(at.id)) return;
    check_is_movable(at, at.id);
    check_place(at, place);
    check_move(at, place);
    Editor& edit = at.editor();
    const uint32_t version = fn.versions().body;
    if (fn[place].block != fn[at.id].block || fn.comes_before(place, at.id))
      prepare_to_speculate(edit, at.id);
    edit.move_before(place, at.id);
    at.body().note_move(at.id, version);
  });
}

theriac_status theriac_set_operand(theriac_value instruction, size_t position, theriac_value value) {
  return guarded([&] {
    const AtInstruction at(instruction);
    const Function& fn = at.fn();
    if (position >= fn.operand_count(at.id))
      misuse("the instruction has no operand " + std::to_string(position) + "; they count from 0");
    const Value operand = at.value_of(value);
    if (position == 0 && is_call_like(fn[at.id].op) && operand.is_global() &&
        at.module()[operand.global()].is_function())
      return redirect_call(at, operand.global());
    OperandChanges changes(at, operand);
    if (fn[at.id].op == Opcode::kPhi) {
      const BlockId block = fn[at.id].block;
      for (const Edge edge : fn.successors(fn.predecessors(block)[position].block)) {
        if (edge.block == block) changes.add(at.id, edge.index);
      }
    } else {
      changes.add(at.id, static_cast<uint32_t>(position));
    }
    changes.apply();
  });
}

theriac_status theriac_set_flags(theriac_value instruction, const char* flags) {
  return guarded([&] {
    const AtInstruction at(instruction);
    const Flags old = at.fn()[at.id].flags;
    const Flags wanted = read_flags(at.fn()[at.id].op, required_text(flags, "the list of flags"));
    at.editor().set_flags(at.id, wanted);
    try {
      check_instruction(at, at.id);
    } catch (const Failure&) {
      at.editor().set_flags(at.id, old);
      throw;
    }
    if (has(old, Flags::kVolatile) == has(wanted, Flags::kVolatile)) return;
    at.body().forget_analyses();
    at.session().note_new_effects(at.body(), at.id);
  });
}

theriac_status theriac_set_name(theriac_value value, const char* name) {
  return guarded([&] {
    const AtValue at(value);
    if (!at.value.is_local() || at.type() == kVoid) misuse("only an argument or a result can be renamed");
    Editor& edit = at.editor();
    edit.set_name(at.value.inst(), at.module().keep(required_text(name, "the name")));
    // A new name alone does not count as a change, and the pipeline would throw the body away.
    const InstId last = at.fn().terminator(at.fn().entry());
    edit.set_operands(last, SmallVector<Value>(at.fn().operands(last)));
  });
}

theriac_status theriac_replace_uses(theriac_value value, theriac_value replacement) {
  return guarded([&] {
    const AtValue at(value);
    if (!at.value.is_local()) misuse("only the uses of an instruction or argument can be replaced");
    replace_uses(at, at.value.inst(), at.value_of(replacement));
  });
}

theriac_status theriac_replace(theriac_value instruction, theriac_value replacement) {
  return guarded([&] {
    const AtInstruction at(instruction);
    const Value value = at.value_of(replacement);
    check_is_ordinary(at, at.id);
    if (value == at.id ||
        (value.is_local() && std::ranges::count(at.fn().operands(value.inst()), Value(at.id)) != 0))
      at.refuse(at.id, "the replacement needs the instruction that would be erased; replace only its uses");
    replace_uses(at, at.id, value);
    // Unlike `erase`, this also makes the debug records describe the replacement.
    at.editor().replace(at.id, value);
  });
}

theriac_status theriac_erase(theriac_value instruction) {
  return guarded([&] {
    const AtInstruction at(instruction);
    check_is_ordinary(at, at.id);
    if (at.fn()[at.id].use_count != 0) {
      for (const InstId user : at.body().users(at.id)) {
        if (user == at.id) continue;
        FunctionPrinter& printer = at.body().printer();
        at.refuse(at.id, quoted(printer.value(at.id)) +
                             " cannot be erased: " + quoted(one_line(printer, user)) + " uses it");
      }
    }
    if (effects(at.fn(), at.id).writes) at.session().note_breach(at.body(), at.id, {Promise::kWriting});
    at.editor().erase(at.id);
  });
}
}

}  // namespace theriac::capi
