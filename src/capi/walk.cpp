// Walking globals, blocks, instructions and operands.
#include <algorithm>

#include "analysis/address.h"
#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "explain/function_choice.h"
#include "ir/call.h"
#include "ir/compact.h"
#include "ir/effects.h"
#include "ir/spellings.h"

namespace theriac::capi {
namespace {

template <typename Key>
std::vector<Key> listed(Function::Chain<Key> chain) {
  std::vector<Key> items;
  for (const Key item : chain) items.push_back(item);
  return items;
}

theriac_value_kind kind_of_value(const AtValue& at) {
  if (at.value.is_local()) return at.fn().block_of(at.value) ? THERIAC_INSTRUCTION : THERIAC_ARGUMENT;
  if (!at.value.is_global()) return THERIAC_CONSTANT;
  const Global& global = at.module()[at.value.global()];
  return global.is_function() ? THERIAC_FUNCTION : global.is_variable() ? THERIAC_VARIABLE : THERIAC_ALIAS;
}

std::string label_of_value(const AtValue& at) {
  return at.value.is_local() ? at.body().printer().value(at.value) : print_constant(at.module(), at.value);
}

std::string text_of_value(const AtValue& at) {
  if (at.value.is_local() && at.fn().block_of(at.value))
    return one_line(at.body().printer(), at.value.inst());
  const Body* body = at.value.is_global() ? at.session().body_of(at.value.global()) : nullptr;
  if (body == nullptr) return print_type(at.module(), at.type()) + " " + label_of_value(at);
  // Compacting mends the debug records of erased values.
  Function compacted;
  Compactor().copy(body->fn, compacted);
  return print_function(compacted);
}

std::string flags_as_words(Flags flags) {
  std::string words;
  auto rest = static_cast<unsigned>(flags);
  for (const MaskSpelling& flag : kFlagWords) {
    if ((rest & flag.bits) != flag.bits) continue;
    words.append(words.empty() ? "" : " ").append(flag.word);
    rest &= ~flag.bits;
  }
  return words;
}

bool has_attribute(const AtValue& at, std::string_view name) {
  const AttributePool& pool = at.module().attributes;
  const std::optional<Attribute> known = attribute_named(name);
  const auto is_in = [&](const AttributeSet& set) {
    return known ? set.has(*known) : pool.find(set, name).has_value();
  };
  if (at.value.is_global()) {
    const Body* body = at.session().body_of(at.value.global());
    return is_in(body != nullptr ? body->fn.attributes()
                                 : pool.function(at.module()[at.value.global()].attributes));
  }
  if (!at.value.is_local()) return false;
  const Inst& inst = at.fn()[at.value.inst()];
  if (inst.op == Opcode::kArgument) return is_in(at.fn().attributes(parameter_slot(inst.extra)));
  if (!is_call_like(inst.op)) return false;
  const CallRef call(at.fn(), at.value.inst());
  return is_in(call.site_attributes(kFunctionSlot)) || is_in(call.callee_attributes(kFunctionSlot));
}

std::vector<theriac_value> users_in_module(Session& session, Value constant) {
  std::vector<theriac_value> users;
  for (const GlobalId id : session.module.globals()) {
    const Body* body = session.body_of(id);
    if (body == nullptr) continue;
    for (const BlockId block : body->fn.blocks()) {
      for (const InstId user : body->fn.insts(block)) {
        if (std::ranges::count(body->fn.operands(user), constant) != 0) users.push_back(body->handle(user));
      }
    }
  }
  return users;
}

GlobalId find_by_any_name(const Session& session, const std::string& name) {
  const Module& module = session.module;
  if (name.empty()) return {};
  if (const GlobalId id = module.find_global(name.starts_with('@') ? name.substr(1) : name)) return id;
  std::vector<const Function*> found = chosen_functions(module, {.name = name});
  if (found.size() > 1) {
    // A function that the user wrote goes before those of the same name from headers and libraries.
    const std::vector<const Function*> written = chosen_functions(module, {.file = session.source_program});
    const auto is_foreign = [&](const Function* fn) { return std::ranges::count(written, fn) == 0; };
    if (!std::ranges::all_of(found, is_foreign)) std::erase_if(found, is_foreign);
  }
  if (found.size() > 1) {
    std::string message = quoted(name) + " names several functions; choose one by its symbol:";
    for (const Function* fn : found)
      message.append("\n  ").append(fn->global().name) += "  " + demangled_name(*fn, module.origin.source);
    misuse(message);
  }
  return found.empty() ? GlobalId{} : found[0]->id();
}

theriac_instruction_info describe_instruction(const AtInstruction& at, Parcel& parcel) {
  const Function& fn = at.fn();
  const Inst& inst = fn[at.id];
  const Effects what = effects(fn, at.id);
  const bool is_access = inst.op >= Opcode::kLoad && inst.op <= Opcode::kFence;
  theriac_instruction_info info{
      .flags = parcel.text(flags_as_words(inst.flags)),
      .predicate = parcel.text(is_compare(inst.op) ? predicate_name(inst.predicate()) : ""),
      .callee = is_call_like(inst.op) ? at.session().handle(CallRef(fn, at.id).callee()) : nullptr,
      .address = at.body().handle(location_of(fn, at.id).address),
      .alignment = is_access && inst.op != Opcode::kFence ? inst.access().align.bytes() : 0,
      .place = parcel.place(place_of(fn.module(), fn.location(at.id))),
      .is_terminator = is_terminator(inst.op),
      .is_atomic = is_access && inst.access().ordering != Ordering::kNotAtomic,
      .reads_memory = what.reads,
      .writes_memory = what.writes,
      .has_side_effects = what.has_side_effects(),
      .is_speculatable = is_speculatable(fn, at.id)};
  if (inst.op == Opcode::kGetElementPtr) info.element_type = at.session().handle(inst.source_element_type());
  if (inst.op == Opcode::kAlloca) {
    info.element_type = at.session().handle(inst.allocation().type);
    info.alignment = inst.allocation().align.bytes();
  }
  return info;
}

theriac_block* released_ends(const Body& body, std::span<const Edge> edges) {
  return released_list(edges, [&](Edge edge) { return body.handle(edge.block); });
}

}  // namespace

extern "C" {

theriac_status theriac_kind_of(theriac_value value, theriac_value_kind* kind) {
  return guarded([&] {
    clear(kind);
    *kind = kind_of_value(AtValue(value));
  });
}

theriac_status theriac_type_of(theriac_value value, theriac_type* type) {
  return guarded([&] {
    clear(type);
    const AtValue at(value);
    *type = at.session().handle(at.type());
  });
}

theriac_status theriac_module_of(theriac_value value, theriac_module* module) {
  return guarded([&] {
    clear(module);
    *module = AtValue(value).session().handle();
  });
}

theriac_status theriac_function_of(theriac_value value, theriac_value* function) {
  return guarded([&] {
    clear(function);
    const AtValue at(value);
    if (!at.value.is_local()) misuse("only an instruction or an argument belongs to a function");
    *function = at.session().handle(at.fn().id());
  });
}

theriac_status theriac_name_of(theriac_value value, char** name) {
  return guarded([&] {
    clear(name);
    const AtValue at(value);
    *name = released_text(at.value.is_local()    ? at.fn().name(at.value.inst())
                          : at.value.is_global() ? at.module()[at.value.global()].name
                                                 : "");
  });
}

theriac_status theriac_label_of(theriac_value value, char** label) {
  return guarded([&] {
    clear(label);
    const AtValue at(value);
    *label = released_text(at.type() == kVoid ? "" : label_of_value(at));
  });
}

theriac_status theriac_text_of(theriac_value value, char** text) {
  return guarded([&] {
    clear(text);
    *text = released_text(text_of_value(AtValue(value)));
  });
}

theriac_status theriac_has_attribute(theriac_value value, const char* attribute, bool* has) {
  return guarded([&] {
    clear(has);
    *has = has_attribute(AtValue(value), required_text(attribute, "the attribute"));
  });
}

theriac_status theriac_operands(theriac_value value, theriac_value** operands) {
  return guarded([&] {
    clear(operands);
    const AtValue at(value);
    if (at.value.is_local()) {
      *operands = released_list(at.fn().operands(at.value.inst()), at.body().to_handle());
    } else {
      *operands = released_list(
          at.value.is_pooled() ? at.module().constants[at.value].operands : std::span<const Value>(),
          [&](Value part) { return at.session().handle(part); });
    }
  });
}

theriac_status theriac_users(theriac_value value, theriac_value** users) {
  return guarded([&] {
    clear(users);
    const AtValue at(value);
    *users = at.value.is_local() ? released_list(at.body().users(at.value.inst()), at.body().to_handle())
                                 : released_list(users_in_module(at.session(), at.value),
                                                 [](theriac_value user) { return user; });
  });
}

theriac_status theriac_globals(theriac_module module, theriac_value** globals) {
  return guarded([&] {
    clear(globals);
    const AtModule at(module);
    *globals = released_list(at.module().globals(), [&](GlobalId id) { return at.session().handle(id); });
  });
}

theriac_status theriac_find(theriac_module module, const char* name, theriac_value* global) {
  return guarded([&] {
    clear(global);
    const AtModule at(module);
    *global =
        at.session().handle(find_by_any_name(at.session(), std::string(required_text(name, "the name"))));
  });
}

theriac_status theriac_describe_global(theriac_value global, theriac_global_info** info) {
  return guarded([&] {
    clear(info);
    const AtValue at(global);
    if (!at.value.is_global()) misuse("this value is not a global");
    const Global& header = at.module()[at.value.global()];
    const Function* fn = header.is_definition ? header.body.get() : nullptr;
    Parcel parcel;
    *info = parcel.release_with(
        theriac_global_info{.source_name = parcel.text(demangled_name(header, at.module().origin.source)),
                            .source_file = parcel.text(fn != nullptr ? file_of(*fn) : ""),
                            .linkage = parcel.text(spelling(kLinkageWords, header.linkage)),
                            .value_type = at.session().handle(header.value_type),
                            .initializer = at.session().handle(header.initializer),
                            .is_definition = header.is_definition,
                            .is_constant = header.is_constant});
  });
}

theriac_status theriac_arguments(theriac_value function, theriac_value** arguments) {
  return guarded([&] {
    clear(arguments);
    const AtFunction at(function);
    std::vector<InstId> ids(at.body_if_any() != nullptr ? at.fn().argument_count() : 0);
    for (uint32_t i = 0; i < ids.size(); ++i) ids[i] = Function::argument(i);
    *arguments = released_list(ids, [&](InstId id) { return at.body().handle(id); });
  });
}

theriac_status theriac_blocks(theriac_value function, theriac_block** blocks) {
  return guarded([&] {
    clear(blocks);
    const AtFunction at(function);
    *blocks = released_list(at.body_if_any() != nullptr ? listed(at.fn().blocks()) : std::vector<BlockId>(),
                            [&](BlockId block) { return at.body().handle(block); });
  });
}

theriac_status theriac_entry_block(theriac_value function, theriac_block* entry) {
  return guarded([&] {
    clear(entry);
    const AtFunction at(function);
    at.require_body();
    *entry = at.body().handle(at.fn().entry());
  });
}

theriac_status theriac_last_block(theriac_value function, theriac_block* last) {
  return guarded([&] {
    clear(last);
    const AtFunction at(function);
    at.require_body();
    *last = at.body().handle(at.fn().last_block());
  });
}

theriac_status theriac_block_function(theriac_block block, theriac_value* function) {
  return guarded([&] {
    clear(function);
    const AtBlock at(block);
    *function = at.session().handle(at.fn().id());
  });
}

theriac_status theriac_block_name(theriac_block block, char** name) {
  return guarded([&] {
    clear(name);
    const AtBlock at(block);
    *name = released_text(at.fn().name(at.block));
  });
}

theriac_status theriac_block_label(theriac_block block, char** label) {
  return guarded([&] {
    clear(label);
    const AtBlock at(block);
    *label = released_text(at.body().printer().block(at.block));
  });
}

theriac_status theriac_instructions(theriac_block block, theriac_value** instructions) {
  return guarded([&] {
    clear(instructions);
    const AtBlock at(block);
    *instructions = released_list(listed(at.fn().insts(at.block)), at.body().to_handle());
  });
}

theriac_status theriac_terminator(theriac_block block, theriac_value* terminator) {
  return guarded([&] {
    clear(terminator);
    const AtBlock at(block);
    *terminator = at.body().handle(at.fn().terminator(at.block));
  });
}

theriac_status theriac_insertion_point(theriac_block block, theriac_value* instruction) {
  return guarded([&] {
    clear(instruction);
    const AtBlock at(block);
    const InstId first = at.fn().first_insertion_point(at.block);
    if (!first) at.refuse(at.fn().terminator(at.block), "nothing can be inserted into a 'catchswitch' block");
    *instruction = at.body().handle(first);
  });
}

theriac_status theriac_successors(theriac_block block, theriac_block** successors) {
  return guarded([&] {
    clear(successors);
    const AtBlock at(block);
    *successors = released_ends(at.body(), at.fn().successors(at.block));
  });
}

theriac_status theriac_predecessors(theriac_block block, theriac_block** predecessors) {
  return guarded([&] {
    clear(predecessors);
    const AtBlock at(block);
    *predecessors = released_ends(at.body(), at.fn().predecessors(at.block));
  });
}

theriac_status theriac_opcode(theriac_value instruction, const char** opcode) {
  return guarded([&] {
    clear(opcode);
    const AtInstruction at(instruction);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each name is a whole literal
    *opcode = opcode_name(at.fn()[at.id].op).data();
  });
}

theriac_status theriac_block_of(theriac_value instruction, theriac_block* block) {
  return guarded([&] {
    clear(block);
    const AtInstruction at(instruction);
    *block = at.body().handle(at.fn()[at.id].block);
  });
}

theriac_status theriac_next(theriac_value instruction, theriac_value* next) {
  return guarded([&] {
    clear(next);
    const AtInstruction at(instruction);
    *next = at.body().handle(at.fn().next(at.id));
  });
}

theriac_status theriac_describe_instruction(theriac_value instruction, theriac_instruction_info** info) {
  return guarded([&] {
    clear(info);
    Parcel parcel;
    *info = parcel.release_with(describe_instruction(AtInstruction(instruction), parcel));
  });
}
}

}  // namespace theriac::capi
