#include "explain/access_names.h"

#include "explain/naming.h"

namespace theriac {

AccessNames::AccessNames(const MemorySsa& memory, const FunctionPrinter& printer)
    : memory_(memory), printer_(printer), numbers_(memory.id_limit()) {
  uint32_t count = 0;
  for (uint32_t i = 1; i < memory.id_limit(); ++i) {
    const AccessKind kind = memory.kind(AccessId(i));
    if (kind == AccessKind::kDef || kind == AccessKind::kPhi) numbers_[AccessId(i)] = ++count;
  }
}

std::string AccessNames::name(AccessId id) const {
  if (id == kLiveOnEntry) return "liveOnEntry";
  return numbers_[id] == 0 ? "" : std::to_string(numbers_[id]);
}

void AccessNames::append_definition(std::string& out, AccessId id, AccessId above) const {
  out += name(id);
  if (id == kLiveOnEntry) return;
  if (memory_.kind(id) == AccessKind::kUse) {
    out.append("MemoryUse(").append(name(above));
  } else if (memory_.kind(id) == AccessKind::kDef) {
    out.append(" = MemoryDef(").append(name(memory_.defining_access(id)));
  } else {
    out += " = MemoryPhi(";
    const Function& fn = memory_.function();
    const std::span<const Edge> edges = fn.predecessors(memory_.block(id));
    for (uint32_t i = 0; i < edges.size(); ++i) {
      out.append(i == 0 ? "{" : ",{").append(bare_label(fn, printer_, edges[i].block));
      out.append(",").append(name(memory_.incoming(id, i))) += '}';
    }
  }
  out += ')';
}

}  // namespace theriac
