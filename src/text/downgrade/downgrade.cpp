#include "text/downgrade.h"

#include "ir/editor.h"
#include "text/debug_nodes.h"
#include "text/downgrade/steps.h"

namespace theriac {
namespace {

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

bool downgrade(Module& module, LlvmVersion version, Provenance provenance) {
  if (version >= kNewestLlvm) return true;
  downgrade_intrinsics(module, version);
  const bool keeps_debug_info = provenance == Provenance::kThatVersion || downgrade_nodes(module, version);
  if (!keeps_debug_info) erase_debug_nodes(module);

  IdVector<CallSiteId, CallSiteId> older_sites;
  for (const GlobalId id : module.globals()) {
    Global& global = module[id];
    global.attributes = downgrade_attributes(module, global.attributes, version);
    if (!global.body || global.erased) continue;
    Function& fn = *global.body;
    downgrade_instructions(fn, version, older_sites);
    if (provenance == Provenance::kAny) downgrade_attachments(fn, version);
    if (!keeps_debug_info) erase_debug_info(fn);
    if (fn.has_records()) downgrade_records(fn, version);
  }
  module.settle_globals();
  return keeps_debug_info;
}

}  // namespace theriac
