// Marks the selects of a search as unpredictable: those that choose where a loop loads next, by what it has
// just loaded. The code generator would otherwise turn them into branches, which fail half of the time.
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

constexpr unsigned kMaxDepth = 8;

bool depends_on(const Function& fn, Value value, InstId phi, bool through_load, unsigned depth) {
  if (value == phi) return through_load;
  const bool is_load = fn.op_of(value) == Opcode::kLoad;
  if (depth == 0 || fn.block_of(value) != fn[phi].block || !(is_load || is_pure(fn.op_of(value))))
    return false;
  return std::ranges::any_of(fn.operands(value.inst()), [&](Value operand) {
    return depends_on(fn, operand, phi, through_load || is_load, depth - 1);
  });
}

}  // namespace

void run_mark_unpredictable(PassContext& context) {
  const Function& fn = context.fn;
  for (const BlockId block : fn.blocks()) {
    if (std::ranges::count(fn.predecessors(block), block, &Edge::block) == 0) continue;
    for (const InstId phi : fn.phis(block)) {
      for (const Value next : fn.operands(phi)) {
        const InstId select = fn.as(Opcode::kSelect, next);
        if (!select || fn.attachment(select, AttachmentKind::kProf) ||
            fn.attachment(select, AttachmentKind::kUnpredictable) ||
            !depends_on(fn, SelectRef(fn, select).condition(), phi, false, kMaxDepth))
          continue;
        context.edit.set_attachment(select, AttachmentKind::kUnpredictable, fn.module().metadata.tuple({}));
        context.count({"mark-unpredictable", "selects marked"});
      }
    }
  }
}

}  // namespace theriac
