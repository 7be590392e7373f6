#include "passes/inline/funclets.h"

#include <ranges>

#include "cfg/edit.h"
#include "ir/views.h"
#include "passes/inline/unwinding.h"

namespace theriac::inlining {
namespace {

// Every pad has its parent as its first operand, and a cleanupret has its pad there.
constexpr uint32_t kParent = 0;
constexpr uint32_t kUnwindSuccessor = 1;

// The pad that a call's bundle names, or none.
Value funclet_of_call(const Function& fn, InstId id) {
  const CallRef call(fn, id);
  uint32_t position = argument_position(call.argument_count());
  for (const Bundle bundle : fn.module().bundles[call.site().bundles]) {
    if (fn.module().strings[bundle.tag] == "funclet") return fn.operand(id, position);
    position += bundle.operand_count;
  }
  return {};
}

// The block that the terminator unwinds to. None if it unwinds to the caller, or not at all.
BlockId unwind_destination(const Function& fn, InstId last) {
  const std::span<const Edge> successors = fn.successors(fn[last].block);
  const Opcode op = fn[last].op;
  const bool unwinds = op == Opcode::kInvoke || (op == Opcode::kCleanupRet && !successors.empty()) ||
                       (op == Opcode::kCatchSwitch && fn[last].extra != 0);
  return unwinds ? successors.back().block : BlockId{};
}

// The funclets from which some unwind edge leads to a pad of the same function.
class BoundFunclets {
 public:
  explicit BoundFunclets(const Function& fn) : fn_(fn) {
    for (const BlockId block : fn.blocks()) {
      const InstId last = fn.terminator(block);
      const BlockId destination = last ? unwind_destination(fn, last) : BlockId{};
      if (!destination) continue;
      const Value stays_in = parent_of(fn.first_non_phi(destination));
      Value pad = fn[last].op == Opcode::kInvoke       ? funclet_of_call(fn, last)
                  : fn[last].op == Opcode::kCleanupRet ? parent_of(last)
                                                       : Value(last);
      for (; pad.is_local() && pad != stays_in; pad = parent_of(pad.inst())) left_.insert(pad.inst());
    }
  }

  // Whether the funclet, or one around it, has such an edge.
  bool contains(Value pad) const {
    for (; pad.is_local(); pad = parent_of(pad.inst())) {
      if (left_.contains(pad.inst())) return true;
    }
    return false;
  }

 private:
  Value parent_of(InstId pad) const { return fn_.operand(pad, kParent); }

  const Function& fn_;
  IdSet<InstId> left_;
};

void unwind_like(Editor& edit, InstId invoke, const CopiedBody& body, const BoundFunclets& bound) {
  const Function& fn = edit.function();
  const BlockId block = fn[invoke].block;
  const BlockId pad = fn.successor(block, kUnwindSuccessor);
  const auto copy_phi_operands = [&](uint32_t position) {
    edit.copy_phi_operands(pad, fn.successors(block)[kUnwindSuccessor].index, position);
  };
  for (const InstId id : body.funclet_insts) {
    const Opcode op = fn[id].op;
    if (!is_terminator(op) || unwind_destination(fn, id) ||
        (op == Opcode::kCatchSwitch && bound.contains(id)))
      continue;
    if (op == Opcode::kCatchSwitch) edit.set_extra(id, 1);
    copy_phi_operands(edit.add_edge(fn[id].block, pad));
  }
  for (const InstId call : std::views::reverse(body.calls)) {
    if (needs_unwind_edge(fn, call) && !bound.contains(funclet_of_call(fn, call)))
      copy_phi_operands(call_to_invoke(edit, call, pad));
  }
}

void nest_in(Editor& edit, Value funclet, const CopiedBody& body) {
  const Function& fn = edit.function();
  Module& module = edit.module();
  for (const InstId id : body.funclet_insts) {
    if (!fn.is_erased(id) && !fn.operand(id, kParent).is_local()) edit.set_operand(id, kParent, funclet);
  }
  for (const InstId call : body.calls) {
    if (intrinsic_of(fn, call) != Intrinsic::kNone || funclet_of_call(fn, call)) continue;
    CallSite site = CallRef(fn, call).site();
    SmallVector<Bundle> bundles(module.bundles[site.bundles]);
    bundles.push_back({module.strings.intern("funclet"), 1});
    site.bundles = module.bundles.intern(std::span<const Bundle>(bundles));
    edit.set_call_site(call, site);
    edit.append_operand(call, funclet);
  }
}

}  // namespace

bool involves_funclets(const Function& fn, InstId call, const CopiedBody& body) {
  const BlockId pad = unwind_destination(fn, call);
  return !body.funclet_insts.empty() || funclet_of_call(fn, call) ||
         (pad && fn[fn.first_non_phi(pad)].op != Opcode::kLandingPad);
}

void connect_funclets(Editor& edit, InstId call, const CopiedBody& body) {
  const Function& fn = edit.function();
  const Value funclet = funclet_of_call(fn, call);
  if (fn[call].op == Opcode::kInvoke) {
    unwind_like(edit, call, body, BoundFunclets(fn));
  } else if (funclet && !body.funclet_insts.empty() && BoundFunclets(fn).contains(funclet)) {
    // The call could not unwind, so a cleanup in its body never gets as far as unwinding on.
    for (const InstId id : body.funclet_insts) {
      if (fn[id].op == Opcode::kCleanupRet && !unwind_destination(fn, id)) make_unreachable(edit, id);
    }
  }
  if (funclet) nest_in(edit, funclet, body);
}

}  // namespace theriac::inlining
