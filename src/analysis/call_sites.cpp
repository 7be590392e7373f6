#include "analysis/call_sites.h"

#include "analysis/references.h"

namespace theriac {

CallSites::CallSites(const Module& module, BodyReferences& bodies) : callers_(module.global_id_limit()) {
  IdSet<GlobalId> pinned;
  ReferenceFinder finder;
  std::vector<Reference> references;
  for (const GlobalId id : module.globals()) {
    references.clear();
    finder.scan_header(module, id, references);
    const Function* body = module[id].body.get();
    if (body != nullptr) std::ranges::copy(bodies[id].references, std::back_inserter(references));
    const bool is_fixed = body != nullptr && is_off_limits(*body);
    const bool has_must_tail_call = body != nullptr && bodies[id].has_must_tail_call;
    if (is_fixed || has_must_tail_call) pinned.insert(id);
    for (const auto [target, call] : references) {
      if (!module[target].has_local_linkage()) continue;
      if (!call || is_fixed || (has_must_tail_call && (*body)[call].call().tail == TailKind::kMustTail)) {
        pinned.insert(target);
      } else {
        callers_[target].push_back({id, call});
      }
    }
  }
  for (const GlobalId id : module.globals()) {
    if (!callers_[id].empty() && module[id].body && !pinned.contains(id)) functions_.push_back(id);
  }
}

}  // namespace theriac
