// What an older version gets in the place of what it lacks:
//
// - Flags such as `nneg` and `samesign`, attributes such as `range` and `initializes`, and newer fields of
//   debug nodes are dropped.
// - `memory(...)` and `captures(...)` become the nearest weaker promise.
// - `llvm.scmp`, `llvm.threadlocal.address`, `llvm.masked.udiv` and the like become plain instructions.
// - Scalar `llvm.tan`, `llvm.ldexp`, `llvm.modf` and the like become calls of the C library.
// - `splat`, float literals, `denormal_fpenv`, debug records and renamed intrinsics get their older spelling,
//   here or in the printer.
#include "compat/downgrade.h"

#include "base/small_vector.h"
#include "compat/downgrade/steps.h"
#include "compat/strip_debug_info.h"
#include "ir/call.h"
#include "ir/editor.h"

namespace theriac {
namespace {

bool has_newer_assumption(const Function& fn, InstId id, LlvmVersion version) {
  if (intrinsic_of(fn, id) != Intrinsic::kAssume) return false;
  const Module& module = fn.module();
  const CallRef call(fn, id);
  const bool are_constants = std::ranges::all_of(fn.operands(id), [&](Value operand) {
    return operand.is_constant() || !module.types[fn.type_of(operand)].is_integer();
  });
  return std::ranges::any_of(module.bundles[call.site().bundles], [&](Bundle bundle) {
    const std::string_view tag = module.strings[bundle.tag];
    return (tag == "separate_storage" && version < 16) ||
           (tag.starts_with("dereferenceable") && !are_constants && version < 21);
  });
}

void drop_bundles(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  const CallRef call(fn, id);
  const SmallVector<Value> operands(fn.operands(id).first(1 + call.argument_count()));
  CallSite site = call.site();
  site.bundles = {};
  edit.set_operands(id, operands);
  edit.set_call_site(id, site);
}

void downgrade_instructions(Function& fn, LlvmVersion version,
                            IdVector<CallSiteId, CallSiteId>& older_sites) {
  Module& module = fn.module();
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Inst& inst = fn[id];
      if (inst.flags != Flags::kNone) {
        const bool is_on_struct = version < 20 && module.types[inst.type].is_struct();
        edit.set_flags(
            id, is_on_struct ? inst.flags & ~Flags::kFastMath : flags_known_to(version, inst.op, inst.flags));
      }
      if (!is_call_like(inst.op)) continue;
      if (has_newer_assumption(fn, id, version)) drop_bundles(edit, id);
      CallSiteId& older = older_sites.grow_to(inst.call().site);
      if (!older) {
        CallSite site = module.call_sites[inst.call().site];
        site.attributes = downgrade_attributes(module, site.attributes, version);
        older = module.call_sites.intern(site);
      }
      edit.set_extra(id, CallInfo{older, inst.call().tail}.pack());
    }
  }
}

}  // namespace

bool surely_reads(LlvmVersion version, const Module& module) {
  if (version >= kNewestLlvm) return true;
  if (version < std::max(kDefaultLlvm, own_version(module)) || has_byte_types(module)) return false;
  return std::ranges::none_of(module.globals(), [&](GlobalId id) {
    return module[id].is_intrinsic() && first_version_with_intrinsic(module[id].name) > version;
  });
}

bool downgrade(Module& module, LlvmVersion version, MetadataAge age) {
  if (surely_reads(version, module)) return true;
  const bool loses_byte_types = version < kByteTypeSince && has_byte_types(module);
  if (version < first_version_with_intrinsic("llvm.masked.udiv")) expand_masked_divisions(module);
  downgrade_intrinsics(module, version);
  const bool keeps_debug_info = age == MetadataAge::kThatVersion || downgrade_nodes(module, version);
  if (!keeps_debug_info) erase_debug_nodes(module);
  if (age == MetadataAge::kThatVersion && module.origin.source.is_binary())
    respell_conventions(module, version);

  IdVector<CallSiteId, CallSiteId> older_sites;
  for (const GlobalId id : module.globals()) {
    Global& global = module[id];
    global.attributes = downgrade_attributes(module, global.attributes, version);
    if (version < first_version_with_keyword("prefalign")) global.preferred_align.reset();
    if (!global.body || global.erased) continue;
    Function& fn = *global.body;
    if (loses_byte_types) replace_byte_types(fn);
    downgrade_instructions(fn, version, older_sites);
    if (age == MetadataAge::kAny) downgrade_attachments(fn, version);
    if (!keeps_debug_info) erase_debug_info(fn);
    if (fn.has_records()) downgrade_records(fn, version);
  }
  module.settle_globals();
  return keeps_debug_info;
}

}  // namespace theriac
