#include "semantics/poison/semantics.h"

#include "semantics/poison/registry.h"

namespace theriac::semantics {

std::vector<Semantics> Semantics::all() {
  std::vector<Semantics> list;
  while (list.size() < kDefinitions<ConcreteDomain>.size()) list.push_back(Semantics(list.size()));
  return list;
}

std::optional<Semantics> Semantics::named(std::string_view name) {
  for (const Semantics semantics : all()) {
    if (semantics.name() == name) return semantics;
  }
  return std::nullopt;
}

std::string_view Semantics::name() const { return kDefinitions<ConcreteDomain>[index_].name; }
bool Semantics::is_bitwise() const { return kDefinitions<ConcreteDomain>[index_].is_bitwise; }

}  // namespace theriac::semantics
