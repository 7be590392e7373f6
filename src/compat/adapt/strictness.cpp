// What LLVM 23 rejects and its predecessors let pass, and the reverse.
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "compat/adapt.h"
#include "compat/denormal_modes.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/debug_node.h"
#include "ir/editor.h"
#include "ir/type_rules.h"

namespace theriac {
namespace {

constexpr LlvmVersion kStricterSince = 23;

// A call's modes never had an effect, and `denormal_fpenv` is allowed only on functions.
void drop_denormal_modes_of_calls(Module& module) {
  for (uint32_t i = 1; i < module.call_sites.size(); ++i) {
    AttributeListId& list = module.call_sites.edit(CallSiteId(i)).attributes;
    AttributeSet set = module.attributes.function(list);
    module.attributes.remove_text(set, kDenormalKey);
    module.attributes.remove_text(set, kFloatDenormalKey);
    list = module.attributes.with(list, kFunctionSlot, set);
  }
}

void give_subprograms_types(MetadataTable& metadata) {
  MetadataId unknown_type;
  for (uint32_t i = 1, end = metadata.size(); i < end; ++i) {
    const MetadataId id(i);
    if (metadata[id].debug_kind != DebugKind::kSubprogram || node_field(metadata, id, DebugKey::kType))
      continue;
    std::optional<DebugNode> subprogram = DebugNode::of(metadata, id);
    if (!subprogram) continue;
    if (!unknown_type) {
      DebugNode type(DebugKind::kSubroutineType);
      type.set(DebugKey::kTypes, MetadataId{});
      unknown_type = metadata.reserve();
      type.store(metadata, unknown_type, false);
    }
    subprogram->set(DebugKey::kType, unknown_type);
    subprogram->store(metadata, id, metadata[id].distinct);
  }
}

// Such a cast is left from the days of typed pointers.
void erase_casts_after_must_tail_calls(Function& fn) {
  for (const BlockId block : fn.blocks()) {
    const InstId cast = fn.previous(fn.terminator(block));
    if (!cast || fn[cast].op != Opcode::kBitCast) continue;
    const InstId call = fn.as(Opcode::kCall, fn.operand(cast, 0));
    if (call && fn[call].call().tail == TailKind::kMustTail && fn[call].type == fn[cast].type)
      Editor(fn).replace(cast, call);
  }
}

// An index into a vector of lanes such as `i1` counts the bytes that a store of one lane writes.
void split_index_of_packed_lane(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  TypeTable& types = fn.module().types;
  SmallVector<Value> operands(fn.operands(id));
  if (operands.size() < 3) return;
  TypeId type = fn[id].source_element_type();
  for (size_t i = 2; i + 1 < operands.size(); ++i)
    type = types[type].element_at(
        fn.constants().unsigned_value(fn.constants().unsplat(operands[i])).value_or(0));
  if (!types[type].is_vector() || types[types[type].element].bits % 8 == 0) return;
  const Value lane = operands.back();
  operands.pop_back();
  Operation whole = fn[id].operation();
  whole.type = type_of_operation(fn.module(), &fn, whole, operands).type;
  const Value vector = Builder(edit, id).insert(whole, operands);
  edit.set_extra(id, types.array(kI8, types[types[type].element].store_size()).index());
  edit.set_operands(id, std::array{vector, lane});
}

// Any attribute could once be assumed. LLVM skips a bundle with the tag "ignore".
void ignore_unknown_assumptions(Editor& edit, InstId id) {
  constexpr auto kKnown = std::to_array<std::string_view>(
      {"align", "dereferenceable", "dereferenceable_or_null", "nonnull", "noundef", "separate_storage"});
  Module& module = edit.function().module();
  CallSite site = CallRef(edit.function(), id).site();
  if (!site.bundles) return;
  SmallVector<Bundle> bundles(module.bundles[site.bundles]);
  for (Bundle& bundle : bundles) {
    const std::string_view tag = module.strings[bundle.tag];
    if (tag == "cold" ? bundle.operand_count != 0 : std::ranges::count(kKnown, tag) == 0)
      bundle.tag = module.strings.intern("ignore");
  }
  site.bundles = module.bundles.intern(bundles);
  edit.set_call_site(id, site);
}

// After its name, kind and total, a profile of values has pairs of a value and its count.
bool repeats_profiled_value(const MetadataTable& metadata, MetadataId profile) {
  constexpr size_t kFirstValue = 3;
  const std::span<const MetadataId> operands = metadata.tuple_operands(profile);
  if (operands.empty() || metadata.text(operands[0]) != "VP") return false;
  HashMap<Value, bool> seen;
  for (size_t i = kFirstValue; i < operands.size(); i += 2) {
    if (!seen.insert(metadata.value(operands[i]), true).second) return true;
  }
  return false;
}

void mend_instructions(Function& fn) {
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (intrinsic_of(fn, id) == Intrinsic::kAssume) ignore_unknown_assumptions(edit, id);
      if (repeats_profiled_value(fn.module().metadata, fn.attachment(id, AttachmentKind::kProf)))
        edit.set_attachment(id, AttachmentKind::kProf, {});
      if (fn[id].op == Opcode::kGetElementPtr) split_index_of_packed_lane(edit, id);
    }
  }
}

// The list of an indirect call's possible types, which only the call graph section needs, has another form
// in LLVM 23.
void drop_callee_types(Function& fn) {
  const AttachmentKind kind = fn.module().metadata.attachment_kind("callee_type");
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn.attachment(id, kind)) edit.set_attachment(id, kind, {});
    }
  }
}

}  // namespace

void satisfy_verifier(Module& module, LlvmVersion version) {
  const bool is_stricter = version >= kStricterSince;
  if (is_stricter == (own_version(module) >= kStricterSince)) return;
  for (const GlobalId id : module.globals()) {
    if (module[id].body) drop_callee_types(*module[id].body);
  }
  if (!is_stricter) return;
  drop_denormal_modes_of_calls(module);
  give_subprograms_types(module.metadata);
  for (const GlobalId id : module.globals()) {
    if (!module[id].body) continue;
    erase_casts_after_must_tail_calls(*module[id].body);
    mend_instructions(*module[id].body);
  }
}

}  // namespace theriac
