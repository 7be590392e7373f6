// What LLVM 23 rejects, and its predecessors let pass.
#include "compat/adapt.h"
#include "compat/denormal_modes.h"
#include "ir/debug_node.h"
#include "ir/editor.h"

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

}  // namespace

void satisfy_newer_verifier(Module& module, LlvmVersion version) {
  if (version < kStricterSince || own_version(module) >= kStricterSince) return;
  drop_denormal_modes_of_calls(module);
  give_subprograms_types(module.metadata);
  for (const GlobalId id : module.globals()) {
    if (module[id].body) erase_casts_after_must_tail_calls(*module[id].body);
  }
}

}  // namespace theriac
