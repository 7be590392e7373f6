#include "analysis/clobbers.h"
#include "explain/access_names.h"
#include "explain/printers.h"
#include "passes/pass.h"

namespace theriac {
namespace {

void print_annotated(PassContext& context, bool with_clobbers) {
  const MemorySsa& memory = context.analyses.memory_ssa();
  ClobberWalker& walker = context.analyses.clobbers();
  FunctionPrinter printer(context.fn);
  const AccessNames names(memory, printer);

  const auto print_phi = [&](BlockId block, std::string& out) {
    if (!memory.phi_of(block)) return;
    names.append_definition(out += "; ", memory.phi_of(block), {});
    out += '\n';
  };
  const auto print_access = [&](InstId id, std::string& out) {
    const AccessId access = memory.access_of(id);
    if (!access) return;
    const bool is_use = memory.kind(access) == AccessKind::kUse;
    const AccessId clobber = is_use || with_clobbers ? walker.clobber(access) : AccessId{};
    names.append_definition(out += "; ", access, clobber);
    if (with_clobbers) {
      if (!is_use) out += "->" + names.name(clobber);
      names.append_definition(out += " - clobbered by ", clobber, {});
      if (memory.kind(clobber) == AccessKind::kDef) out += "->" + names.name(walker.clobber(clobber));
    }
    out += '\n';
  };
  std::string& out = context.report.text;
  out.append(with_clobbers ? "MemorySSA (walker)" : "MemorySSA").append(" for function: ");
  out.append(context.fn.global().name).append("\n").append(printer.function({print_phi, print_access}));
}

}  // namespace

void print_memory_ssa(PassContext& context) { print_annotated(context, false); }

void print_clobbers(PassContext& context) { print_annotated(context, true); }

}  // namespace theriac
