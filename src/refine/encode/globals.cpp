#include "refine/encode/globals.h"

#include <algorithm>
#include <charconv>

#include "ir/call.h"

namespace theriac::refine {
namespace {

// Code generators give this to each variable of more than 16 bytes that asks for no alignment.
constexpr Align kLargeVariableAlign = Align::of(16);

Value without_offsets(const Function& fn, Value pointer) {
  // In unreachable code an address may be derived from itself.
  for (uint32_t steps = 0; fn.op_of(pointer) == Opcode::kGetElementPtr && steps < fn.inst_count(); ++steps)
    pointer = fn.operand(pointer.inst(), 0);
  while (fn.constants().kind(pointer) == ConstantKind::kExpression &&
         fn.constants()[pointer].op == Opcode::kGetElementPtr &&
         std::ranges::none_of(fn.constants()[pointer].operands.subspan(1),
                              [&](Value index) { return fn.constants().mentions_global(index); }))
    pointer = fn.constants()[pointer].operands[0];
  return pointer;
}

void note_escapes(const Module& module, Value constant, OrderedMap<GlobalId, Usage>& usage) {
  if (!constant || !module.constants.mentions_global(constant)) return;
  if (constant.is_global()) {
    usage.erase(constant.global());
    return;
  }
  for (const Value operand : module.constants[constant].operands) note_escapes(module, operand, usage);
}

void note_use(const Function& fn, InstId user, uint32_t position, OrderedMap<GlobalId, Usage>& usage) {
  const Inst& inst = fn[user];
  const Value base = without_offsets(fn, fn.operand(user, position));
  const auto entry = base.is_global() ? usage.find(base.global()) : usage.end();
  if (entry != usage.end() && inst.op == Opcode::kLoad && inst.is_simple()) {
    entry->second.is_read = true;
  } else if (entry != usage.end() && inst.op == Opcode::kStore && position == 1 && inst.is_simple()) {
    entry->second.is_written = true;
  } else {
    const bool is_followed = inst.op == Opcode::kGetElementPtr && base.is_global();
    const bool is_called = is_call_like(inst.op) && CallRef(fn, user).callee();
    if (position != 0 || !(is_followed || is_called)) note_escapes(fn.module(), base, usage);
  }
}

}  // namespace

bool are_same_types(const TypeTable& first, TypeId a, const TypeTable& second, TypeId b) {
  if (!a || !b) return a == b;
  const Type& x = first[a];
  const Type& y = second[b];
  const auto outline = [](const Type& type) {
    return std::tuple(type.kind, type.format, type.scalable, type.packed, type.variadic, type.opaque,
                      type.address_space, type.count, type.bits);
  };
  const auto are_same = [&](TypeId one, TypeId other) { return are_same_types(first, one, second, other); };
  return outline(x) == outline(y) && (x.kind != TypeKind::kTarget || x.name == y.name) &&
         std::ranges::equal(x.numbers, y.numbers) && are_same(x.element, y.element) &&
         std::ranges::equal(x.members, y.members, are_same);
}

Align alignment_of(const Module& module, GlobalId id) {
  const Global& global = module[id];
  if (global.align || !global.is_variable()) return global.align.value_or(Align());
  const Type& type = module.types[global.value_type];
  if (!module.has_exact_definition(id) || global.section) return type.abi_align;
  return std::max(type.preferred_align,
                  type.store_size() > kLargeVariableAlign.bytes() ? kLargeVariableAlign : type.abi_align);
}

Align alignment_of_address(const Module& module, GlobalId id) {
  const Align own = alignment_of(module, id);
  // In a valid layout this letter only begins `Fi<bits>` or `Fn<bits>`.
  const std::string& layout = module.layout().text();
  const size_t entry = module[id].is_function() ? layout.rfind('F') : std::string::npos;
  if (entry == std::string::npos) return own;
  uint64_t bits = 0;
  std::from_chars(layout.data() + entry + 2, layout.data() + layout.size(), bits);
  const Align of_pointers = Align::of(std::max<uint64_t>(bits / 8, 1));
  return layout[entry + 1] == 'n' ? std::max(own, of_pointers) : of_pointers;
}

GlobalMap::GlobalMap(const Module& source, const Module& target) : modules_{&source, &target} {
  find_usage(Side::kSource);
  find_usage(Side::kTarget);
  if (!spans_two_modules()) return;
  pair_by_name();
  separate_unlike_variables();
  pair_merged_constants();
}

void GlobalMap::find_usage(Side side) {
  const Module& module = *modules_[index_of(side)];
  OrderedMap<GlobalId, Usage>& usage = usage_[index_of(side)];
  for (const GlobalId id : module.globals()) {
    // Other code can find what lies in a named section.
    if (module[id].has_local_linkage() && !module[id].externally_initialized && !module[id].section)
      usage[id] = {.is_read = false, .is_written = false, .escapes = false};
  }
  for (const GlobalId id : module.globals()) {
    const Global& global = module[id];
    for (const Value constant : {global.initializer, global.prefix, global.prologue, global.personality})
      note_escapes(module, constant, usage);
    if (!global.body) continue;
    for (const BlockId block : global.body->blocks()) {
      for (const InstId inst : global.body->insts(block)) {
        for (uint32_t i = 0; i < global.body->operand_count(inst); ++i)
          note_use(*global.body, inst, i, usage);
      }
    }
  }
}

// The nth global without a name is paired with the nth of the other module.
void GlobalMap::pair_by_name() {
  const auto& [source, target] = modules_;
  auto unnamed = target->globals().begin();
  for (const GlobalId id : source->globals()) {
    const Global& global = (*source)[id];
    GlobalId other;
    if (global.name.empty()) {
      unnamed = std::find_if(unnamed, target->globals().end(),
                             [&](GlobalId candidate) { return (*target)[candidate].name.empty(); });
      if (unnamed != target->globals().end()) other = *unnamed++;
    } else {
      other = target->find_global(global.name);
    }
    if (!other || (*target)[other].kind != global.kind ||
        (*target)[other].has_local_linkage() != global.has_local_linkage())
      continue;
    twins_[0][id] = other;
    twins_[1][other] = id;
  }
}

// A constant whose address means nothing may be replaced by another with the same contents.
void GlobalMap::pair_merged_constants() {
  const auto& [source, target] = modules_;
  for (const GlobalId id : source->globals()) {
    const Global& global = (*source)[id];
    const bool hides_address = global.unnamed_addr != UnnamedAddr::kNone || !usage(Side::kSource, id).escapes;
    if (twins_[0].contains(id) || !global.has_local_linkage() || !hides_address ||
        !fixed_contents(Side::kSource, *source, id))
      continue;
    const auto found = std::ranges::find_if(target->globals(), [&](GlobalId other) {
      return (*target)[other].is_variable() && are_alike(id, other);
    });
    if (found == target->globals().end()) continue;
    twins_[0][id] = *found;
    twins_[1].try_emplace(*found, id);
  }
}

// The initializers of exported variables that can change are compared with the modules' interfaces instead.
bool GlobalMap::are_alike(GlobalId source_id, GlobalId target_id) const {
  const auto& [source, target] = modules_;
  const Global& a = (*source)[source_id];
  const Global& b = (*target)[target_id];
  // The interface has no line for what an internal global says of its place.
  const bool has_become_mergeable =
      a.unnamed_addr == UnnamedAddr::kNone && b.unnamed_addr != UnnamedAddr::kNone &&
      (b.is_constant || b.is_function()) && usage(Side::kSource, source_id).escapes;
  if (a.has_local_linkage() &&
      (has_become_mergeable || source->strings[a.section] != target->strings[b.section]))
    return false;
  if (a.is_function())
    return !a.has_local_linkage() || are_same_types(source->types, a.value_type, target->types, b.value_type);
  if (!a.is_variable()) return are_same(a.initializer, b.initializer);
  const Value before = fixed_contents(Side::kSource, *source, source_id);
  const Value after = fixed_contents(Side::kTarget, *target, target_id);
  const bool has_same_start = a.initializer && b.initializer && are_same(a.initializer, b.initializer);
  if (a.thread_local_mode != b.thread_local_mode ||
      !are_same_types(source->types, a.value_type, target->types, b.value_type))
    return false;
  if (a.has_local_linkage() && alignment_of(*target, target_id) < alignment_of(*source, source_id))
    return false;
  if (before && after) return has_same_start;
  if (a.is_constant != b.is_constant) return false;
  return !a.has_local_linkage() || (has_same_start && a.externally_initialized == b.externally_initialized);
}

void GlobalMap::separate_unlike_variables() {
  const auto is_unlike = [&](const auto& twins) { return !are_alike(twins.first, twins.second); };
  for (auto twins = twins_[0].begin();
       (twins = std::ranges::find_if(twins_[0], is_unlike)) != twins_[0].end();) {
    if (twin(Side::kTarget, twins->second) == twins->first) twins_[1].erase(twins->second);
    twins_[0].erase(twins);
  }
}

void GlobalMap::separate(GlobalId source) {
  twins_[1].erase(twin(Side::kSource, source));
  twins_[0].erase(source);
  separate_unlike_variables();
}

GlobalId GlobalMap::twin(Side side, GlobalId id) const {
  if (!spans_two_modules()) return id;
  const auto found = twins_[index_of(side)].find(id);
  return found == twins_[index_of(side)].end() ? GlobalId() : found->second;
}

Usage GlobalMap::usage(Side side, GlobalId id) const {
  const auto found = usage_[index_of(side)].find(id);
  return found == usage_[index_of(side)].end() ? Usage() : found->second;
}

Value GlobalMap::fixed_contents(Side side, const Module& module, GlobalId id) const {
  const bool is_fixed = module[id].is_constant || !usage(side, id).is_written;
  return is_fixed && module.has_definitive_initializer(id) ? module[id].initializer : Value();
}

bool GlobalMap::are_same(Value source, Value target) const {
  if (!spans_two_modules() || !source || !target) return source == target;
  if (source.is_global() && target.is_global())
    return twin(Side::kSource, source.global()) == target.global();
  if (!source.is_pooled() || !target.is_pooled()) return source.is_small() && source == target;
  const auto& [first, second] = modules_;
  const Constant& a = first->constants[source];
  const Constant& b = second->constants[target];
  if (a.kind != b.kind || a.op != b.op || a.flags != b.flags || a.bytes != b.bytes ||
      a.kind == ConstantKind::kMetadata || !are_same_types(first->types, a.type, second->types, b.type))
    return false;
  const bool has_same_extra = a.op == Opcode::kGetElementPtr ? are_same_types(first->types, TypeId(a.extra),
                                                                              second->types, TypeId(b.extra))
                              : a.kind == ConstantKind::kBlockAddress
                                  ? first->strings[StringId(a.extra)] == second->strings[StringId(b.extra)]
                                  : a.extra == b.extra;
  return has_same_extra &&
         std::ranges::equal(a.operands, b.operands, [&](Value x, Value y) { return are_same(x, y); });
}

// An indirect call may go to any function.
bool GlobalMap::calls(GlobalId caller, GlobalId callee) const {
  IdSet<GlobalId> seen;
  for (std::vector<GlobalId> open = {caller}; !open.empty();) {
    const Function* fn = (*modules_[0])[open.back()].body.get();
    open.pop_back();
    if (fn == nullptr) continue;
    for (const BlockId block : fn->blocks()) {
      for (const InstId id : fn->insts(block)) {
        if (!is_call_like((*fn)[id].op)) continue;
        const GlobalId next = CallRef(*fn, id).callee();
        if (!next || next == callee) return true;
        if (seen.insert(next)) open.push_back(next);
      }
    }
  }
  return false;
}

}  // namespace theriac::refine
