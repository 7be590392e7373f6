#include "refine/call_views.h"

#include "refine/encode/library/heap.h"
#include "refine/encode/library/integers.h"
#include "refine/encode/library/strings.h"

namespace theriac::refine {
namespace {

bool has_optional_model(std::string_view name) {
  return has_optional_string_model(name) || has_optional_heap_model(name) || has_optional_integer_model(name);
}

bool has_unknown_call(const Function& fn, FunctionRef<bool(const CallRef&)> test) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!is_call_like(fn[id].op)) continue;
      const CallRef call(fn, id);
      if (!fn.module()[call.callee()].is_intrinsic() && test(call)) return true;
    }
  }
  return false;
}

bool may_hide_memory(const Function& fn, const CallRef& call) {
  const AttributePool& pool = fn.module().attributes;
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    const uint32_t slot = parameter_slot(i);
    if (call.captures(i) != Captures() || call.parameter_has(i, Attribute::kAllocPtr) ||
        pool.find(call.site_attributes(slot), "initializes") ||
        pool.find(call.callee_attributes(slot), "initializes"))
      return true;
  }
  return library_function(fn, call.id()) == Library::kDelete;
}

}  // namespace

std::vector<CallView> other_call_views(const Pair& pair) {
  std::map<std::string, unsigned> before = count_calls(pair.source);
  std::map<std::string, unsigned> after = count_calls(pair.target);
  std::set<std::string> all;
  for (const auto* counts : {&before, &after}) {
    for (const auto& [name, count] : *counts) {
      if (has_optional_model(name)) all.insert(name);
    }
  }
  std::set<std::string> changed = all;
  std::erase_if(changed, [&](const std::string& name) { return before[name] == after[name]; });

  std::vector<CallView> views;
  if (!changed.empty()) views.push_back({changed});
  if (has_unknown_call(pair.source, [&](const CallRef& call) { return may_hide_memory(pair.source, call); }))
    views.push_back({.modelled_functions = changed, .hides_unseen_memory = true});
  if (has_unknown_call(pair.source, [](const CallRef& call) { return call.memory() != MemoryEffects(); }))
    views.push_back({.modelled_functions = changed, .has_functional_calls = true});
  if (all != changed) views.push_back({all});
  return views;
}

}  // namespace theriac::refine
