#include "refine/encode/call_view.h"

#include "ir/call.h"

namespace theriac::refine {

std::map<std::string, unsigned> count_calls(const Function& fn) {
  std::map<std::string, unsigned> counts;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const GlobalId callee = is_call_like(fn[id].op) ? CallRef(fn, id).callee() : GlobalId();
      if (callee) ++counts[std::string(fn.module()[callee].name)];
    }
  }
  return counts;
}

}  // namespace theriac::refine
