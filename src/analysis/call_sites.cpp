#include "analysis/call_sites.h"

#include "analysis/references.h"
#include "ir/named_callee.h"

namespace theriac {
namespace {

// Windows exception handling, whose pads no pass understands.
bool has_funclets(const Function& fn) {
  if (!fn.global().personality) return false;
  for (const BlockId block : fn.blocks()) {
    const Opcode op = fn[fn.first_non_phi(block)].op;
    if (op != Opcode::kLandingPad && is_exception_pad(op)) return true;
  }
  return false;
}

// The passes take only an `alloca` for a part of the frame.
bool has_structured_alloca(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_structured_alloca(fn, id)) return true;
    }
  }
  return false;
}

}  // namespace

bool is_off_limits(const Function& fn) {
  return fn.attributes().has_any({Attribute::kOptNone, Attribute::kNaked, Attribute::kPresplitCoroutine}) ||
         has_funclets(fn) || has_structured_alloca(fn);
}

CallSites::CallSites(const Module& module, BodyReferences& bodies) : callers_(module.global_id_limit()) {
  IdSet<GlobalId> pinned;
  ReferenceFinder finder;
  std::vector<Reference> references;
  for (const GlobalId id : module.globals()) {
    references.clear();
    finder.scan_header(module, id, references);
    const Function* body = module[id].body.get();
    if (body != nullptr) std::ranges::copy(bodies[id].references, std::back_inserter(references));
    // Most bodies of a C++ program have nothing to do with local functions, and need not be scanned.
    const auto names_local_function = [&](Reference reference) {
      return module[reference.target].has_local_linkage() && module[reference.target].is_function();
    };
    if (!module[id].has_local_linkage() && std::ranges::none_of(references, names_local_function)) continue;
    const bool is_fixed = body != nullptr && is_off_limits(*body);
    const bool has_must_tail_call = body != nullptr && bodies[id].has_must_tail_call;
    const bool is_opaque = module.attributes.function(module[id].attributes).has(Attribute::kNoIpa);
    if (is_fixed || has_must_tail_call || is_opaque) pinned.insert(id);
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
