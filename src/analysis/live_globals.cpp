#include "analysis/live_globals.h"

namespace theriac {

LiveGlobals::LiveGlobals(const Module& module) : module_(module), members_(module.comdats.size()) {
  std::vector<Reference> roots;
  for (const GlobalId id : module.globals()) {
    const Global& global = module[id];
    if (global.comdat) members_[global.comdat].push_back(id);
    const bool is_declaration = (global.is_function() || global.is_variable()) && !global.is_definition;
    if (!is_declaration && !global.is_discardable()) roots.push_back({id});
  }
  mark(roots);
}

void LiveGlobals::mark(std::span<const Reference> references) {
  pending_.assign(references.begin(), references.end());
  for (size_t i = 0; i < pending_.size(); ++i) {
    const GlobalId id = pending_[i].target;
    if (!live_.insert(id)) continue;
    const Global& global = module_[id];
    if (global.is_function() && global.is_definition) functions_.push_back(id);
    finder_.scan_header(module_, id, pending_);
    for (const GlobalId member : std::exchange(members_[global.comdat], {})) pending_.push_back({member});
  }
}

}  // namespace theriac
